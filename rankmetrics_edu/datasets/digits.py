"""Search by example among handwritten digits: a task with many right answers per query.

The images are E. Alpaydin and C. Kaynak's "Optical Recognition of Handwritten Digits", from the
UCI Machine Learning Repository, in the copy that comes with scikit-learn.
"""

import random
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rankmetrics_edu import guards

SEED = 10
QUERY_COUNT = 100

Image = NDArray[np.int64]
Describe = Callable[[Image], ArrayLike]


@cache
def _table() -> dict[str, NDArray[Any]]:
    """64 pixels and then the digit, by id."""
    # What `load_digits` reads. Importing scikit-learn takes longer than the rest of the search.
    file = distribution("scikit-learn").locate_file("sklearn/datasets/data/digits.csv.gz")
    rows = np.loadtxt(str(file), delimiter=",", dtype=np.int64)
    rows.flags.writeable = False
    return {f"img{number:04}": row for number, row in enumerate(rows)}


def image(name: str) -> Image:
    """Eight rows of eight pixels, from 0 (paper) to 16 (ink)."""
    return _table()[name][:64].reshape(8, 8).copy()


def label(name: str) -> int:
    """The digit that the writer meant."""
    return int(_table()[name][64])


def queries() -> list[str]:
    """The ids of the images that are searched for."""
    draw = random.Random(SEED).random
    return sorted(sorted(_table(), key=lambda _: draw())[:QUERY_COUNT])


def collection() -> list[str]:
    """The ids of the images that are searched: all but the queries, so none can find itself."""
    return sorted(_table().keys() - set(queries()))


def qrels() -> dict[str, dict[str, int]]:
    """The judgments: every image of the same digit is relevant."""
    labels = {name: label(name) for name in collection()}
    showing = [[name for name in labels if labels[name] == digit] for digit in range(10)]
    return {query: dict.fromkeys(showing[label(query)], 1) for query in queries()}


BASELINES: dict[str, Describe] = {
    "total ink": lambda image: image.sum(),
    "row sums": lambda image: image.sum(axis=1),
    "pixels": lambda image: image,
}


def run(describe: str | Describe) -> dict[str, list[str]]:
    """{query: the whole collection, nearest first}. Equally near images go by id.

    `describe` is one of `BASELINES`, or a function that turns an image into numbers. Two images
    are as far apart as the sum of the squared differences of their numbers.
    """
    if isinstance(describe, str):
        guards.one_of(describe, BASELINES, "The baseline")
        describe = BASELINES[describe]
    names = np.array(collection(), dtype=object)
    stored = described(collection(), describe)
    return {
        query: names[np.argsort(((stored - wanted) ** 2).sum(axis=1), kind="stable")].tolist()
        for query, wanted in zip(queries(), described(queries(), describe), strict=True)
    }


def described(names: list[str], describe: Describe) -> NDArray[np.float64]:
    """One row of numbers for each of these images."""
    rows = [_flattened(describe(image(name))) for name in names]
    if len({row.size for row in rows}) > 1 or not np.isfinite(rows).all():
        raise ValueError(
            "The function must return equally many numbers for every image, and no None, NaN or "
            "infinity. Is a return missing, or is something divided by zero?"
        )
    return np.array(rows)


def _flattened(numbers: Any) -> NDArray[np.float64]:
    """One row, also from parts of different shapes, such as [row sums, total ink]."""
    if isinstance(numbers, list | tuple) and not all(map(np.isscalar, numbers)):
        return np.concatenate([np.asarray(part, dtype=float).ravel() for part in numbers])
    return np.asarray(numbers, dtype=float).ravel()
