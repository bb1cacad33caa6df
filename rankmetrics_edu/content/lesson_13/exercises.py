"""Exercises for lesson 13: keywords, embeddings or both."""

from collections.abc import Callable
from operator import add
from typing import Any

from rankmetrics_edu.content.scores import searched
from rankmetrics_edu.datasets import helpcentre
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.metrics import mean_reciprocal_rank, reciprocal_rank
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.kinds import Choice, Construction, Function, Number
from rankmetrics_edu.practice.kinds.rankers import Ranker
from rankmetrics_edu.practice.ranking_forms import pair
from rankmetrics_edu.ranking import Ranking

Lists = list[list[str]]


def _scores(
    lists: Lists, c: int, first_rank: int = 1, combine: Callable[[Any, Any], Any] = add
) -> dict[str, float]:
    scores: dict[str, float] = {}
    for results in lists:
        for rank, doc in enumerate(results, start=first_rank):
            scores[doc] = combine(scores.get(doc, 0), 1 / (c + rank))
    return scores


def _some_lists(rng: Untidy) -> tuple[Lists, int]:
    lists = rng.several(lambda each: each.ids(each.length()))
    return lists, rng.choice([1, 2, 10, 60, 60, 100, rng.length(1), 1000])


def _list_of_ids(ids: Any) -> list[str]:
    if not isinstance(ids, list | tuple) or not all(isinstance(doc, str) for doc in ids):
        raise ValueError('Give two lists of ids, best first, such as [["x", "a"], ["y", "z"]].')
    if len(set(ids)) < len(ids):
        raise ValueError("An id may appear only once in each list.")
    return list(ids)


def _fused_rr(*lists: list[str]) -> float:
    """The RR of their fusion. A single list keeps its order, so this gives its own RR."""
    scores = _scores(list(lists), 60)
    fused = sorted(scores, key=scores.__getitem__, reverse=True)
    return reciprocal_rank(Ranking.from_ids(fused, {"a", "b"}))


