"""Are these numbers scores, distances or ranks? How they run down a few lists is the evidence."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import chain
from operator import gt, lt

from rankmetrics_edu.evaluation.doubts import Reading
from rankmetrics_edu.evaluation.reading.request import Request

HANDFUL = 5
BY_CHANCE = 3
"""So many steps may all go the wrong way in a short run that is in no order."""
MEANING = {
    "rank": "ranks, with the lowest first",
    "score": "scores, with the highest first",
    "distance": "distances, with the lowest first",
}
Sample = list[list[float]]
"""The numbers of a few queries, in the order in which they were given."""


def of_column(sample: Sample, by: str, request: Request, header: object = None) -> str:
    """Scores fall down a list and distances rise. Numbers that do the opposite are in doubt."""
    along, against, opposite = (lt, gt, "distance") if by == "score" else (gt, lt, "score")
    wrong_way = _steps(sample, against)
    right_way = _steps(sample, along) if wrong_way else 0
    if wrong_way > (HANDFUL + 2 * right_way if right_way else BY_CHANCE):
        return _choose([by, opposite], request, header)
    return by


def of_dicts(sample: Sample, request: Request) -> str:
    """The numbers of {id: number} are scores, unless they could be ranks or distances."""
    rises = _steps(sample, gt)
    only_rise = rises > 1 and _are_whole(sample) and not _steps(sample, lt)
    if only_rise or rises and _look_like_ranks(sample):
        return _choose(["score", "rank" if _are_distinct(sample) else "distance"], request)
    return of_column(sample, "score", request)


def of_pairs(sample: Sample) -> str:
    """The meaning that agrees best with the order of the list."""
    return "score" if _steps(sample, lt) >= _steps(sample, gt) else "distance"


def of_third_column(sample: Sample, request: Request) -> str:
    """MS MARCO's third column is the rank. Numbers that only count down could be scores too."""
    rises, falls = _steps(sample, gt), _steps(sample, lt)
    if _look_like_ranks(sample):
        only_rise = rises and not falls and _are_distinct(sample) and min(map(min, sample)) <= 1
        if only_rise or count_from_first(sample) and (rises or not falls):
            return "rank"
        return _choose(["score", "rank" if _are_distinct(sample) else "distance"], request)
    if rises > 2 * falls and _are_whole(sample):
        return _choose(["score", "distance"], request)
    return of_column(sample, "score", request)


def are_sorted(sample: Sample, by: str) -> bool:
    """Whether the numbers put the best first, and are not all equal."""
    along, against = (lt, gt) if by == "score" else (gt, lt)
    return _steps(sample, along) > 0 and not _steps(sample, against)


def count_from_first(sample: Sample) -> bool:
    """Whether every query's numbers are 1, 2, 3 and so on, or the same from 0, in any order."""
    first = min(map(min, sample), default=None)
    return first in (0, 1) and all(sorted(s) == [first + n for n in range(len(s))] for s in sample)


def _steps(sample: Sample, compare: Callable[[float, float], int]) -> int:
    """How often a number is higher (`gt`) or lower (`lt`) than the one before it."""
    return sum([sum(map(compare, numbers[1:], numbers)) for numbers in sample])


def _are_whole(sample: Sample) -> bool:
    return all(number >= 0 and number % 1 == 0 for number in chain.from_iterable(sample))


def _are_distinct(sample: Sample) -> bool:
    return all(len(set(numbers)) == len(numbers) for numbers in sample)


def _look_like_ranks(sample: Sample) -> bool:
    def is_ranking(numbers: list[float]) -> bool:
        ranks = sorted(numbers)
        if len(set(ranks)) < len(ranks):  # Tied ranks, such as 1, 2, 2, 4.
            return all(bisect_left(ranks, rank) + 1 == rank for rank in ranks)
        return ranks[0] <= 1 or ranks[-1] - ranks[0] == len(ranks) - 1

    return _are_whole(sample) and sum(map(is_ranking, sample)) * 2 > len(sample)


def _choose(meanings: list[str], request: Request, header: object = None) -> str:
    holder = "the numbers are" if header is None else f"{header!r} holds"
    readings = [Reading(by, f"{holder} {MEANING[by]}", {"order": by}) for by in meanings]
    return request.choose("direction", readings)
