"""The outcome of one query, with only the facts that the metrics need."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from rankmetrics_edu import guards


class UnknownTotal(ValueError):
    """A metric needs R, and the ranking does not have it."""


@dataclass(frozen=True, slots=True, repr=False)
class Ranking:
    """The ranks of one query's relevant results, and what there was to find.

    Build one with `from_ranks`, `from_labels` or `from_ids`. Ranks count from 1.
    """

    length: int
    """How many results the search returned."""
    graded: tuple[tuple[int, int], ...]
    """(rank, grade) of each result that can add to a score, best rank first."""
    ideal: tuple[int, ...] | None
    """The grades of all the documents to find, highest first. None if they are unknown."""
    repeats: tuple[tuple[int, int], ...] = ()
    """(rank, grade) of each duplicate of a graded result. It takes a place but adds nothing."""
    min_grade: int = 1
    """The lowest grade that counts as relevant."""

    # Names for widgets to show. No score depends on them.
    query: str = field(default="", compare=False)
    ids: tuple[Hashable, ...] = field(default=(), compare=False)
    missed_ids: tuple[Hashable, ...] = field(default=(), compare=False)
    """The graded documents that were never retrieved, highest grade first."""

    @classmethod
    def from_ranks(
        cls, ranks: Iterable[int], total_relevant: int | None = None, length: int | None = None
    ) -> Self:
        """From the ranks of the relevant results, such as [1, 3, 6]. A miss is []."""
        hits = guards.ranks(ranks)
        ideal = None if total_relevant is None else (1,) * guards.total(total_relevant, len(hits))
        return cls(guards.length(length, hits), tuple((rank, 1) for rank in hits), ideal)

    @classmethod
    def from_labels(cls, labels: Iterable[int], total_relevant: int | None = None) -> Self:
        """From one 0/1 or boolean per result, in rank order, such as [1, 0, 1, 0, 0, 1]."""
        marks = guards.labels(labels)
        hits = [rank for rank, relevant in enumerate(marks, start=1) if relevant]
        return cls.from_ranks(hits, total_relevant, length=len(marks))

    @classmethod
    def from_ids(
        cls,
        retrieved: Iterable[Hashable],
        relevant: Iterable[Hashable] | Mapping[Any, int],
        min_grade: int = 1,
        query: str = "",
    ) -> Self:
        """From the retrieved ids in rank order, and the set of relevant ids or {id: grade}."""
        ids, judged = guards.ids_and_grades(retrieved, relevant)
        min_grade = guards.whole(min_grade, "min_grade", least=0)
        best_first = sorted(judged, key=lambda doc: (-judged[doc], str(doc)))
        grades = {doc: judged[doc] for doc in best_first if judged[doc] >= min(min_grade, 1)}
        unseen = dict(grades)
        graded, repeats = [], []
        for rank, doc in enumerate(ids, start=1):
            if doc in unseen:
                graded.append((rank, unseen.pop(doc)))
            elif doc in grades:
                repeats.append((rank, grades[doc]))
        ideal = tuple(grades.values())
        return cls(
            len(ids), tuple(graded), ideal, tuple(repeats), min_grade, query, ids, tuple(unseen)
        )

    def top(self, k: int | None = None) -> tuple[tuple[int, int], ...]:
        """(rank, grade) of the graded results in the top k, or of all of them if k is None."""
        if k is None:
            return self.graded
        k = guards.cutoff(k)
        return tuple(result for result in self.graded if result[0] <= k)

    def hits(self, k: int | None = None) -> list[int]:
        """The ranks of the relevant results in the top k."""
        return [rank for rank, grade in self.top(k) if grade >= self.min_grade]

    @property
    def ideal_grades(self) -> tuple[int, ...]:
        """`ideal`, for the metrics that need it. It is an error if R is unknown."""
        if self.ideal is None:
            raise UnknownTotal(
                "This metric needs R, the number of relevant documents that exist, retrieved or "
                "not. The results alone do not show R. Assuming that every relevant document was "
                "found could make the score too high. Give R like this: "
                "Ranking.from_labels(labels, total_relevant=R)."
            )
        return self.ideal

    @property
    def total_relevant(self) -> int:
        """R: how many relevant documents exist, retrieved or not."""
        return len([grade for grade in self.ideal_grades if grade >= self.min_grade])

    def __repr__(self) -> str:
        total = "unknown" if self.ideal is None else self.total_relevant
        return f"<Ranking of {self.length} results: hits at {self.hits()}, R = {total}>"


RankingLike = Ranking | Iterable[int]
Rankings = Iterable[RankingLike] | Mapping[Any, RankingLike]


def as_ranking(ranking: RankingLike) -> Ranking:
    """Accept a plain list of 0/1 labels as a ranking whose R is unknown."""
    return ranking if isinstance(ranking, Ranking) else Ranking.from_labels(ranking)


def several_rankings(given: Any) -> Any:
    """A single ranking, or a single list of 0/1 labels, stands for a list of one."""
    if isinstance(given, Mapping):
        return given
    entries = [given] if isinstance(given, Ranking) else list(given)
    is_labels = entries and not isinstance(entries[0], Ranking | Iterable)
    return [entries] if is_labels else entries


def as_rankings(rankings: Rankings) -> list[Ranking]:
    """One ranking per query, from a list or a {query: ranking} dict."""
    if isinstance(rankings, Ranking):
        raise ValueError("A mean needs one ranking per query. For a single query, pass [ranking].")
    queries = list(rankings.values() if isinstance(rankings, Mapping) else rankings)
    if not queries:
        raise ValueError("There are no queries. The mean of no scores is undefined, not 0.")
    return [as_ranking(query) for query in queries]
