"""Exercises answered with a function that computes RR, MRR, AP or MAP."""

import inspect
from dataclasses import dataclass, replace

from rankmetrics_edu import guards
from rankmetrics_edu.diagnosis import forms
from rankmetrics_edu.diagnosis.call_faults import UNKNOWN, side_effect
from rankmetrics_edu.diagnosis.calls import AnyFunction
from rankmetrics_edu.diagnosis.cases import Case, essential_cases, further_cases, written_as
from rankmetrics_edu.diagnosis.conventions import Convention
from rankmetrics_edu.diagnosis.examination import Examination
from rankmetrics_edu.diagnosis.findings import Finding, findings, summary
from rankmetrics_edu.diagnosis.forms import Form, Style
from rankmetrics_edu.diagnosis.interface import Interface
from rankmetrics_edu.diagnosis.own_work import reaches
from rankmetrics_edu.metrics import DENOMINATORS
from rankmetrics_edu.mistakes import Mistake, find_mistake
from rankmetrics_edu.mistakes.search import Feature
from rankmetrics_edu.notation import listed
from rankmetrics_edu.practice.causes import catalogued, other_convention, tell
from rankmetrics_edu.practice.feedback import Feedback, correct, not_yet
from rankmetrics_edu.practice.kinds.base import as_list
from rankmetrics_edu.practice.kinds.functions import BORROWED, Programming, require_parameters
from rankmetrics_edu.recipe import MEAN_OF, METRICS, Recipe
from rankmetrics_edu.registry import find_metric

LONGEST_LIST = 260
RESULTS = {
    "ids": ("retrieved", forms.RETRIEVED),
    "labels": ("labels", forms.LABELS),
    "ranks": ("ranks", forms.HIT_RANKS),
    "first_ranks": ("first_ranks", forms.FIRST_OR_NONE),
    "scores": ("scores", forms.RUN),
}
# An audit allows code to tidy its ids or to expect probabilities. An exercise does not.
STRICT_CASES = [
    Case((written_as(results, answer),), 2)
    for results, answer in [
        ("A a", "a"),
        ("a A", "A"),
        ("help-centre-article-1 help-centre-article-2", "help-centre-article-2"),
        ("x1=-2.5 a=-0.5", "a"),
        ("x1=900 a=1000.5", "a"),
        ("x1=0.5 a=0.500000001", "a"),
    ]
]
# Relevant ids that resemble each other, and then every one of them again.
_ALIKE = "doc10 doc1 Doc1 doc100 article-1 article-2 " + " ".join(f"n{n}" for n in range(110))
STRICT_CASES.append(Case((written_as(f"{_ALIKE} {_ALIKE}", _ALIKE),), LONGEST_LIST))


