"""`audit`: which metric does this function really compute?"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from rankmetrics_edu import guards
from rankmetrics_edu.diagnosis import adapters
from rankmetrics_edu.diagnosis.call_faults import UNKNOWN
from rankmetrics_edu.diagnosis.calls import AnyFunction, repeat
from rankmetrics_edu.diagnosis.cases import Case, essential_cases, further_cases, hit_at, search_of
from rankmetrics_edu.diagnosis.conventions import CONVENTIONS
from rankmetrics_edu.diagnosis.discovery import discover
from rankmetrics_edu.diagnosis.examination import Examination
from rankmetrics_edu.diagnosis.findings import Fault, Finding, findings, summary
from rankmetrics_edu.diagnosis.forms import CONTAINERS, FIRST_FROM_ZERO, HIT_PLACES, Shows
from rankmetrics_edu.diagnosis.interface import Interface, Trial
from rankmetrics_edu.diagnosis.misreadings import other_meaning, was_called_rightly
from rankmetrics_edu.diagnosis.outputs import Output
from rankmetrics_edu.mistakes import Mistake
from rankmetrics_edu.mistakes.search import Feature
from rankmetrics_edu.notation import listed, metric_label
from rankmetrics_edu.practice.feedback import Counterexample, Feedback
from rankmetrics_edu.recipe import MEAN_OF, RECIPES
from rankmetrics_edu.registry import BY_NAME

INPUTS = ("ids", "labels", "scores", "ranks", "case")
LONGEST_LIST = 1200
SECONDS_OF_CALLS = 0.15
LAYOUTS = {
    "list": "with one entry per query",
    "keyed": "in dicts keyed by query",
    "matrix": "with one row per query",
    "flat": "for all queries together",
}
ON_A_TOP_K = (
    "If a list is only the top k, the function cannot know what was missed, and its scores are too "
    "high (`{}`). Pass `complete=False` to see an example."
)


@dataclass(frozen=True, repr=False)
class Audit(Feedback):
    """The result of `audit`."""

    convention: str | None = None
    """Which form of the metric it is, such as "R" or "min(R,k)" for AP."""
    notes: list[str] = field(default_factory=list)
    """What the function does that is worth knowing, right or wrong."""
    counterexamples: dict[str, Counterexample] = field(default_factory=dict)
    """One for each finding, under the id of the mistake or a description of the input."""
    error: BaseException | None = None
    adapter: str | None = None
    """If the function could not be called: what it raised, and a line to try instead."""


def run_audit(fn: AnyFunction, metric: str, inputs: str | None, complete: bool | None) -> Audit:
    metric = str(metric).lower()
    if metric not in BY_NAME or BY_NAME[metric].name not in RECIPES:
        raise ValueError(f"The metric is one of {', '.join(RECIPES)}, not {metric!r}.")
    if inputs is not None:
        guards.one_of(inputs, INPUTS, "inputs")
    if complete not in (None, True, False):
        raise ValueError(f"complete is True or False, not {complete!r}.")
    if not callable(fn):
        raise ValueError(f"Pass the function itself, without calling it, not {fn!r}.")
    interface, first_attempt = discover(fn, metric, inputs, complete)
    if interface is None:
        return _not_called(fn, metric, inputs, first_attempt)
    exam = Examination(interface, _cases(interface))
    found = findings(exam)
    if (found or not exam.theories) and not was_called_rightly(exam, inputs):
        trial = found[0].trial if found else None
        return _not_called(fn, metric, inputs, trial, other_meaning(exam))
    return _verdict(exam, found, metric)


def _cases(interface: Interface) -> Iterator[Case]:
    """The essential cases, and then as many more as a slow function leaves time for."""
    deadline = time.process_time() + SECONDS_OF_CALLS
    if k := interface.fixed_k:
        edge = [hit_at(k), hit_at(k + 1), hit_at(k + 2), search_of([1] * min(k + 1, 200), k)]
        yield from (Case((search,), k) for search in edge)
    yield from essential_cases(interface.several, LONGEST_LIST)
    for case in further_cases(interface.several):
        if time.process_time() > deadline:
            return
        yield case


def _not_called(
    fn: AnyFunction, metric: str, inputs: str | None, trial: Trial | None, doubt: str = ""
) -> Audit:
    line = None if inputs == "case" else adapters.adapter(fn, metric)
    told = [*adapters.attempt(trial, doubt), *adapters.advice(line)]
    error = trial.call.error if trial else None
    return Audit("unreadable", "Cannot tell.", told, error=error, adapter=line)


def _verdict(exam: Examination, found: list[Finding], asked: str) -> Audit:
    interface = exam.interface
    name = metric_label(interface.name, interface.fixed_k)
    paragraphs = [summary(exam)] if exam.mistakes else []
    examples = {}
    for finding in found:
        key, why = _named(finding.cause)
        examples[key] = finding.counterexample
        paragraphs += [*finding.told, why]
    notes = [*_conventions(exam), *exam.notes, *_how_called(interface, asked)]
    if unsteady := _unsteady(exam):
        if not exam.theories:
            paragraphs, examples = [], {}
        told, examples["a second call"] = unsteady
        paragraphs += told
    elif any(trial.call.changed for trial in exam.trials):
        notes.append("It changes its arguments, although not in a way that changes its score.")
    result = partial(Audit, convention=exam.convention, notes=notes, counterexamples=examples)
    if examples:
        headline, first = f"This function does not always give {name}.", [*examples.values()][0]
        told = [*paragraphs, " ".join(notes)]
        return result("wrong", headline, told, exam.mistakes, first)
    passed = f"It gave the right result on the {len(exam.trials)} inputs that were tried."
    assumptions = {
        "each list holds every candidate": _takes_hits_for_total(interface)
        and not interface.said_complete,
        "your ranks start at 0": any(f in interface.forms for f in (HIT_PLACES, FIRST_FROM_ZERO)),
    }
    assumed = " and ".join(words for words, made in assumptions.items() if made)
    headline = f"This is {name}, if {assumed}." if assumed else f"This is {name}."
    return result("correct", headline, [passed, " ".join(notes)])


def _takes_hits_for_total(interface: Interface) -> bool:
    several_answers = Shows.ONE_ANSWER not in interface.shows
    return interface.cannot_know_total and several_answers and bool(interface.complete)


def _named(cause: Fault) -> tuple[str, str]:
    """Its key in `Audit.counterexamples`, and its explanation."""
    if isinstance(cause, Mistake):
        return cause.id, f"`{cause.id}`: {cause.why} (Lesson {cause.lesson})"
    if isinstance(cause, Feature):
        return cause.value, f"This happens on {cause.value}."
    return "an unknown bug", UNKNOWN


def _unsteady(exam: Examination) -> tuple[list[str], Counterexample] | None:
    """A second call on the very same objects must give the same score."""
    changing = [trial for trial in exam.trials if trial.call.changed]
    for trial in [*exam.trials[:60:12], *changing[:60:4]]:
        again = repeat(trial.call)
        number = None if again.error else exam.interface.output.read(again.returned, trial.case)
        if trial.number is not None and number != trial.number and not trial.features:
            cause = "It changes its arguments" if trial.call.changed else "It keeps some state"
            told = f"{cause}, so a second call on the same input gives a different result:"
            return [told, trial.call.code()], again.against(exam.reference.value(trial.case))
    return None


def _conventions(exam: Examination) -> list[str]:
    own = exam.best.conventions
    if exam.convention == "R":
        own = [CONVENTIONS[0], *own]
    notes = [convention.note for convention in own if convention.note]
    if exam.convention not in (None, "R", "linear gain"):
        notes.append("That is a convention and not a mistake, but name it when you report a score.")
    return notes


def _how_called(interface: Interface, asked: str) -> list[str]:
    notes, style = [], interface.style
    if interface.names:
        given = listed([form.words for form in interface.forms])
        ids = {"numbers": "with whole numbers as ids", "places": "with positions as ids"}
        container = style.container and f"as {CONTAINERS[style.container][2]}"
        parts = [f"It was given {given}", LAYOUTS.get(style.layout), container, ids.get(style.ids)]
        notes.append(", ".join(filter(None, parts)) + ".")
    if interface.output != Output():
        notes.append(f"The score was read from {interface.output.described()}.")
    if asked in (*MEAN_OF, *MEAN_OF.values()) and asked != interface.name:
        takes = "several queries" if interface.several else "one query at a time"
        notes.append(f"It scores {takes}, so it was judged as {metric_label(interface.name)}.")
    if interface.fixed_k:
        notes.append(f"It always stops at rank {interface.fixed_k}.")
    elif not interface.takes_k:
        notes.append("It takes no k for this metric, so it was judged on whole lists.")
    if Shows.ONE_ANSWER in interface.shows and Shows.LENGTH in interface.shows:
        notes.append("It was judged only on queries with one relevant document.")
    if interface.complete:
        notes.append("It was judged on complete rankings, which hold every candidate.")
    if _takes_hits_for_total(interface):
        mistake = "ideal-from-results" if interface.metric == "ndcg" else "divide-by-hits"
        notes.append(ON_A_TOP_K.format(mistake))
    return notes
