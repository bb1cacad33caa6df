"""`check` and `hint`, for the course's questions and a teacher's own."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from rankmetrics_edu.content.questions import find, is_the_courses
from rankmetrics_edu.practice.feedback import Feedback, unreadable
from rankmetrics_edu.practice.kinds import Challenge, Question
from rankmetrics_edu.practice.kinds.base import as_list
from rankmetrics_edu.practice.progress_log import Entry, record, since_reset
from rankmetrics_edu.workspace import solutions_withheld

_hints_given = Counter[tuple[str, ...]]()
"""By a question's name and hints, so that edited hints start again."""


def mark_and_record(asked: str | Question, answer: Any) -> Feedback:
    try:
        question = find(asked)
        if answer is None or _has_a_blank(answer):
            return question.not_attempted()
        feedback = question.mark(answer)
    except ValueError as error:
        return unreadable(str(error))
    if feedback.ok is not None:
        activity = "challenge" if isinstance(question, Challenge) else "exercise"
        record_answer(activity, question, feedback)
    return feedback


def record_answer(activity: str, question: Question, feedback: Feedback, **details: Any) -> None:
    """Keep options and numbers, but never code or notes, because a teacher may read the file."""
    with suppress(OSError):
        # A kernel runs in its notebook's folder. Running a solution does not count as solving.
        if Path.cwd().name == "solutions":
            return
    details |= {"answer": feedback.answer, "reply": feedback.reply}
    if not is_the_courses(question):
        details["prompt"] = question.prompt
    kept = {name: value for name, value in details.items() if value is not None}
    record(activity, question.name, feedback.ok, feedback.mistakes, **kept)


def answers_to(activity: str | tuple[str, ...], question: Question) -> list[Entry]:
    """The answers since the question was last reset, oldest first."""
    own = not is_the_courses(question)
    return [
        entry
        for entry in since_reset(question.name)
        if entry.item == question.name
        and entry.activity in as_list(activity)
        and entry.details.get("prompt") == (question.prompt if own else None)
    ]


def next_hint(asked: str | Question) -> Feedback:
    try:
        question = find(asked)
    except ValueError as error:
        return Feedback("unreadable", "No hint.", [str(error)])
    hints, key = question.hints, (question.name, *question.hints)
    if not hints:
        return Feedback("hint", "No hint.", ["This question has no hints."])
    given = _hints_given[key] = min(_hints_given[key] + 1, len(hints))
    earlier = [f"Hint {number} was: {text}" for number, text in enumerate(hints[: given - 1], 1)]
    closing = "Ask again for the next hint." if given < len(hints) else ""
    if not closing and is_the_courses(question, "exercise") and not solutions_withheld():
        closing = "The worked answer is in the solutions folder."
    return Feedback("hint", f"Hint {given} of {len(hints)}.", [hints[given - 1], *earlier, closing])


def _has_a_blank(answer: Any) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(a is ... for a in answer))
