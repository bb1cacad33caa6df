"""Exercises for lesson 12: why tools disagree."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from statistics import fmean
from typing import Any

from rankmetrics_edu.content.scores import ap_of_ids
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.metrics import average_precision
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Choice,
    Construction,
    Function,
    Number,
)
from rankmetrics_edu.ranking import Ranking

MOST_TIED = 6
JUDGED_RELEVANT, TRULY_RELEVANT, ARTICLES = set("ac"), set("acef"), set("abcdefgh")


def _trec_order(scores: Mapping[str, float]) -> list[str]:
    return sorted(scores, key=lambda doc: (scores[doc], doc), reverse=True)


def _some_scores(rng: Untidy) -> tuple[dict[str, float]]:
    """The ids are in small letters, so that "from Z to A" has only one meaning."""
    ids = dict.fromkeys(doc.lower() for doc in rng.ids(rng.length(2)))
    return (dict(zip(ids, rng.scores(len(ids)), strict=True)),)


def _ap(labels: list[int], total_relevant: int) -> float:
    return average_precision(Ranking.from_labels(labels, total_relevant=total_relevant))


def _ap_by_hits(labels: list[int], total_relevant: int) -> float:
    return _ap(labels, sum(labels))


def _first_hits(above: int, tied: int, relevant: int) -> list[int]:
    """The first hit's rank, for each choice of places that the relevant results can take."""
    return [places[0] for places in combinations(range(above + 1, above + tied + 1), relevant)]


def _fair_rr(above: int, tied: int, relevant: int) -> float:
    if tied > MOST_TIED:
        raise ValueError(f"The question promises at most {MOST_TIED} tied results.")
    return fmean(1 / rank for rank in _first_hits(above, tied, relevant))


def _some_tie(rng: Untidy) -> tuple[int, int, int]:
    tied = rng.randint(1, MOST_TIED)
    return rng.length(), tied, rng.randint(1, tied)


def _pooled_and_true(answer: Any) -> tuple[float, float]:
    """The AP of four articles by the old pool's judgments, and by complete ones."""
    written = "".join(map(str, answer)) if isinstance(answer, str | list | tuple) else ""
    found = re.findall(r"[^\s,]", written.lower())
    if len(found) != 4 or len(ARTICLES.intersection(found)) != 4:
        raise ValueError('Give four different letters from a to h, best first, such as "abcd".')
    return ap_of_ids(found, JUDGED_RELEVANT), ap_of_ids(found, TRULY_RELEVANT)


