"""A timed run of questions: a drill, a round of cards, the quiz, or a part of an interview."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from rankmetrics_edu import guards
from rankmetrics_edu.practice.feedback import SKIPPED, Feedback, correct, not_yet
from rankmetrics_edu.practice.kinds import Card, Question
from rankmetrics_edu.practice.progress_log import Entry, since_reset

LEVELS = ("junior", "middle", "senior", "principal")
RIGHT_IN_A_ROW = 2
"""One right answer is not enough, because the learner may have just read it."""


class Attempt(NamedTuple):
    question: Question
    feedback: Feedback
    seconds: float = 0
    tries: int = 1

    @property
    def to_reread(self) -> Sequence[int]:
        """The lesson on the likeliest cause of a wrong answer, or else the question's lessons."""
        of_cause = [cause.lesson for cause in self.feedback.causes[:1] if cause.lesson]
        return [] if self.feedback.ok else of_cause or self.question.lessons

    @property
    def slip(self) -> str:
        """What the learner did, if that is known."""
        return "".join(cause.doing for cause in self.feedback.causes[:1])


class Sitting:
    """For each `question`, call `answer` or `skip` and then `advance`, until `finished`."""

    retries = False
    """Whether a wrong answer leaves its question open."""
    returning = False
    """Whether this question is here because the learner got it wrong before."""

    def __init__(self, questions: Sequence[Question], count: int | None = None) -> None:
        self.questions, self._count = list(questions), count
        self.attempts: list[Attempt] = []
        self.place = 0
        self.started = self.finished = False
        self._counted = self._asked_at = 0.0
        self._since: float | None = None
        self.kept_as: dict[str, Any] = {}
        """Recorded with each answer: the `round` that `unfinished` looks for, and its `setup`."""

    @property
    def count(self) -> int:
        return self._count or len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[self.place]

    @property
    def attempt(self) -> Attempt | None:
        """The latest answer to this question."""
        return self.attempts[self.place] if self.attempts[self.place :] else None

    @property
    def open(self) -> bool:
        """Whether this question may be answered."""
        again = self.retries and self.attempt is not None and self.attempt.feedback.ok is False
        return not self.finished and (self.attempt is None or again)

    @property
    def over(self) -> bool:
        """Whether nothing is left to answer."""
        return self.finished or (self.place == self.count - 1 and not self.open)

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._counted + (0 if self._since is None else monotonic() - self._since)

    @property
    def seconds_on_question(self) -> float:
        return self.seconds - self._asked_at

    def start(self) -> None:
        """Start the clock, unless it runs already or there is nothing left to time."""
        self.started = True
        if not self.running and not self.over:
            self._since = monotonic()

    def answer(self, reply: Any) -> Feedback:
        """Mark and record a reply. An unreadable one raises ValueError, and is not counted."""
        feedback = self.question.mark(reply)
        return feedback if feedback.ok is None else self.settle(feedback)

    def skip(self) -> Feedback:
        return self.settle(SKIPPED)

    def settle(self, feedback: Feedback) -> Feedback:
        if not self.open:
            raise ValueError("This question can no longer be answered.")
        self.start()
        tries = (self.attempt.tries if self.attempt else 0) + (feedback is not SKIPPED)
        attempt = Attempt(
            self.question, self.question.reveal(feedback), self.seconds_on_question, tries
        )
        self.attempts[self.place :] = [attempt]
        self.remember(attempt)
        if self.over:
            self._stop()
        return attempt.feedback

    def advance(self) -> None:
        if self.place == self.count - 1:
            self.finish()
        else:
            self.place, self._asked_at = self.place + 1, self.seconds

    def finish(self) -> None:
        self.finished = True
        self._stop()

    def remember(self, attempt: Attempt) -> None:
        """Each kind of sitting keeps what it needs in the progress file."""

    def to_restore(self, attempt: Attempt) -> dict[str, Any]:
        """The details to record, so that `restore` can bring this answer back."""
        times = {"seconds": round(attempt.seconds, 1), "clock": round(self.seconds, 1)}
        reply = {"place": self.place, "reply": attempt.feedback.reply, "tries": attempt.tries}
        return reply | times | self.kept_as

    def restore(self, answer: Entry) -> None:
        """The clock continues from that answer. For code, only the verdict was recorded."""
        kept = answer.details
        self.place, reply = kept["place"], kept["reply"]
        feedback = {True: correct(), False: not_yet(), None: SKIPPED}[answer.ok]
        feedback = self.question.reveal(feedback if reply is None else self.question.mark(reply))
        attempt = Attempt(self.question, feedback, float(kept["seconds"]), kept["tries"])
        self.attempts[self.place :] = [attempt]
        self.started, self._counted = True, float(kept["clock"])
        if isinstance(self.question, Card):  # A rated card has no verdict to show.
            self.advance()

    def _stop(self) -> None:
        self._counted, self._since = self.seconds, None


Kind = TypeVar("Kind", bound=Sitting)


def unfinished(name: str, build: Callable[..., Kind], call: str = "") -> Kind | None:
    """The latest round of this name, with its answers, unless it is over or was started afresh.

    `call` tells apart the rounds of widgets that were made with different arguments.
    """
    answers = [entry for entry in since_reset(name) if entry.details.get("round") == [name, call]]
    with suppress(LookupError, TypeError, ValueError):  # Its questions may have changed since.
        start = max(n for n, answer in enumerate(answers) if answer.details["place"] == 0)
        setup = answers[start].details["setup"]
        sitting = build(**setup)
        for answer in answers[start:]:
            # A second tab may have answered the same question again, or be in an older round.
            if (answer.details["setup"], answer.details["place"]) == (setup, len(sitting.attempts)):
                if sitting.attempt:
                    sitting.advance()
                if answer.item != sitting.question.name:
                    return None
                sitting.restore(answer)
        return None if sitting.over else sitting
    return None


def weak(results: Iterable[tuple[str, bool | None]]) -> dict[str, bool]:
    """From (name, ok), oldest first: whether each question is weak, in the order last seen."""
    seen = defaultdict[str, list[bool | None]](list)
    for name, ok in results:
        seen[name] = [*seen.pop(name, []), ok][-RIGHT_IN_A_ROW:]
    return {name: not all(recent) for name, recent in seen.items()}


def clock(seconds: float) -> str:
    """Such as "2:05"."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def known_level(level: object) -> str:
    """A level's name, in any letter case."""
    guards.one_of(name := str(level).strip().lower(), LEVELS, "The level")
    return name
