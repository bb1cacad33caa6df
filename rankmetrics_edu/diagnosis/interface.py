"""How a function wants its arguments, and what they let it know. It is judged on nothing else."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import cycle, islice
from typing import NamedTuple

from rankmetrics_edu.diagnosis.calls import AnyFunction, Call, call
from rankmetrics_edu.diagnosis.cases import Case
from rankmetrics_edu.diagnosis.forms import Form, Shows, Style
from rankmetrics_edu.diagnosis.outputs import Output
from rankmetrics_edu.mistakes.search import Feature, Search
from rankmetrics_edu.recipe import MEAN_OF
from rankmetrics_edu.registry import find_metric

LARGEST_SQUARE = 110


class Trial(NamedTuple):
    """A case, what the function did with it, and the score that it gave, if any."""

    case: Case
    call: Call
    number: float | None
    features: frozenset[Feature]
    """Those features of the case that the function could see."""


@dataclass(frozen=True)
class Interface:
    """A function, the form of each of its arguments, and where its result holds the metric."""

    fn: AnyFunction
    metric: str
    """The name for one query: "ap", and never "map"."""
    forms: tuple[Form, ...]
    style: Style = Style()
    keywords: tuple[str, ...] = ()
    """The names under which the last arguments are passed."""
    names: tuple[str, ...] = ()
    """The names of the parameters, if their meaning had to be guessed."""
    said_complete: bool | None = None
    """What the user has said about the lists."""
    output: Output = Output()
    applies_k: bool = True
    """False if the function's k is meant for other metrics that it returns."""
    fixed_k: int | None = None
    """The cutoff that is built into it."""
    shortest: int = 0

    @property
    def parameters(self) -> list[tuple[str, Form]]:
        return list(zip(self.names, self.forms, strict=False))

    @property
    def several(self) -> bool:
        return self.style.layout != "one"

    @property
    def name(self) -> str:
        """The name of the metric, or of its mean if that has one."""
        means = {single: mean for mean, single in MEAN_OF.items()}
        return means.get(self.metric, self.metric) if self.several else self.metric

    @cached_property
    def shows(self) -> Shows:
        return self.style.shows(self.forms)

    @property
    def takes_k(self) -> bool:
        return self.applies_k and Shows.CUTOFF in self.shows

    @property
    def cannot_know_total(self) -> bool:
        return find_metric(self.metric).needs_total and Shows.TOTAL not in self.shows

    @property
    def implies_complete(self) -> bool:
        """Whether the arguments themselves describe a ranking of every candidate."""
        bare_ranks = self.cannot_know_total and Shows.LENGTH not in self.shows
        whole = bool(self.shows & (Shows.SCORES | Shows.NO_MISS)) or bare_ranks
        return whole and Shows.TOTAL not in self.shows

    @cached_property
    def complete(self) -> bool | None:
        """Whether each list holds every candidate. None where nothing depends on it."""
        if self.said_complete is None:
            return self.implies_complete or self.cannot_know_total or None
        return self.said_complete or (self.implies_complete and Shows.ONE_ANSWER in self.shows)

    @cached_property
    def hidden(self) -> set[Feature]:
        """The features that its arguments cannot express."""
        shows = self.shows
        graded_labels = Shows.LABELS in shows and find_metric(self.metric).graded
        expressed = {
            Feature.UNSORTED: Shows.SCORES in shows,
            Feature.TIES: Shows.SCORES in shows,
            Feature.GRADES: Shows.JUDGMENTS in shows or (graded_labels and self.cannot_know_total),
            Feature.GRADE_ZERO: Shows.JUDGMENTS in shows,
            Feature.NESTED_IDS: Shows.TEXT_IDS in shows,
            Feature.MISSING_QUERY: Shows.QUERY_IDS in shows and not self.complete,
            Feature.DUPLICATES: Shows.DUPLICATES in shows and not self.complete,
        }
        return {feature for feature in expressed if not expressed[feature]}

    def fitted(self, case: Case) -> Case | None:
        """The nearest case that this function can be told about in full, if there is one."""
        if case.features & self.hidden:
            return None
        shows, k = self.shows, case.k if self.takes_k else self.fixed_k
        searches = [fit for each in case.searches if (fit := _fitted(each, shows, self.complete))]
        if not searches:
            return None
        # Nobody asks for the top 10 of all candidates when there are only three.
        length = max(self.shortest, self.style.layout == "flat", (k or 1) if self.complete else 0)
        if shows & (Shows.EQUAL_LENGTHS | Shows.SQUARE):
            length = max(length, 1, *(len(search.results) for search in searches))
        if Shows.SQUARE in shows:
            if (length := max(length, len(searches))) > LARGEST_SQUARE:
                return None
            searches = list(islice(cycle(searches), length))
        if Shows.LENGTH in shows:
            searches = [_padded(search, length) for search in searches]
        fitted = Case(tuple(searches), k)
        return case if fitted == case else fitted  # The old one has its rankings cached.

    def run(self, case: Case) -> Trial:
        given = case if self.applies_k else Case(case.searches, 1)
        values = [self.style.write(form, given) for form in self.forms]
        split = len(values) - len(self.keywords)
        made = call(self.fn, values[:split], dict(zip(self.keywords, values[split:], strict=True)))
        # Ranks alone do not tell whether a list is short or empty.
        unseen = () if Shows.LENGTH in self.shows else (Feature.EMPTY_LIST, Feature.SHORT_LIST)
        number = None if made.error else self.output.read(made.returned, case)
        return Trial(case, made, number, case.features.difference(unseen))

    def attempt(self, *searches: Search, k: int | None) -> Trial | None:
        """Run it on the nearest case to these queries, if there is one."""
        case = self.fitted(Case(searches, k))
        return self.run(case) if case else None

    def score(self, search: Search, k: int | None) -> float | None:
        trial = self.attempt(search, k=k)
        return trial.number if trial else None


@lru_cache(maxsize=1000)
def _fitted(search: Search, shows: Shows, complete: bool | None) -> Search | None:
    listed, judged = set(search.listed), search.judged
    if complete or (complete is None and Shows.TOTAL not in shows):
        judged = tuple(judgment for judgment in judged if judgment[0] in listed)
    if Shows.ONE_ANSWER in shows:
        judged = judged[:1]
    # Without R, a list with no hit is an ordinary miss.
    if not judged and (Shows.ONE_ANSWER in shows or Shows.TOTAL not in shows):
        if complete and shows & (Shows.ONE_ANSWER | Shows.NO_MISS):
            return None
        judged = () if complete else (("z", 1),)
    search = search._replace(judged=judged)
    if Shows.LENGTH not in shows:
        return search._replace(results=search.results[: max(search.ranking().hits(), default=0)])
    return search


@lru_cache(maxsize=1000)
def _padded(search: Search, length: int) -> Search:
    """The query with irrelevant results added at the bottom."""
    lacking = length - len(search.results)
    if lacking <= 0 or not search.answered:
        return search
    lowest = min(search.scores, default=1)
    extra = (
        (f"x{length + n}", float(f"{lowest * (1 - n / (lacking + 1)):.4g}"))
        for n in range(1, lacking + 1)
    )
    return search._replace(results=(*search.results, *extra))