EXERCISES = [
    Number(
        "12-put-them-back",
        hints=[
            "What do the 40 APs add up to?",
            "The ten missing queries add nothing to that sum, but they are in the count.",
        ],
        value=Fraction(12, 25),
        wrong={
            0.6: "That is the mean over the 40 answered queries. Include the other ten.",
            0.75: "Adding zeros cannot raise a mean. You have exchanged the 40 and the 50.",
            0.4: "A fifth of the queries are missing, so subtract a fifth of 0.6, not 0.2.",
        },
    ),
    Number(
        "12-break-the-tie",
        hints=[
            "Ids are compared as text, one character at a time, as words are in a dictionary.",
            'After the "d", which comes last in that order: "1", "2" or "9"? That one goes first.',
        ],
        value=Fraction(1, 4),
        wrong={
            1 / 2: "That compares 10, 9 and 2 as numbers, or goes from A to Z. Ids are text.",
            1 / 3: "That keeps the order of the table. trec_eval sorts the tie by id.",
        },
    ),
    Choice(
        "12-name-the-rules",
        hints=[
            "The first query's terms add up to 1. What was that divided by?",
            "Now calculate the mean in two ways: over one query, and over both queries.",
        ],
        right="d",
        wrong={
            "a": "That gives (1/4 + 0) / 2 = 0.125.",
            "b": "That gives 1/4, from the first query alone.",
            "c": "That gives (1/3 + 0) / 2 = 0.167.",
            "e": "That gives (1 + 0) / 2 = 0.5.",
        },
    ),
    Calculation(
        "12-judge-it",
        hints=[
            "There are now hits at ranks 1, 2 and 4. What else has changed?",
            "A new relevant article also adds 1 to the number of relevant articles.",
        ],
        metric="ap",
        rankings=[Ranking.from_ranks([1, 2, 4], total_relevant=4, length=5)],
        wrong={
            11 / 12: "You added the new hit and kept the old R. What does the judgment do to R?",
            1 / 2: "That is the AP from before, when rank 2 counted as irrelevant.",
            5 / 8: "The hit at rank 4 is now the third hit, so its term changes too.",
        },
    ),
    Function(
        "12-write-the-order",
        hints=[
            "Sort by a pair: the score first, and then the id.",
            "Both go from high to low, so one `reverse=True` is enough.",
        ],
        reference=_trec_order,
        cases=_some_scores,
        edge_cases=[({},)],
        wrong={
            "Equal scores stay as they were given. Sort them by id.": (
                lambda scores: sorted(scores, key=lambda doc: -scores[doc])
            ),
            "Your ties go from A to Z. trec_eval's go from Z to A.": (
                lambda scores: sorted(scores, key=lambda doc: (-scores[doc], doc))
            ),
            "The lowest score comes first. These are scores, not distances.": (
                lambda scores: _trec_order(scores)[::-1]
            ),
        },
    ),
    Function(
        "12-borrowed-ap",
        hints=[
            "Which argument is never used? What does scikit-learn divide by instead?",
            "Multiply by the hits to undo its division, then divide by the right number.",
        ],
        reference=_ap,
        cases=Untidy.labels_and_total,
        edge_cases=[([1] + [0] * 9, 10), ([0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1], 7)],
        without=[average_precision],
        wrong={
            ("divide-by-hits", "That divides by the hits, so it ignores missed answers."): (
                _ap_by_hits
            ),
            "That divides twice: scikit-learn has already divided by the hits. Undo that first.": (
                lambda labels, total_relevant: _ap_by_hits(labels, total_relevant) / total_relevant
            ),
            "The missed answers are added to the end of the list, where they add terms.": (
                lambda labels, total_relevant: (
                    _ap(labels + [1] * (total_relevant - sum(labels)), total_relevant) * any(labels)
                )
            ),
        },
        planted=["divide-by-hits"],
    ),
    Construction(
        "12-perfect-and-punished",
        hints=[
            "For a true AP of 1, you must use the four relevant articles. Only their order is "
            "free.",
            "Which two of them are unjudged? At which ranks do irrelevant results lower AP most?",
        ],
        read=_pooled_and_true,
        needs={
            "the true AP is 1": lambda pooled, true: true == 1,
            "the AP with the old judgments is below 0.45": lambda pooled, true: pooled < 0.45,
        },
        shows=lambda pooled, true: (
            f"AP is {decimal(pooled)} with the old judgments. The true AP is {decimal(true)}."
        ),
    ),
    Choice(
        "12-before-you-decide",
        hints=[
            "Unjudged results count as irrelevant. Which system has many unjudged results?",
            "New judgments change R. Which systems' scores does that affect?",
        ],
        right="b",
        wrong={
            "a": (
                "The test accounts for the random choice of queries, but not for biased judgments."
            ),
            "c": "New judgments can raise R, so the old system's 0.41 is out of date too.",
            "d": "Some of them will be irrelevant. That replaces one bias with the opposite bias.",
        },
    ),
    Function(
        "12-fair-tie",
        hints=[
            "List the tie's labels, such as [1, 1, 0], and try all their `permutations`.",
            "In each order the rank is `above`, plus the place of the first 1. Average the RRs.",
        ],
        reference=_fair_rr,
        cases=_some_tie,
        wrong={
            ("reciprocal-of-mean-rank", "You take 1 / (mean rank). Take the mean of 1 / rank."): (
                lambda above, tied, relevant: 1 / fmean(_first_hits(above, tied, relevant))
            ),
            "That is right for one relevant result. With more, the first hit comes earlier.": (
                lambda above, tied, relevant: _fair_rr(above, tied, 1)
            ),
            "The results above the tie add to the rank of every tied result.": (
                lambda above, tied, relevant: _fair_rr(0, tied, relevant)
            ),
        },
    ),
]
