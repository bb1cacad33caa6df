"""Exercises on finding mistakes, in code and in reports."""

from dataclasses import replace
from fractions import Fraction

from rankmetrics_edu.content.scores import ap, mrr
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.metrics import reciprocal_rank
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.notation import decimal, listed
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Choice,
    Construction,
    Function,
    Metric,
    Number,
)
from rankmetrics_edu.practice.ranking_forms import first_hits, ranks
from rankmetrics_edu.ranking import Ranking

K = 5
SUSPECTS = {
    "dividing by the hits": "divide-by-hits",
    "dividing by k": "divide-by-k",
    "ignoring the cutoff": "ignore-cutoff",
    "stopping at rank 4": "cutoff-off-by-one",
}


def ap_by(mistake: str, ranking: Ranking) -> Fraction:
    return MISTAKES[mistake].recipes("ap")[0].score([ranking], K).value


def line_up(ranking: Ranking) -> str:
    scores = [f"{name} gives {decimal(ap_by(m, ranking))}" for name, m in SUSPECTS.items()]
    return f"AP@{K} is {decimal(ap(ranking, K))}, while {listed(scores)}."


def twice_wrong_mrr(queries: list[Ranking]) -> Fraction:
    dropping = MISTAKES["drop-zero-queries"].recipes("mrr")[0]
    return replace(dropping, numbering=lambda rank: rank + 1).score(queries).value


