"""What an entry of the catalogue consists of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rankmetrics_edu.mistakes.search import Feature, Search
from rankmetrics_edu.recipe import METRICS, RECIPES, Recipe, right_recipe

RR, AP, MEANS = ("rr", "mrr"), ("ap", "map"), ("mrr", "map")
NDCG = ("ndcg",)
EVERY_MEAN = (*MEANS, "p", "recall", "hit", *NDCG)
ALL = tuple(RECIPES)

Reading = Callable[[Search, int | None], Search | None]
"""Given a query and k, the query as a program understands it. None leaves the query out."""


class Variant(NamedTuple):
    """One form of a mistake: the metrics it applies to, and the `Recipe` steps it replaces."""

    metrics: tuple[str, ...]
    steps: dict[str, Any]
    reads: Reading | None = None
    on: Feature | None = None
    """What the input must have for this form to show, if tidy input is not enough."""


def variant(
    metrics: tuple[str, ...], reads: Reading | None = None, on: Feature | None = None, **steps: Any
) -> Variant:
    return Variant(metrics, steps, reads, on)


@dataclass(frozen=True)
class Mistake:
    """One misconception, with the wrong formulas that it leads to."""

    id: str
    doing: str
    """Fits "That is what ... gives"."""
    why: str
    nudge: str
    """A question that leads to the fix without stating it."""
    lesson: int
    variants: Sequence[Variant] = ()
    """The forms that occur in a calculation by hand. Boards and the drill use these."""
    in_code: Sequence[Variant] = ()
    """Further forms that occur only in programs."""

    @property
    def metrics(self) -> tuple[str, ...]:
        """The metrics for which a board can show it. Empty if it occurs only in programs."""
        return tuple(m for m in METRICS if any(m in v.metrics for v in self.variants))

    @property
    def audited_metrics(self) -> tuple[str, ...]:
        """The metrics for which `audit` can name it."""
        forms = (*self.variants, *self.in_code)
        return tuple(m for m in ALL if any(m in v.metrics for v in forms))

    def recipes(self, metric: str, denominator: str = "R") -> list[Recipe]:
        """Its wrong formulas for this metric, the most common first."""
        right = right_recipe(metric, denominator)
        return [replace(right, **v.steps) for v in self.variants if metric in v.metrics]
