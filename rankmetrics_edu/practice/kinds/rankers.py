"""Exercises answered with a ranker, which is run on real data and has to reach a score."""

from typing import Any

from rankmetrics_edu.diagnosis.calls import AnyFunction, Call, call, own_line, shown, written
from rankmetrics_edu.diagnosis.own_work import is_blank
from rankmetrics_edu.practice.feedback import Code, Feedback, unreadable
from rankmetrics_edu.practice.kinds.constructions import Construction


class Ranker(Construction):
    """`read` takes the learner's function, and returns the rankings that it leads to."""

    def mark(self, answer: Any) -> Feedback:
        if not callable(answer):
            raise ValueError("Pass the function itself: its name, with no brackets after it.")
        if is_blank(answer):
            return self.not_attempted("Write the function's body in place of `...`.")
        latest: Call | None = None

        def ranker(*args: Any) -> Any:
            nonlocal latest
            latest = call(answer, args)
            if latest.error:
                raise ValueError(latest.error)
            return latest.returned

        try:
            return super().mark(ranker)
        except Exception as error:  # The learner's result can be anything, and so can the error.
            if latest is None:
                raise
            return _could_not_score(answer, latest, error)


def _could_not_score(fn: AnyFunction, made: Call, error: Exception) -> Feedback:
    if made.error:
        problem = f"Your function raises {type(made.error).__name__} on this input."
    else:
        problem = (
            f"What your function returns cannot be scored. {str(error).rstrip('.')}. "
            f"On this input, the last that was tried, it gives {shown(made.returned)}."
        )
    details: list[str] = [Code(own_line(made.error))] if made.error else []
    if printed := made.printed.strip("\n"):
        details += ["On this input it printed:", Code(printed)]
    return unreadable(problem, Code(written(fn, made.args, made.kwargs)), *details)
