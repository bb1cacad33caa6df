"""Whether each mistake raises or lowers a score, and which tests fail to reveal it.

The bars are HTML, so that they can be explored in the browser edition, which has no matplotlib.
"""

from collections import Counter
from functools import cache
from random import Random

from rankmetrics_edu.markup import Html, join, table, tag
from rankmetrics_edu.mistakes import MISTAKES, mistakes_for, outcome
from rankmetrics_edu.notation import metric_label
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import right_recipe

TESTS, QUERIES, K, LENGTH = 200, 3, 5, 8
TEST_DATA = ["perfect rankings", "all found, in any order", "some missed", "some repeated too"]
COLOURS = {"too low": "#3b82d6", "too high": "#d9730d", "crashes": "#9b59b6", "hidden": "#c4c9cf"}
PIXELS_PER_TEST = 0.7


def show_bends(metric: str = "map", test_data: str = TEST_DATA[0]) -> Html:
    """One bar per mistake: the share of the tests on which its score is low, high or right."""
    counts = bends(metric, test_data)
    hidden = sum(count["hidden"] == TESTS for count in counts.values())
    title = f"{hidden} of {len(counts)} mistakes pass every test of {metric_label(metric, K)}"
    rows = (_row(mistake, count) for mistake, count in counts.items())
    styles = ["text-align: right", "white-space: nowrap", "text-align: left"]
    return join(tag("p", tag("b", title)), table(None, rows, styles))


def _row(mistake: str, count: Counter[str]) -> list[str]:
    piece = "display: inline-block; height: 12px; background-color: {}; width: {:.1f}px"
    bar = join(
        tag("span", style=piece.format(colour, count[bend] * PIXELS_PER_TEST))
        for bend, colour in COLOURS.items()
        if count[bend]
    )
    shown = [f"{b} {count[b] / TESTS:.0%}" for b in COLOURS if count[b] and b != "hidden"]
    return [MISTAKES[mistake].doing, bar, ", ".join(shown) or tag("b", "never shows")]


@cache
def bends(metric: str, test_data: str) -> dict[str, Counter[str]]:
    """For each mistake's most common form, how many tests go each way."""
    rng, messiness = Random(0), TEST_DATA.index(test_data)
    tests = [[_query(rng, messiness) for _ in range(QUERIES)] for _ in range(TESTS)]
    rights = [right_recipe(metric).score(test, K).value for test in tests]
    counts = {mistake.id: Counter[str]() for mistake in mistakes_for(metric)}
    for mistake in mistakes_for(metric):
        recipe = mistake.recipes(metric)[0]
        for test, right in zip(tests, rights, strict=True):
            wrong = outcome(recipe, test, K)
            if wrong is None or wrong == right:
                counts[mistake.id]["crashes" if wrong is None else "hidden"] += 1
            else:
                counts[mistake.id]["too high" if wrong > right else "too low"] += 1
    return counts


def _query(rng: Random, messiness: int) -> Ranking:
    """Each step up in messiness keeps the troubles of the steps before it."""
    relevant = range(rng.randint(1, 4))
    retrieved = list(range(LENGTH))
    if messiness == 1:
        retrieved[:K] = rng.sample(range(K), K)
    elif messiness > 1:
        retrieved = rng.sample(range(LENGTH + 2), LENGTH)
    if messiness > 2:
        retrieved.insert(rng.randrange(K), rng.choice(retrieved[:K]))
    return Ranking.from_ids(retrieved, set(relevant))
