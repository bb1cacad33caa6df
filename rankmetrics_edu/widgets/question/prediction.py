"""One question on its own: a prediction, or an exercise with a box for its answer."""

import ast
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rankmetrics_edu.content.questions import find, is_the_courses
from rankmetrics_edu.markup import Html, join, literal, tag
from rankmetrics_edu.notation import metric_label
from rankmetrics_edu.practice.checking import answers_to, next_hint, record_answer
from rankmetrics_edu.practice.feedback import Feedback, correct
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Card,
    Challenge,
    Choice,
    Construction,
    Number,
    Question,
)
from rankmetrics_edu.practice.kinds.drawing import on_paper
from rankmetrics_edu.practice.progress_log import ask_afresh
from rankmetrics_edu.ranking import RankingLike, Rankings
from rankmetrics_edu.widgets.question import forms
from rankmetrics_edu.widgets.question.panel import Fields, Panel, asking, reply_to
from rankmetrics_edu.widgets.question.trace import Traced

LONGEST_RANKINGS = 10_000


class Asked(Traced, Panel):
    """An exercise, which may be tried until it is right. Earlier answers come back with it."""

    heading = "Exercise"
    activities = ("exercise", "exercise")
    """What the first answer, and each later one, is recorded as."""

    def __init__(self, question: Question) -> None:
        self.question, self.answers = question, list[Feedback]()
        self._hint: Feedback | None = None
        self._turned = False
        for entry in answers_to(self.activities, question):
            with suppress(ValueError):  # The options may have been changed since.
                reply = entry.details.get("reply")
                solved = [correct("You solved this earlier.")] if entry.ok else []
                self.answers += solved if reply is None else [self._mark(reply)]
        super().__init__()

    def press(self, action: str, value: str, fields: Fields) -> None:
        self._hint = next_hint(self.question) if action == "hint" else None
        self._turned = action == "reveal"
        if action == "afresh":
            ask_afresh([self.question.name])
            self.answers.clear()
        elif action == "answer":
            feedback = self._mark(reply_to(self.question, value, fields))
            record_answer(self.activities[bool(self.answers)], self.question, feedback)
            self.answers.append(feedback)

    def _mark(self, reply: Any) -> Feedback:
        if isinstance(self.question, Construction):
            return replace(self.question.mark(_lists(str(reply))), reply=reply)
        return self.question.mark(reply)

    def screen(self) -> dict[str, Any]:
        question, latest = self.question, self.latest()
        self.leave_trace(self.trace())
        own = not is_the_courses(question)
        beside = [
            bool(question.hints) and not latest and forms.button("hint", "Hint"),
            own and bool(self.answers) and forms.button("afresh", "Clear my answers"),
        ]
        if isinstance(question, Card):
            entry = forms.card(question, self._turned)
        elif isinstance(question, Choice | Number) or type(question) is Construction:
            single = isinstance(question, Choice) and not question.several
            tried = [o for answer in self.answers for o in answer.reply or []] if single else []
            entry = forms.entry(question, tried, False, *beside)
        else:
            call = tag("code", "check(question, your_function)")
            entry = join(
                forms.note("Write the function in a cell, then run ", call, "."),
                forms.buttons(*beside),
            )
        said = [forms.verdict(each) for each in (latest, self._hint) if each is not None]
        # The text above one of the course's exercises has already asked it.
        return asking(question, entry, said, bare=is_the_courses(question, "exercise"))

    def latest(self) -> Feedback | None:
        return self.answers[-1] if self.answers else None

    def trace(self) -> Html:
        def said(answer: Feedback) -> Html:
            given = "; ".join(answer.reply) if isinstance(answer.reply, list) else answer.reply
            return join(given and literal(f"“{given}” "), "(right)" if answer.ok else "(wrong)")

        tries = dict.fromkeys(map(said, self.answers))
        told = [join(", then " if place else " ", each) for place, each in enumerate(tries)]
        return tag("p", tag("b", "You answered:"), told) if tries else Html()

    def picture(self) -> str:
        title = tag("p", tag("b", f"{self.heading}."))
        return tag("div", title, on_paper(self.question), data_question=self.question.name)

    def __repr__(self) -> str:
        question = self.question
        options = map(question.shown, question.options) if isinstance(question, Choice) else ()
        return "\n".join([f"{self.heading}: {question.prompt}", *options])


class Prediction(Asked):
    """Only the first choice counts. After that, choosing any option shows its explanation."""

    heading, moves_on = "Predict", False
    activities = ("prediction", "prediction-again")

    @property
    def chosen(self) -> list[int]:
        """The options tried so far, counted from 0, first guess first."""
        options = list(self.question.options) if isinstance(self.question, Choice) else []
        tried = (option for answer in self.answers for option in answer.reply or [])
        return [options.index(option) for option in dict.fromkeys(tried) if option in options]

    @property
    def right_first_time(self) -> bool | None:
        """None until an option is chosen."""
        return self.answers[0].ok if self.answers else None

    def latest(self) -> Feedback | None:
        feedback, question = super().latest(), self.question
        if feedback is None or not isinstance(question, Choice) or question.several:
            return feedback
        why = question.reason("".join(feedback.reply or [])).told()
        onward = (
            "Choose the others to see why they are wrong." if feedback else "Try another option."
        )
        left = len(self.chosen) < len(question.options) and (feedback or not any(self.answers))
        return replace(feedback, paragraphs=[f"{why} {onward}" if left else why])


def predict(
    name: str | Question | RankingLike | Rankings,
    metric: str | None = None,
    k: int | None = None,
    denominator: str = "R",
) -> Any:
    """Ask a question of the course by its name, or a question of your own.

    A question with a number for its answer gets options. Given a ranking and a metric, or
    several rankings and a mean, the wrong options are written from the catalogue of mistakes.
    """
    if isinstance(name, str | Question):
        if metric or k or denominator != "R":
            raise ValueError("A metric and a cutoff go with a ranking. A question has its own.")
        question = find(name, "predict", "exercise", "challenge")
    elif metric is None:
        raise ValueError('Name the metric to ask for, as in predict(ranking, "ap").')
    else:
        given: Any = name
        asked = Calculation("ranking", metric=metric, rankings=given, k=k, denominator=denominator)
        lists = " ".join(f"{row.marks} {row.note}".strip() for row in asked.rows)
        asked.name, question = f"{metric_label(asked.metric, k, denominator)} of {lists}", asked
    if isinstance(question, Challenge):
        from rankmetrics_edu.widgets import challenge

        return challenge(question)
    if isinstance(question, Number):
        question = question.as_choice()
    return Prediction(question) if isinstance(question, Choice) else Asked(question)


def ask(name: str | Question) -> Any:
    """A box in which to type or choose an answer, with hints. It is recorded as `check` does it."""
    question = find(name)
    return predict(question) if isinstance(question, Challenge) else Asked(question)


def _lists(typed: str) -> Any:
    if typed.strip().isalpha():  # One letter for each document, which needs no quotes in a box.
        return typed.strip()
    with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return ast.literal_eval(typed[:LONGEST_RANKINGS])
    raise ValueError("Write the ranks in square brackets, with commas between them: [2, 5].")
