"""Exercises answered with a function, written from nothing or repaired."""

import inspect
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
from rankmetrics_edu.practice.causes import as_cause
from rankmetrics_edu.practice.feedback import Feedback, correct, not_yet
from rankmetrics_edu.practice.kinds.base import Question, Why, as_list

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

    def _require_slips(self, names: list[str]) -> None:
        if not isinstance(self.wrong, Mapping) or not all(map(callable, self.wrong.values())):
            raise ValueError("`wrong` is {why it is wrong: a function that makes that mistake}.")
        for why, slip in self.wrong.items():
            require_parameters(f"The function for {as_cause(why).why!r}", slip, names)

    def _slips(self, calls: Sequence[Call], failing: Sequence[Call]) -> list[Why]:
        """The entries of `wrong` that agree with all these calls, and reproduce a failing one."""

        def agrees(slip: AnyFunction, own: Call, exactly: bool = False) -> bool:
            theirs = call(slip, own.args, own.kwargs)
            if theirs.error or own.error:
                return type(theirs.error) is type(own.error) if exactly else bool(theirs.error)
            return comparison.same_if_rounded(own.returned, theirs.returned)

        return [
            why
            for why, slip in self.wrong.items()
            if all(agrees(slip, own) for own in calls)
            and any(agrees(slip, own, exactly=True) for own in failing)
        ]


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
        self.without = [inspect.unwrap(fn) for fn in as_list(self.without)]
        if not all(hasattr(fn, "__code__") for fn in self.without):
            raise ValueError("`without` takes functions written in Python, not names or built-ins.")
        if self.cases and not callable(self.cases):
            raise ValueError("`cases` is a function. Give a list of inputs as `edge_cases`.")
        if self.cases:
            require_parameters("`cases`", self.cases, ["rng"])
        sample = self._reference_calls(1)  # All the inputs would make a lesson slow to load.
        if _returns_nothing(sample) and _returns_nothing(self.expected):
            raise ValueError("`reference` gives None for every input. It must `return` its result.")
        self._require_slips(_parameter_names(self.reference, len(sample[-1].args)))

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
                f"The question {self.name!r} has a fault, so it cannot check any answer. Its "
                f"reference raises {crashed.error!r} on the arguments {crashed.args!r:.300}."
            )
        return calls

    def examine(self, fn: AnyFunction) -> Feedback:
        largest = [right.args for right in self.expected[-3:]]
        require_parameters("Your function", fn, _parameter_names(self.reference, len(largest[-1])))
        if self.without and reaches(lambda: [call(fn, args) for args in largest], *self.without):
            raise ValueError(BORROWED)
        calls = [call(fn, right.args) for right in self.expected]
        if effect := side_effect(calls):
            return not_yet(*effect[1])
        results = [made.error or made.returned for made in calls]
        rights = [right.returned for right in self.expected]
        place = comparison.first_wrong(results, rights)
        if place is None:
            return correct(f"It gives the right result on all {len(calls)} inputs tried.")
        failing = [c for n, c in enumerate(calls) if not comparison.same(results[n], rights[n])]
        made, right, whys = calls[place], rights[place], self._slips(calls, failing)
        told = failure(made, right, "On this input", "the right result")
        if not made.error and comparison.same_form(made.returned, right):
            told.append(comparison.first_difference(made.returned, right))
            whys = whys or [UNKNOWN]
        return self.explained(whys, *told, counterexample=made.against(right))


def _returns_nothing(calls: Sequence[Call]) -> bool:
    return all(made.returned is None for made in calls)


def _parameter_names(reference: AnyFunction, count: int) -> list[str]:
    """The names of its first parameters. A built-in function may not tell them."""
    every = signature_of(reference).parameters.values()
    known = [p.name for p in every if p.kind is not p.VAR_POSITIONAL]
    return known[:count] + [f"argument_{n}" for n in range(len(known) + 1, count + 1)]


def require_parameters(who: str, fn: AnyFunction, names: list[str], by_name: int = 0) -> None:
    """Refuse it unless it takes these arguments, of which the last `by_name` are keywords."""
    signature, split = signature_of(fn), len(names) - by_name
    try:
        signature.bind(*names[:split], **dict.fromkeys(names[split:]))
    except TypeError:
        raise ValueError(
            f"{who} takes `({', '.join(signature.parameters)})`, but it is called with "
            f"`({', '.join(names)})`. Give it those parameters."
        ) from None
