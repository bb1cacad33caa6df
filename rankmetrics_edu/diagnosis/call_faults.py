"""What was wrong with one call, in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rankmetrics_edu.diagnosis.calls import Call, as_float, call, shown

UNKNOWN = "No known mistake explains all its results. Follow this input through it line by line."


def failure(made: Call, expected: Any, setting: str, name: str) -> list[str]:
    """One failing call in words. `setting` opens the sentence; `name` is what was to be found."""
    places = next((p for p in (3, 6) if shown(made.returned, p) != shown(expected, p)), 3)
    did = f"gives {shown(made.returned, places)}"
    if made.error:
        did = f"raises {type(made.error).__name__}"
    told = f"{setting}, your function {did}; {name} is {shown(expected, places)}."
    detail = made.error_line() or _wrong_type(made, expected)
    return [*filter(None, [told, made.code(), detail]), *made.printout()]


def _wrong_type(made: Call, expected: Any) -> str:
    """Advice for a result that is not even the right kind of thing."""
    returned = made.returned
    if returned is None and made.printed:
        return "It prints but returns nothing. `print` only shows a value: `return` it."
    if returned is None:
        return "A function gives None when it ends without reaching a `return`."
    if isinstance(returned, Iterator):
        return "That has not computed its values yet. Use `list(...)` or `sum(...)` on it."
    wanted = [(Mapping, "a dict"), (list | tuple, "a list or tuple")]
    for types, words in wanted:
        if isinstance(expected, types) and not isinstance(returned, types):
            return "" if hasattr(returned, "tolist") else f"The result should be {words}."
    if made.number is None and as_float(expected) is not None:
        kind = "" if isinstance(returned, float) else f", not a `{type(returned).__name__}`"
        return f"The result should be a single finite number{kind}."
    return ""


def side_effect(calls: Sequence[Call]) -> tuple[Call, list[str]] | None:
    """The first call that changed its arguments or cannot be repeated, and why that matters."""
    for place, made in enumerate(calls):
        if made.changed:
            problem = (
                "Your function changes the arguments it is given, so the next metric to read "
                "them would score different data. Work on a copy."
            )
        elif place < 30 and made.number != call(made.fn, made.args, made.kwargs).number:
            problem = (
                "Your function gives different results for the same input. Look for a value that "
                "outlives the call: a variable outside it, or a list or set as a default argument."
            )
        else:
            continue
        return made, [problem, made.code()]
    return None
