"""Exercises answered with a function, written from nothing or repaired."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from rankmetrics_edu import metrics
from rankmetrics_edu.diagnosis import comparison
from rankmetrics_edu.diagnosis.call_faults import UNKNOWN, failure, side_effect
from rankmetrics_edu.diagnosis.calls import AnyFunction, Call, call, literal, signature_of
from rankmetrics_edu.diagnosis.own_work import is_blank, is_starter, reaches
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.practice.feedback import Feedback, correct, not_yet
from rankmetrics_edu.practice.kinds.base import Question, Why

BORROWED = "That uses the library's own function. The exercise is to write the steps yourself."


class CodeQuestion(Question):
    """Any exercise that is answered with a function."""

    def mark(self, answer: Any) -> Feedback:
        if not callable(answer):
            raise ValueError("Pass the function itself: its name, with no brackets after it.")
        if getattr(getattr(answer, "func", answer), "__module__", "") == metrics.__name__:
            raise ValueError(BORROWED)
        if is_blank(answer):
            return self.not_attempted("Write the function's body in place of `...`.")
        feedback = self.examine(answer)
        if not feedback.ok and is_starter(answer, self.notebook):
            return self.not_attempted("This is still the code you were given: find its bug.")
        return feedback

    @abstractmethod
    def examine(self, fn: AnyFunction) -> Feedback:
        """Judge the function by its results."""


@dataclass(kw_only=True)
class Programming(CodeQuestion):
    """An exercise whose function has one right result for each input."""

    wrong: Mapping[Any, AnyFunction] = field(default_factory=dict)
    """Maps each Why to code that makes that mistake. Where it crashes, any result matches it."""
    planted: Sequence[str] = ()
    """The catalogued mistakes in a bug hunt's code."""

    def _slips(self, calls: Sequence[Call]) -> list[Why]:
        """The entries of `wrong` that give the same results as these calls."""

        def matches(slip: AnyFunction, own: Call) -> bool:
            theirs = call(slip, own.args, own.kwargs)
            if theirs.error or own.error:
                return bool(theirs.error)
            return comparison.same_if_rounded(own.returned, theirs.returned)

        return [why for why, slip in self.wrong.items() if all(matches(slip, c) for c in calls)]


@dataclass(kw_only=True)
class Function(Programming):
    """Any other function. It is right if it gives the same results as `reference`."""

    reference: AnyFunction
    cases: Callable[[Untidy], tuple[Any, ...]] | None = None
    """Makes one random tuple of arguments."""
    edge_cases: Sequence[tuple[Any, ...]] = ()
    """Tuples of arguments that are always tried."""
    without: Sequence[AnyFunction] = ()
    """Library functions that would do the work for the learner."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._reference_calls(1)  # All the inputs would make a lesson's exercises slow to load.

    @cached_property
    def expected(self) -> list[Call]:
        """The reference's calls, smallest first. A fault in the question raises a ValueError."""
        return self._reference_calls(None)

    def _reference_calls(self, random_cases: int | None) -> list[Call]:
        rng, inputs = Untidy(0), list(self.edge_cases)
        if self.cases:
            inputs += [self.cases(rng) for _ in islice(rng.sizes(), random_cases)]
        if not inputs or not all(isinstance(args, tuple) for args in inputs):
            raise ValueError(
                f"The question {self.name!r} needs `cases` or `edge_cases`, and each input must "
                "be a tuple of arguments. Write a single argument with a comma: `([1, 0],)`."
            )
        distinct = {literal([*args]): args for args in inputs}
        calls = [call(self.reference, distinct[text]) for text in sorted(distinct, key=len)]
        if crashed := next((right for right in calls if right.error), None):
            raise ValueError(
                f"The fault is in the question {self.name!r}, and not in your answer. Its "
                f"reference raises {crashed.error!r} on the arguments {crashed.args!r:.300}."
            )
        return calls

    def examine(self, fn: AnyFunction) -> Feedback:
        largest = [right.args for right in self.expected[-3:]]
        require_parameters(fn, _parameter_names(self.reference, len(largest[-1])))
        if self.without and reaches(lambda: [call(fn, args) for args in largest], *self.without):
            raise ValueError(BORROWED)
        calls = [call(fn, right.args) for right in self.expected]
        if effect := side_effect(calls):
            return not_yet(*effect[1])
        results = [made.error or made.returned for made in calls]
        place = comparison.first_wrong(results, [right.returned for right in self.expected])
        if place is None:
            return correct(f"It gives the right result on all {len(calls)} inputs tried.")
        made, right, whys = calls[place], self.expected[place].returned, self._slips(calls)
        told = failure(made, right, "On this input", "the right result")
        if not made.error and comparison.same_form(made.returned, right):
            told.append(comparison.first_difference(made.returned, right))
            whys = whys or [UNKNOWN]
        return self.explained(whys, *told, counterexample=made.against(right))


def _parameter_names(reference: AnyFunction, count: int) -> list[str]:
    """The names of its first parameters. A built-in function may not tell them."""
    every = signature_of(reference).parameters.values()
    known = [p.name for p in every if p.kind is not p.VAR_POSITIONAL]
    return known[:count] + [f"argument_{n}" for n in range(len(known) + 1, count + 1)]


def require_parameters(fn: AnyFunction, names: list[str], keywords: Sequence[str] = ()) -> None:
    signature = signature_of(fn)
    try:
        signature.bind(*names[: len(names) - len(keywords)], **dict.fromkeys(keywords))
    except TypeError:
        raise ValueError(
            f"Your function takes `({', '.join(signature.parameters)})`, but it is called with "
            f"`({', '.join(names)})`. Keep the `def` line as the exercise gave it."
        ) from None
