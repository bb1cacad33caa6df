"""The rule against guessing: input with two readings is scored both ways, and they must agree."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from rankmetrics_edu.evaluation.options import Options
from rankmetrics_edu.notation import listed

if TYPE_CHECKING:
    from rankmetrics_edu.evaluation.report import Report

MOST_READINGS, MOST_SHOWN = 64, 5
Value = TypeVar("Value", covariant=True)


class Reading(NamedTuple, Generic[Value]):
    """One way to understand a part of the input."""

    value: Value
    meaning: str
    """It completes the sentence "Either ..."."""
    settings: dict[str, Any]
    """The options with which a user chooses this reading."""


@dataclass(eq=False)
class Doubt(Exception):
    """A reader has met a choice that it may not make alone."""

    topic: str
    source: str
    readings: Sequence[Reading[Any]]
    has_favourite: bool
    """Whether the input speaks for the first reading, as long as that matches anything."""


class Unmatched(ValueError):
    """Read in this way, the run and the judgments have nothing to do with each other."""

    def __init__(self, message: str = "", report: "Report | None" = None) -> None:
        super().__init__(message)
        self.report = report
        """The report of zeros, where there is one to give if no other reading matches."""


class Outcome(NamedTuple):
    choices: dict[Doubt, Reading[Any]]
    result: "Report | ValueError"


Attempt = Callable[[dict[str, Any]], "Report"]


def settle(attempt: Attempt, options: Options) -> "Report":
    """The report on which all readings agree. `attempt` takes the choice made on each topic."""
    unmatched: list[Unmatched] = []
    first = None
    for count, outcome in enumerate(_outcomes(attempt, {})):
        if count == MOST_READINGS:
            doubt = next(iter(outcome.choices))
            shown = doubt.readings[:MOST_SHOWN]
            raise _refusal([Outcome({doubt: r}, outcome.result) for r in shown], options)
        if isinstance(outcome.result, Unmatched):
            unmatched.append(outcome.result)
        elif first is None:
            first = outcome
        elif _scores(outcome) != _scores(first):
            raise _refusal([first, outcome], options)
    result = first.result if first else unmatched[0].report or unmatched[0]
    if isinstance(result, ValueError):
        raise result
    return result


def _outcomes(attempt: Attempt, choices: dict[Doubt, Reading[Any]]) -> Iterator[Outcome]:
    """What comes of every combination of readings that starts with these choices."""
    result: Report | ValueError | Doubt
    try:
        result = attempt({doubt.topic: reading.value for doubt, reading in choices.items()})
    except (ValueError, Doubt) as stop:
        result = stop.with_traceback(None)
    if not isinstance(result, Doubt):
        yield Outcome(choices, result)
        return
    for place, reading in enumerate(result.readings):
        matched = strayed = False
        for outcome in _outcomes(attempt, choices | {result: reading}):
            if not (result.has_favourite and place and isinstance(outcome.result, ValueError)):
                matched |= not isinstance(outcome.result, Unmatched)
                yield outcome
            strayed |= isinstance(outcome.result, Unmatched) and not outcome.result.report
        # A reading of the other file that shares no query with the favourite may suit the next.
        if result.has_favourite and matched and not strayed:
            return


def _scores(outcome: Outcome) -> dict[str, list[float]] | None:
    return None if isinstance(outcome.result, ValueError) else outcome.result.scores


def _refusal(outcomes: list[Outcome], options: Options) -> ValueError:
    """It names only the choices in which the outcomes differ."""
    shared = set.intersection(
        *({(d.topic, r.meaning) for d, r in o.choices.items()} for o in outcomes)
    )
    own = [
        {d: r for d, r in o.choices.items() if (d.topic, r.meaning) not in shared} for o in outcomes
    ]
    sources = listed(list(dict.fromkeys(doubt.source for choices in own for doubt in choices)))
    meanings = [" and ".join(dict.fromkeys(r.meaning for r in each.values())) for each in own]
    settings = [options.spelled(**_merged(list(each.values()))) for each in own]
    advice = f"Say which, with {' or with '.join(settings)}."
    faults = [
        f" There is a fault if {meaning}: {outcome.result}"
        for meaning, outcome in zip(meanings, outcomes, strict=True)
        if isinstance(outcome.result, ValueError)
    ]
    return ValueError(
        f"{sources}: this can be read in two ways, and the results differ. Either "
        f"{', or '.join(meanings)}.{faults[0] if len(faults) == 1 else ''} "
        f"{advice if len(set(settings)) > 1 else 'Rename one column.'}"
    )


def _merged(readings: list[Reading[Any]]) -> dict[str, Any]:
    """The options that choose all of these readings at once."""
    settings = {name: value for reading in readings for name, value in reading.settings.items()}
    headers: dict[str, dict[Any, None]] = {}
    for reading in readings:
        for role, header in reading.settings.get("columns", {}).items():
            headers.setdefault(role, {})[header] = None
    columns = {role: [*h] if len(h) > 1 else next(iter(h)) for role, h in headers.items()}
    return settings | ({"columns": columns} if columns else {})
