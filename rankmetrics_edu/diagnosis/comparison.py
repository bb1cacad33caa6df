"""Whether a function's results are the right ones, whatever their types and rounding."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

from rankmetrics_edu.diagnosis.calls import as_float

PLACES = (None, 2, 3, 4, 5)
"""A function may round all its results to one of these. More places are within TOLERANCE."""
TOLERANCE = 1e-6
"""Enough for 32-bit floats, and for a tiny number added to a divisor."""
FORMS: tuple[Any, ...] = (str, float | int | Real | Decimal, list | tuple, Mapping, set | frozenset)


def first_wrong(results: Sequence[Any], rights: Sequence[Any]) -> int | None:
    """The place of the first wrong result, or None if they are all right.

    Rounding excuses a difference only if every result is rounded in the same way. Otherwise code
    that stops at rank 200 would pass, because 1/201 rounds to 0.
    """
    pairs = list(enumerate(zip(results, rights, strict=True)))
    failures = []
    for places in PLACES:
        wrong = next((place for place, pair in pairs if not same(*pair, places)), None)
        if wrong is None:
            return None
        failures.append(wrong)
    # A result that no rounding explains is the clearest evidence.
    clear = (place for place, pair in pairs if not same_if_rounded(*pair))
    return next(clear, max(failures))


def same(got: Any, right: Any, places: int | None = None) -> bool:
    """Whether `got` is `right`, rounded to `places`, in any container and any type of number."""
    if type(got) is type(right) is str:  # The most common case by far, in long lists of ids.
        return got == right
    got, right = _plain(got), _plain(right)
    if _form(got) is not _form(right):
        return False
    if isinstance(right, Mapping):
        return got.keys() == right.keys() and all(same(got[k], right[k], places) for k in right)
    if isinstance(right, list | tuple):
        pairs = zip(got, right, strict=False)
        return len(got) == len(right) and all(same(*pair, places) for pair in pairs)
    if isinstance(right, Real | Decimal):
        return _same_number(as_float(got), float(right), places)
    return bool(got == right)


def same_if_rounded(got: Any, right: Any) -> bool:
    return any(same(got, right, places) for places in PLACES)


def same_form(got: Any, right: Any) -> bool:
    """Whether both are the same type of thing, such as a number or a list."""
    return _form(_plain(got)) is _form(_plain(right))


def first_difference(got: Any, right: Any) -> str:
    """For results of the same form: where two long lists or dicts differ, or else ""."""
    got, right = _plain(got), _plain(right)
    if not isinstance(right, list | tuple | Mapping) or len(right) < 8:
        return ""
    if len(got) != len(right):
        return f"Your result has a length of {len(got)}, and the right one of {len(right)}."
    if not isinstance(right, Mapping):
        got, right = dict(enumerate(got)), dict(enumerate(right))
    differences = (
        f"Your `result[{key!r}]` should be `{value!r}`."
        for key, value in right.items()
        if key not in got or not same_if_rounded(got[key], value)
    )
    return next(differences, "")


def _same_number(got: float | None, right: float, places: int | None) -> bool:
    if got is None:
        return False
    # A value such as 0.125 may be rounded either way, depending on how it was added up.
    nearby = (right - TOLERANCE, right + TOLERANCE)
    accepted = [right] if places is None else [round(value, places) for value in nearby]
    return any(math.isclose(got, v, rel_tol=TOLERANCE, abs_tol=TOLERANCE) for v in accepted)


def _plain(value: Any) -> Any:
    """An array, a Series or a tensor as a list or a number."""
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value


def _form(value: Any) -> Any:
    return next((types for types in FORMS if isinstance(value, types)), type(value))
