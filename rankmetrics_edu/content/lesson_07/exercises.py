"""Exercises on grades, thresholds and NDCG."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import log, log2
from typing import Any

from rankmetrics_edu import metrics
from rankmetrics_edu.content.scores import ap, precisions
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.notation import listed
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Choice,
    Construction,
    Function,
    Number,
)
from rankmetrics_edu.practice.ranking_forms import pair, ranks
from rankmetrics_edu.ranking import Ranking

Grades = dict[str, int]
RIVAL_GRADES = [3, 2, 1, 0, 0]


def dcg(grades: Iterable[int]) -> float:
    return metrics.dcg(enumerate(grades, start=1))


def gains(retrieved: list[str], grades: Grades) -> list[int]:
    return [grades.get(doc, 0) for doc in retrieved]


def best(grades: Iterable[int]) -> list[int]:
    return sorted(grades, reverse=True)


def share(earned: list[int], ideal: list[int]) -> float:
    return dcg(earned) / dcg(ideal) if any(ideal) else 0.0


def graded(grades: list[int], missed: Iterable[int] = (), min_grade: int = 1) -> Ranking:
    """A list with these grades, top first."""
    return Ranking.from_ids(range(len(grades)), dict(enumerate([*grades, *missed])), min_grade)


def ap_from(ranking: Ranking, threshold: int) -> Fraction:
    return ap(replace(ranking, min_grade=threshold))


def ap_with_total(retrieved: list[str], grades: Grades, threshold: int, total: int) -> float:
    """AP with any number in place of R."""
    return sum(precisions(Ranking.from_ids(retrieved, grades, threshold))) / total if total else 0.0


def reaching(grades: Iterable[int], threshold: int) -> int:
    return sum(grade >= threshold for grade in grades)


def some_search_and_threshold(rng: Untidy) -> tuple[list[str], Grades, int]:
    retrieved, grades = rng.graded_search()
    return retrieved, grades, rng.choice([1, 2, rng.randint(1, max([3, *grades.values()]))])


def an_order(answer: Any) -> Ranking:
    """`RIVAL_GRADES`, in the order given."""
    is_list = isinstance(answer, list | tuple) and all(type(grade) is int for grade in answer)
    if not is_list or best(answer) != RIVAL_GRADES:
        raise ValueError(f"Each list holds the grades {listed(RIVAL_GRADES)}, in any order.")
    return graded(list(answer))


NO_DISCOUNT = "That is the sum of the grades. What is the discount at each rank?"
DIVIDED_BY_RANK = "You divided by the rank, as in RR. DCG divides by a logarithm."
NOT_NORMALISED = "That is the DCG. What do you divide it by to get NDCG?"
EXPONENTIAL_GAIN = "That uses a gain of 2^grade - 1, as some tools do. Here the gain is the grade."
NATURAL_LOG = "`log` is the natural logarithm. Which base gives a discount of 1 at rank 1?"
SORTED_UPWARDS = "Your ideal list has the lowest grade first. Which grade belongs at rank 1?"
MISSED_ARE_FREE = (
    "divide-by-hits",
    "Your ideal list contains only the returned results, so a missed article does not "
    "lower the score. Where should the ideal list come from?",
)

EXERCISES = [
    Number(
        "07-dcg-by-hand",
        hints=[
            "Each result adds its grade divided by log₂(rank + 1). A grade of 0 adds nothing.",
            "At ranks 1, 3 and 7, you divide by log₂ of 2, of 4 and of 8.",
        ],
        value=dcg([2, 0, 1, 0, 0, 0, 3]),
        wrong={
            6: NO_DISCOUNT,
            2 + 1 / 3 + 3 / 7: DIVIDED_BY_RANK,
            1 + 1 / 2 + 1 / 3: "You gave every hit a gain of 1. What is the gain of a result?",
            2 / 2 + 1 / 4 + 3 / 8: "You divided by rank + 1. Take its logarithm first.",
            2 * 1 + 1 * 2 + 3 * 3: "You multiplied by the logarithms. Divide by them.",
            2 + 1 / log2(3) + 3 / log2(7): "You used log₂(rank). The formula has log₂(rank + 1).",
            2 / log(2) + 1 / log(4) + 3 / log(8): NATURAL_LOG,
            dcg([2, 1, 3]): (
                "You removed the results with grade 0. They add nothing, but they keep their ranks."
            ),
            dcg([2, 0, 1, 0, 0, 0, 3]) / 3: "You took a mean, as in AP. DCG is a sum.",
            3 + 1 / 2 + 7 / 3: EXPONENTIAL_GAIN,
            dcg([3, 2, 1]): "That is the ideal DCG. Score the list in the order that is given.",
            metrics.ndcg(graded([2, 0, 1, 0, 0, 0, 3])): (
                "That is the NDCG. The question asks for the DCG."
            ),
        },
    ),
    Calculation(
        "07-strict-ap",
        hints=[
            "Binarise first. Which articles are relevant at this threshold? R counts all of them.",
            "Grade 1 now counts as irrelevant, both in the list and among the missed articles.",
        ],
        metric="ap",
        rankings=[graded([1, 3, 0, 1, 2], missed=[2, 1], min_grade=2)],
        targets=["divide-by-hits", "no-denominator", "divide-by-length"],
        wrong={
            (1 / 2 + 2 / 5) / 6: "Your hits are right, but your R still counts grade 1.",
            (1 + 1 + 3 / 4 + 4 / 5) / 6: "That uses a threshold of 1. Is grade 1 still a hit?",
            (1 + 1 + 3 / 4 + 4 / 5) / 4: (
                "divide-by-hits",
                "That counts grade 1 as a hit, and leaves out the articles that were never "
                "retrieved.",
            ),
            (1 / 2 + 2 / 5) / 7: "You divided by all seven rows. How many of them reach grade 2?",
            (3 / 2 + 2 * 2 / 5) / 3: (
                "You multiplied the terms by the grades. In AP, all hits are equal."
            ),
            (1 + 4 / 5) / 3: "Your precisions still count the results with grade 1 as hits.",
            1 / 2: "That is the RR, or the AP with a threshold of 3. Grade 2 is also relevant.",
        },
    ),
    Function(
        "07-write-dcg",
        hints=[
            "Loop over the list with `enumerate`, and add up the discounted gains.",
            "The top result must be divided by log2(2), which is 1. If you get a"
            " ZeroDivisionError, you have reached log2(1): `enumerate` counts from 0 by default.",
        ],
        reference=dcg,
        cases=lambda rng: (rng.grades(rng.length()),),
        without=[metrics.dcg],
        edge_cases=[([],), ([3],), ([0, 2],)],
        wrong={
            NO_DISCOUNT: sum,
            DIVIDED_BY_RANK: lambda grades: sum(g / rank for rank, g in enumerate(grades, 1)),
            "The + 1 belongs inside the logarithm's brackets.": (
                lambda grades: sum(g / (log2(rank) + 1) for rank, g in enumerate(grades, 1))
            ),
            "`index` finds the first equal grade, so two results can get the same rank.": (
                lambda grades: sum(g / log2(grades.index(g) + 2) for g in grades)
            ),
            NATURAL_LOG: lambda grades: sum(g / log(rank + 1) for rank, g in enumerate(grades, 1)),
            ("rank-off-by-one", "Every result is discounted as if it were one rank lower."): (
                lambda grades: dcg([0, *grades])
            ),
            EXPONENTIAL_GAIN: (lambda grades: dcg(2**g - 1 for g in grades)),
            "You sorted the grades, which gives the ideal DCG. Keep the given order.": (
                lambda grades: dcg(best(grades))
            ),
        },
    ),
    Number(
        "07-ndcg-by-hand",
        hints=[
            "You need two DCGs: one for the top three results, and one for the ideal top three.",
            "For the ideal list, sort all five judged grades, then cut at k.",
        ],
        value=metrics.ndcg(graded([2, 0, 3, 1], missed=[3, 2]), k=3),
        wrong={
            share([2, 0, 3], [3, 2, 1]): MISSED_ARE_FREE,
            share([2, 0, 3], [3, 2, 0]): (
                "divide-by-hits",
                "Your ideal list is only the top three results, sorted. Is a better top three "
                "possible?",
            ),
            share([2, 0, 3], [3, 3, 2, 2, 1]): "You cut the results at k, but not the ideal list.",
            share([2, 0, 3, 1], [3, 3, 2]): ("ignore-cutoff", "Rank 4 is below the cutoff."),
            share([2, 0, 3, 1], [3, 3, 2, 2, 1]): ("ignore-cutoff", "Cut both lists at k."),
            share(
                [2, 0, 3], [3, 3, 3]
            ): "Your ideal list has only grade 3. How many articles have that grade?",
            dcg([2, 0, 3]) / (3 + 3 + 2): "The ideal list is discounted too.",
            share([3, 3, 2], [2, 0, 3]): (
                "Your fraction is upside down. The ideal DCG is the divisor."
            ),
            dcg([2, 0, 3]): NOT_NORMALISED,
        },
    ),
    Choice(
        "07-what-moves-it",
        hints=[
            "NDCG@3 is the DCG divided by the ideal DCG. Does each change affect either of them?",
            "Write out the ideal top three before and after each new judgment.",
        ],
        right=["a", "d"],
        wrong={
            "b": "NDCG uses the grades themselves. Is there a threshold in its formula?",
            "c": "The ideal list is also cut at k. Would another grade 1 be in its top three?",
            "e": ("ignore-cutoff", "Ranks 4 and 5 are both below the cutoff."),
        },
    ),
    Function(
        "07-write-ndcg",
        hints=[
            "Build the ranked list of grades and the ideal list, and take the DCG of each.",
            "`grades.get(doc, 0)` handles an unjudged id, and `grades.values()` gives all the "
            "judged grades. Sort those, highest first, before you cut them.",
            "If the ideal DCG is 0, return before you divide.",
        ],
        reference=lambda retrieved, grades, k: metrics.ndcg(Ranking.from_ids(retrieved, grades), k),
        cases=lambda rng: rng.with_cutoff(*rng.graded_search()),
        without=[metrics.dcg],
        edge_cases=[(["a"], {"a": 0}, 1), (["a"], {"a": 1, "b": 3}, 1), ([], {"a": 2}, 3)],
        wrong={
            MISSED_ARE_FREE: (lambda ids, g, k: share(gains(ids, g)[:k], best(gains(ids, g))[:k])),
            ("divide-by-hits", "Your ideal list is only your own top k, sorted."): (
                lambda ids, g, k: share(gains(ids, g)[:k], best(gains(ids, g)[:k]))
            ),
            "You cut the results at k, but not the ideal list. Can a perfect top k score 1?": (
                lambda ids, g, k: share(gains(ids, g)[:k], best(g.values()))
            ),
            ("ignore-cutoff", "You cut the ideal list at k, but not the results."): (
                lambda ids, g, k: share(gains(ids, g), best(g.values())[:k])
            ),
            ("ignore-cutoff", "Neither list is cut at k."): (
                lambda ids, g, k: share(gains(ids, g), best(g.values()))
            ),
            EXPONENTIAL_GAIN: lambda ids, g, k: metrics.ndcg(
                Ranking.from_ids(ids, {doc: 2**grade - 1 for doc, grade in g.items()}), k
            ),
            "The ideal list is not sorted, so it is not the best possible.": (
                lambda ids, g, k: share(gains(ids, g)[:k], list(g.values())[:k])
            ),
            "You cut the judged grades before sorting them, which can lose the best.": (
                lambda ids, g, k: share(gains(ids, g)[:k], best(list(g.values())[:k]))
            ),
            SORTED_UPWARDS: (lambda ids, g, k: share(gains(ids, g)[:k], sorted(g.values())[:k])),
            "You removed the unjudged results. They add nothing, but they keep their ranks.": (
                lambda ids, g, k: share([g[d] for d in ids[:k] if d in g], best(g.values())[:k])
            ),
            NOT_NORMALISED: lambda ids, g, k: dcg(gains(ids, g)[:k]),
        },
    ),
    Function(
        "07-flattering-ndcg",
        hints=[
            "Try a search that returns one weak article and misses the best. What should it score?",
            "Look at what `ideal` is made from. Which argument knows about the missed articles?",
        ],
        reference=lambda retrieved, grades: metrics.ndcg(Ranking.from_ids(retrieved, grades)),
        cases=Untidy.graded_search,
        without=[metrics.dcg],
        edge_cases=[(["a"], {"a": 1, "b": 3}), (["a"], {"a": 0}), ([], {"a": 2})],
        wrong={
            MISSED_ARE_FREE: (
                lambda ids, grades: share(gains(ids, grades), best(gains(ids, grades)))
            ),
            "The ideal list has the right grades, but they are not in their best order.": (
                lambda ids, grades: share(gains(ids, grades), list(grades.values()))
            ),
            SORTED_UPWARDS: (
                lambda ids, grades: share(gains(ids, grades), sorted(grades.values()))
            ),
            "You cut the ideal list at the number of results, so a short list scores too high.": (
                lambda ids, grades: share(gains(ids, grades), best(grades.values())[: len(ids)])
            ),
        },
        planted=["divide-by-hits"],
    ),
    Construction(
        "07-there-and-back",
        hints=[
            "With a threshold of 3, only grade 3 is a hit. It must be higher in A than in B.",
            "With a threshold of 2, B must still win. Where must grade 2 be in A? Then check "
            "a threshold of 1.",
            "Begin A with the grades 3 and 1, and put its 2 lower down. In B, put the 1 last.",
        ],
        read=pair(an_order),
        needs={
            "A wins with a threshold of 1": lambda a, b: ap_from(a, 1) > ap_from(b, 1),
            "B wins with a threshold of 2": lambda a, b: ap_from(a, 2) < ap_from(b, 2),
            "A wins with a threshold of 3": lambda a, b: ap_from(a, 3) > ap_from(b, 3),
        },
        shows={f"With a threshold of {t}, AP": partial(ap_from, threshold=t) for t in (1, 2, 3)},
    ),
    Function(
        "07-half-a-threshold",
        hints=[
            "With a threshold of 2, is an article of grade 2 a hit? What does the code say?",
            "The threshold decides two things: which results are hits, and what R is.",
        ],
        reference=lambda retrieved, grades, threshold: metrics.average_precision(
            Ranking.from_ids(retrieved, grades, threshold)
        ),
        cases=some_search_and_threshold,
        without=[metrics.average_precision],
        edge_cases=[(["a"], {"a": 2}, 2), (["a"], {"a": 3, "b": 1}, 2), (["a"], {}, 1)],
        wrong={
            "A grade equal to the threshold is left out, and R counts every judged article.": (
                lambda ids, g, t: ap_with_total(ids, g, t + 1, len(g))
            ),
            "The hits are now right, but R counts every judged article, whatever its grade.": (
                lambda ids, g, t: ap_with_total(ids, g, t, len(g))
            ),
            "The hits are now right, but R always uses a threshold of 1.": (
                lambda ids, g, t: ap_with_total(ids, g, t, reaching(g.values(), 1))
            ),
            "Hits and R agree now, but both leave out a grade equal to the threshold.": (
                lambda ids, g, t: ap_with_total(ids, g, t + 1, reaching(g.values(), t + 1))
            ),
            "R is now right, but a grade equal to the threshold is not counted as a hit.": (
                lambda ids, g, t: ap_with_total(ids, g, t + 1, reaching(g.values(), t))
            ),
            (
                "divide-by-hits",
                "You divide by the hits found. What about those that were missed?",
            ): (lambda ids, g, t: ap_with_total(ids, g, t, reaching(gains(ids, g), t))),
        },
    ),
    Construction(
        "07-no-grades-needed",
        hints=[
            "In which metric is a hit at rank 9 or 10 still worth a lot?",
            "Give one list a hit at rank 1 and two late hits. In the other list, put the hits "
            "close together.",
        ],
        read=pair(ranks(total_relevant=3, length=10)),
        needs={
            "both find all three": lambda a, b: len(a.hits()) == len(b.hits()) == 3,
            "A has the higher NDCG": lambda a, b: metrics.ndcg(a) > metrics.ndcg(b),
            "B has the higher AP": lambda a, b: ap(b) > ap(a),
        },
        shows=["ndcg", "ap"],
    ),
]
