"""The two sides of an evaluation, judgments and run, once they have been read and checked."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count, islice, pairwise
from typing import Any

from rankmetrics_edu.evaluation.reading.ordering import Order
from rankmetrics_edu.evaluation.reading.sheet import pick
from rankmetrics_edu.evaluation.reading.table import SAMPLE_QUERIES, Table
from rankmetrics_edu.evaluation.reading.written_lists import LIST_MARKS


@dataclass
class Side:
    table: Table
    by_query: dict[str, Any]
    """Each query's {id: number}, or its list of ids."""
    id_type: type = field(default=str, kw_only=True)
    """int, if every id is one. Ids are compared as text, but need not be converted for that."""
    is_columnar = False

    @cached_property
    def marks(self) -> list[str]:
        """Those of `LIST_MARKS` that are part of any id."""
        return list(filter("".join(self.ids()).__contains__, LIST_MARKS))

    def matching(self, pattern: str) -> set[str]:
        return set(filter(re.compile(pattern).search, self.ids()))

    def among(self, ids: set[str]) -> set[str]:
        return ids.intersection(self.ids())

    def ids(self) -> Iterator[str]:
        ids = chain.from_iterable(self.by_query.values())
        return ids if self.id_type is str else map(str, ids)


@dataclass
class Judgments(Side):
    """Each query has {id: grade}."""

    levels: set[int]
    """The grades that occur."""
    has_grades: bool

    def grades(self, query: str) -> dict[str, int]:
        return {str(doc): grade for doc, grade in self.by_query[query].items()}


@dataclass
class Run(Side):
    """Each query has {id: score}, or a list of ids with the best first."""

    order: Order
    ranks: dict[str, list[int]] = field(default_factory=dict)
    """The ranks of a list that skips places."""
    scores: dict[str, list[float]] = field(default_factory=dict)
    """The scores of a list that repeats an id, so that it could not be a dict."""
    rivals: list[Order] = field(default_factory=list)
    """What else claims to order the results, and was overruled."""

    def ranked(self, query: str) -> dict[int, str]:
        """{rank: id} of one query's results."""
        results = self.by_query.get(query, ())
        results = best_first(results) if isinstance(results, dict) else results
        return dict(zip(self.ranks.get(query) or count(1), map(str, results), strict=False))

    def first_scores(self) -> list[list[float]]:
        """The scores of the first few queries."""
        first = islice(self.by_query.values(), SAMPLE_QUERIES)
        return [list(scores.values()) for scores in first if scores and isinstance(scores, dict)]

    def repeats(self) -> dict[str, int]:
        """How many ids each query repeats, if any."""
        lists = ((query, ids) for query, ids in self.by_query.items() if isinstance(ids, list))
        return {query: extra for query, ids in lists if (extra := len(ids) - len(set(ids)))}

    def with_gaps(self) -> Collection[str]:
        """The queries whose ranks skip places."""
        return self.ranks

    def contradicted(self, rival: Order) -> list[str]:
        """The queries in which the rival prefers a result to one that the order puts above it."""
        own, other = self.order.merits(self.table), rival.merits(self.table)
        found = []
        for query, rows in self.table.rows.items():
            pairs = zip(pick(own, rows), pick(other, rows), strict=True)
            ranked = sorted(pair for pair in pairs if None not in pair)
            if any(lower[1] > higher[1] for lower, higher in pairwise(ranked)):
                found.append(query)
        return found


def best_first(scores: dict[Any, float]) -> list[Any]:
    """Equal scores go by id, descending, as in trec_eval."""
    return sorted(scores, key=lambda doc: (scores[doc], str(doc)), reverse=True)
