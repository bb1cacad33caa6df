"""The worst and the best order that equal scores allow."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rankmetrics_edu.ranking import Ranking


class Tied(NamedTuple):
    """A graded result that shares its score with the results from rank `first` to `last`."""

    first: int
    last: int
    grade: int
    copies: int
    """How often its id occurs among them."""


def extremes(ranking: Ranking, tied: list[Tied]) -> tuple[Ranking, Ranking]:
    """High grades go last in the worst order and first in the best. A duplicate follows its id."""
    worst, best = dict(ranking.graded), dict(ranking.graded)
    for (first, last), results in groupby(sorted(tied), key=lambda result: result[:2]):
        for rank in range(first, last + 1):
            worst.pop(rank, None)
            best.pop(rank, None)
        for result in sorted(results, key=lambda result: (-result.grade, result.copies)):
            best[first] = worst[last - result.copies + 1] = result.grade
            first, last = first + 1, last - result.copies
    return (
        replace(ranking, graded=tuple(sorted(worst.items()))),
        replace(ranking, graded=tuple(sorted(best.items()))),
    )
