"""Spelling suggestions: a task with one right answer per query.

The misspellings are real. They come from codespell's dictionary (CC BY-SA 3.0), which its
contributors grew from Wikipedia's lists of common misspellings.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Hamming, Levenshtein, Prefix
from rapidfuzz.process import cdist

from rankmetrics_edu import guards

SEED = 0
Matrix = NDArray[Any]


@cache
def _corrections() -> dict[str, str]:
    """Each plain lower-case misspelling that has exactly one correction, shuffled."""
    # The dictionary is read as a file: codespell's code is under the GPL and is never imported.
    file = distribution("codespell").locate_file("codespell_lib/data/dictionary.txt")
    entries = Path(str(file)).read_text(encoding="utf-8")
    pairs = re.findall(r"^([a-z]+)->([a-z]+)$", entries, re.MULTILINE)
    draw = random.Random(SEED).random  # the one method whose sequence Python promises to keep
    return dict(sorted(pairs, key=lambda _: draw()))


@cache
def words() -> tuple[str, ...]:
    """The words that may be suggested, from A to Z: every correction in the dictionary."""
    return tuple(sorted(set(_corrections().values())))


def typos(count: int = 500, skip: int = 0) -> dict[str, str]:
    """{typo: the word that was meant}. `skip=500` gives typos that the first 500 do not hold."""
    end = guards.whole(count, "count", least=1) + guards.whole(skip, "skip", least=0)
    if end > len(_corrections()):
        raise ValueError(f"There are {len(_corrections()):,} typos, not {end:,}.")
    return dict(list(_corrections().items())[skip:end])


def qrels(count: int = 500, skip: int = 0) -> dict[str, dict[str, int]]:
    """The judgments: each typo has one relevant word."""
    return {typo: {word: 1} for typo, word in typos(count, skip).items()}


def _trigrams(word: str) -> set[str]:
    padded = f" {word} "
    return {padded[start : start + 3] for start in range(len(word))}


def _trigram_distances(queries: Sequence[str], candidates: Sequence[str]) -> Matrix:
    """One minus the share of their three-letter pieces that two words have in common."""
    holders = defaultdict(list)
    for column, word in enumerate(candidates):
        for trigram in _trigrams(word):
            holders[trigram].append(column)
    sizes = np.array([len(_trigrams(word)) for word in candidates])
    distances = np.empty((len(queries), len(candidates)), dtype=np.float32)
    for row, trigrams in enumerate(map(_trigrams, queries)):
        columns = np.array([column for t in trigrams for column in holders[t]], dtype=int)
        shared = np.bincount(columns, minlength=len(candidates))
        distances[row] = 1 - shared / (len(trigrams) + sizes - shared)
    return distances


BASELINES: dict[str, Callable[[Sequence[str], Sequence[str]], Matrix]] = {
    "prefix": partial(cdist, scorer=Prefix.distance, dtype=np.uint8),
    "hamming": partial(cdist, scorer=Hamming.distance, dtype=np.uint8),
    "trigrams": _trigram_distances,
    "levenshtein": partial(cdist, scorer=Levenshtein.distance, dtype=np.uint8),
    "osa": partial(cdist, scorer=OSA.distance, dtype=np.uint8),
}


def run(baseline: str, count: int = 500, skip: int = 0, k: int = 10) -> dict[str, list[str]]:
    """{typo: the k nearest words} by one of `BASELINES`. Equally near words go from A to Z."""
    guards.one_of(baseline, BASELINES, "The baseline")
    queries, k = tuple(typos(count, skip)), min(guards.cutoff(k), len(words()))
    return dict(zip(queries, map(list, _suggestions(baseline, queries, k)), strict=True))


@lru_cache(maxsize=16)
def _suggestions(baseline: str, queries: tuple[str, ...], k: int) -> list[tuple[str, ...]]:
    """Kept, because an exercise's check asks for the same shortlists on every try."""
    candidates = words()
    return [
        tuple(candidates[column] for column in _nearest(distances, k))
        for distances in BASELINES[baseline](queries, candidates)
    ]


def _nearest(distances: Matrix, k: int) -> Matrix:
    """The places of the k smallest, as a full stable sort would give them."""
    close = np.flatnonzero(distances <= np.partition(distances, k - 1)[k - 1])
    return close[np.argsort(distances[close], kind="stable")[:k]]
