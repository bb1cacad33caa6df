"""Simulated traffic, in which the true gap between two rankers is known."""

import numpy as np
from numpy.typing import NDArray

SEED = 6
QUERIES = 20_000
FIRST_HIT_PERCENT = [46, 19, 9, 5, 3, 2, 2, 1, 1, 1, 11]
"""How often the first hit is at rank 1, 2, ... 10, and how often there is none."""
REDRAWN = 0.32
"""The share of queries on which the second ranker takes no notice of the first."""
GAP = 0.03
LARGEST_GAP = 0.1
TRIALS = 1000

Scores = NDArray[np.float64]


def scores(gap: float = GAP) -> tuple[Scores, Scores]:
    """Each query's RR under the old ranker and under the new, whose MRR is higher by `gap`."""
    if not 0 <= gap <= LARGEST_GAP:
        raise ValueError(f"The gap runs from 0 to {LARGEST_GAP}, not {gap!r}.")
    random = np.random.default_rng(SEED)
    values = np.repeat([*(1 / rank for rank in range(1, 11)), 0], FIRST_HIT_PERCENT)
    one, other = random.choice(values, (2, QUERIES))
    other = np.where(random.random(QUERIES) < REDRAWN, other, one)
    worse, better = np.minimum(one, other), np.maximum(one, other)
    # The new ranker takes the better score of each pair until it leads by the gap.
    won_so_far = np.cumsum(better - worse)
    new_wins = won_so_far <= (won_so_far[-1] + gap * QUERIES) / 2
    return np.where(new_wins, worse, better), np.where(new_wins, better, worse)


def pick(sets: int, queries: int, seed: int = 3) -> NDArray[np.int64]:
    """Random test sets: a row for each, holding the places of its queries in `scores`."""
    return np.random.default_rng(seed).choice(QUERIES, (sets, queries))


def _differences(gap: float, queries: int) -> Scores:
    old, new = scores(gap)
    return (new - old)[pick(TRIALS, queries)]


def leads(queries: int) -> Scores:
    """The mean difference, new minus old, on each of many test sets of this size."""
    return np.asarray(_differences(GAP, queries).mean(axis=1))


def detected(gap: float, queries: int) -> float:
    """The share of test sets of this size whose approximate 95% interval is above zero."""
    sets = _differences(gap, queries)
    return float(np.mean(sets.mean(axis=1) > 2 * sets.std(axis=1) / queries**0.5))


def dud(old: Scores, seed: int) -> Scores:
    """A ranker with exactly the MRR of `old`: some queries have traded scores with each other."""
    random = np.random.default_rng(seed)
    trading = random.random(len(old)) < REDRAWN
    changed = old.copy()
    changed[trading] = random.permutation(old[trading])
    return changed
