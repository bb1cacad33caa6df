"""Questions answered with a number."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from itertools import combinations, count
from random import Random
from typing import Any, NamedTuple

from rankmetrics_edu.notation import decimal, readable
from rankmetrics_edu.practice.causes import Cause, Why
from rankmetrics_edu.practice.feedback import Feedback, correct
from rankmetrics_edu.practice.kinds.base import Question, mistakes_in, reasons
from rankmetrics_edu.practice.kinds.choices import Choice
from rankmetrics_edu.practice.typed_numbers import (
    FEWEST_PLACES,
    FLOAT_NOISE,
    HALF_UNIT,
    Typed,
    parse_number,
)
from rankmetrics_edu.recipe import Recipe

USUAL_OPTIONS = 4
ROUNDING_SHARE = Fraction(1, 50)
"""The largest share of a value that counts as rounding. It keeps small values distinct."""
CUT_SHORT = Cause("Round to the nearest digit.", doing="dropping the later digits of the answer")


class Likelihood(IntEnum):
    """If several causes give the same number, the one that comes first here is reported."""

    INTENDED, TARGETED, COMMON, OTHER_METRIC, RARE = range(5)


class Mistaken(NamedTuple):
    """A wrong value, with the formula that gives it if there is one."""

    value: Fraction
    cause: Cause
    likelihood: Likelihood = Likelihood.INTENDED
    recipe: Recipe | None = None


@dataclass(kw_only=True)
class Number(Question):
    """Any number, with the wrong values that are worth explaining."""

    value: Fraction | float
    wrong: Mapping[Any, Why] = field(default_factory=dict)
    _recipe: Recipe | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.answer = as_fraction(self.value)
        self._own = [Mistaken(as_fraction(v), cause) for v, cause in reasons(self.wrong).items()]
        self._require_apart(self._own)
        for value in self.wrong:
            if parse_number(value).stands_for(self.answer):
                raise ValueError(f"In {self.name}, the wrong value {value} is the answer, rounded.")

    @cached_property
    def mistaken(self) -> list[Mistaken]:
        """Every wrong value that has a known cause, the likeliest first."""
        return self._own

    def likely_wrong(self) -> list[tuple[str, Cause]]:
        return [(exactly(m.value), m.cause) for m in self.mistaken if not m.likelihood]

    def solution(self) -> str:
        return exactly(self.answer)

    def mark(self, answer: Any) -> Feedback:
        """An answer is right if rounding explains its error, unless a known mistake gives it."""
        typed, mistaken = parse_number(answer, thousands=abs(self.answer) >= 1000), self.mistaken
        fitting = [each for each in mistaken if typed.stands_for(each.value)]
        is_a_mistake = fitting and not typed.stands_for(self.answer)
        if self._close(typed, self.answer, self._recipe) and not is_a_mistake:
            verdict = correct(*self.working[-1:])
        else:
            # Python has already calculated a sum such as (0.33 + 0.5) / 2, so its terms are lost.
            near = [
                m for m in mistaken if not typed.exact and self._close(typed, m.value, m.recipe)
            ]
            verdict = self._blame(fitting or near, typed)
        return replace(verdict, answer=float(typed.value), reply=typed.text)

    def as_choice(self) -> Choice:
        """The same question with options: its own wrong values, then the likeliest others."""
        values = [self.answer, *(each.value for each in self.mistaken)]
        written = str if all(value.denominator == 1 for value in values) else decimal
        right, wrong = written(self.answer), dict[str, Why]()
        for value, cause, likelihood, _ in self.mistaken:
            apart = all(abs(value - Fraction(other)) >= HALF_UNIT for other in (right, *wrong))
            if not likelihood or (apart and len(wrong) < USUAL_OPTIONS - 1):
                wrong[written(value)] = cause
        if not wrong:
            raise ValueError(f"No known mistake changes the answer to {self.name}. Give `wrong`.")
        shared = {name: getattr(self, name) for name in Question.__dataclass_fields__}
        order = Random(self.name).sample([right, *wrong], len(wrong) + 1)
        return Choice(
            **shared, right={right: "".join(self.working[-1:])}, wrong=wrong, options=order
        )

    def _require_apart(self, wrong: list[Mistaken]) -> None:
        named = [(each.cause.id or "an entry of `wrong`", decimal(each.value)) for each in wrong]
        for one, other in combinations([("the answer", decimal(self.answer)), *named], 2):
            if one[1] == other[1]:
                raise ValueError(
                    f"In {self.name}, {one[0]} and {other[0]} both give {one[1]} after rounding, "
                    "so they cannot be told apart. Change the numbers, or remove one of them."
                )

    def _close(self, typed: Typed, value: Fraction, recipe: Recipe | None) -> bool:
        """Whether rounding the result or its terms to two places could explain the difference."""
        if value and not typed.value:
            return False
        distance = abs(typed.value - value) - FLOAT_NOISE
        return distance <= lost_in_rounding(value) or distance <= self._rounding(value, recipe)

    def _rounding(self, value: Fraction, recipe: Recipe | None) -> Fraction:
        """How far a value can move when its terms are rounded. Here they are not known."""
        return min(HALF_UNIT, abs(value) * ROUNDING_SHARE)

    def _blame(self, fitting: list[Mistaken], typed: Typed) -> Feedback:
        if not fitting:
            return self.explained([self._unexplained(typed)])
        dropped = self.answer - typed.value if self.answer > 0 else typed.value - self.answer
        if 0 < dropped < typed.high - typed.low <= 2 * HALF_UNIT:
            cut_short = Mistaken(typed.value, CUT_SHORT, Likelihood.COMMON)
            fitting = sorted([cut_short, *fitting], key=lambda each: each.likelihood)
        lead = fitting[0]
        as_likely = Likelihood.COMMON if lead.cause.nudge else Likelihood.TARGETED
        blamed = [m for m in fitting if m.likelihood <= max(lead.likelihood, as_likely)]
        named: dict[str, Cause] = {}
        # If the question has its own reason, less likely causes are not mentioned.
        for _, cause, *_ in fitting if lead.cause.doing else blamed:
            named.setdefault(cause.id or cause.why, cause)
        mistakes = mistakes_in([each.cause for each in blamed])
        return replace(self.explained([*named.values()]), mistakes=mistakes)

    def _unexplained(self, typed: Typed) -> str:
        """What can still be said of a wrong number that no known mistake gives."""
        distance = abs(typed.value - self.answer)
        if distance <= min(2 * HALF_UNIT, abs(self.answer) / 2):
            return (
                "You are within 0.01, so this may be a rounding error. Keep fractions until the "
                "last step, then round to the nearest digit."
            )
        if not typed.exact and typed.value.denominator in (2, 5, 10) and distance <= 10 * HALF_UNIT:
            return (
                "If you rounded to one decimal place, give at least two. If not, check each step."
            )
        if self.answer and typed.value and abs(typed.value / 100 - self.answer) <= HALF_UNIT:
            return 'If that is a percentage, write it with its sign, such as "28.6%".'
        return "No common mistake gives that number. Write out each step, and check the arithmetic."


def exactly(value: Fraction) -> str:
    """Such as "13/30 = 0.433"."""
    if value.denominator == 1:
        return str(value)
    return f"{value} = {decimal(value)}" if readable(value) else decimal(value)


def as_fraction(number: object) -> Fraction:
    """A float becomes the fraction of small whole numbers that it came from, if there is one."""
    if isinstance(number, Fraction):
        return number
    value = parse_number(number).value
    simple = value.limit_denominator()
    return simple if abs(simple - value) < FLOAT_NOISE else value


def lost_in_rounding(value: Fraction) -> Fraction:
    """How far a value moves when it is rounded to two places, or to more if those would give 0."""
    places = next(places for places in count(FEWEST_PLACES) if round(value, places) or not value)
    return abs(value - round(value, places))
