"""Questions answered by choosing one option, or all that apply."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import permutations
from string import ascii_lowercase
from typing import Any

from rankmetrics_edu.notation import decimal, listed
from rankmetrics_edu.practice.causes import Cause, Why
from rankmetrics_edu.practice.feedback import Feedback, correct
from rankmetrics_edu.practice.kinds.base import Question, as_list, reasons
from rankmetrics_edu.practice.typed_numbers import parse_number

SHORTEST_PREFIX = 3


@dataclass(kw_only=True)
class Choice(Question):
    """An option is its text. Where a notebook lists the options, it is only their letter."""

    right: str | Sequence[str] | Mapping[str, Why]
    """One option, a list of all that apply, or {option: why it is right}."""
    wrong: Mapping[str, Why]
    """{option: why it is wrong}"""
    options: Sequence[str] = ()
    """The order in which to show them. By default it is alphabetical, with numbers by size."""

    def __post_init__(self) -> None:
        super().__post_init__()
        right, wrong = as_list(self.right), reasons(self.wrong)
        given = [_text(option) for option in [*right, *wrong]]
        self.several = len(right) > 1 or isinstance(self.right, list | tuple | set)
        if not right or not given[1:] or not all(given):
            raise ValueError(f"{self.name} needs a right option and at least one other, with text.")
        if len(given) > len(ascii_lowercase):
            raise ValueError(f"{self.name} has more than {len(ascii_lowercase)} options.")
        for one, other in permutations(given, 2):
            if _same(one, other):
                raise ValueError(f"{self.name} has two equal options: {one!r} and {other!r}.")
        ordered = [_text(option) for option in self.options]
        if ordered and sorted(ordered) != sorted(given):
            raise ValueError(f"`options` must list each of these once: {listed(given)}.")
        letters = _lettered(ordered or sorted(given, key=_usual_order))
        self.options = ordered or sorted(letters, key=letters.__getitem__)
        self.letters = {option: letters[option] for option in self.options}
        self._right = given[: len(right)]
        causes = wrong | (reasons(self.right) if isinstance(self.right, Mapping) else {})
        self._reasons = {_text(option): cause for option, cause in causes.items()}

    @property
    def answer(self) -> str | list[str]:
        return self._right if self.several else self._right[0]

    def is_right(self, option: str) -> bool:
        return option in self._right

    def reason(self, option: str) -> Cause:
        return self._reasons.get(option, Cause(""))

    def shown(self, option: str) -> str:
        """Such as "(b) MAP"."""
        letter = self.letters[option]
        return f"({letter})" if option.lower() == letter else f"({letter}) {option}"

    def solution(self) -> str:
        if self.several:
            return listed([f"({self.letters[o]})" for o in self.options if self.is_right(o)])
        return self.shown(self._right[0])

    def likely_wrong(self) -> list[tuple[str, Cause]]:
        return [(o, self.reason(o)) for o in self.options if not self.is_right(o)]

    def mark(self, answer: Any) -> Feedback:
        chosen = self._read(answer)
        if not self.several and len(chosen) != 1:
            raise ValueError("Choose just one option.")
        letters = ",".join(self.letters[option] for option in chosen)
        return replace(self._verdict(chosen), answer=letters, reply=chosen)

    def _verdict(self, chosen: list[str]) -> Feedback:
        if set(chosen) == set(self._right):
            return correct(*(self.reason(option).told() for option in chosen))
        mistaken = [option for option in chosen if not self.is_right(option)]
        if not mistaken:
            return self.explained(["Nothing that you chose is wrong, but something is missing."])
        again = f"Look again at {listed([f'({self.letters[o]})' for o in mistaken])}."
        return self.explained([self.reason(o) for o in mistaken], again if chosen[1:] else "")

    def _read(self, answer: Any) -> list[str]:
        """Read "b", "(B)", "ndcg", 0.45, ["a", "c"], "a and c" or "ac"."""
        answer = answer.tolist() if hasattr(answer, "tolist") else answer
        parts = list(answer) if isinstance(answer, list | tuple | set | frozenset) else [answer]
        if len(parts) == 1 and not self._option(parts[0]):
            words = re.findall(r"[^\s,;()&+/]+", str(parts[0]).replace(" and ", " "))
            parts = list(words[0]) if len(words) == 1 and words[0].isalpha() else words or [""]
        chosen = [self._option(part) for part in parts]
        if not all(chosen) or len(set(chosen)) < len(chosen):
            letters = listed(list(self.letters.values()))
            raise ValueError(f"Give the letter of an option. They are {letters}.")
        return [option for option in self.options if option in chosen]

    def _option(self, written: object) -> str:
        """The one option that it names, or ""."""
        text = str(written).strip().casefold()
        bare = text.lstrip("( ").rstrip("). ")
        for named in (
            [o for o in self.options if text == o.casefold()],
            [o for o in self.options if bare in (self.letters[o], o.casefold())],
            [o for o in self.options if _same(text, o) or _same(o, text)],
            [o for o in self.options if _begins(o, bare)],
        ):
            if len(named) == 1:
                return named[0]
        return ""


def _text(option: object) -> str:
    return decimal(option) if isinstance(option, float) else str(option).strip()


def _usual_order(option: str) -> tuple[float, str]:
    with suppress(ValueError):
        return float(parse_number(option).value), ""
    return math.inf, option.casefold()


def _lettered(options: list[str]) -> dict[str, str]:
    """An option such as "B" gets its own letter, so that no answer can name two options."""
    letters, texts = list(ascii_lowercase[: len(options)]), [o.lower() for o in options]
    free = (letter for letter in letters if letter not in texts)
    return {o: o.lower() if o.lower() in letters else next(free) for o in options}


def _begins(option: str, words: str) -> bool:
    is_text = len(words) >= SHORTEST_PREFIX and any(map(str.isalpha, words))
    return is_text and option.casefold().startswith(words)


def _same(one: str, other: str) -> bool:
    """Whether they are the same words, or the first is a rounding of the second's number."""
    with suppress(ValueError):
        if "=" not in one + other and parse_number(one).stands_for(parse_number(other).value):
            return True
    return one.casefold() == other.casefold()
