"""Metric names such as "mrr@10", and the functions that they stand for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from rankmetrics_edu import guards, metrics
from rankmetrics_edu.notation import metric_label
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.registry import BY_NAME, USUAL_NAMES, Metric


@dataclass(frozen=True)
class Measure:
    """A metric with its cutoff."""

    metric: str
    """The name as the user wrote it, in lower case. Ask `definition` what it stands for."""
    k: int | None
    denominator: str = "R"

    @property
    def definition(self) -> Metric:
        return BY_NAME[self.metric]

    @property
    def capped(self) -> bool:
        """Whether it divides by min(R,k)."""
        return self.definition.takes_denominator and bool(self.k) and self.denominator != "R"

    @property
    def name(self) -> str:
        return self.metric if self.k is None else f"{self.metric}@{self.k}"

    @property
    def label(self) -> str:
        return metric_label(self.metric, self.k, self.denominator)

    def scores(self, rankings: Iterable[Ranking]) -> list[float]:
        score = self.definition.score
        if self.capped:
            score = partial(score, denominator=self.denominator)
        return [score(ranking, self.k) for ranking in rankings]


def measure(name: str, denominator: str = "R") -> Measure:
    """The measure that a name such as "MRR@10" stands for."""
    parts = re.fullmatch(r"([a-z_-]+)(?:@(-?\d+))?", str(name).strip().lower())
    if not parts or parts[1] not in BY_NAME:
        raise ValueError(
            f"There is no metric {name!r}. The names are {USUAL_NAMES}, "
            "each with an optional cutoff, as in mrr@10."
        )
    guards.one_of(denominator, metrics.DENOMINATORS, "denominator")
    return Measure(parts[1], guards.cutoff(int(parts[2])) if parts[2] else None, denominator)


def measures(names: str | Iterable[str], denominator: str = "R") -> list[Measure]:
    """The distinct measures of one name or several."""
    is_several = isinstance(names, Iterable) and not isinstance(names, str)
    found = [measure(str(name), denominator) for name in (names if is_several else [names])]
    if not found:
        raise ValueError('Name at least one metric, such as "mrr@10" or "map".')
    return list(dict.fromkeys(found))
