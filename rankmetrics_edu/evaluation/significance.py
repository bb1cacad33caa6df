"""Is a difference between two runs more than chance?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from math import hypot, isfinite, sqrt
from typing import Any

from rankmetrics_edu import guards
from rankmetrics_edu.evaluation import student_t
from rankmetrics_edu.evaluation.display import Displayed, Grid, rounded, signed
from rankmetrics_edu.metrics import mean
from rankmetrics_edu.notation import counted, decimal

ALPHA = 0.05
RESAMPLES = 9999
ROUNDING = 1e-12
"""Scores this close are equal: they differ only by floating-point rounding."""
FEWEST_TO_TELL = 6
"""With five differing queries, even the smallest possible p-value (1/16) is above 0.05."""


@dataclass(frozen=True, repr=False)
class PairedTest(Displayed):
    """One run against a baseline, query by query."""

    differences: list[float]
    """The run's score minus the baseline's, for each query."""
    interval: tuple[float, float] | None
    """The 95% t interval of the mean difference; None if the differences do not vary."""
    t_p_value: float | None
    p_value: float
    """The p-value of the two-sided paired permutation test."""
    adjusted_p_value: float
    """`p_value` after Holm's correction for the other runs compared. The verdict rests on it."""

    @property
    def difference(self) -> float:
        return mean(self.differences)

    @property
    def wins(self) -> int:
        return sum(difference > 0 for difference in self.differences)

    @property
    def ties(self) -> int:
        return self.differences.count(0)

    @property
    def losses(self) -> int:
        return sum(difference < 0 for difference in self.differences)

    @property
    def significant(self) -> bool:
        return self.adjusted_p_value < ALPHA

    def verdict(self, run: str = "the second run", baseline: str = "the first") -> str:
        """What the test allows you to say, in plain words."""
        total, differing = len(self.differences), self.wins + self.losses
        if not differing:
            return f"No difference: {run} and {baseline} score the same on every query."
        if abs(self.difference) < ROUNDING:
            return f"No difference in the mean: the wins and losses of {run} cancel out."
        gap = (
            f"{run} scores {rounded(abs(self.difference))} "
            f"{'higher' if self.difference > 0 else 'lower'} than {baseline} "
            f"on {counted(total, 'query', 'queries')}"
        )
        p = f"p {'' if self.adjusted_p_value < 0.001 else '= '}{p_text(self.adjusted_p_value)}"
        p += " after Holm's correction" if self.adjusted_p_value > self.p_value else ""
        if self.significant:
            return (
                f"More than chance would usually give: {gap} ({p}). This holds for queries like "
                "these, under these judgments. It does not show that users would notice."
            )
        if differing < FEWEST_TO_TELL:
            why = f"Too few queries to tell: {gap}, but they differ on only {differing}."
        else:
            why = f"Could be chance: {gap} ({p}). That does not show that they are equally good."
        if (self.t_p_value or 1) < ALPHA <= self.p_value:
            why += " The t-test finds a difference, but the permutation test is more reliable."
        return why

    @property
    def interval_text(self) -> str:
        return " to ".join(map(signed, self.interval or ())) or "n/a"

    def rows(self) -> Grid:
        return [
            ["Difference", signed(self.difference)],
            ["95% interval", self.interval_text],
            ["Wins / ties / losses", f"{self.wins} / {self.ties} / {self.losses}"],
            ["p, t-test", p_text(self.t_p_value)],
            ["p, permutation test", p_text(self.p_value)],
        ]

    def blocks(self) -> Iterator[str | Grid]:
        yield [[counted(len(self.differences), "query", "queries"), "Second - first"], *self.rows()]
        yield self.verdict()


def paired_test(
    baseline: Iterable[float], other: Iterable[float], seed: int = 0, resamples: int = RESAMPLES
) -> PairedTest:
    """Test two runs' scores for the same queries, in the same order."""
    before, after = list(map(float, baseline)), list(map(float, other))
    if len(before) != len(after) or not before or not all(map(isfinite, before + after)):
        raise ValueError(
            "A paired test needs one finite score from each run for every query. "
            f"These lists hold {len(before)} and {len(after)} values."
        )
    seed, resamples = guards.whole(seed, "seed", 0), guards.whole(resamples, "resamples", 1)
    gaps = [b - a if abs(b - a) > ROUNDING else 0.0 for a, b in zip(before, after, strict=True)]
    if not any(gaps):
        return PairedTest(gaps, (0.0, 0.0) if gaps[1:] else None, 1.0, 1.0, 1.0)
    p = _permutation_p(sorted(abs(gap) for gap in gaps if gap), abs(sum(gaps)), seed, resamples)
    if max(gaps) - min(gaps) <= ROUNDING:
        return PairedTest(gaps, None, None, p, p)
    return PairedTest(gaps, *_t_test(gaps), p, p)


def _t_test(differences: list[float]) -> tuple[tuple[float, float], float]:
    """The confidence interval of the mean difference, and the two-sided p-value."""
    centre, degrees = mean(differences), len(differences) - 1
    error = hypot(*(each - centre for each in differences)) / sqrt(degrees * len(differences))
    margin = student_t.critical_value(ALPHA, degrees) * error
    return (centre - margin, centre + margin), student_t.two_sided_p(centre / error, degrees)


def _permutation_p(sizes: list[float], observed: float, seed: int, resamples: int) -> float:
    """How often these sizes (sorted), with random signs, add up to `observed` or more."""
    import numpy as np

    observed -= ROUNDING * len(sizes) * max(1, sizes[-1])

    def every_sum(terms: list[float]) -> Any:
        flips = np.arange(2 ** len(terms))[:, None] >> np.arange(len(terms)) & 1
        return (1 - 2 * flips) @ np.array(terms)

    if 2 ** len(sizes) <= resamples:
        return float(np.mean(abs(every_sum(sizes)) >= observed))
    random = np.random.default_rng(seed)
    # One draw settles the signs of eight queries, which keeps 100,000 queries quick.
    eights = (every_sum(sizes[start : start + 8]) for start in range(0, len(sizes), 8))
    by_chance = abs(sum(sums[random.integers(len(sums), size=resamples)] for sums in eights))
    # The observed signs count as one more draw, so p is never 0.
    return (int(np.sum(by_chance >= observed)) + 1) / (resamples + 1)


def holm(p_values: Iterable[float]) -> list[float]:
    """Holm's correction: p-values that allow for having run this many tests."""
    ranked = sorted(enumerate(p_values), key=lambda test: test[1])
    scaled = (min(1.0, p * (len(ranked) - place)) for place, (_, p) in enumerate(ranked))
    adjusted = dict(zip((test for test, _ in ranked), accumulate(scaled, max), strict=True))
    return [adjusted[test] for test in range(len(ranked))]


def p_text(p: float | None) -> str:
    return "n/a" if p is None else "< 0.001" if p < 0.001 else decimal(p)
