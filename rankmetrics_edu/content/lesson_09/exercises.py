"""Exercises for lesson 09: two real tasks. The data loads only when an answer needs it."""

from collections.abc import Callable
from typing import Any

from rankmetrics_edu.content.scores import searched
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.metrics import average_precision, mean_average_precision, mean_reciprocal_rank
from rankmetrics_edu.practice.kinds import Calculation, Choice, Function, Number
from rankmetrics_edu.practice.kinds.rankers import Ranker
from rankmetrics_edu.ranking import Ranking

FRESH = {"count": 500, "skip": 500}

Qrels = dict[str, dict[str, int]]
Run = dict[str, list[str]]


def _nearest(distances: dict[str, float], k: int) -> list[str]:
    return sorted(sorted(distances), key=distances.__getitem__)[:k]


def _some_distances(rng: Untidy) -> tuple[dict[str, float], int]:
    """An edit distance is a whole number, and a negated similarity can be any number."""
    words = rng.words(rng.length())
    distances = rng.grades(len(words)) if rng.random() < 0.4 else rng.scores(len(words))
    return dict(zip(words, distances, strict=True)), rng.cutoff(len(words))


def _mrr(qrels: Qrels, run: Run) -> float:
    return mean_reciprocal_rank(searched(qrels, lambda query: run.get(query, [])))


def _mrr_of_the_answered(qrels: Qrels, run: Run) -> float:
    answered = {query: qrels[query] for query in qrels if query in run}
    return _mrr(answered, run) if answered else 0.0


def _some_qrels_and_run(rng: Untidy) -> tuple[Qrels, Run]:
    """The run skips some judged queries, and may answer one that nobody judged."""
    searches = rng.several(Untidy.graded_search)
    unjudged, *queries = rng.ids(len(searches) + 1)
    qrels, run = {}, {unjudged: ["a"]} if rng.random() < 0.2 else {}
    for query, (retrieved, grades) in zip(queries, searches, strict=True):
        qrels[query] = grades
        if rng.random() < 0.85:
            run[query] = retrieved
    return qrels, rng.shuffled(run)


def _reranked(rerank: Callable[[str, list[str]], Any]) -> list[Ranking]:
    from rankmetrics_edu.datasets import spelling

    run = {}
    for typo, shortlist in spelling.run("osa", **FRESH).items():
        run[typo] = rerank(typo, shortlist.copy())
        if not isinstance(run[typo], list) or sorted(run[typo], key=str) != sorted(shortlist):
            raise ValueError("Return a list of the same ten words.")
    return searched(spelling.qrels(**FRESH), run.get)


def _described(describe: Callable[[Any], Any]) -> list[Ranking]:
    from rankmetrics_edu.datasets import digits

    if (count := digits.described(digits.queries(), describe).shape[1]) > 16:
        raise ValueError(f"That is {count} numbers per image. The limit is 16.")
    return searched(digits.qrels(), digits.run(describe).get)