EXERCISES = [
    Number(
        "13-fused-score",
        hints=[
            "Each list gives the chunk 1 / (c + rank). Here c is 10.",
            "The denominators of the two terms are 12 and 15. Add the two fractions.",
        ],
        value=1 / 12 + 1 / 15,
        wrong={
            1 / 2 + 1 / 5: "You left out the constant. Add c to each rank before you divide.",
            1 / 17: "You added the two ranks. Each list gives its own term, and you add the terms.",
            1 / 11 + 1 / 14: "You counted the ranks from 0. The top result has rank 1.",
            1 / 62 + 1 / 65: "That uses c = 60, the usual value. This question uses c = 10.",
            (1 / 12 + 1 / 15) / 2: "You took the mean of the two terms. Fusion adds them.",
        },
    ),
    Number(
        "13-fuse-by-hand",
        hints=[
            "Which articles are in both lists? You do not need their exact scores.",
            "With c = 60, a result in both of these lists beats a result in only one.",
        ],
        value=1 / 4,
        wrong={
            1: "The answer is first in one list, but it earns nothing from the other. Compare "
            "its 1/61 with the score of an article that is in both lists.",
            1 / 2: "Fusion does not average the two RRs. Work out the fused order first. More "
            "than one article is above the answer.",
            1 / 3: "Count again the articles that are in both lists.",
            1 / 5: "Lost property is in only one list, at rank 2, so the answer beats it.",
            4: "That is the rank of the answer. RR is one divided by that rank.",
        },
    ),
    Function(
        "13-write-fusion",
        hints=[
            "Keep a dict of scores. For each list, loop over `enumerate(results, start=1)`.",
            "Add `1 / (c + rank)` to `scores.get(doc, 0)`, and store the sum under `doc`.",
        ],
        reference=lambda lists, c: _scores(lists, c),
        cases=_some_lists,
        edge_cases=[([["a", "b"], []], 60), ([[], []], 60), ([["b", "a"]], 1)],
        wrong={
            "Your ranks start at 0. The top result has rank 1.": (
                lambda lists, c: _scores(lists, c, first_rank=0)
            ),
            "A later list replaces the score from an earlier one. Add the two.": (
                lambda lists, c: _scores(lists, c, combine=lambda _, new: new)
            ),
            "You keep only each result's best term. Add all of its terms.": (
                lambda lists, c: _scores(lists, c, combine=max)
            ),
            "You drop a result that is missing from one list. It keeps its other terms.": (
                lambda lists, c: {
                    d: s for d, s in _scores(lists, c).items() if all(d in ids for ids in lists)
                }
            ),
            "You always use 60. Use the argument `c`.": lambda lists, c: _scores(lists, 60),
            "You left out the constant. Each term is 1 / (c + rank).": (
                lambda lists, c: _scores(lists, 0)
            ),
            "You use only the first two lists. There may be more.": (
                lambda lists, c: _scores(lists[:2], c)
            ),
        },
    ),
    Choice(
        "13-add-the-scores",
        hints=[
            "How far apart are the best and the worst BM25 score? And the two cosines?",
            "Can a difference of 0.4 change an order that has differences of several points?",
        ],
        right="b",
        wrong={
            "a": "Each score is added once, but their ranges differ. Which one varies more?",
            "c": "The sum does not favour the better retriever. Compare the two ranges.",
            "d": "RRF uses only ranks. A sum of scores also depends on how large the scores are.",
        },
    ),
    Construction(
        "13-worse-than-both",
        hints=[
            "The two lists can start with different relevant documents.",
            "Let both lists agree on two wrong results, and on nothing else.",
        ],
        read=pair(_list_of_ids),
        needs={
            "both lists have an RR of 1": lambda a, b: _fused_rr(a) == _fused_rr(b) == 1,
            "their fusion has an RR of 1/3 or less": lambda a, b: _fused_rr(a, b) <= 1 / 3,
        },
        shows=lambda a, b: (
            f"Your lists have RR {decimal(_fused_rr(a))} and {decimal(_fused_rr(b))}. "
            f"Their fusion has RR {decimal(_fused_rr(a, b))}."
        ),
    ),
    Number(
        "13-another-mix",
        hints=[
            "MRR is a mean over queries, so each slice counts in proportion to its queries.",
            "Multiply each of fusion's two scores by the share of its slice, and add.",
        ],
        value=0.2 * 0.6 + 0.8 * 0.81,
        wrong={
            (0.6 + 0.81) / 2: "That gives both slices the same weight. One has four times as many "
            "queries as the other.",
            0.8 * 0.6
            + 0.2 * 0.81: "You swapped the two shares. Which slice has 80% of the queries?",
            0.2 * 0.77 + 0.8 * 0.69: "That is the dense retriever's MRR. Use the row for fusion.",
        },
    ),
    Choice(
        "13-slice-by-score",
        hints=[
            "What is the lowest score that a second system could get on these queries?",
            "Would a system that is worse than dense overall also win on this slice?",
        ],
        right="c",
        wrong={
            "a": "Do the same in the other direction: keep the queries where BM25 scores 0.",
            "b": "More queries would not help, because dense would score 0 on all of them too.",
            "d": "A test does not help, because BM25 could not lose on any of these queries.",
        },
    ),
    Ranker(
        "13-tune-the-fusion",
        hints=[
            "Multiply BM25's terms by a weight below 1, and try a smaller c.",
            "Try c = 1, 5, 20 and 60 with weights from 0.1 to 1. Score each with `evaluate`.",
        ],
        read=lambda search: searched(helpcentre.qrels("tuning", helpcentre.chunks(60)), search),
        needs={"MRR@5 is at least 0.77": lambda run: mean_reciprocal_rank(run, 5) >= 0.77},
        shows=["mrr@5"],
    ),
]
