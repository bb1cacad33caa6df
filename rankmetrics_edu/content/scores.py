"""The scores that the exercises of several lessons need.

`rr`, `ap` and `mrr` are fractions, since a float could get "exactly equal" wrong.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from rankmetrics_edu.explanation import explain
from rankmetrics_edu.metrics import average_precision
from rankmetrics_edu.ranking import Ranking, RankingLike, as_ranking


def rr(ranking: Ranking) -> Fraction:
    return explain(ranking, "rr").value


def ap(ranking: Ranking, k: int | None = None) -> Fraction:
    return explain(ranking, "ap", k).value


def mrr(queries: list[Ranking], k: int | None = None) -> Fraction:
    return explain(queries, "mrr", k).value


def wins(system: list[Ranking], rival: list[Ranking]) -> int:
    """On how many queries the system has the higher RR."""
    return sum(rr(ours) > rr(theirs) for ours, theirs in zip(system, rival, strict=True))


def ap_of_ids(
    retrieved: list[str], relevant: set[str], k: int | None = None, denominator: str = "R"
) -> float:
    return average_precision(Ranking.from_ids(retrieved, relevant), k, denominator)


def precisions(ranking: RankingLike) -> list[float]:
    """The precision at each hit."""
    return [found / rank for found, rank in enumerate(as_ranking(ranking).hits(), start=1)]


def searched(qrels: Mapping[str, Any], search: Callable[[str], Any]) -> list[Ranking]:
    """The outcome of `search(query)` for each judged query."""
    return [Ranking.from_ids(search(query), qrels[query]) for query in qrels]
