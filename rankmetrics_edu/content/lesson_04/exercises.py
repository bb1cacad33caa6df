"""Exercises on recall and average precision."""

from collections.abc import Callable

from rankmetrics_edu.content.scores import ap
from rankmetrics_edu.metrics import recall
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Choice,
    Construction,
    Function,
    Metric,
)
from rankmetrics_edu.practice.ranking_forms import pair, ranks
from rankmetrics_edu.ranking import Ranking


def ap_with(term: Callable[[int, int], float]) -> Callable[[list[str], set[str]], float]:
    """AP over ids, with another term in place of found / rank."""

    def score(retrieved: list[str], relevant: set[str]) -> float:
        hits = Ranking.from_ids(retrieved, relevant).hits()
        return sum(term(found, rank) for found, rank in enumerate(hits, start=1)) / len(relevant)

    return score


def found(retrieved: list[str], relevant: set[str]) -> int:
    return len(relevant.intersection(retrieved))


EXERCISES = [
    Calculation(
        "04-all-found",
        hints=[
            "Stop at each relevant result and ask: what share of the list so far is relevant?",
            "The second hit is at rank 4, so its precision is 2/4. Add all three and divide by R.",
        ],
        metric="ap",
        rankings=[Ranking.from_ranks([1, 4, 5], total_relevant=3, length=6)],
        targets=["no-denominator", "divide-by-length", "precision-at-every-rank"],
        wrong={
            3 / 5: "That is the precision at the last hit. What about the two hits above it?",
            103 / 180: (
                "precision-at-every-rank",
                "You averaged the precision over all six ranks. At which ranks has the reader "
                "just found something?",
            ),
        },
    ),
    Calculation(
        "04-refund",
        hints=[
            "Before any arithmetic, find R. It comes from the judgments, not from the results.",
            "Each relevant article adds one term: the precision at its rank, or 0 if it was "
            "missed.",
        ],
        metric="ap",
        rankings=[Ranking.from_ranks([2, 3, 8], total_relevant=4)],
        targets=["divide-by-hits", "no-denominator", "divide-by-length"],
        wrong={
            7 / 24: "You have two of the hits. Check the list against the judgments once more.",
        },
    ),
    Function(
        "04-write-recall",
        hints=[
            "Recall and precision count the same hits. They differ in what they divide by.",
            "Count the ids in the top k that are in `relevant`. How many were there to find?",
        ],
        reference=lambda retrieved, relevant, k: recall(Ranking.from_ids(retrieved, relevant), k),
        without=[recall],
        cases=lambda rng: rng.with_cutoff(*rng.search()),
        edge_cases=[(["a"], {"a", "b"}, 1), (["b", "a"], {"a"}, 1), ([], {"a"}, 3)],
        wrong={
            "That is precision@k. Recall is a share of all the relevant passages.": (
                lambda ids, relevant, k: found(ids[:k], relevant) / k
            ),
            "You divided by the results shown. Recall is a share of all the relevant passages.": (
                lambda ids, relevant, k: found(ids[:k], relevant) / len(ids[:k])
            ),
            "You counted hits below rank k. Which results does the model read?": (
                lambda ids, relevant, k: found(ids, relevant) / len(relevant)
            ),
            "You divided by the hits in the list. What about the passages that were never "
            "retrieved?": (
                lambda ids, relevant, k: found(ids[:k], relevant) / found(ids, relevant)
            ),
            "You limited the divisor to k. A passage that does not fit still counts as missed.": (
                lambda ids, relevant, k: found(ids[:k], relevant) / min(len(relevant), k)
            ),
            "That is the number of hits. What share of the relevant passages is it?": (
                lambda ids, relevant, k: found(ids[:k], relevant)
            ),
        },
    ),
    Choice(
        "04-what-hurts",
        hints=[
            "AP is a sum of precisions, divided by R. How does each change affect the sum, and R?",
            "The precision at a rank uses no result below that rank. R does not depend on the "
            "list.",
        ],
        right=["b", "d"],
        wrong={
            "a": (
                "divide-by-length",
                "Results below the last hit affect no term, and they do not change R.",
            ),
            "c": "R already counted that article, which added 0. What does it add at rank 50?",
        },
    ),
    Metric(
        "04-write-ap",
        hints=[
            "Go down the list, and keep two totals: the hits so far, and the sum of the "
            "precisions.",
            "At a hit, count it first. Its precision is then the hits so far, divided by the rank.",
            "R is the size of `relevant`. Handle an empty set before you divide.",
        ],
        metric="ap",
        wrong={
            "The precision at each hit does not count that hit. Which comes first, counting "
            "the hit or dividing?": ap_with(lambda found, rank: (found - 1) / rank),
            "Each precision has its numerator and denominator exchanged. Can a share of the "
            "results be above 1?": ap_with(lambda found, rank: rank / found),
        },
    ),
    Metric(
        "04-passes-its-tests",
        hints=[
            "What do all three tests have in common?",
            "Try a list that finds one of two relevant photos, at rank 1. Is it perfect?",
        ],
        metric="ap",
        planted=["divide-by-hits"],
    ),
    Construction(
        "04-less-is-more",
        hints=[
            "The term of a hit is the precision at its rank. Where is that highest, and where "
            "is it lowest?",
            "Put A's single hit in the best place, and B's three hits in the worst places.",
        ],
        read=pair(ranks(total_relevant=4, length=10)),
        needs={
            "A finds exactly one article": lambda a, b: len(a.hits()) == 1,
            "B finds at least three": lambda a, b: len(b.hits()) >= 3,
            "A has the higher AP": lambda a, b: ap(a) > ap(b),
        },
        shows=["recall", "ap"],
    ),
    Metric(
        "04-by-its-name",
        hints=[
            "The labels [1, 0, 0] with R = 1 are a perfect ranking. What do they score here?",
            "Which ranks should add a term? And which argument is never used?",
        ],
        metric="ap",
        inputs="labels",
        planted=["precision-at-every-rank", "divide-by-length"],
    ),
    Construction(
        "04-twins",
        hints=[
            "Both lists start with the same term, so only the second and third hits matter.",
            "Call their ranks x and y. You need two pairs of ranks with the same 2/x + 3/y.",
            "Try to make 2/x + 3/y equal 1. One way uses two halves, and another way uses thirds.",
        ],
        read=pair(ranks(total_relevant=3, length=10)),
        needs={
            "both find all three articles": lambda a, b: recall(a) == recall(b) == 1,
            "the first hits are at the same rank": lambda a, b: a.hits()[:1] == b.hits()[:1],
            "the two rankings differ": lambda a, b: a.hits() != b.hits(),
            "their APs are exactly equal": lambda a, b: ap(a) == ap(b),
        },
        shows=["rr", "ap"],
    ),
]
