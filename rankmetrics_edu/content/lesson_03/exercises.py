"""Exercises on mean reciprocal rank and the cutoff."""

from itertools import combinations
from statistics import fmean, mean

from rankmetrics_edu.content.scores import mrr, wins
from rankmetrics_edu.metrics import hit_rate, reciprocal_rank
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Choice,
    Construction,
    Metric,
    Number,
)
from rankmetrics_edu.practice.ranking_forms import first_hits, pair
from rankmetrics_edu.ranking import Ranking

PASSAGE_HITS: list[list[int]] = [[2, 3], [5], [6], [], [1, 4], [8]]
EVERY_SHUFFLE = [Ranking.from_ranks(hits) for hits in combinations(range(1, 6), 2)]


def each_rr(rankings: list[list[str]], sets: list[set[str]], k: int) -> list[float]:
    return [reciprocal_rank(query, k) for query in map(Ranking.from_ids, rankings, sets)]


def first_ranks(queries: list[Ranking]) -> list[int]:
    return [rank for query in queries for rank in query.hits()[:1]]


def three_verdicts(a: list[Ranking], b: list[Ranking]) -> str:
    if hit_rate(a + b) < 1:
        return "A miss has no rank, so there is no mean rank."
    rank_a, rank_b = (decimal(mean(first_ranks(system)), 1) for system in (a, b))
    return (
        f"B wins {wins(b, a)} of the 5 queries. The mean rank is {rank_a} for A and {rank_b} for "
        f"B. MRR is {decimal(mrr(a))} for A and {decimal(mrr(b))} for B."
    )


EXERCISES = [
    Calculation(
        "03-five-riders",
        hints=[
            "Score each query on its own first.",
            "Turn each rank into 1/rank. Only then take the mean of the five.",
        ],
        metric="mrr",
        rankings=[Ranking.from_ranks([rank]) for rank in (2, 1, 10, 2, 5)],
        targets=["reciprocal-of-mean-rank", "mean-rank", "sum-not-mean"],
    ),
    Calculation(
        "03-five-passages",
        hints=[
            "Cross out every rank that the chatbot never reads. Then score each question.",
            "Rank 5 counts, and rank 6 does not. Use only the first remaining hit of each "
            "question.",
            "Three of the questions score 0, and they still count in the mean.",
        ],
        metric="mrr",
        rankings=[Ranking.from_ranks(hits, length=8) for hits in PASSAGE_HITS],
        k=5,
        targets=["ignore-cutoff", "cutoff-off-by-one", "drop-zero-queries", "sum-all-hits"],
        wrong={
            17 / 50: "The sum is right, but you divided by 5. How many questions were asked?",
        },
    ),
    Metric(
        "03-write-mrr",
        hints=[
            "Solve it for one query first, in a small function of its own.",
            "`zip(rankings, relevant_sets)` pairs each list with its set. A slice applies k.",
            "Every query adds one score, even if it is 0. Divide by the number of queries.",
        ],
        metric="mrr",
        takes_k=True,
        wrong={
            "That is the RR of the first query with a hit. A `return` ends the whole function: "
            "what about the other queries?": lambda rankings, sets, k: next(
                filter(None, each_rr(rankings, sets, k))
            ),
            "Only the first query is scored. Is your `return` inside the loop over the queries?": (
                lambda rankings, sets, k: each_rr(rankings, sets, k)[0] / len(rankings)
            ),
            "You divided by k, which says how far to look. What is the mean taken over?": (
                lambda rankings, sets, k: sum(each_rr(rankings, sets, k)) / k
            ),
            (
                "mean-of-all-hits",
                "You average one score for each hit, so later hits count and misses are left "
                "out. How many scores should each query add?",
            ): lambda rankings, sets, k: fmean(
                1 / rank
                for query in map(Ranking.from_ids, rankings, sets)
                for rank in query.hits(k)
            ),
        },
    ),
    Metric(
        "03-tidy-one-liner",
        hints=[
            "Work out MRR by hand for first hits at 1 and 4, and compare.",
            "There are two operations, a mean and a reciprocal. Which comes first?",
        ],
        metric="mrr",
        inputs="first_ranks",
        planted=["reciprocal-of-mean-rank"],
    ),
    Construction(
        "03-two-screens",
        hints=[
            "A hit at rank 4 scores 0 on the phone, and 1/4 on the website.",
            "Give A only one hit, in the last place that the phone shows.",
        ],
        read=pair(first_hits(count=3)),
        needs={
            "A wins on MRR@3": lambda a, b: mrr(a, 3) > mrr(b, 3),
            "B wins on MRR@10": lambda a, b: mrr(b, 10) > mrr(a, 10),
        },
        shows=["mrr@3", "mrr@10"],
    ),
    Metric(
        "03-worse-is-better",
        hints=[
            "Try one query with a hit at rank 1 and one with no hit. How long is `scores`?",
            "For the other bug, try a single query whose hit is at exactly rank k.",
        ],
        metric="mrr",
        inputs="labels",
        takes_k=True,
        planted=["drop-zero-queries", "cutoff-off-by-one"],
    ),
    Choice(
        "03-impossible-reports",
        hints=[
            "For each report, try to invent ten queries that give those figures.",
            "What is the most that a query with a hit can score? Can a larger k lower any score?",
            "When k grows from 5 to 10, which queries can gain, and how much at the most?",
        ],
        right=["a", "c", "e"],
        wrong={
            "b": "The hit rate needs only a hit somewhere in the top 10. What if all the hits "
            "are far down?",
            "d": "The 60% of queries that have no hit at rank 1 can still have a hit at rank 2.",
        },
    ),
    Construction(
        "03-outvoted",
        hints=[
            "Where does a move of one place change RR most, and where least?",
            "Let A win its one query at the very top, by a single place.",
            "Let B win the other four queries far down the list, where one place changes RR "
            "very little.",
        ],
        read=pair(first_hits(count=5)),
        needs={
            "every query has a hit": lambda a, b: hit_rate(a + b) == 1,
            "B has the earlier first hit on four of the queries": lambda a, b: wins(b, a) >= 4,
            "B has the lower mean rank": lambda a, b: sum(first_ranks(b)) < sum(first_ranks(a)),
            "A has the higher MRR": lambda a, b: mrr(a) > mrr(b),
        },
        shows=three_verdicts,
    ),
    Number(
        "03-shuffle",
        hints=[
            "List the pairs of ranks that the two right answers can take. All are equally likely.",
            "There are ten pairs. In how many is the first hit at rank 1? At 2, 3 and 4?",
            "Treat the ten pairs as ten queries, and take their MRR.",
        ],
        value=mrr(EVERY_SHUFFLE),
        wrong={
            1 / 2: (
                "reciprocal-of-mean-rank",
                "The first hit is at rank 2 on average, and you divided 1 by that. Which "
                "comes first, the reciprocal or the mean?",
            ),
            2: ("mean-rank", "That is the mean rank of the first hit. What is the mean of 1/rank?"),
            0.66: "That is the company's figure. What does a random order score?",
            2 / 5: "That is the chance of a hit at rank 1. What do the other orders score?",
            137 / 300: "That is the answer for one right answer in five. With two, is the first "
            "hit equally likely at every rank?",
            25 / 48: "The first hit is at rank 1, 2, 3 or 4, but are those equally likely?",
            137 / 150: ("sum-all-hits", "You gave credit to both right answers. Which one counts?"),
        },
    ),
]
