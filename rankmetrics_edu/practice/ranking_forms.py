"""The forms in which a learner may write the rankings they construct."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rankmetrics_edu import guards
from rankmetrics_edu.ranking import Ranking

Reader = Callable[[Any], Any]
"""Turns an answer into rankings, or raises a ValueError that says how to write it."""

DEEPEST_RANK = 1_000_000
MOST_ITEMS = 1000


@dataclass(frozen=True)
class Form:
    """A reader, with a sample of what it returns. A new question is tried on that sample."""

    read: Reader
    sample: Any

    def __call__(self, answer: Any) -> Any:
        return self.read(answer)


def sample_of(reader: Reader) -> Any:
    """None for a reader that an author wrote, since nothing is known of its answers."""
    if not callable(reader) or reader in (ranks, labels, first_hits, several, pair):
        raise ValueError("`read` is a form with its brackets, such as ranks(total_relevant=3).")
    return reader.sample if isinstance(reader, Form) else None


def ranks(total_relevant: int | None = None, length: int | None = None) -> Reader:
    """The ranks of the relevant results, such as [2, 4, 6]."""

    def read(answer: Any) -> Ranking:
        given = answer.hits() if isinstance(answer, Ranking) else answer
        if isinstance(given, set):
            given = list(given)
        items = _items(given, "the ranks of the relevant results, such as [2, 5]")
        hits = sorted(guards.whole(rank, "A rank") for rank in items)
        if hits and hits[0] < 1:
            raise ValueError("Give the ranks of the hits, counted from 1, and not 0/1 labels.")
        if hits and hits[-1] > (length or DEEPEST_RANK):
            raise ValueError(f"The last rank here is {length or DEEPEST_RANK:,}.")
        if len(set(hits)) < len(hits):
            raise ValueError("Two hits in one list cannot share a rank.")
        return _ranking(answer, hits, total_relevant, length)

    return Form(read, read([1]))


def labels(total_relevant: int | None = None, length: int | None = None) -> Reader:
    """A 0 or 1 for each result, such as [0, 1, 1, 0]."""

    def read(answer: Any) -> Ranking:
        given = answer
        if not isinstance(answer, Ranking):
            marks = _items(answer, "a 0 or 1 for each result, such as [0, 1]")
            if any(mark not in (0, 1) for mark in marks):
                raise ValueError("Give a label for each result: 1 for a hit, and 0 otherwise.")
            given = Ranking.from_labels(marks)
        if length not in (None, given.length):
            raise ValueError(f"The list should have {length} results, not {given.length}.")
        return _ranking(answer, given.hits(), total_relevant, given.length)

    return Form(read, Ranking.from_ranks([1], total_relevant, length))


def first_hits(count: int | None = None) -> Reader:
    """The rank of each query's first hit, with None for a miss, such as [3, 1, None]."""

    def read(rank: Any) -> Ranking:
        if rank == 0:
            raise ValueError("Ranks count from 1. Write None for a query without a hit.")
        listed = rank if isinstance(rank, Ranking | list) else [] if rank is None else [rank]
        return Ranking.from_ranks(ranks()(listed).hits()[:1], total_relevant=1)

    return several(Form(read, read(1)), count)


def several(reader: Reader, count: int | None = None) -> Reader:
    """A list with one entry per query."""

    def read(answer: Any) -> list[Any]:
        queries = _items(answer, "one entry for each query")
        if not queries or count not in (None, len(queries)):
            raise ValueError(f"Give {count or 'one or more'} queries, not {len(queries)}.")
        return [reader(query) for query in queries]

    sample = sample_of(reader)
    return Form(read, sample and [sample] * (count or 1))


def pair(reader: Reader) -> Reader:
    """Two rankings or two systems, [A, B]."""

    def read(answer: Any) -> tuple[Any, Any]:
        both = _items(answer, "two entries, [A, B]")
        if len(both) != 2:
            raise ValueError(f"Give two entries, [A, B], not {len(both)}.")
        return reader(both[0]), reader(both[1])

    sample = sample_of(reader)
    return Form(read, sample and (sample, sample))


def _items(answer: Any, wanted: str) -> list[Any]:
    items = answer.tolist() if hasattr(answer, "tolist") else answer
    if not isinstance(items, list | tuple | range):
        raise ValueError(f"Give a list with {wanted}.")
    if len(items) > MOST_ITEMS:
        raise ValueError(f"A list may have at most {MOST_ITEMS:,} entries.")
    return list(items)


def _ranking(answer: Any, hits: list[int], total: int | None, length: int | None) -> Ranking:
    if isinstance(answer, Ranking) and answer.ideal is not None:
        if total not in (None, answer.total_relevant):
            raise ValueError(f"In this exercise R is {total}, not {answer.total_relevant}.")
        total = answer.total_relevant
    if total is not None and len(hits) > total:
        raise ValueError(f"R is {total} here, so one list cannot have {len(hits)} hits.")
    return Ranking.from_ranks(hits, total, length)