@dataclass(kw_only=True)
class Metric(Programming):
    """RR, MRR, AP or MAP, diagnosed from `wrong` or else from the catalogue."""

    metric: str
    inputs: str = "ids"
    """A key of RESULTS. With "scores", the results are {id: score}, and ties keep their order."""
    takes_k: bool = False
    repeats: bool = False
    denominator: str | None = "R"
    """None accepts either convention."""
    open_edges: bool = False
    """Whether the learner decides what R = 0 and a duplicate id should give."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.metric = str(self.metric).lower()
        guards.one_of(self.metric, METRICS, "metric")
        guards.one_of(self.inputs, RESULTS, "inputs")
        guards.one_of(self.denominator or "R", DENOMINATORS, "denominator")
        self.planted = [find_mistake(id).id for id in as_list(self.planted)]
        self._require_slips(list(self._parameters()))
        self.setting = self.setting or self._task()

    def _task(self) -> str:
        parameters = self._parameters()
        task = f"Write a function f({', '.join(parameters)}) that returns {self.metric.upper()}."
        task += f" It is given {listed([form.words for form in parameters.values()])}."
        if self.metric in MEAN_OF:
            task += " Each argument, except a cutoff, is a list with one entry per query."
        if self.denominator and find_metric(self.metric).takes_denominator:
            task += f" Divide by {self.denominator}."
        return task

    def examine(self, fn: AnyFunction) -> Feedback:
        found, parameters = find_metric(self.metric), self._parameters()
        k = inspect.signature(fn).parameters.get("k")
        keywords = ("k",) if self.takes_k and k and k.kind is k.KEYWORD_ONLY else ()
        require_parameters("Your function", fn, list(parameters), len(keywords))
        several = self.metric in MEAN_OF
        style = Style("list" if several else "one")
        interface = Interface(fn, found.name, tuple(parameters.values()), style, keywords)
        cases = [*essential_cases(several, LONGEST_LIST), *further_cases(several), *STRICT_CASES]
        cases = [case for case in cases if self.repeats or Feature.DUPLICATES not in case.features]
        library = found.mean if found.mean and several else found.score
        if reaches(lambda: interface.run(cases[-1]), library, Recipe.score):
            raise ValueError(BORROWED)
        if k and k.default is None and self.denominator == "R":
            cases += [Case(case.searches, None) for case in cases[::8]]
        accepted = {"duplicates", *([self.denominator] if self.denominator else DENOMINATORS)}
        exam = Examination(
            interface,
            cases,
            most_mistakes=2,
            denominator=self.denominator or "R",
            accepted=accepted | {"no answer"} if self.open_edges else accepted,
            may_refuse=(Feature.NO_ANSWER, Feature.DUPLICATES) if self.open_edges else (),
        )
        return self._verdict(exam)

    def _parameters(self) -> dict[str, Form]:
        """The results; then the relevant ids, or R where AP needs it; then k."""
        parameters = dict([RESULTS[self.inputs]])
        if self.inputs in ("ids", "scores"):
            parameters["relevant"] = forms.RELEVANT
        elif find_metric(self.metric).needs_total:
            parameters["total_relevant"] = forms.TOTAL
        return parameters | {"k": forms.K} if self.takes_k else parameters

    def _verdict(self, exam: Examination) -> Feedback:
        found, calls = findings(exam), [trial.call for trial in exam.trials]
        effect = side_effect(calls)
        notes = [*exam.notes, *(c.note for c in exam.reference.conventions if not c.in_formula)]
        if exam.convention and not self.denominator:
            notes.insert(0, f"It divides by {exam.convention}.")
        if effect and not (found and exam.mistakes):
            made, paragraphs = effect
            case = next(trial.case for trial in exam.trials if trial.call is made)
            return not_yet(*paragraphs, counterexample=made.against(exam.right.value(case)))
        if not found:
            return correct(f"It gives the right result on all {len(calls)} inputs tried.", *notes)
        counterexample, reference = found[0].counterexample, exam.reference
        failing = [trial.call for trial in exam.trials if not reference.predicts(trial)]
        if slips := self._slips(calls, failing):
            mistakes = [slip for slip in slips if not isinstance(slip, str)]
            feedback = self.explained(slips, *found[0].told, counterexample=counterexample)
            return feedback if mistakes else replace(feedback, mistakes=exam.mistakes)
        paragraphs = [summary(exam)] if len(exam.best.mistakes) > 1 else []
        for finding in found:
            paragraphs += [*finding.told, *self._cause(exam, finding)]
        paragraphs += effect[1][:1] if effect else []
        return not_yet(*paragraphs, *notes, mistakes=exam.mistakes, counterexample=counterexample)

    def _cause(self, exam: Examination, finding: Finding) -> list[str]:
        cause = finding.cause
        if isinstance(cause, Mistake):
            rivals = exam.mistakes if len(exam.best.mistakes) == 1 else [cause.id]
            return tell([catalogued(id) for id in rivals])
        if not isinstance(cause, Convention):
            return [] if finding.trial.number is None else [UNKNOWN]
        if cause.name in DENOMINATORS:
            return [f"{other_convention(cause.name, str(self.denominator))} (Lesson 5)"]
        return [f"{cause.note} Some tools do that, but this exercise does not ask for it."]
