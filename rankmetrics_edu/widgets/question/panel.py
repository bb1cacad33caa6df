"""The one widget that asks questions. Python writes each screen; the browser reports presses."""

from dataclasses import replace
from typing import Any
from zlib import crc32

import traitlets

from rankmetrics_edu.markup import Html, join, tag
from rankmetrics_edu.practice.kinds import Card, Choice, Question
from rankmetrics_edu.practice.kinds.drawing import statement
from rankmetrics_edu.practice.sitting import Attempt, Sitting
from rankmetrics_edu.widgets.base import LiveWidget, assets
from rankmetrics_edu.widgets.question import forms
from rankmetrics_edu.widgets.question.forms import button, buttons

Fields = dict[str, list[str]]


class Panel(LiveWidget):
    """A subclass writes its `screen`, and handles its buttons in `press`."""

    _esm = assets(__package__, "question.js")
    _css = assets(__package__, "question.css")
    view: Any = traitlets.Dict().tag(sync=True)
    heading = ""
    moves_on = True
    """Whether a press can bring another question."""

    def __init__(self) -> None:
        super().__init__()
        self._turn, self._error = 0, ""
        self.on_msg(self._receive)
        self.show()

    def screen(self) -> dict[str, Any]:
        """The `body`, and optionally the `status`, the `clock` and what `asking` gives."""
        raise NotImplementedError

    def press(self, action: str, value: str, fields: Fields) -> None:
        """A ValueError is shown to the learner, and does not count as an answer."""
        raise NotImplementedError

    def seen(self) -> None:
        """The panel has come into view."""

    def show(self) -> None:
        self.view = {
            "turn": self._turn,
            "heading": self.heading,
            "error": self._error,
            **self.screen(),
        }

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        if "pressed" not in message:
            self.seen()
        # A second click on a screen that is already gone must not answer the next question.
        elif message["turn"] == self._turn or not self.moves_on:
            action, _, value = message["pressed"].partition(" ")
            self._turn, self._error = self._turn + 1, ""
            try:
                self.press(action, value, message["fields"])
            except ValueError as unreadable:
                self._error = str(unreadable)
        self.show()


def asking(question: Question, *below: Any, bare: bool = False) -> dict[str, Any]:
    """A screen with a question. What is typed for it is kept in the browser, under `draft`."""
    asked = statement(question)
    body = join(not bare and asked, tag("div", below, data_options=""))
    return {
        "body": body,
        "question": question.name,
        "draft": f"{question.name} {crc32(asked.encode())}",
    }


def reply_to(question: Question, value: str, fields: Fields) -> Any:
    if isinstance(question, Choice):
        return fields.get("ticked", []) if question.several else [value]
    if not (reply := value or "".join(fields.get("typed", [])).strip()):
        raise ValueError("Type an answer first.")
    return reply


class SittingPanel(Panel):
    """Shows a sitting's questions in turn, between a subclass's `opening` and `closing`."""

    sitting: Sitting | None = None
    minutes = 0
    skip_label = "I don't know"
    _turned: float | None = None
    """The seconds that this card took, once it has been turned over."""

    def opening(self) -> Html:
        raise NotImplementedError

    def closing(self) -> Html:
        raise NotImplementedError

    def status(self, sitting: Sitting) -> Html:
        again = sitting.returning and tag("b", "Try this one again. ")
        return join(again, sitting.count > 1 and f"Question {sitting.place + 1} of {sitting.count}")

    def clock(self, sitting: Sitting) -> dict[str, Any] | None:
        return {"seconds": sitting.seconds, "running": sitting.running, "limit": self.minutes * 60}

    def is_asking(self) -> bool:
        return self.sitting is not None

    def seen(self) -> None:
        # A notebook runs long before its reader gets here, and that is not thinking time.
        if self.sitting and self.is_asking():
            self.sitting.start()

    def screen(self) -> dict[str, Any]:
        if not (sitting := self.sitting) or not self.is_asking():
            return {"body": self.opening()}
        if sitting.finished:
            return {"body": self.closing()}
        shown = asking(sitting.question, self.below(sitting))
        return {**shown, "status": self.status(sitting), "clock": self.clock(sitting)}

    def below(self, sitting: Sitting) -> Html:
        question, attempt = sitting.question, sitting.attempt
        if isinstance(question, Card):
            return forms.card(question, turned=self._turned is not None)
        if attempt is None:
            return forms.entry(question, (), False, button("skip", self.skip_label))
        last = sitting.place == sitting.count - 1
        return join(
            _outcome(attempt), buttons(button("next", "Finish" if last else "Next", main=True))
        )

    def press(self, action: str, value: str, fields: Fields) -> None:
        if not (sitting := self.sitting):
            return
        self._turned = sitting.seconds_on_question if action == "reveal" else None
        if action == "start":
            sitting.start()
        elif action == "answer":
            sitting.answer(reply_to(sitting.question, value, fields))
        elif action == "skip":
            sitting.skip()
        elif action == "finish":
            sitting.finish()
        if action == "next" or (action == "answer" and isinstance(sitting.question, Card)):
            sitting.advance()


def _outcome(attempt: Attempt) -> Html:
    question, feedback = attempt.question, attempt.feedback
    reply = feedback.reply or []
    if isinstance(question, Choice) and question.several:
        headline = forms.verdict(replace(feedback, paragraphs=()))
        return join(forms.each_option_explained(question, reply), headline)
    if isinstance(question, Choice):
        # A right option may have been a guess, so its working is unfolded too.
        given, unfolded = forms.entry(question, [*reply, str(question.answer)], True), True
    else:
        given = tag("p", "You answered ", tag("code", reply), ".") if reply else Html()
        unfolded = not feedback.ok
    steps = tag("summary", "Working"), forms.bullets(question.working)
    return join(given, forms.verdict(feedback, tag("details", steps, open=unfolded or None)))
