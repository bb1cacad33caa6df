"""Exercises for lesson 15: ties and filtered ranks."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rankmetrics_edu import guards
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.metrics import mean_reciprocal_rank
from rankmetrics_edu.practice.kinds import Choice, Construction, Function, Number
from rankmetrics_edu.practice.ranking_forms import pair
from rankmetrics_edu.ties import Tie

CANDIDATES = 100

Scores = dict[str, float]
Results = dict[str, list[str]]


def _some_scores(rng: Untidy) -> tuple[Scores, str]:
    names = rng.ids(rng.length(1))
    return dict(zip(names, rng.scores(len(names)), strict=True)), rng.choice(names)


def _place_after_sorting(scores: Scores, target: str) -> tuple[int, int]:
    rank = sorted(scores, key=lambda name: -scores[name]).index(target) + 1
    return rank, rank


def _filtered(scores: Scores, target: str, true: set[str]) -> Tie:
    if target not in true:
        raise ValueError("The question promises that the target is one of the true answers.")
    return Tie.among(scores, target, removed=true)


def _zeroed(scores: Scores, target: str, true: set[str]) -> Tie:
    return Tie.among(scores | dict.fromkeys(scores.keys() & true - {target}, 0), target)


def _some_query(rng: Untidy) -> tuple[Scores, str, set[str]]:
    (scores, target), share = _some_scores(rng), rng.choice([0.1, 0.4, 0.8])
    return scores, target, {target, *(name for name in scores if rng.random() < share)}


def _mrr_of(keep: Callable[[str, list[str]], list[str]]) -> Callable[..., float]:
    """The MRR of a search for photos, in which `keep` chooses the results that count."""

    def score(results: Results, animals: dict[str, str]) -> float:
        return mean_reciprocal_rank(
            [animals[photo] == animals[query] for photo in keep(query, found)]
            for query, found in results.items()
        )

    return score


def _mrr_with_a_gap(results: Results, animals: dict[str, str]) -> float:
    score = _mrr_of(lambda query, found: ["" if photo == query else photo for photo in found])
    return score(results, animals | {"": ""})


def _some_photos(rng: Untidy) -> tuple[Results, dict[str, str]]:
    """The query is usually first in its own results, but it may be lower, or absent."""
    results: Results = {}
    animals: dict[str, str] = {}
    searches = rng.several(Untidy.labels)
    photos = iter(rng.ids(sum(map(len, searches)) + len(searches)))
    for labels in searches:
        own, other = rng.choice([["cat", "dog"], ["dog", "cat"], rng.ids(30)[:2]])
        query, found = next(photos), [next(photos) for _ in labels]
        animals |= {p: own if hit else other for p, hit in zip(found, labels, strict=True)}
        if rng.random() < 0.8:
            found.insert(rng.choice([0, 0, 1, 2]), query)
        results[query], animals[query] = found, own
    return results, rng.shuffled(animals)


def _a_tie(answer: Any) -> Tie:
    if not isinstance(answer, list | tuple) or len(answer) != 2:
        raise ValueError("Give each model's optimistic and pessimistic rank, such as [2, 5].")
    tie = Tie(*(guards.whole(rank, "A rank", least=1) for rank in answer))
    if not tie.optimistic <= tie.pessimistic <= CANDIDATES:
        raise ValueError(f"The optimistic rank comes first, and no rank is above {CANDIDATES}.")
    return tie


EXERCISES = [
    Number(
        "15-filter-it",
        hints=[
            "Cross out every true answer except the target, whichever split it is in.",
            "Count the candidates that are left above Switzerland, and add 1.",
        ],
        value=Fraction(1, 3),
        wrong={
            1 / 6: "That is the raw rank. Which of the candidates above are true answers?",
            1 / 4: "You removed only the training answers. Those of the test set are true too.",
            1 / 2: "You moved it up by four places. How many true answers are above it?",
            1: "That is the RR of the first true answer. This query is about the target only.",
        },
    ),
    Number(
        "15-realistic",
        hints=[
            "Filter first. Then count the rivals above the target, and those equal to it.",
            "Take the mean of the optimistic and pessimistic ranks. RR is one over that mean.",
        ],
        value=1 / Tie(2, 5).realistic,
        wrong={
            1 / 2: ("optimistic-ties", "That is the optimistic RR: the target wins the tie."),
            1 / 5: "That is the pessimistic RR, in which the target loses the tie.",
            Tie(2, 5).expected_rr: "That is the expected RR. Here, take the mean of the ranks.",
            (1 / 2 + 1 / 5) / 2: "You took the mean of two RRs. Take the mean of the two ranks.",
            1 / Tie(2, 6).realistic: "One of the tied candidates is a true answer. Remove it too.",
            3.5: "That is the realistic rank. What is its RR?",
        },
    ),
    Number(
        "15-expected",
        hints=[
            "Which ranks can the target have? Each of them is equally likely.",
            "Work out the RR at each of those three ranks, and take their mean.",
        ],
        value=Tie(2, 4).expected_rr,
        wrong={
            1 / 3: (
                "reciprocal-of-mean-rank",
                "That is one over the mean rank, the realistic RR. Take the reciprocals first.",
            ),
            Tie(1, 3).expected_rr: "You forgot the candidate that is above the tie.",
            Tie(2, 3).expected_rr: "The tie holds three candidates, including the target.",
            1 / 2: (
                "optimistic-ties",
                "That is the best case. The target wins only one shuffle in three.",
            ),
            13 / 12: ("sum-not-mean", "That is the sum of the three RRs. Take their mean."),
        },
    ),
    Function(
        "15-write-ranks",
        hints=[
            "You do not need to sort. Compare each score with the target's, and count.",
            "The target's score is equal to itself. Which of the two counts includes it?",
        ],
        reference=lambda scores, target: tuple(Tie.among(scores, target)),
        cases=_some_scores,
        edge_cases=[({"a": 0.5}, "a"), ({"a": 0.5, "b": 0.5}, "b")],
        without=[Tie.of],
        wrong={
            "The pessimistic rank is 1 too large, because the target counts as its own rival.": (
                lambda scores, target: Tie.of(scores[target], scores.values())
            ),
            ("rank-off-by-one", "With no higher score, the optimistic rank should be 1, not 0."): (
                lambda scores, target: (
                    Tie.among(scores, target).optimistic - 1,
                    Tie.among(scores, target).pessimistic,
                )
            ),
            "The two ranks are in the wrong order. The optimistic rank is the smaller one.": (
                lambda scores, target: Tie.among(scores, target)[::-1]
            ),
            "You rank the lowest score first. These are scores, and not distances.": (
                lambda scores, target: Tie.among({name: -s for name, s in scores.items()}, target)
            ),
            "A sort puts the target at one place in the tie. Count the scores instead.": (
                _place_after_sorting
            ),
        },
    ),
    Choice(
        "15-always-true",
        hints=[
            "Try each statement on a target with no tie, and on a model with one constant score.",
            "Filtering only removes candidates. Does it remove equally many for every model?",
        ],
        right=["a", "c"],
        wrong={
            "b": "They are equal only without a tie. For ranks 1 to 2, they are 2/3 and 3/4.",
            "d": "Filtering helps a model more if it puts many true answers above the target.",
            "e": "A constant model gets an optimistic MRR of 1, and it knows nothing.",
        },
    ),
    Function(
        "15-two-bugs",
        hints=[
            "Try a model that gives every candidate 0.5. Then try one whose scores are negative.",
            "A score of 0 does not remove a candidate. Leave the true answers out of the count.",
            "The realistic rank is 1 + the higher rivals + half of the equal rivals.",
        ],
        reference=lambda scores, target, true: float(1 / _filtered(scores, target, true).realistic),
        cases=_some_query,
        edge_cases=[({"a": 0.5, "b": 0.5}, "a", {"a"}), ({"a": -2.0, "b": -1.0}, "a", {"a", "b"})],
        without=[Tie.of],
        wrong={
            (
                "optimistic-ties",
                "The target wins every tie, and a filtered answer can still beat it.",
            ): (lambda *query: 1 / _zeroed(*query).optimistic),
            "The ties are right now. But a score of 0 is not the lowest possible score.": (
                lambda *query: 1 / _zeroed(*query).realistic
            ),
            ("optimistic-ties", "The filter is right now. But the target still wins every tie."): (
                lambda *query: 1 / _filtered(*query).optimistic
            ),
            "Now the target loses every tie. The realistic rank is halfway between the two.": (
                lambda *query: 1 / _filtered(*query).pessimistic
            ),
            "The target is counted as one of its own rivals in the tie.": (
                lambda *query: 1 / (_filtered(*query).realistic + 0.5)
            ),
            "That is the expected RR. It is fair, but this question asks for the realistic one.": (
                lambda *query: _filtered(*query).expected_rr
            ),
            "That is the raw rank. The other true answers should not count.": (
                lambda *query: 1 / Tie.among(*query[:2]).realistic
            ),
        },
    ),
    Function(
        "15-skip-the-first",
        hints=[
            "Try a query whose results start with a copy of it, and have the query itself second.",
            "Build the list of the results whose id is not the query's, and number those from 1.",
        ],
        reference=_mrr_of(lambda query, found: [photo for photo in found if photo != query]),
        cases=_some_photos,
        edge_cases=[({"a": ["b", "a"]}, {"a": "cat", "b": "dog"})],
        wrong={
            "The first result is dropped, whatever it is. Is it always the query?": _mrr_of(
                lambda query, found: found[1:]
            ),
            "The query is still in its own results, where it counts as a hit.": _mrr_of(
                lambda query, found: found
            ),
            "The query earns nothing now, but it still uses a rank. Remove it before you count.": (
                _mrr_with_a_gap
            ),
        },
    ),
    Construction(
        "15-two-fair-rules",
        hints=[
            "Without a tie, the two RRs are equal. So let A have no tie, and give B a wide one.",
            "A wide tie that starts at rank 1 has a poor mean rank, but sometimes has an RR of 1.",
        ],
        read=pair(_a_tie),
        needs={
            "A has the higher realistic RR": lambda a, b: a.realistic < b.realistic,
            "B has the higher expected RR": lambda a, b: b.expected_rr > a.expected_rr,
        },
        shows={
            "The realistic RR": lambda tie: 1 / tie.realistic,
            "The expected RR": lambda tie: tie.expected_rr,
        },
    ),
]
