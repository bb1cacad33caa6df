"""Exercises on mean average precision, AP@k and its two denominators."""

from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any

from rankmetrics_edu.content.scores import ap, rr
from rankmetrics_edu.explanation import explain
from rankmetrics_edu.practice.kinds import Calculation, Choice, Construction, Metric
from rankmetrics_edu.practice.ranking_forms import labels, pair, several
from rankmetrics_edu.ranking import Ranking

CAPPED = "min(R,k)"


def queries(*hits_and_totals: tuple[list[int], int], length: int) -> list[Ranking]:
    return [Ranking.from_ranks(hits, total, length) for hits, total in hits_and_totals]


def with_total(ranking: Ranking, total: int) -> Ranking:
    return Ranking.from_ranks(ranking.hits(), total, ranking.length)


def all_found(answer: Any) -> Ranking:
    """Ten labels that hold every relevant document there is."""
    ranking = labels(length=10)(answer)
    return with_total(ranking, len(ranking.hits()))


def narrow_and_broad(answer: Any) -> list[Ranking]:
    """The top three labels for a query with R = 1 and for one with R = 10."""
    narrow, broad = several(labels(length=3), count=2)(answer)
    if len(narrow.hits()) > 1:
        raise ValueError("The password query has one relevant article, so at most one 1.")
    return [with_total(narrow, 1), with_total(broad, 10)]


def map_with_one_counter(rankings: list[list[str]], sets: list[set[str]], k: int) -> float:
    found = count(1)
    scores = [
        sum(next(found) / rank for rank in query.hits(k)) / query.total_relevant
        for query in map(Ranking.from_ids, rankings, sets)
    ]
    return sum(scores) / len(scores)


def map_at_3(system: list[Ranking], denominator: str = "R") -> Fraction:
    return explain(system, "map", 3, denominator).value


EXERCISES = [
    Calculation(
        "05-three-queries",
        hints=[
            "Finish each query's AP, with its own R, before you combine anything.",
            "You now have three numbers, and one of them is 0. Take their mean.",
        ],
        metric="map",
        rankings=queries(([2], 1), ([1, 2, 4], 5), ([], 2), length=6),
        targets=["weight-by-relevant", "drop-zero-queries", "sum-not-mean", "divide-by-hits"],
        wrong={
            11 / 20: "That is the correct AP of the second query. Now include the other two "
            "queries.",
        },
    ),
    Choice(
        "05-map-or-mrr",
        hints=[
            "For each product, ask whether a second relevant result helps its user.",
            "MAP can differ from MRR only where a query has more than one relevant document.",
        ],
        right=["b", "d"],
        wrong={
            "a": "The driver hears answers until one helps. Does it matter where the others are?",
            "c": "Each query has one right station. What is AP when R = 1?",
        },
    ),
    Calculation(
        "05-three-slots",
        hints=[
            "Ignore the hits below rank 3. Then find each rider's divisor separately.",
            "min(R,k) is k for the rider with many relevant routes, and R for the other.",
        ],
        metric="map",
        rankings=queries(([1, 3, 4], 8), ([2, 5], 2), length=6),
        k=3,
        denominator=CAPPED,
        targets=["divide-by-k", "divide-by-hits", "ignore-cutoff"],
        wrong={5 / 9: "That is the correct AP for the tourist. Now include the commuter."},
    ),
    Metric(
        "05-write-capped-ap",
        hints=[
            "You need k twice: to cut the list, and to limit the divisor.",
            "Add up the precision at each hit in the top k, as for plain AP.",
            "The divisor uses k itself, even if the list has fewer than k results.",
        ],
        metric="ap",
        inputs="labels",
        takes_k=True,
        denominator=CAPPED,
    ),
    Metric(
        "05-one-big-sum",
        hints=[
            "The function is right for any single query. Try two, with very different R.",
            "One query with R = 1 is perfect, and one with R = 9 finds nothing. What should MAP "
            "be, and what does the function return?",
        ],
        metric="map",
        inputs="ranks",
        planted=["weight-by-relevant"],
    ),
    Metric(
        "05-wrong-job",
        hints=[
            "With one relevant passage, at rank 1, AP@5 should be 1. What do you get?",
            "Now put the only hit at rank 2 and set k = 1. What should that score?",
            "The function uses k only once, and in the wrong place.",
        ],
        metric="ap",
        takes_k=True,
        planted=["ignore-cutoff", "divide-by-k"],
    ),
    Metric(
        "05-write-map",
        hints=[
            "Write AP@k for one query in a function of its own, and try that first.",
            "Cut the list at k, but leave the relevant set whole: its size is R.",
            "Each query adds exactly one score, which may be 0. Divide by the number of queries.",
        ],
        metric="map",
        takes_k=True,
        wrong={
            "The count of hits continues from one query to the next. Where should it start "
            "again from 0?": map_with_one_counter
        },
    ),
    Construction(
        "05-no-ceiling",
        hints=[
            "The first term of AP is RR itself. Can a later term be bigger than the first?",
            "After a late first hit, precision rises with each hit that follows without a gap.",
            "A later first hit lowers RR, but leaves fewer places for hits. Try starting near "
            "the middle.",
        ],
        read=all_found,
        needs={
            "there is a hit": lambda ranking: bool(ranking.hits()),
            "AP is at least twice RR": lambda ranking: ap(ranking) >= 2 * rr(ranking),
        },
        shows=["rr", "ap"],
    ),
    Construction(
        "05-two-winners",
        hints=[
            "Write down both divisors for each query. They differ for only one query.",
            "Divided by R, a perfect top three on the safety query scores only 0.3. Divided "
            "by min(R,k), it scores 1.",
            "Give B that perfect top three. Then let A win the password query by more than "
            "0.3, but by less than 1.",
        ],
        read=pair(narrow_and_broad),
        needs={
            "A wins by R": lambda a, b: map_at_3(a) > map_at_3(b),
            "B wins by min(R,k)": lambda a, b: map_at_3(b, CAPPED) > map_at_3(a, CAPPED),
        },
        shows={f"By {by}, MAP@3": partial(map_at_3, denominator=by) for by in ("R", CAPPED)},
    ),
]