def search_with_duplicates(rng: Untidy) -> tuple[list[str], set[str]]:
    retrieved, relevant = rng.search()
    for doc in rng.sample(retrieved, len(retrieved) // 2):
        retrieved.insert(rng.randint(retrieved.index(doc), len(retrieved)), doc)
    return retrieved, relevant


def rr(retrieved: list[str], relevant: set[str]) -> float:
    return reciprocal_rank(Ranking.from_ids(retrieved, relevant))


def rr_of_last_copies(retrieved: list[str], relevant: set[str]) -> float:
    last = {doc: 1 / rank for rank, doc in enumerate(retrieved, start=1)}
    return max(last.get(doc, 0.0) for doc in relevant)


EXERCISES = [
    Calculation(
        "06-echoes",
        hints=[
            "Go down the list and cross out each title that the rider has already seen.",
            "A crossed-out row still takes up its rank. It is not a hit, and adds no term.",
        ],
        metric="ap",
        rankings=[Ranking.from_ids(["a", "a", "x", "b", "a", "c"], {"a", "b", "c", "d"})],
        targets=["count-duplicates", "divide-by-hits"],
        wrong={
            29 / 48: "You removed the duplicates. This page shows them, so they keep their ranks.",
            29 / 36: (
                "divide-by-hits",
                "You removed the duplicates, and divided by the hits. Duplicates keep their ranks, "
                "and one article was not returned.",
            ),
            263 / 300: (
                "count-duplicates",
                "You averaged a term for each of the five ticks. How many relevant articles are "
                "there, and how many terms can each one earn?",
            ),
            31 / 48: (
                "count-duplicates",
                "The duplicates got no term, but you counted them in the later precisions. How "
                "many different articles has the rider found by rank 4?",
            ),
        },
    ),
    Choice(
        "06-name-the-bug",
        hints=[
            "Work out the right sum of precisions first. What would it have to be divided by?",
            "Two options may give the same number on one query. Use the second query to decide.",
        ],
        right="c",
        wrong={
            "a": "That fits the first query. What would it give for the second, with its one hit?",
            "b": "Each list holds eight results. Divide the first query's sum by 8, and compare.",
            "d": "No hit lies below rank 4, so looking further would change neither score.",
            "e": "That can only lower a score. Is the first query's figure too low, or too high?",
        },
    ),
    Number(
        "06-correct-the-record",
        hints=[
            "A mean is a sum divided by a count. Which of the two did the bug change?",
            "A dropped query would have added 0, so you can get the true sum back from the report.",
        ],
        value=Fraction(8, 10) * Fraction(140, 200),
        wrong={
            0.8: ("drop-zero-queries", "That mean leaves out the queries without a hit."),
            0.7: (
                "hit-rate-instead",
                "That is the hit rate. It would be the MRR only if every hit were at rank 1.",
            ),
            0.24: "You multiplied by the share of misses. Which queries are in the sum?",
            0.5: "You subtracted the share of misses. What does a miss add to the divisor?",
            8 / 7: "That is above 1. Should putting the zeros back raise the mean, or lower it?",
            0.63: "That is the old search's true MRR. Do the same for the new one.",
        },
    ),
    Metric(
        "06-write-safe-ap",
        hints=[
            "Start from plain AP@k. What must the loop remember, to recognise a duplicate?",
            "Keep a set of the relevant ids found so far. Its size is also the count of hits.",
        ],
        metric="ap",
        takes_k=True,
        repeats=True,
    ),
    Function(
        "06-quick-lookup",
        hints=[
            "It is right on every list that has no duplicates.",
            "What does a dict do when it is given the same key twice?",
        ],
        reference=rr,
        without=[reciprocal_rank],
        cases=search_with_duplicates,
        edge_cases=[(["a", "a"], {"a"}), (["b", "b", "a"], {"a"}), ([], {"a"})],
        wrong={
            "You rank an article by its last copy. Which copy does the rider meet first?": (
                rr_of_last_copies
            ),
            "You removed the duplicates, so later results moved up. This page shows them.": (
                lambda retrieved, relevant: rr(list(dict.fromkeys(retrieved)), relevant)
            ),
        },
    ),
    Metric(
        "06-sort-the-scores",
        hints=[
            "Follow {'a': 0.2, 'b': 0.9, 'c': 0.5} through the first line, with k = 2.",
            "Which score does `sorted` put first? And which entries are left when it starts?",
        ],
        metric="rr",
        inputs="scores",
        takes_k=True,
        planted=["sort-ascending", "cut-before-sort"],
    ),
    Choice(
        "06-smoke-alarms",
        hints=[
            "In each report, what is the most that MAP can be, given the other figures?",
            "Try to build a tiny example of each: one or two queries are enough.",
            "AP can exceed RR. By how much? Put the first hit at rank 3, and fill every place "
            "below it with a hit.",
        ],
        right=["a", "d"],
        wrong={
            "b": "Several hits in a row can raise AP above RR. Try hits at ranks 2, 3, 4.",
            "c": "Recall limits AP only when AP divides by R. Try ten hits on top, with R = 40.",
            "e": "A search can find every answer, but rank it low. Try one answer, at rank 10.",
        },
    ),
    Construction(
        "06-line-up",
        hints=[
            "Take the bugs one at a time: what must a list hold for that bug to show?",
            "You need a hit at exactly rank 5 and another below it.",
        ],
        read=ranks(total_relevant=4, length=8),
        needs={
            f"a score that exposes {name}": (
                lambda ranking, mistake=mistake: ap_by(mistake, ranking) != ap(ranking, K)
            )
            for name, mistake in SUSPECTS.items()
        }
        | {
            "no two bugs with the same score": lambda ranking: (
                len({ap_by(mistake, ranking) for mistake in SUSPECTS.values()}) == len(SUSPECTS)
            )
        },
        shows=line_up,
    ),
    Metric(
        "06-code-review",
        hints=[
            "Try three inputs in your head: a query that finds half, a miss, and a duplicate id.",
            "Follow `continue`, and the divisor. Then ask what happens to an id seen before.",
            "Mend one bug and check again. The feedback names the ones that are left.",
        ],
        metric="map",
        takes_k=True,
        repeats=True,
        planted=["divide-by-hits", "drop-zero-queries", "count-duplicates"],
    ),
    Construction(
        "06-two-wrongs",
        hints=[
            "One bug lowers every score, and the other lowers the divisor. You need a miss.",
            "Give four queries the same rank r, and let the fifth miss. Write both means with r.",
        ],
        read=first_hits(5),
        needs={
            "at least one hit": lambda queries: mrr(queries) > 0,
            "exactly equal scores": lambda queries: mrr(queries) == twice_wrong_mrr(queries),
        },
        shows=lambda queries: (
            f"MRR is {decimal(mrr(queries))}, and the script gives "
            f"{decimal(twice_wrong_mrr(queries))}."
        ),
    ),
]
