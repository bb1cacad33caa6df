"""Random inputs for function exercises, as untidy as real ones."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, TypeVar

Item = TypeVar("Item")

SIZES = {3: 40, 6: 40, 13: 30, 30: 16, 70: 10, 250: 24}
"""{length of the longest list: number of inputs}. Small inputs make readable counterexamples, and
large ones reveal a cutoff that is built into the code."""

LETTERS = "abcdefghijklmnopqrstuvwxyz"
# Many of these contain one another, or differ only in case, in a zero or after a space.
ID_FORMS = ("doc{}", "doc{}0", "Doc{}", "doc0{}", "article {}", "article {}0")
WORD_STARTS = ("wall", "all", "wheel", "heel", "station", "stat", "lock", "b", "un", "re", "over")
WORD_ENDS = ("", "s", "ed", "er", "ers", "ing", "y")


class Untidy(Random):
    """A `Random` that also makes the parts of an input, with lists of up to `size` items."""

    size = 6

    def sizes(self) -> Iterator[int]:
        """Go from the smallest size to the largest, with one step for each input to make."""
        for self.size, inputs in SIZES.items():
            yield from [self.size] * inputs

    def length(self, least: int = 0) -> int:
        """The length of a list, or any other count. Only a small size gives the least allowed."""
        return self.randint(
            max(least, self.size // 2 if self.size > 6 else 0), max(least, self.size)
        )

    def cutoff(self, length: int) -> int:
        """A k for a list of this length: inside the list, at its end or beyond it."""
        inside, beyond = self.randint(1, length + 1), length + self.length(1)
        return max(1, self.choice([inside, inside, length - 1, length, beyond]))

    def with_cutoff(self, results: list[Item], *others: Any) -> tuple[Any, ...]:
        """These arguments, followed by a k for the list of results."""
        return results, *others, self.cutoff(len(results))

    def rank(self) -> int | None:
        """The rank of a first hit, or None for a miss."""
        return self.choice([None, 1, self.randint(1, 5), self.length(1), self.length(1)])

    def labels(self, least: int = 0) -> list[int]:
        """A list of 0s and 1s: sparse, dense, or with its only hit near the end."""
        length, share = self.length(least), self.choice([0, 0, 0.15, 0.5, 0.95])
        labels = [int(self.random() < share) for _ in range(length)]
        if labels and not share and self.random() < 0.8:
            labels[-self.randint(1, min(3, length))] = 1
        return labels

    def labels_and_total(self, least_relevant: int = 0) -> tuple[list[int], int]:
        """A list of 0s and 1s, and an R that may be larger than the number of its hits."""
        labels = self.labels()
        return labels, max(least_relevant, sum(labels) + self.choice([0, 1, self.length()]))

    def grades(self, count: int) -> list[int]:
        """Whole numbers from 0 up. The usual scale ends at 3, but a gain can be any count."""
        top = self.choice([3, 3, 4, self.size, 3 * self.size])
        return [self.randint(0, top) for _ in range(count)]

    def scores(self, count: int) -> list[float]:
        """Scores in no order: negative, fractional, large, nearly equal, tied or all the same."""
        base, step = self.choice([(0, 1), (0, 0.1), (0, 0.1), (0.5, 1e-9), (9, 0.25), (0, 150)])
        steps = self.choice([0, 1, 3, 3, count, count])
        return [round(float(base + step * self.randint(-steps, steps)), 9) for _ in range(count)]

    def ids(self, count: int) -> list[str]:
        """Different ids, in no order."""
        if count <= 12 and self.random() < 0.6:
            return self.sample(LETTERS[:count], count)
        numbers = range(1, count // len(ID_FORMS) + 3)
        alike = dict.fromkeys(form.format(n) for n in numbers for form in ID_FORMS)
        alike |= dict.fromkeys(f"d{n}" for n in range(count - len(alike)))
        return self.sample(list(alike), count)

    def words(self, count: int) -> list[str]:
        """Different words in small letters, so that their order from A to Z is beyond doubt."""
        starts = self.sample(WORD_STARTS, min(len(WORD_STARTS), count // 5 + 1))
        words = dict.fromkeys(start + end for start in starts for end in WORD_ENDS)
        while len(words) < count:
            words[self.choice(WORD_STARTS) + self.choice(list(words))] = None
        return self.sample(list(words), count)

    def search(self, least_relevant: int = 1) -> tuple[list[str], set[str]]:
        """The ids that came back, without duplicates, and the set of relevant ids."""
        labels = self.labels()
        missed = max(self.choice([0, 1, self.length()]), least_relevant - sum(labels))
        ids = self.ids(len(labels) + missed)
        hits = [doc for doc, label in zip(ids, labels, strict=False) if label]
        return ids[: len(labels)], {*hits, *ids[len(labels) :]}

    def graded_search(self) -> tuple[list[str], dict[str, int]]:
        """The ids that came back, and {id: grade}. Some results are unjudged, and some have a 0."""
        retrieved, relevant = self.search(least_relevant=0)
        judged = sorted(relevant)
        self.shuffle(judged)
        grades = dict(zip(judged, self.grades(len(judged)), strict=True))
        zeros = {doc: 0 for doc in retrieved if doc not in grades and self.random() < 0.3}
        return retrieved, self.shuffled(grades | zeros)

    def shuffled(self, entries: dict[str, Item]) -> dict[str, Item]:
        return dict(self.sample(list(entries.items()), len(entries)))

    def several(self, make: Callable[["Untidy"], Item]) -> list[Item]:
        """At least one of what `make` makes: a few of the full size, or many small ones."""
        if self.random() < 0.7:
            return [make(self) for _ in range(self.randint(1, 3))]
        small = Untidy(self.random())
        small.size = 3
        return [make(small) for _ in range(self.length(1))]
