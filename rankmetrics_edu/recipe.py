"""The metrics as replaceable steps over exact fractions.

`explain` follows the right steps and keeps every term. A mistake replaces a step or two, so it
shows its working in the same way, and mistakes that replace different steps combine.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import fsum, lcm, log2
from typing import NamedTuple

from rankmetrics_edu import guards
from rankmetrics_edu.metrics import ap_denominator
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.registry import find_metric

# The metrics whose steps are written out below.
MEAN_OF = {find_metric(name).mean_names[0]: name for name in ("rr", "ap")}
METRICS = tuple(name for mean, single in MEAN_OF.items() for name in (single, mean))

UNIT = 10**12
"""A DCG is irrational, so it is counted in whole parts of this size."""


class Term(NamedTuple):
    """A fraction as it is written, so 3/6 stays 3/6, and the rank or query that it comes from."""

    top: int
    bottom: int
    source: int = 0

    @property
    def value(self) -> Fraction:
        return Fraction(self.top, self.bottom)


class Score(NamedTuple):
    """Terms, added up and divided. Dividing by 0 gives 0."""

    terms: Sequence[Term]
    divisor: int = 1
    inverted: bool = False
    """Whether the result is then turned upside down, as only a mistake does."""

    @property
    def total(self) -> Fraction:
        return self._divided_by(1)

    @property
    def value(self) -> Fraction:
        value = self._divided_by(self.divisor) if self.divisor else Fraction(0)
        return 1 / value if self.inverted and value else value

    def _divided_by(self, divisor: int) -> Fraction:
        """Whole numbers over one common denominator add up much faster than fractions do."""
        common = lcm(*[bottom for _, bottom, _ in self.terms])
        total = sum([top * (common // bottom) for top, bottom, _ in self.terms])
        return Fraction(total, common * divisor)

    def __float__(self) -> float:
        """The value without exact arithmetic, which is slow on long lists."""
        total = fsum([top / bottom for top, bottom, _ in self.terms])
        value = total / self.divisor if self.divisor else 0.0
        return 1 / value if self.inverted and value else value


class Query(NamedTuple):
    """What a step may look at."""

    ranking: Ranking
    k: int | None
    hits: Sequence[int]
    depth: int
    """How many results were looked at."""
    discount: Callable[[int], float]

    @property
    def places(self) -> int:
        """The cutoff, or the length of the list if there is none."""
        return self.k or self.ranking.length


def first_hit(query: Query) -> list[Term]:
    return [Term(1, query.hits[0], query.hits[0])]


def precision_at_each_hit(query: Query) -> list[Term]:
    return [Term(found, rank, rank) for found, rank in enumerate(query.hits, start=1)]


def count_of_hits(query: Query) -> list[Term]:
    return [Term(len(query.hits), 1)]


def any_hit(query: Query) -> list[Term]:
    return [Term(1, 1)]


def discounted_gains(query: Query) -> list[Term]:
    grades = dict(query.ranking.graded + query.ranking.repeats)
    return [Term(round(UNIT * grades.get(r, 1) / query.discount(r)), 1, r) for r in query.hits]


def best_dcg(query: Query, grades: Iterable[int], depth: int | None) -> int:
    """The DCG of these grades in their best order, down to `depth`."""
    best = enumerate(sorted(grades, reverse=True)[:depth], start=1)
    return sum(round(UNIT * grade / query.discount(rank)) for rank, grade in best)


def mean_of(scores: Sequence[Score]) -> Score:
    terms = [Term(*s.value.as_integer_ratio(), place) for place, s in enumerate(scores, start=1)]
    return Score(terms, len(terms))


@dataclass(frozen=True)
class Recipe:
    """The steps of one metric, in the order in which they are taken."""

    metric: str
    terms: Callable[[Query], Sequence[Term]]
    divisor: Callable[[Query], int]
    cutoff: Callable[[int], int | None] = lambda k: k
    relevant_ranks: Callable[[Ranking], Sequence[int]] = Ranking.hits
    numbering: Callable[[int], int] = lambda rank: rank
    discount: Callable[[int], float] = lambda rank: log2(rank + 1)
    miss: Callable[[Query], Score] | None = None
    """Replaces the 0 of a query without a hit."""
    counts: Callable[[Score], bool] = lambda score: True
    combine: Callable[[Sequence[Score]], Score] = mean_of

    def score_query(self, ranking: Ranking, k: int | None = None) -> Score:
        """The score of one query."""
        cutoff = None if k is None else self.cutoff(guards.cutoff(k))
        depth = ranking.length if cutoff is None else min(cutoff, ranking.length)
        hits = [self.numbering(rank) for rank in self.relevant_ranks(ranking) if rank <= depth]
        query = Query(ranking, k, hits, depth, self.discount)
        if not hits and self.miss:
            return self.miss(query)
        return Score(self.terms(query) if hits else [], self.divisor(query))

    def score(self, rankings: Sequence[Ranking], k: int | None = None) -> Score:
        """The metric over these queries. RR and AP take exactly one."""
        scores = [self.score_query(ranking, k) for ranking in rankings]
        if self.metric not in MEAN_OF.values():
            return self.combine([score for score in scores if self.counts(score)])
        (only,) = scores
        return only


@cache
def right_recipe(metric: str, denominator: str = "R") -> Recipe:
    """The correct steps for "rr", "mrr", "ap" or "map"."""
    guards.one_of(metric, METRICS, "The metric")
    if metric in ("rr", "mrr"):
        return Recipe(metric, first_hit, divisor=lambda query: 1)
    return Recipe(
        metric,
        precision_at_each_hit,
        divisor=lambda query: ap_denominator(query.ranking, query.k, denominator),
    )


RECIPES = {
    **{metric: right_recipe(metric) for metric in METRICS},
    "p": Recipe("p", count_of_hits, lambda query: query.places),
    "recall": Recipe("recall", count_of_hits, lambda query: query.ranking.total_relevant),
    "hit": Recipe("hit", any_hit, lambda query: 1),
    "ndcg": Recipe("ndcg", discounted_gains, lambda q: best_dcg(q, q.ranking.ideal_grades, q.k)),
}
"""Every metric that a function can be examined for."""
