"""A board that shows a metric beside a mistaken version of it."""

from collections.abc import Sequence

from rankmetrics_edu.content import scenes
from rankmetrics_edu.mistakes import find_mistake
from rankmetrics_edu.ranking import RankingLike, Rankings, as_rankings, several_rankings
from rankmetrics_edu.recipe import MEAN_OF
from rankmetrics_edu.scoreboard import Scoreboard
from rankmetrics_edu.widgets.board.challenge import challenge
from rankmetrics_edu.widgets.board.widget import Board


def right_and_wrong(
    mistake: str,
    rankings: RankingLike | Rankings | None = None,
    metric: str | None = None,
    k: int | None = None,
    controls: Sequence[str] = ("relevance",),
) -> Board:
    """A metric beside what one catalogued mistake makes of it, on your rankings or on ours."""
    if not (possible := find_mistake(mistake).metrics):
        raise ValueError(f"{mistake} occurs only in code, so no board shows it. `audit` finds it.")
    if not (fitting := [m for m in possible if metric is None or m == metric.lower()]):
        raise ValueError(f"{mistake} applies to {', '.join(possible)}.")
    if rankings is not None:
        queries = as_rankings(several_rankings(rankings))
        for_these = [m for m in fitting if len(queries) == 1 or m in MEAN_OF]
        if not for_these:
            raise ValueError(f"{fitting[0].upper()} scores one query. For several, use its mean.")
        return Board(Scoreboard(queries, [for_these[0], mistake], controls, k))
    if metric is None and k is None and f"mistake-{mistake}" in scenes.every("challenge"):
        return challenge(f"mistake-{mistake}")
    examples = [
        Scoreboard(scenes.rankings(scene), [each, mistake], controls, k or scene.get("k"))
        for each in fitting
        for scene in scenes.every("example").values()
        if (len(scene["queries"]) > 1) == (each in MEAN_OF)
    ]
    return Board(next(filter(_shows_the_mistake, examples), examples[0]))


def _shows_the_mistake(example: Scoreboard) -> bool:
    right, wrong = example.read(example.rankings, example.settings).values()
    return right.value != wrong.value
