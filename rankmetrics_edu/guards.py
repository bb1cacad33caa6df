"""Checks that refuse input which would give a wrong score that looks right."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Set
from numbers import Number, Real
from typing import Any, cast

MOST_RELEVANT = 10_000_000


def whole(value: Any, name: str, least: int | None = None) -> int:
    """`value` as an int, if it is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 != 0:
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    number = int(cast(float, value))
    if least is not None and number < least:
        raise ValueError(f"{name} must be {least} or more, not {number}.")
    return number


def one_of(value: Any, choices: Collection[str], name: str) -> None:
    """Refuse a value that is not among the choices. `name` starts the sentence."""
    if value not in choices:
        raise ValueError(f"{name} is one of {', '.join(choices)}, not {value!r}.")


def cutoff(k: Any) -> int:
    """k, the number of results to look at."""
    if type(k) is int and k >= 1:
        return k
    return whole(k, "k, the number of results to look at,", least=1)


def ranks(values: Iterable[Any]) -> list[int]:
    """The ranks in order. Each must be 1 or more, and no two may be equal."""
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise ValueError(
            f"Give the ranks as a list, such as [3], or [] for a miss, not {values!r}."
        )
    ordered = sorted(whole(value, "A rank") for value in values)
    if ordered and ordered[0] < 1:
        raise ValueError(
            f"Ranks count from 1, so there is no rank {ordered[0]}. A miss has no rank, so leave "
            "it out. If you have a 0 or 1 per result, use Ranking.from_labels."
        )
    if len(set(ordered)) < len(ordered):
        raise ValueError(
            "Two results cannot share a rank. If these are the first hits of several queries, "
            "make one Ranking for each."
        )
    return ordered


def length(value: Any, hits: list[int]) -> int:
    """The length of a list that holds these hits; by default it ends at the last hit."""
    last = hits[-1] if hits else 0
    return last if value is None else whole(value, "length, to hold every hit,", least=last)


def total(value: Any, found: int) -> int:
    """R, which includes the relevant documents that were found."""
    count = whole(value, "total_relevant", least=0)
    if count < found:
        raise ValueError(
            f"total_relevant is {count}, but {found} relevant results were retrieved. R counts "
            "every relevant document: those found and those missed."
        )
    if count > MOST_RELEVANT:
        raise ValueError(f"total_relevant is {count:,}; the limit is {MOST_RELEVANT:,}.")
    return count


def labels(values: Any) -> list[bool]:
    """One boolean per result."""
    if not _in_order(values):
        raise ValueError(
            f"A ranking is a Ranking or a list of 0/1 labels, not {values!r}. A mean needs one "
            "ranking per query. For first hits at ranks 3 and 1, pass "
            "[Ranking.from_ranks([3]), Ranking.from_ranks([1])]."
        )
    marks = list(values)
    for mark in marks:
        if isinstance(mark, str | bytes):
            raise ValueError(
                f"Labels are 0 or 1, but {mark!r} looks like an id. "
                "Use Ranking.from_ids(retrieved, relevant)."
            )
        if isinstance(mark, Iterable) or hasattr(mark, "hits"):
            raise ValueError(
                "This looks like several queries, but this metric scores only one. For several "
                "queries, use a mean such as MRR or MAP."
            )
        if mark not in (0, 1):
            raise ValueError(
                f"Labels are 0 or 1, not {mark!r}. For the ranks of the hits, use "
                "Ranking.from_ranks. For ids or grades, use Ranking.from_ids."
            )
    return [bool(mark) for mark in marks]


def ids_and_grades(retrieved: Any, relevant: Any) -> tuple[tuple[Hashable, ...], dict[Any, int]]:
    """The retrieved ids in order, and the grade of each judged id."""
    if not _in_order(retrieved):
        raise ValueError(
            f"The retrieved ids must be a list, best first, not a {type(retrieved).__name__}. "
            "The score depends on their order."
        )
    if isinstance(relevant, str | bytes) or not isinstance(relevant, Iterable):
        raise ValueError(
            f"relevant must be a set of ids, even if there is only one: {{{relevant!r}}}. "
            "A single string would be read letter by letter."
        )
    ids = tuple(retrieved)
    # A pandas Series is not a Mapping, and iterating over it would read its grades as ids.
    if hasattr(relevant, "items") and not isinstance(relevant, Mapping):
        raise ValueError(
            "Pass relevant as set(series) if it holds ids, or as dict(series) if it holds grades."
        )
    if isinstance(relevant, Mapping):
        grades = {doc: _grade(doc, grade) for doc, grade in relevant.items()}
    else:
        grades = dict.fromkeys(relevant, 1)
    _require_comparable(ids, grades)
    return ids, grades


def _in_order(values: Any) -> bool:
    unordered = isinstance(values, Set | Mapping) and not isinstance(values, type({}.keys()))
    return isinstance(values, Iterable) and not unordered and not isinstance(values, str | bytes)


def _grade(doc: Any, grade: Any) -> int:
    if type(grade) is int:
        return grade
    return int(grade) if grade in (False, True) else whole(grade, f"The grade of {doc!r}")


def _require_comparable(ids: tuple[Any, ...], judged: Mapping[Any, int]) -> None:
    returned, known = _kinds(ids), _kinds(judged)
    if "pairs" in returned and known - {"pairs"}:
        raise ValueError("The results look like (id, score) pairs. Pass the ids alone, best first.")
    if returned and known and {"text", "numbers"} <= returned | known:
        raise ValueError(
            "The ids mix numbers and text, and 7 never equals '7', so relevant results would "
            "count as misses. Convert both sides the same way, for example with str()."
        )


def _kinds(ids: Iterable[Any]) -> set[str]:
    names = {str: "text", Number: "numbers", tuple | list: "pairs"}
    types = set(map(type, ids))
    return {name for kind, name in names.items() if any(issubclass(t, kind) for t in types)}
