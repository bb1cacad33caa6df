"""Small searches with readable titles, arranged as a lesson needs them."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from rankmetrics_edu import guards
from rankmetrics_edu.datasets.bundled import read_toml
from rankmetrics_edu.ranking import Ranking


def searches() -> dict[str, Any]:
    """Each example query, with its graded articles and some irrelevant ones."""
    return read_toml(__package__, "examples")


def example(query: str, hits: Iterable[int], length: int = 6, graded: bool = False) -> Ranking:
    """Results for a help-centre query, with its relevant articles at the ranks in `hits`.

    The best article takes the first rank given, and so on. Those left over were never retrieved.
    """
    guards.one_of(query, searches(), "The example query")
    relevant, hits = searches()[query]["relevant"], list(hits)
    guards.total(len(relevant), found=len(guards.ranks(hits)))
    length = max([length, *hits])
    placed = dict(zip(hits, relevant, strict=False))
    every_title = chain(*([*s["others"], *s["relevant"]] for s in searches().values()))
    titles = dict.fromkeys([*searches()[query]["others"], *every_title])
    others = [title for title in titles if title not in relevant]
    if length - len(hits) > len(others):
        raise ValueError(f"This example has at most {len(others) + len(hits)} results.")
    results = [placed.get(rank) or others.pop(0) for rank in range(1, length + 1)]
    return Ranking.from_ids(results, relevant if graded else set(relevant), query=query)
