"""The catalogue of ways to get a ranking metric wrong.

Widgets, exercise feedback, `audit`, the drill and the worksheets all read it. To teach them a new
mistake, add one entry to `formulas.py`, or to `reading.py` if it concerns the input.
"""

from collections.abc import Sequence
from fractions import Fraction

from rankmetrics_edu.mistakes import formulas, other_metrics, reading
from rankmetrics_edu.mistakes.entry import AP, RR, Mistake, variant
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import Recipe

__all__ = ["AP", "CATALOGUE", "MISTAKES", "RR", "Mistake", "variant"]

CATALOGUE = (*formulas.ENTRIES, *reading.ENTRIES, *other_metrics.ENTRIES)
MISTAKES = {mistake.id: mistake for mistake in CATALOGUE}


def find_mistake(id: str) -> Mistake:
    if id not in MISTAKES:
        raise ValueError(f"There is no mistake {id!r}. Choose from: {', '.join(MISTAKES)}.")
    return MISTAKES[id]


def mistakes_for(metric: str) -> list[Mistake]:
    """The mistakes that can be made by hand in "rr", "mrr", "ap" or "map"."""
    return [mistake for mistake in CATALOGUE if metric in mistake.metrics]


def outcome(recipe: Recipe, rankings: Sequence[Ranking], k: int | None = None) -> Fraction | None:
    """What a formula gives, or None where it crashes."""
    try:
        return recipe.score(rankings, k).value
    except ZeroDivisionError:
        return None
