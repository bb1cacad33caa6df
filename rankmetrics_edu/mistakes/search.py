"""One query as a program receives it, before it is sorted and matched with the judgments."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, NamedTuple

from rankmetrics_edu.ranking import Ranking


class Search(NamedTuple):
    """The results of one query and its judgments."""

    results: tuple[tuple[str, float], ...]
    """(id, score) in the order of listing, which need not be the order of the scores."""
    judged: tuple[tuple[str, int], ...]
    """(id, grade). Grade 0 means judged and not relevant."""
    answered: bool = True
    """False if the query is absent from the run."""

    @property
    def listed(self) -> list[str]:
        return [doc for doc, _ in self.results]

    @property
    def scores(self) -> list[float]:
        return [score for _, score in self.results]

    @property
    def labels(self) -> list[int]:
        """The grade of each result, in the order of listing."""
        grades = dict(self.judged)
        return [grades.get(doc, 0) for doc in self.listed]

    @property
    def retrieved(self) -> list[str]:
        """The ids, best first. Equal scores keep the order of listing."""
        return [doc for doc, _ in sorted(self.results, key=lambda result: -result[1])]

    @property
    def relevant(self) -> list[str]:
        return [doc for doc, grade in self.judged if grade]

    def ordered(self, ids: Iterable[str]) -> "Search":
        """The same query with these results, listed best first."""
        docs = list(ids)
        places = 1 + len(str(len(docs)))
        scores = [round(n / (len(docs) + 1), places) for n in range(len(docs), 0, -1)]
        return self._replace(results=tuple(zip(docs, scores, strict=True)))

    def renamed(self, new_id: Callable[[str], Any]) -> "Search":
        results = tuple((new_id(doc), score) for doc, score in self.results)
        return Search(results, tuple((new_id(doc), grade) for doc, grade in self.judged))

    def ranking(self) -> Ranking:
        return Ranking.from_ids(self.retrieved, dict(self.judged))


class Feature(Enum):
    """Something that tidy test data lacks. Some mistakes show only on input that has it."""

    UNSORTED = "results that are not listed in the order of their scores"
    GRADES = "a grade above 1"
    GRADE_ZERO = "a judgment of grade 0"
    NESTED_IDS = "an id that contains another id"
    EMPTY_LIST = "an empty list"
    MISSING_QUERY = "a query that is missing from the run"
    DUPLICATES = "a list with a duplicate id"
    NO_ANSWER = "a query with no relevant document"
    TIES = "equal scores"
    SHORT_LIST = "a list shorter than k"
