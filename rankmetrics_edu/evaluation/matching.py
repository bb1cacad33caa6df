"""A run meets its judgments: each query's results become the few ranks that matter."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import compress, count, islice, repeat
from typing import Any

from rankmetrics_edu.evaluation.reading.sides import Judgments, Run, best_first
from rankmetrics_edu.evaluation.ties import Tied
from rankmetrics_edu.ranking import Ranking


class Match:
    """What a report needs to know. A query goes by its number, which is its place in `queries`.

    `ColumnarMatch` gives the same answers for a large run.
    """

    def __init__(self, qrels: Judgments, run: Run) -> None:
        self.qrels, self.run, self.queries = qrels, run, list(qrels.by_query)
        self.min_grade = qrels.table.request.options.min_grade
        self.judged: list[dict[Any, int]] = list(qrels.by_query.values())
        self.results: list[Any] = list(map(run.by_query.get, self.queries, repeat(())))
        if qrels.id_type is not run.id_type:
            self.judged = list(map(_with_text_ids, self.judged))
            self.results = list(map(_with_text_ids, self.results))
        self._tied: set[int] = set()

    def outcomes(self, grades_matter: bool) -> tuple[list[Ranking], list[int]]:
        """Many queries end alike: one ranking of each kind, and which kind each query has."""
        numbers = range(len(self.queries))
        if grades_matter:
            kinds, kind_of = numbered(self._endings(numbers))
            return [Ranking(*ending) for ending in kinds], kind_of
        relevant = self._at_least(self.min_grade, self.judged)
        found = map(tuple, map(sorted, self._ranks(numbers, relevant)))
        kinds, kind_of = numbered(zip(self._lengths, map(len, relevant), found, strict=True))
        hit_at = cache(lambda rank: (rank, 1))  # Shared, which spares the garbage collector.
        rankings = [Ranking(n, tuple(map(hit_at, hits)), (1,) * total) for n, total, hits in kinds]
        return rankings, kind_of

    def rankings(self, numbers: Sequence[int]) -> list[Ranking]:
        """These queries' rankings, without ids."""
        return [Ranking(*ending) for ending in self._endings(numbers)]

    def ties(self) -> dict[int, list[Tied]]:
        """The tied results of each query that has any."""
        ties: dict[int, list[Tied]] = {}
        repeating = [n for n, query in enumerate(self.queries) if query in self.run.scores]
        numbers = [*self._tied, *repeating]
        for number, grades in zip(numbers, self._earning(numbers), strict=True):
            results = self.results[number]
            scores = self.run.scores.get(self.queries[number]) or results.values()
            ladder, size = sorted(scores), len(results)
            is_graded = map(grades.__contains__, results)
            copies = Counter(compress(zip(results, scores, strict=True), is_graded))
            for doc, score in dict(reversed(copies)).items():  # Each id with its best score.
                first = size - bisect_right(ladder, score) + 1
                last = size - bisect_left(ladder, score)
                if first < last:
                    tied = Tied(first, last, grades[doc], copies[doc, score])
                    ties.setdefault(number, []).append(tied)
        return ties

    def judged_in_top(self, numbers: Sequence[int], depth: int) -> tuple[int, int]:
        """Of these queries' top `depth` results: how many are judged, and how many in all."""
        judged = shown = 0
        for number in numbers:
            results, ranks = self.results[number], self.run.ranks.get(self.queries[number])
            size = bisect_right(ranks, depth) if ranks else min(len(results), depth)
            if isinstance(results, dict) and 0 < size < len(results):
                lowest = sorted(results.values())[-size]
                results = best_first({d: score for d, score in results.items() if score >= lowest})
            judged += sum(map(self.judged[number].__contains__, islice(results, size)))
            shown += size
        return judged, shown

    @cached_property
    def _lengths(self) -> list[int]:
        """A list whose ranks skip places is as long as its last rank."""
        lengths = list(map(len, self.results))
        if not (gaps := self.run.ranks):
            return lengths
        return [gaps[q][-1] if q in gaps else n for q, n in zip(self.queries, lengths, strict=True)]

    def _at_least(self, least: int, judged: list[dict[Any, int]]) -> list[dict[Any, int]]:
        if min(self.qrels.levels, default=least) >= least:
            return judged
        return [{doc: grade for doc, grade in each.items() if grade >= least} for each in judged]

    def _earning(self, numbers: Iterable[int]) -> list[dict[Any, int]]:
        """Of these queries, the judgments that can add to a score."""
        return self._at_least(min(self.min_grade, 1), [self.judged[number] for number in numbers])

    def _endings(self, numbers: Sequence[int]) -> Iterable[Any]:
        """The first five fields of each query's `Ranking`."""
        earning = self._earning(numbers)
        found = self._ranks(numbers, earning)
        for number, grades, ranks in zip(numbers, earning, found, strict=True):
            if type(results := self.results[number]) is dict:
                docs, repeats = list(filter(results.__contains__, grades)), []
            else:
                places = self._places(number, grades)
                best = dict(reversed(places))
                docs = list(best)
                repeats = [(rank, grades[doc]) for doc, rank in places if rank != best[doc]]
            graded = sorted(zip(ranks, map(grades.__getitem__, docs), strict=True))
            ideal = sorted(grades.values(), reverse=True)
            yield self._lengths[number], tuple(graded), tuple(ideal), tuple(repeats), self.min_grade

    def _ranks(self, numbers: Iterable[int], judged: list[Any]) -> Iterator[Iterable[int]]:
        """For each query, the best rank of each `judged` document that came back.

        They come in the order of the judgments for a dict, and from the bottom up for a list.
        """
        for number, docs in zip(numbers, judged, strict=True):
            if type(results := self.results[number]) is not dict:
                yield dict(reversed(self._places(number, docs))).values()
                continue
            # No id is sorted: a result's rank is one more than the number of higher scores.
            ladder, ranks, after = [*results.values()], [], len(results) + 1
            ladder.reverse()  # Most scores come highest first, and are then in order already.
            ladder.sort()
            for doc in docs:
                if doc in results:
                    place = bisect_right(ladder, score := results[doc])
                    if ladder[place - 2] == score and place > 1:
                        self._tied.add(number)
                        ranks = _with_ties_broken(results, ladder, docs)
                        break
                    ranks.append(after - place)
            yield ranks

    def _places(self, number: int, docs: Collection[Any]) -> list[tuple[Any, int]]:
        """(id, rank) of each place in a list that holds one of these documents."""
        results = self.results[number]
        ranks = self.run.ranks.get(self.queries[number]) if self.run.ranks else None
        found = compress(count(), map(docs.__contains__, results))
        return [(results[place], ranks[place] if ranks else place + 1) for place in found]


def numbered(values: Iterable[Any]) -> tuple[list[Any], list[int]]:
    """The distinct values, and the place of each value among those."""
    place_of: dict[Any, int] = {}
    places = [place_of.setdefault(value, len(place_of)) for value in values]
    return list(place_of), places


def _with_ties_broken(
    scores: dict[Any, float], ladder: list[float], docs: Iterable[Any]
) -> list[int]:
    """The ranks of those documents that came back, where equal scores go by id."""
    docs = list(filter(scores.__contains__, docs))
    ids = list(reversed(scores))
    if list(reversed(scores.values())) != ladder:
        ids.sort(key=scores.__getitem__)
    rank_of: dict[Any, int] = {}
    for score in set(map(scores.__getitem__, docs)):
        low, high = bisect_left(ladder, score), bisect_right(ladder, score)
        rank_of.update(zip(sorted(ids[low:high], key=str), count(len(ids) - low, -1)))
    return [rank_of[doc] for doc in docs]


def _with_text_ids(entry: Any) -> Any:
    ids = map(str, entry)
    return dict(zip(ids, entry.values(), strict=True)) if isinstance(entry, dict) else list(ids)
