"""Choices on which correct programs differ. An audit names them, and does not mark them wrong."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import log2
from typing import NamedTuple

from rankmetrics_edu.diagnosis.forms import Shows
from rankmetrics_edu.mistakes.entry import ALL, AP, NDCG, RR, Reading, Variant, variant
from rankmetrics_edu.mistakes.formulas import with_duplicates
from rankmetrics_edu.mistakes.reading import breaking_ties, regrading
from rankmetrics_edu.mistakes.search import Feature, Search
from rankmetrics_edu.recipe import Query, Term, best_dcg, precision_at_each_hit

BY_R = (*AP, "recall")


class Convention(NamedTuple):
    """One defensible choice, and the forms that it takes."""

    name: str
    note: str
    variants: Sequence[Variant]
    in_formula: bool = True
    """False for a policy on unusual input. `Audit.convention` does not report those."""
    needs: Shows = Shows.NOTHING


def _trapezoids(query: Query) -> list[Term]:
    """The mean of the precision at each hit and just before it."""
    terms = []
    for found, rank in enumerate(query.hits, start=1):
        before = Fraction(found - 1, rank - 1) if rank > 1 else 1
        terms.append(Term(*((before + Fraction(found, rank)) / 2).as_integer_ratio()))
    return terms


def _interpolated(query: Query) -> list[Term]:
    """At each hit, the highest precision at that hit or any later one."""
    best = precision_at_each_hit(query)
    for place in reversed(range(len(best) - 1)):
        best[place] = max(best[place : place + 2], key=lambda term: term.top / term.bottom)
    return best


def _sampled(points: int) -> Convention:
    def at(level: Callable[[int], float]) -> Variant:
        def terms(query: Query) -> list[Term]:
            best, total = _interpolated(query), query.ranking.total_relevant
            recalls = [found / total for found in range(1, len(best) + 1)]
            places = (bisect_left(recalls, level(step)) for step in range(points))
            return [best[place] for place in places if place < len(best)]

        return variant(AP, terms=terms, divisor=lambda query: points)

    # With NumPy's steps, 3 * 0.1 is just above 0.3, so a recall of 3/10 does not reach that level.
    levels = [at(lambda step: step / (points - 1)), at(lambda step: step * (1 / (points - 1)))]
    return Convention(
        f"{points}-point",
        f"It is {points}-point interpolated AP: the mean of the best precision at {points} levels "
        "of recall.",
        levels,
    )


def _in_top_r(query: Query) -> list[Term]:
    return [t for t in precision_at_each_hit(query) if t.bottom <= query.ranking.total_relevant]


def _unique(search: Search, depth: int | None = None, step: int = 1) -> Search:
    return search.ordered(list(dict.fromkeys(search.retrieved[:depth][::step]))[::step])


def _places(search: Search) -> range:
    return range(len(search.results))


def _policy(name: str, note: str, form: Variant, needs: Shows = Shows.NOTHING) -> Convention:
    return Convention(name, note, [form], in_formula=False, needs=needs)


def _ties(rule: str, reads: Reading) -> Convention:
    return _policy("ties", f"Among equal scores, {rule}.", variant(ALL, reads, on=Feature.TIES))


CONVENTIONS = (
    Convention(
        "R",
        "It divides by R, as trec_eval does.",
        [variant(BY_R, divisor=lambda query: query.ranking.total_relevant)],
    ),
    Convention(
        "min(R,k)",
        "It divides by min(R,k), which gives a higher score than dividing by R when R > k.",
        [variant(BY_R, divisor=lambda q: min(q.ranking.total_relevant, q.places))],
    ),
    Convention(
        "trapezoid",
        "It is trapezoid AP: each hit adds the mean of the precision at it and just before it.",
        [variant(AP, terms=_trapezoids)],
    ),
    Convention(
        "all-point",
        "It is all-point interpolated AP: each hit adds the best precision at or below its rank.",
        [variant(AP, terms=_interpolated)],
    ),
    _sampled(11),
    _sampled(101),
    Convention(
        "MAP@R", "It is MAP@R: it looks at only the top R results.", [variant(AP, terms=_in_top_r)]
    ),
    Convention(
        "original discount",
        "It uses the original discount, log2(rank), so ranks 1 and 2 count the same.",
        [variant(NDCG, discount=lambda rank: max(1, log2(rank)))],
    ),
    _policy(
        "length as k",
        "It takes the length of the list as k, and cuts the ideal list there.",
        variant(NDCG, divisor=lambda q: best_dcg(q, q.ranking.ideal_grades, q.places)),
    ),
    Convention(
        "exponential gain",
        "It uses exponential gain, 2^grade - 1. This course and trec_eval use the grade itself.",
        [variant(NDCG, regrading(lambda grade: 2**grade - 1), on=Feature.GRADES)],
    ),
    Convention(
        "binary gain",
        "It gives every relevant document the same gain, whatever its grade.",
        [variant(NDCG, regrading(lambda grade: min(grade, 1)), on=Feature.GRADES)],
    ),
    _policy(
        "listed order",
        "It does not sort by score, so the results must be listed best first.",
        variant(ALL, lambda search, k: search.ordered(search.listed), on=Feature.UNSORTED),
        needs=Shows.ORDER,
    ),
    _policy(
        "duplicates",
        "It drops duplicate ids before ranking, so the results below them move up.",
        variant(ALL, lambda search, k: _unique(search), on=Feature.DUPLICATES),
    ),
    _policy(
        "duplicates",
        "It cuts at k and then drops duplicate ids, so the results below them move up.",
        variant(ALL, _unique, on=Feature.DUPLICATES),
    ),
    _policy(
        "duplicates",
        "It drops duplicate ids before ranking, and keeps the last copy of each.",
        variant(ALL, lambda search, k: _unique(search, step=-1), on=Feature.DUPLICATES),
    ),
    # This changes no correct RR. It only lets a mistake such as sum-all-hits cover duplicates.
    _policy("duplicates", "", variant(RR, on=Feature.DUPLICATES, relevant_ranks=with_duplicates)),
    _policy(
        "no answer",
        "It leaves queries with no relevant document out of the mean. This course scores them 0.",
        variant(ALL, lambda search, k: search if search.relevant else None, on=Feature.NO_ANSWER),
    ),
    _ties("the result that is listed first comes first", breaking_ties(_places)),
    _ties("the result that is listed last comes first", breaking_ties(_places, reverse=True)),
    _ties("the lowest id comes first", breaking_ties(lambda search: search.listed)),
    _ties("the highest id comes first", breaking_ties(lambda search: search.listed, reverse=True)),
    _ties("the relevant result comes last", breaking_ties(lambda search: search.labels)),
)
