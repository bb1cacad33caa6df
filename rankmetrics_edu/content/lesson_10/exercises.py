"""Exercises for lesson 10: is the difference real?"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from operator import mul
from statistics import fmean
from typing import Any

from rankmetrics_edu.content.scores import mrr, rr, wins
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.kinds import Choice, Construction, Function, Number
from rankmetrics_edu.practice.ranking_forms import first_hits, pair
from rankmetrics_edu.ranking import Ranking

MOST_QUERIES = 6
"""Every way of swapping is tried, so the question promises no more queries than this."""
EXACT_SCORES = [0, 1 / 256, 1 / 64, 1 / 8, 1 / 4, 1 / 4, 1 / 2, 1 / 2, 1, 1]
"""These are exact in binary, so the order of adding them cannot change a comparison."""
Scores = Mapping[str, float]


def _sums(differences: Sequence[float | Fraction]) -> list[float]:
    tosses = product([1, -1], repeat=len(differences))
    return [sum(map(mul, coins, differences)) for coins in tosses]


def _p_value(differences: Sequence[Any]) -> float:
    return fmean(abs(luck) >= abs(sum(differences)) for luck in _sums(differences))


def _p_value_of_a_few(differences: Sequence[float]) -> float:
    if not 0 < len(differences) <= MOST_QUERIES or any(abs(gap) > 1 for gap in differences):
        raise ValueError(f"These are not the differences of 1 to {MOST_QUERIES} queries.")
    return _p_value(differences)


def _some_differences(rng: Untidy) -> tuple[list[float]]:
    count = min(rng.length(1), MOST_QUERIES)
    return ([rng.choice(EXACT_SCORES) - rng.choice(EXACT_SCORES) for _ in range(count)],)


def _tally(old: Iterable[Any], new: Iterable[Any]) -> tuple[int, int, int]:
    """Wins, ties and losses, of scores that are paired by their place."""
    gaps = [after - before for before, after in zip(old, new, strict=True)]
    return sum(gap > 0 for gap in gaps), gaps.count(0), sum(gap < 0 for gap in gaps)


def _record(old: Scores, new: Scores) -> tuple[int, int, int]:
    if not all(0 <= score <= 1 for score in [*old.values(), *new.values()]):
        raise ValueError("An RR is between 0 and 1.")
    return _tally(old.values(), (new[query] for query in old))


def _some_scores(rng: Untidy) -> tuple[Scores, Scores]:
    """The RRs before and after a change that mostly helps, harms or does nothing."""
    queries, usual_step = rng.ids(rng.length(1)), rng.choice([-1, 0, 1])
    old, new = {}, {}
    for query in queries:
        before = rng.rank() or 0
        after = rng.rank() if rng.random() < 0.3 else max(before + usual_step, 0)
        old[query], new[query] = (1 / rank if rank else 0.0 for rank in (before, after))
    return old, rng.shuffled(new)


def _p_value_of_change(old: list[Ranking], new: list[Ranking]) -> float:
    """The lesson's test, in fractions. `paired_test` would make the check wait for SciPy."""
    return _p_value([rr(after) - rr(before) for before, after in zip(old, new, strict=True)])


def _outcome(old: list[Ranking], new: list[Ranking]) -> str:
    won, tied, lost = _tally(map(rr, old), map(rr, new))
    return (
        f"Wins / ties / losses: {won} / {tied} / {lost}. The mean difference is "
        f"{decimal(mrr(new) - mrr(old))}, with p = {decimal(_p_value_of_change(old, new))}."
    )


