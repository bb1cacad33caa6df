"""Did the function understand its arguments? If not, a wrong score is the audit's own fault."""

import dis
import inspect
import re

from rankmetrics_edu.diagnosis.calls import AnyFunction
from rankmetrics_edu.diagnosis.cases import hit_at
from rankmetrics_edu.diagnosis.examination import Examination
from rankmetrics_edu.diagnosis.forms import Shows
from rankmetrics_edu.diagnosis.interface import Interface
from rankmetrics_edu.diagnosis.names import DISTANCE, UNNAMED, roles_of
from rankmetrics_edu.mistakes import MISTAKES, other_metrics
from rankmetrics_edu.mistakes.search import Feature

OTHER_METRICS = {entry.id for entry in other_metrics.ENTRIES}
# Among several unnamed results, these explanations mean that the wrong one was picked.
OTHER_RESULTS = {"mean-rank", "sum-not-mean", "top-result-only", *OTHER_METRICS}
# Right code seems to make these mistakes if it is given this argument where it wants another.
MISREAD = {
    "never-sort": "scores",
    "sort-ascending": "scores",
    "mean-rank": "ranks",
    "top-result-only": "k",
}


def was_called_rightly(exam: Examination, inputs: str | None) -> bool:
    """The less its results explain, the more must be known from its names or from the user."""
    interface = exam.interface
    named = [(roles_of(name), form) for name, form in interface.parameters if not form.whole]
    if ignores_arguments(interface.fn):
        return True
    if picked_another_result(exam) or (not inputs and other_meaning(exam)):
        return False
    if exam.theories:
        # Almost any arithmetic on the wrong arguments is some other metric.
        if inputs or not OTHER_METRICS.intersection(exam.mistakes):
            return True
        guessed = any(roles is UNNAMED for roles, _ in named)
        return not guessed and (len(named) > 1 or _depends_on_order(interface))
    tidy = [trial for trial in exam.trials if not trial.features]
    if any(trial.number is None and exam.right.value(trial.case) for trial in tidy):
        return False
    if inputs == "case":
        return True
    if any(t.number and not any(r.hits() for r in t.case.rankings()) for t in tidy):
        return False
    if not interface.score(hit_at(2), k=2):
        return False
    if inputs or all(roles is not UNNAMED and roles[0] == form.role for roles, form in named):
        return True
    top = interface.attempt(hit_at(1), k=1)
    return top is not None and exam.right.predicts(top) and _depends_on_order(interface)


def ignores_arguments(fn: AnyFunction) -> bool:
    """A function that reads no variable of its own cannot have misread one."""
    if not inspect.isfunction(fn) or fn.__code__.co_cellvars or fn.__code__.co_names:
        return False
    return not any("LOAD_FAST" in step.opname for step in dis.get_instructions(fn))


def picked_another_result(exam: Examination) -> bool:
    """Whether another entry of the tuple that it returns may be the one that is meant."""
    picked = any(isinstance(step, int) for step in exam.interface.output.path)
    return picked and (not exam.theories or bool(OTHER_RESULTS.intersection(exam.mistakes)))


def other_meaning(exam: Examination) -> str:
    """How right code could give the same results, if an argument meant something else."""
    interface, mistakes = exam.interface, exam.mistakes
    guessed = {form.role: name for name, form in interface.parameters if roles_of(name) is UNNAMED}
    for mistake in mistakes:
        if name := guessed.get(MISREAD.get(mistake, "")):
            doing = MISTAKES[mistake].doing
            return f"If `{name}` means the {MISREAD[mistake]}, the function is {doing}."
    if "sort-ascending" in mistakes:
        variables = getattr(getattr(interface.fn, "__code__", None), "co_varnames", ())
        words = " ".join([*variables, inspect.getdoc(interface.fn) or ""])
        if re.search(rf"{DISTANCE}|(lower|smaller).is.better|_is_better", words, re.I):
            return "It puts the lowest number first: right for distances, and wrong for scores."
    only_repeats = not mistakes and set(exam.unexplained) == {Feature.DUPLICATES}
    if only_repeats and Shows.ONE_ANSWER in interface.shows:
        return "It credits a repeated value again: right for class labels, and wrong for ids."
    if not exam.theories and Shows.SCORES in interface.shows and _uses_size_of_scores(interface):
        return "It uses the size of the scores and not only their order, so it may expect ranks."
    return ""


def _uses_size_of_scores(interface: Interface) -> bool:
    """Only the order of scores counts. A function that needs more may take ranks in their place."""
    search = hit_at(2, length=3)
    halved = search._replace(results=tuple((doc, score / 2) for doc, score in search.results))
    return interface.score(search, k=3) != interface.score(halved, k=3)


def _depends_on_order(interface: Interface) -> bool:
    """If it does not, its list may hold one value per query, and not a ranking."""
    return interface.score(hit_at(1, length=2), k=1) != interface.score(hit_at(2), k=1)
