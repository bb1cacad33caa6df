"""One attempt at a problem: it draws random numbers, and rejects those that teach badly."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import lcm
from random import Random
from typing import Any, TypeVar

from rankmetrics_edu import content
from rankmetrics_edu.explanation import Working
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.practice.causes import Cause, catalogued
from rankmetrics_edu.practice.kinds import Calculation, Number, Question
from rankmetrics_edu.practice.kinds.calculations import change, worked
from rankmetrics_edu.practice.kinds.numbers import exactly
from rankmetrics_edu.practice.kinds.rows import Row
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import Recipe

Kind = TypeVar("Kind", bound=Question)

WORDING = content.read("drill", "wording")
# Twice what marking needs, so that an answer cut short at two decimals is never misdiagnosed.
GAP = Fraction(1, 50)
WHITEBOARD_DENOMINATOR = 120
# The common denominators that a sum may need. In variants, no sum is trivial or long.
SUMS, SUMS_IN_VARIANTS = range(1, 61), range(3, 31)


class Unsuitable(Exception):
    """These numbers do not make a good problem, so new ones are drawn."""


def require(condition: object) -> None:
    if not condition:
        raise Unsuitable


def apart(values: Iterable[Fraction | int]) -> bool:
    return all(high - low >= GAP for low, high in pairwise(sorted(values)))


def values_by(mistake: str, working: Working, before: Working | None = None) -> list[Fraction]:
    """What a mistake gives in each of its common forms, the most common first."""
    recipes = _common_forms(mistake, working.metric, working.denominator)
    earlier = before.rankings if before else ()
    values = (change(recipe, working.rankings, earlier, working.k) for recipe in recipes)
    return [value for value in values if value is not None]


@cache
def _common_forms(mistake: str, metric: str, denominator: str) -> list[Recipe]:
    forms = MISTAKES[mistake].variants[: WORDING["kept-apart"].get(mistake, 1)]
    return MISTAKES[mistake].recipes(metric, denominator)[: sum(metric in f.metrics for f in forms)]


class Draft:
    """`plan` decides what sets the difficulty, and is the same in every variant of a problem.

    `dice` decides everything else.
    """

    def __init__(self, kind: str, level: str, seed: str, dice: Random, variant: bool) -> None:
        self.kind, self.level, self.dice, self.variant = kind, level, dice, variant
        self.plan = Random(seed)
        self.words = WORDING["kinds"][kind]
        self.lesson: int = self.words["lesson"]
        self.scene = dice.choice(WORDING["scenes"])
        # Variants have no trick questions: with so few possible answers, copying would work.
        self.trick = self.plan.random() < 0.25 and not variant

    def ranking(self, found: int, length: int, missed: int = 0, start: int = 1) -> Ranking:
        """A list with this many hits, none above `start`."""
        hits = self.dice.sample(range(start, length + 1), found)
        return Ranking.from_ranks(hits, found + missed, length)

    def workable(self, working: Working) -> bool:
        """Whether the fractions on the way to this score suit a whiteboard."""
        terms = [term.value.denominator for term in working.score.terms]
        sums = SUMS_IN_VARIANTS if self.variant and terms[1:] else SUMS
        return lcm(*terms) in sums and working.value.denominator <= WHITEBOARD_DENOMINATOR

    def rows(self, rankings: Sequence[Ranking], with_total: bool = False) -> list[Row]:
        """One row per query, numbered as `explain` numbers them."""
        labels = [f'"{query}"' for query in self.dice.sample(self.scene["queries"], len(rankings))]
        if len(labels) > 1:
            labels = [f"{place}. {label}" for place, label in enumerate(labels, start=1)]
        return [Row.of(*pair, with_total) for pair in zip(labels, rankings, strict=True)]

    def problem(
        self, kind: type[Kind], rows: Sequence[Row], facts: Mapping[str, Any], **parts: Any
    ) -> Kind:
        """Write the question. The kind's own steps come before and after those given here."""
        facts = {"system": self.scene["system"], **facts}
        for field, part in (("setting", "setting"), ("prompt", "question")):
            parts[field] = self.dice.choice(self.words[part]).format(**facts)
        opening, closing = (
            [step.format(**facts) for step in self.words.get(part, [])]
            for part in ("opening", "working")
        )
        parts["working"] = [*opening, *parts.get("working", ()), *closing]
        return kind(self.kind, title=self.words["title"], lessons=[self.lesson], rows=rows, **parts)

    def number(
        self, answer: Fraction, slips: Mapping[str, Fraction], rows: Sequence[Row], /, **facts: Any
    ) -> Number:
        """Ask for a number that only these named slips or catalogued mistakes can explain."""
        require(apart([answer, *slips.values()]))
        wrong = {value: self._cause(name, facts) for name, value in slips.items()}
        facts["answer"] = exactly(answer)
        return self.problem(Number, rows, facts, value=answer, wrong=wrong)

    def _cause(self, name: str, facts: Mapping[str, Any]) -> Cause:
        """A slip comes from misreading the question, so its words are not in the catalogue."""
        if not (words := WORDING["slips"].get(name)):
            return catalogued(name)
        return Cause(
            words["why"].format(**facts), name, words["doing"].format(**facts), self.lesson
        )

    def calculation(
        self,
        working: Working,
        targets: Sequence[str],
        rows: Sequence[Row] = (),
        slips: dict[str, Fraction] | None = None,
        before: Working | None = None,
        summarised: bool = False,
        **facts: Any,
    ) -> Number:
        """Ask for a score, or for its change since `before`.

        The rankings are `summarised` if the learner is told about them without being shown them.
        Then only the targets apply, and the kind's wording supplies the steps.
        """
        answer = working.value - (before.value if before else 0)
        require(answer.denominator <= WHITEBOARD_DENOMINATOR)
        require(summarised or (self.workable(working) and self.workable(before or working)))
        slips = slips or {}
        targeted = {id: values_by(id, working, before)[0] for id in targets}
        facts |= {"metric": working.label, "k": working.k}
        if summarised:
            return self.number(answer, slips | targeted, rows, **facts)
        require(apart([answer, *slips.values(), *targeted.values()]))
        low, high = answer - GAP / 2, answer + GAP / 2
        for mistake in WORDING["kept-apart"]:
            values = values_by(mistake, working, before)
            require(all(value == answer or not low <= value <= high for value in values))
        return self.problem(
            Calculation,
            rows,
            facts,
            metric=working.metric,
            rankings=working.rankings,
            k=working.k,
            denominator=working.denominator,
            before=before.rankings if before else (),
            show_rankings=False,
            targets=targets,
            wrong={value: self._cause(name, facts) for name, value in slips.items()},
            working=worked(working, before),
        )