EXERCISES = [
    Number(
        "10-the-lead",
        hints=[
            "Write down new RR minus old RR for each query. A miss has an RR of 0.",
            "Add the differences, with their signs, and divide by the number of all the queries.",
        ],
        value=Fraction(3, 20),
        wrong={
            1.5: "That is the sum of the differences. MRR is a mean.",
            1.5 / 6: (
                "You averaged over the six queries that changed. The mean also includes the ties."
            ),
            3 / 10: "One query got worse, so its difference is negative.",
            9 / 40: "You left out the query that got worse. Subtract its loss from the wins.",
            2 / 10: "The second and third rows do not cancel. Work out each one's difference.",
        },
    ),
    Number(
        "10-count-the-coins",
        hints=[
            "Four coins can fall in 16 ways. Which ways give a sum at least 1 away from zero?",
            "If all signs are positive, the sum is 1.5. Which swaps leave a sum of at least "
            "1? Then count the negative sums too.",
        ],
        value=Fraction(6, 16),
        wrong={
            3 / 16: (
                "You counted only one end. An equally large win for the old ranker also counts."
            ),
            2 / 16: "You counted only larger sums. Sums exactly as large as yours also count.",
            4 / 16: "There are two differences of size 1/4, and either may be the negative one.",
        },
    ),
    Choice(
        "10-read-the-report",
        hints=[
            "The interval contains the true gains that fit the data. Does it contain 0? And 0.06?",
            "p is calculated under the null hypothesis, which says that the rankers are equal.",
        ],
        right=["b", "e"],
        wrong={
            "a": (
                "A gain of 0.08 also fits these data. A gain can exist even if the test misses it."
            ),
            "c": "p assumes that the rankers are equal, so it cannot be the chance that they are.",
            "d": "The same queries give the same scores. Only new queries give new information.",
        },
    ),
    Number(
        "10-how-many",
        hints=[
            "The rule uses the standard deviation and the gain, but not the size of the trial.",
            "Divide the standard deviation by the gain, square that, and multiply by 8.",
        ],
        value=512,
        wrong={
            64: "That leaves out either the square or the factor of 8.",
            256: "With a factor of 4, the power would be only about 50%.",
            128: "That uses the trial's mean difference. Use the smallest gain that you need.",
        },
    ),
    Function(
        "10-lost-pairs",
        hints=[
            "Try it on two dicts with the same scores, whose queries come in different orders.",
            "`zip` pairs values by their position. Look up each query in both dicts.",
        ],
        reference=_record,
        cases=_some_scores,
        edge_cases=[({}, {}), ({"fees": 1.0, "locks": 0.5}, {"locks": 0.5, "fees": 1.0})],
        wrong={
            "The scores are paired by their place in the dict. Are those the same query?": (
                lambda old, new: _tally(old.values(), new.values())
            ),
            "Sorting the scores pairs the worst with the worst, whichever queries those are.": (
                lambda old, new: _tally(sorted(old.values()), sorted(new.values()))
            ),
            "Wins and losses have changed places. A win is a query where `new` is higher.": (
                lambda old, new: _record(new, old)
            ),
        },
    ),
    Function(
        "10-write-the-test",
        hints=[
            "`product([1, -1], repeat=n)` from `itertools` gives every way that n coins can fall.",
            "For each way, add up coin times difference. Compare its `abs` with that of your sum.",
        ],
        reference=_p_value_of_a_few,
        cases=_some_differences,
        edge_cases=[
            ([0.5],),
            ([0, 0],),
            ([1, 1, 1, -1],),
            ([1, 1 / 4096],),
            ([1] * MOST_QUERIES,),
            ([-1] * MOST_QUERIES,),
        ],
        wrong={
            "You count only one end of the distribution. Compare distances from zero.": (
                lambda gaps: fmean(luck >= sum(gaps) for luck in _sums(gaps))
            ),
            "You count only the upper end. A sum equally far below zero also counts.": (
                lambda gaps: fmean(luck >= abs(sum(gaps)) for luck in _sums(gaps))
            ),
            "A sum exactly as large as yours also counts, so p is never 0.": (
                lambda gaps: fmean(abs(luck) > abs(sum(gaps)) for luck in _sums(gaps))
            ),
            "Your own sum may be negative. Take its distance from zero as well.": (
                lambda gaps: fmean(abs(luck) >= sum(gaps) for luck in _sums(gaps))
            ),
        },
    ),
    Choice(
        "10-five-ideas",
        hints=[
            "Sort the p-values, smallest first. The first limit is 0.05 / 5, and the next is "
            "0.05 / 4.",
            "Stop at the first p that is not below its limit. All the later ideas also fail.",
        ],
        right=["b", "d"],
        wrong={
            "a": "0.030 is the third smallest p, so its limit is 0.05 / 3.",
            "c": "0.045 is below the last limit, 0.05, but the method stops before it gets there.",
            "e": "0.040 is the fourth smallest p. Was the third one below its limit?",
        },
    ),
    Choice(
        "10-sixteen-numbers-again",
        hints=[
            'Run `compare(qrels, runs, metric="map")` in a cell of its own.',
            "Is the whole interval on one side of zero? How wide is it?",
        ],
        right="c",
        wrong={
            "a": "Blocks have the higher mean, but look at the interval. Does it contain zero?",
            "b": "Sums have the lower MAP on these queries, so there is no evidence for that.",
            "d": "To show that, the whole interval would have to lie within 0.01 of zero.",
        },
    ),
    Construction(
        "10-win-most-and-lose",
        hints=[
            "Where does a move of one rank change RR least, and where does it change RR most?",
            "Move four answers up a little, low in the list. Move one answer down from rank 1.",
        ],
        read=pair(first_hits(5)),
        needs={
            "the new ranker wins four queries": lambda old, new: wins(new, old) == 4,
            "its MRR is lower": lambda old, new: mrr(new) < mrr(old),
        },
        shows=_outcome,
    ),
    Construction(
        "10-real-but-tiny",
        hints=[
            "Six coins can fall in 64 ways. How many may be as far from zero as your result?",
            "A small p needs differences with the same sign. They do not have to be large.",
        ],
        read=pair(first_hits(6)),
        needs={
            "p is below 0.05": lambda old, new: _p_value_of_change(old, new) < 0.05,
            "the mean difference is above 0 and below 0.02": (
                lambda old, new: 0 < mrr(new) - mrr(old) < 0.02
            ),
        },
        shows=_outcome,
    ),
]
