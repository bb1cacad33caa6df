"""Exercises answered with a ranker, which is run on real data and has to reach a score."""

from typing import Any

from rankmetrics_edu.diagnosis.calls import AnyFunction, Call, call, shown
from rankmetrics_edu.practice.feedback import Feedback, unreadable
from rankmetrics_edu.practice.kinds.constructions import Construction
from rankmetrics_edu.practice.kinds.functions import CodeQuestion


class Ranker(CodeQuestion, Construction):
    """`read` takes the learner's function, and returns the rankings that it leads to."""

    def examine(self, fn: AnyFunction) -> Feedback:
        latest: Call | None = None

        def ranker(*args: Any) -> Any:
            nonlocal latest
            latest = call(fn, args)
            if latest.error:
                raise ValueError(latest.error)
            return latest.returned

        try:
            return Construction.mark(self, ranker)
        except Exception as error:  # The learner's result can be anything, and so can the error.
            if latest is None:
                raise
            return _could_not_score(latest, error)


def _could_not_score(made: Call, error: Exception) -> Feedback:
    if made.error:
        problem = f"Your function raises {type(made.error).__name__} on this input."
    else:
        problem = (
            f"What your function returns cannot be scored. {str(error).rstrip('.')}. "
            f"On this input, the last that was tried, it gives {shown(made.returned)}."
        )
    return unreadable(problem, made.code(), made.error_line(), *made.printout())
