"""Inputs to try a metric function on, and the search for the smallest that fails."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice, permutations, product
from random import Random
from typing import NamedTuple, TypeVar

from rankmetrics_edu.mistakes.entry import Reading
from rankmetrics_edu.mistakes.search import Feature, Search
from rankmetrics_edu.ranking import Ranking

Item = TypeVar("Item")

LETTERS = "abcdefghijklmnopqrstuvw"


class Size(NamedTuple):
    queries: int
    results: int
    judged: int
    k: int


@dataclass(frozen=True)
class Case:
    """The queries of one call, and its cutoff."""

    searches: tuple[Search, ...]
    k: int | None
    _read: dict[tuple[Reading, ...], list[Ranking]] = field(default_factory=dict, compare=False)

    def rankings(self, readings: tuple[Reading, ...] = ()) -> list[Ranking]:
        """The queries as a program with these readings understands them."""
        if readings not in self._read:
            searches = list(self.searches)
            for read in readings:
                searches = [seen for search in searches if (seen := read(search, self.k))]
            ranked = {search: search.ranking() for search in set(searches)}
            self._read[readings] = [ranked[search] for search in searches]
        return self._read[readings]

    @cached_property
    def size(self) -> Size:
        results = sum(len(search.results) for search in self.searches)
        judged = sum(len(search.judged) for search in self.searches)
        return Size(len(self.searches), results, judged, self.k or 0)

    @cached_property
    def features(self) -> frozenset[Feature]:
        return frozenset(f for search in set(self.searches) for f in _features(search, self.k))


def _features(search: Search, k: int | None) -> list[Feature]:
    ids, scores = search.listed, search.scores
    grades = dict(search.judged)
    named = {doc for doc in (*ids, *grades) if doc.startswith("doc")}
    has = {
        Feature.UNSORTED: scores != sorted(scores, reverse=True),
        Feature.GRADES: max(grades.values(), default=0) > 1,
        Feature.GRADE_ZERO: 0 in grades.values(),
        Feature.NESTED_IDS: any(one in other for one, other in permutations(named, 2)),
        Feature.EMPTY_LIST: search.answered and not ids,
        Feature.MISSING_QUERY: not search.answered,
        Feature.DUPLICATES: len(set(ids)) < len(ids),
        Feature.NO_ANSWER: not any(grades.values()),
        Feature.TIES: len(set(scores)) < len(scores),
        Feature.SHORT_LIST: search.answered and len(ids) < (k or 0),
    }
    return [feature for feature, present in has.items() if present]


def search_of(labels: Iterable[int], missed: int = 0) -> Search:
    """The query with these 0/1 labels, and `missed` relevant ids that were not returned."""
    retrieved, found = [], 0
    for rank, label in enumerate(labels, start=1):
        retrieved.append(_name(found) if label else f"x{rank - found}")
        found += label
    return Search((), tuple((_name(n), 1) for n in range(found + missed))).ordered(retrieved)


def hit_at(rank: int, length: int = 0) -> Search:
    return search_of(place == rank for place in range(1, max(rank, length) + 1))


def written_as(results: str, judged: str) -> Search:
    """From "a x1 b" or, with scores, "a=.1 x1=.9"; and from "a b" or, with grades, "a=2 x1=0"."""
    listed, graded = ([item.partition("=") for item in text.split()] for text in (results, judged))
    search = Search((), tuple((doc, int(grade or 1)) for doc, _, grade in graded))
    if "=" not in results:
        return search.ordered(results.split())
    return search._replace(results=tuple((doc, float(score)) for doc, _, score in listed))


def _name(number: int) -> str:
    """No relevant id is a part of another id, so that substring matching shows only on request."""
    return LETTERS[number] if number < len(LETTERS) else f"y{number:04}"


# Each holds one feature, and as little else as possible.
UNTIDY = [
    ("x1=.1 a=.9", "a", (1, 2)),
    ("a=.1 x1=.9 x2=.5", "a", (2, 3)),
    ("x1=.5 a=.1 x2=.9", "a", (3,)),
    ("x1=.5 x2=.1 a=.9", "a", (1, 3)),
    ("b=.3 x1=.9 x2=.1 a=.7 x3=.5 c=.2", "a b c", (2, 4, 6)),
    # For code that sorts scores as text, or rounds them first. All are valid as probabilities.
    ("x1=.00009 a=.5", "a", (2,)),
    ("x1=.5001 a=.5002", "a", (2,)),
    ("x2=.1 a=.5002 x1=.5001", "a", (3,)),
    ("a", "a=2", (1,)),
    ("b a", "a=2 b", (1, 2)),
    ("c x1 a b", "a=3 b=2 c d=2", (3, 4)),
    ("x1 a", "a x1=0", (1, 2)),
    ("a x1 b", "a b x1=0 x2=0", (3,)),
    ("doc10 x1", "doc1", (1, 2)),
    ("doc1 x1", "doc10", (1, 2)),
    ("a a", "a b", (2,)),
    ("a a b", "a b", (2, 3)),
    ("x1 x1 a", "a b", (2, 3)),
    ("a x1 a", "a", (3,)),
    ("x1 a a b", "a b", (3, 4)),
    ("a b a x1 x1 c", "a b c", (5, 6)),
    ("x1=.5 a=.5", "a", (1, 2)),
    ("a=.5 x1=.5", "a", (1, 2)),
    ("x1=.5 z=.5 x2=.5", "z", (1, 3)),
    ("z=.5 x2=.5 x1=.5", "z", (3,)),
    ("x3=.9 x2=.5 a=.5 x1=.5 b=.1", "a b", (2, 5)),
]


@cache
def essential_cases(several: bool, longest: int) -> list[Case]:
    """Enough to tell the known mistakes apart, with lists of up to `longest` results."""
    patterns = ["", "0", "1", "01", "10", "11", "001", "101", "011", "0101", "1100101"]
    tiny = [search_of(map(int, labels), missed) for labels in patterns for missed in (0, 1)]
    found = [Case((s,), k) for s in tiny for k in {len(s.results) or 1, len(s.results) // 2 + 1}]
    found += [Case((search_of([1], 2),), 1), Case((search_of([0, 1], 2),), 4)]
    found += [Case((hit_at(7, 9),), 9), Case((hit_at(3),), 1)]  # 1/7 shows any rounding.
    found += [Case((written_as(ids, judged),), k) for ids, judged, ks in UNTIDY for k in ks]
    rng = Random(0)
    found += [Case((_random(rng, 30, 0.3),), k) for k in (12, 30)]
    # R is large, and the id of the one hit sorts after all the others.
    many = search_of([], missed=longest).judged
    found.append(Case((Search((), (*many, ("z", 1))).ordered(["x1", "z"]),), 2))
    found += [Case((s,), longest) for s in (hit_at(longest), search_of([1] * min(longest, 260)))]
    found.append(Case((hit_at(longest),), longest - 1))
    deep = hit_at(min(longest, 130))
    found.append(Case((deep.ordered([*deep.listed, "a"]),), longest))
    best_last = hit_at(1, len(deep.results))
    found.append(Case((best_last._replace(results=best_last.results[::-1]),), 3))
    if several:
        first, pair = search_of([0, 1], missed=1), search_of([1, 1])
        others = [pair, search_of([0, 0], 1), search_of([0, 0]), search_of([0, 0, 1])]
        others += [search_of([], 1), search_of([], 1)._replace(answered=False)]
        found += [Case((first, other), 2) for other in others]
        # The same list under other judgments, for code that takes those of the wrong query.
        found.append(Case((pair, written_as("a b", "b")), 2))
        found.append(Case(tuple(_random(rng, 6, 0.35) for _ in range(3)), 4))
        found.append(Case((pair,) * min(longest - 1, 129) + (first,), 2))
    return found


@cache
def further_cases(several: bool) -> list[Case]:
    """Every tiny case and seeded larger ones, in random order, for bugs that nobody foresaw."""
    rng = Random(1)
    patterns = [labels for length in range(4) for labels in product((0, 1), repeat=length)]
    tiny = [search_of(labels, missed) for labels in patterns for missed in range(3 - several)]
    found = [Case((search,), k) for search in tiny for k in range(1, 5)]
    if several:
        found += [Case((rng.choice(tiny), rng.choice(tiny)), 2) for _ in range(30)]
    for _ in range(30 if several else 70):
        length, queries = rng.randint(4, 14), rng.randint(2, 5) if several else 1
        searches = [_random(rng, length + rng.choice((0, 0, 1)), 0.35) for _ in range(queries)]
        if rng.random() < 0.25:
            searches = [_shuffled(rng, search) for search in searches]
        found.append(Case(tuple(searches), rng.randint(1, length + 2)))
    found += [Case((_random(rng, 60, 0.2),), k) for k in (25, 60)]
    return rng.sample(found, len(found))


def _random(rng: Random, length: int, share: float) -> Search:
    labels = [rng.random() < share for _ in range(length)]
    search = search_of(labels, missed=rng.choice((0, 1, 4)) or not any(labels))
    return search.ordered(rng.sample(search.listed, length))


def _shuffled(rng: Random, search: Search) -> Search:
    return search._replace(results=tuple(rng.sample(search.results, len(search.results))))


def shrink(case: Case, fails: Callable[[Case], bool], stop: Callable[[], bool]) -> Case:
    """Lower k and remove queries and ids for as long as the case still fails."""
    start = 0
    while True:
        for place, candidate in enumerate(islice(_smaller(case), start, None), start):
            if stop():
                return case
            if fails(candidate):
                # The steps before this one have just failed, so try them again last.
                case, start = candidate, place
                break
        else:
            if not start:
                return case
            start = 0


def _smaller(case: Case) -> Iterator[Case]:
    searches, k = case.searches, case.k
    for width in _halvings(len(searches) // 2):
        yield from (Case(fewer, k) for fewer in _without(searches, width))
    for width in _halvings(max(max(len(s.results), len(s.judged)) for s in searches)):
        if k and k > width:
            yield Case(searches, k - width)
        for place, search in enumerate(searches):
            before, after = searches[:place], searches[place + 1 :]
            for results in _without(search.results, width):
                yield Case((*before, search._replace(results=results), *after), k)
            for judged in _without(search.judged, width):
                yield Case((*before, search._replace(judged=judged), *after), k)


def _halvings(number: int) -> list[int]:
    return [number >> shift for shift in range(number.bit_length())]


def _without(items: tuple[Item, ...], width: int) -> Iterator[tuple[Item, ...]]:
    return (items[:start] + items[start + width :] for start in range(0, len(items), width))
