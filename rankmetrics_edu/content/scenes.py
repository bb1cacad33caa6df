"""The lessons' predictions and challenges. They are data, so that no cell reveals an answer."""

from functools import cache
from typing import Any

from rankmetrics_edu.content import prefixes_with, read
from rankmetrics_edu.datasets.examples import example
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.causes import Cause, catalogued
from rankmetrics_edu.practice.kinds import Challenge, Choice, Question
from rankmetrics_edu.practice.kinds.rows import Row
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import right_recipe

Scene = dict[str, Any]


@cache
def every(kind: str) -> dict[str, Scene]:
    """Each "predict", "challenge" or "example", by name. A name starts with its folder's prefix."""
    found: dict[str, Scene] = {}
    for prefix in prefixes_with("scenes.toml"):
        scenes = read(prefix, "scenes").get(kind, {})
        found |= {f"{prefix}-{name}": scene for name, scene in scenes.items()}
    return found


def rankings(scene: Scene) -> list[Ranking]:
    """A scene's queries: the arguments of `example`, or else those of `Ranking.from_ids`."""
    queries = [{k: v for k, v in q.items() if k != "label"} for q in scene.get("queries", [])]
    return [Ranking.from_ids(**q) if "retrieved" in q else example(**q) for q in queries]


@cache
def question(kind: str, name: str) -> Question:
    """A prediction or a challenge, built from the same classes as a teacher's own."""
    scene = every(kind)[name]
    if kind == "predict":
        return _prediction(name, scene)
    fields = {key: value for key, value in scene.items() if key != "queries"}
    return Challenge(name, rankings=rankings(scene), **fields)


def _prediction(name: str, scene: Scene) -> Choice:
    options = [(each.get("text") or _value(scene, each), each) for each in scene["options"]]
    return Choice(
        name,
        prompt=scene["prompt"],
        rows=[
            Row.of(query.get("label", ranking.query), ranking, scene.get("show_total", False))
            for query, ranking in zip(scene.get("queries", []), rankings(scene), strict=True)
        ],
        right={text: _reason(each) for text, each in options if each.get("right")},
        wrong={text: _reason(each) for text, each in options if not each.get("right")},
        options=[text for text, _ in options],
    )


def _value(scene: Scene, option: Scene) -> str:
    """An option without text shows what its formula gives for the scene's `metric`."""
    formula = scene["metric"], scene.get("denominator", "R")
    mistake = option.get("mistake")
    recipe = MISTAKES[mistake].recipes(*formula)[0] if mistake else right_recipe(*formula)
    return decimal(recipe.score(rankings(scene), scene.get("k")).value)


def _reason(option: Scene) -> Cause:
    if "why" in option:
        return Cause(option["why"], option.get("mistake", ""))
    return catalogued(option["mistake"])
