"""Score a ranking by each formula that goes by the name AP in detection and image retrieval.

The formulas are those that `audit` recognises.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rankmetrics_edu.diagnosis import conventions
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import Score, right_recipe

NAMES = ("plain", "all-point", "11-point", "101-point", "trapezoid", "MAP@R")
# The last form of each is the one in the benchmarks' own tools.
_STEPS = {each.name: each.variants[-1].steps for each in conventions.CONVENTIONS}


def ap_working(convention: str, ranking: Ranking) -> Score:
    """The terms and the divisor, as exact fractions."""
    steps = {} if convention == "plain" else _STEPS[convention]
    return replace(right_recipe("ap"), **steps).score([ranking])


def ap_by(convention: str, ranking: Ranking) -> float:
    return float(ap_working(convention, ranking).value)


CONVENTIONS: dict[str, Callable[[Ranking], float]] = {name: partial(ap_by, name) for name in NAMES}