EXERCISES = [
    Calculation(
        "09-from-scores",
        hints=[
            "These are similarities, so the highest comes first. Write the order out.",
            "The hits are at ranks 1, 3 and 4. How many relevant articles are there in total?",
        ],
        metric="ap",
        rankings=[Ranking.from_ranks([1, 3, 4], total_relevant=4, length=5)],
        targets=["divide-by-hits"],
        wrong={
            (1 / 2 + 2 / 3 + 3 / 5) / 4: "That puts the lowest score first, as for a distance.",
            (1 / 1 + 2 / 4 + 3 / 5) / 4: "That uses the order of the table. Sort the rows first.",
        },
    ),
    Function(
        "09-write-nearest",
        hints=[
            "`sorted` takes a `key`: a function that gives the value to sort each word by.",
            "Tuples compare item by item. Which pair sorts by distance, and then by the word?",
        ],
        reference=_nearest,
        cases=_some_distances,
        edge_cases=[({}, 3), ({"will": 1, "all": 1}, 2)],
        wrong={
            "Your ties stay in the order of the input. They should go from A to Z.": (
                lambda distances, k: sorted(distances, key=distances.get)[:k]
            ),
            "The furthest word comes first. Is a large distance good or bad?": (
                lambda distances, k: sorted(sorted(distances), key=lambda w: -distances[w])[:k]
            ),
            "The words are sorted by their spelling alone. The distance should decide first.": (
                lambda distances, k: sorted(distances)[:k]
            ),
            "The order is right, but these are (word, distance) pairs. Return just the words.": (
                lambda distances, k: [(word, distances[word]) for word in _nearest(distances, k)]
            ),
            "The order is right, but you return every word. Return only k words.": (
                lambda distances, k: _nearest(distances, len(distances))
            ),
        },
    ),
    Function(
        "09-score-a-run",
        hints=[
            "Loop over the qrels, not the run. For a skipped query, use `run.get(query, [])`.",
            "A result is a hit if `qrels[query].get(word, 0) >= 1`. Divide by `len(qrels)`.",
        ],
        reference=_mrr,
        cases=_some_qrels_and_run,
        edge_cases=[({"wll": {"will": 1}, "wel": {"well": 1}}, {"wll": ["will"]})],
        wrong={
            (
                "drop-zero-queries",
                "Your mean leaves out judged queries that are not in the run. They should score 0.",
            ): _mrr_of_the_answered,
            "You count a word with grade 0 as a hit. It was judged, but it is not relevant.": (
                lambda qrels, run: _mrr({q: dict.fromkeys(qrels[q], 1) for q in qrels}, run)
            ),
        },
    ),
    Number(
        "09-reranker-ceiling",
        hints=[
            "What does a perfect reranker score if the right word is in the top ten? And if "
            "it is not?",
            "It scores 1 or 0, so its MRR is a share of the queries. Which metric is that share?",
        ],
        value=304 / 500,
        wrong={
            1: "That needs every right word to be on the shortlist. Is that true?",
            0.988: (
                "That is the limit for the lesson's shortlist. Hamming's shortlist is different."
            ),
            0.47456: "That is Hamming's MRR@10 before reranking. A reranker can improve it.",
            0.412: "That is the share of words already at rank 1. A reranker can move others up.",
        },
    ),
    Ranker(
        "09-beat-osa",
        hints=[
            "Keep `OSA.distance(typo, word)` as the main key, and use your ideas to break ties.",
            "Sort by a tuple: the distance, then how many letters the two words do not share.",
        ],
        read=_reranked,
        needs={"MRR@10 is at least 0.96": lambda run: mean_reciprocal_rank(run, 10) >= 0.96},
        shows=["mrr@10"],
    ),
    Number(
        "09-perfect-page",
        hints=[
            "Each of the ten hits has a precision of 1, so the sum is 10.",
            "The question asks for the R convention. How many relevant images exist?",
        ],
        value=average_precision(Ranking.from_ranks(range(1, 11), total_relevant=170), k=10),
        wrong={
            1: "That divides by min(R,k), which is a real convention. This question asks for R."
        },
    ),
    Choice(
        "09-too-good",
        hints=[
            "The description did not change, so look at what has changed.",
            "Which image in the collection is now at distance 0 from the query?",
        ],
        right="b",
        wrong={
            "a": "Adding 100 images to 1,697 is a small change. Could it fix every failure?",
            "c": "MRR never divides by R. Something has changed at rank 1.",
            "d": "Ties are sorted by id, and the id has no connection with the digit.",
        },
    ),
    Ranker(
        "09-sixteen-numbers",
        hints=[
            "Row and column sums lose the position of the ink. Try a smaller picture instead.",
            "Add up each 2 by 2 block: `image[r : r + 2, c : c + 2].sum()`, for even r and c.",
        ],
        read=_described,
        needs={"MAP is at least 0.55": lambda run: mean_average_precision(run) >= 0.55},
        shows=["map", "mrr"],
    ),
]
