"""Each thing that a function gets wrong, with a small input that shows it, put into words."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rankmetrics_edu.diagnosis.call_faults import failure
from rankmetrics_edu.diagnosis.cases import Case, shrink
from rankmetrics_edu.diagnosis.conventions import Convention
from rankmetrics_edu.diagnosis.examination import Examination, stage_of
from rankmetrics_edu.diagnosis.forms import Shows
from rankmetrics_edu.diagnosis.interface import Interface, Trial
from rankmetrics_edu.diagnosis.outputs import Output
from rankmetrics_edu.mistakes import MISTAKES, Mistake
from rankmetrics_edu.mistakes.search import Feature
from rankmetrics_edu.notation import counted, listed, metric_label
from rankmetrics_edu.practice.feedback import Counterexample
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.registry import find_metric

SECONDS_TO_SHRINK = 0.12
TINY = 8
SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

Fault = Mistake | Convention | Feature | None
"""For an unknown bug, the kind of input that it needs, or None."""


class Finding(NamedTuple):
    cause: Fault
    trial: Trial
    told: list[str]
    """What was asked, what the function gave and what was right."""
    counterexample: Counterexample


def findings(exam: Examination) -> list[Finding]:
    """The formula's faults come first, so that a crash on unusual input cannot hide them."""
    return [_described(exam, cause, trial) for cause, trial in _failures(exam) if trial]


def summary(exam: Examination) -> str:
    """Which known mistakes reproduce its results."""
    explanations = list(dict.fromkeys(theory.mistakes for theory in exam.theories))
    count = _in_words(len(exam.best.mistakes), "known mistake")
    ways = ", or ".join(listed([MISTAKES[m].doing for m in each]) for each in explanations)
    return f"Its results match {count}: {ways}."


def _failures(exam: Examination) -> Iterator[tuple[Fault, Trial | None]]:
    theory, reference = exam.best, exam.reference

    def wrong(trial: Trial) -> bool:
        value = reference.value(trial.case)
        return value == value and not reference.predicts(trial)  # NaN: there is no right value.

    others = [exam.right.adding(change) for change in exam.changes() if exam.accepts(change)]

    def no_convention_fits(trial: Trial) -> bool:
        return wrong(trial) and not any(other.predicts(trial) for other in others)

    tidy = [trial for trial in exam.trials if stage_of(trial) is None]
    if not exam.theories:
        scored = [trial for trial in tidy if trial.number is not None]
        attempts = ((scored, no_convention_fits), (scored, wrong), (tidy, wrong))
        yield None, next(filter(None, (_smallest(exam, *each) for each in attempts)), None)
    sources = {id(c.source): c.source for c in theory.changes if not exam.accepts(c)}
    for source in sources.values():
        rest = theory.keeping([c for c in theory.changes if c.source is not source])
        alone = reference.adding(*(c for c in theory.changes if c.source is source))
        showing = [t for t in exam.trials if wrong(t) and not rest.predicts(t)]
        fitting = [trial for trial in showing if theory.predicts(trial)] or showing
        # Clearest of all is an input on which this cause acts by itself.
        pure = [trial for trial in fitting if alone.predicts(trial)]
        clearest = sorted(pure or fitting, key=_oddness)
        # The reader must not be able to answer "that is just another convention".
        plain = (t for t in clearest if _oddness(t) == _oddness(clearest[0]))
        yield source, next(filter(no_convention_fits, plain), clearest[0] if clearest else None)
    for feature, trials in exam.unexplained.items():
        yield feature, trials[0]


def _oddness(trial: Trial) -> tuple[bool, int]:
    """A wrong number teaches more than a crash, and empty input teaches least."""
    empty = trial.features & {Feature.EMPTY_LIST, Feature.NO_ANSWER}
    return trial.number is None, len(empty)


def _smallest(
    exam: Examination, trials: Sequence[Trial], fails: Callable[[Trial], bool]
) -> Trial | None:
    first = next(filter(fails, trials), None)
    if first is None or sum(first.case.size) <= TINY:
        return first
    interface, deadline = exam.interface, time.process_time() + SECONDS_TO_SHRINK

    def still_fails(case: Case) -> bool:
        # What the function cannot see is put back, and that is no smaller.
        if interface.fitted(case) != case:
            return False
        trial = interface.run(case)
        plain = stage_of(trial) is None and _oddness(trial) <= _oddness(first)
        return plain and fails(trial)

    return interface.run(shrink(first.case, still_fails, lambda: time.process_time() > deadline))


def _described(exam: Examination, cause: Fault, trial: Trial) -> Finding:
    (case, made, number, _), interface = trial, exam.interface
    if number is not None and interface.output != Output():
        made = made._replace(returned=number)
    capped = any(each.name == "min(R,k)" for each in exam.reference.conventions)
    label = metric_label(interface.name, case.k, "min(R,k)" if capped else exam.denominator)
    if Feature.TIES in case.features:
        label = f"with equal scores left in their listed order, {label}"
    expected = exam.reference.value(case) or 0.0
    told = failure(made, expected, _setting(case, interface), label)
    return Finding(cause, trial, told, made.against(expected))


def _setting(case: Case, interface: Interface) -> str:
    """Such as "With relevant results at ranks 1 and 3 and five relevant documents in all"."""
    if len(case.searches) > 3:
        return f"On {len(case.searches)} queries"
    if Feature.TIES in case.features:
        return "When a relevant result has the same score as an irrelevant one"
    queries = [
        _query(ranking, interface) if search.answered else "no entry in the run"
        for search, ranking in zip(case.searches, case.rankings(), strict=True)
    ]
    if len(queries) == 1:
        return f"With {queries[0]}"
    return f"On {len(queries)} queries (one with {'; one with '.join(queries)})"


def _query(ranking: Ranking, interface: Interface) -> str:
    hits, shows = ranking.hits(), interface.shows
    if not ranking.total_relevant:
        return "no relevant document to find"
    if hits:
        ranks = "relevant results at ranks" if hits[1:] else "a relevant result at rank"
        found = f"{ranks} {listed(hits)}{' by score' * (Shows.SCORES in shows)}"
    else:
        empty = Shows.LENGTH in shows and not ranking.length
        found = "an empty list" if empty else "no hit in the list"
    if ranking.repeats:
        found += f" (repeated at {listed([rank for rank, _ in ranking.repeats])})"
    if not find_metric(interface.metric).needs_total:
        return found
    return f"{found} and {_in_words(ranking.total_relevant, 'relevant document')} in all"


def _in_words(count: int, noun: str) -> str:
    """Spelt out, so that a count cannot be read as one more rank."""
    phrase = counted(count, noun)
    return SMALL_NUMBERS[count] + phrase[1:] if count < len(SMALL_NUMBERS) else phrase
