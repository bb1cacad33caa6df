"""A mock interview: five timed parts. The progress file holds enough to resume one."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from rankmetrics_edu import content, guards
from rankmetrics_edu.practice.drill import generate
from rankmetrics_edu.practice.feedback import Feedback
from rankmetrics_edu.practice.interview.cards import COURSE_CARDS, load_cards
from rankmetrics_edu.practice.interview.deck import record_rating
from rankmetrics_edu.practice.kinds import Card, Choice, Metric, Question
from rankmetrics_edu.practice.progress_log import Entry, history, record, since_reset
from rankmetrics_edu.practice.sitting import Attempt, Sitting, known_level

MOCK = content.read("interview", "mock")
MINUTES: int = sum(part["minutes"] for part in MOCK["parts"].values())
NAME, BEGUN, STARTS, ANSWERS = "mock-interview", "mock-begun", "mock-start", "mock-answer"
WRITTEN = {"explain": 2, "review": 1, "design": 1}
"""How many questions each of these parts draws."""


class Plan(NamedTuple):
    """All that decides an interview's questions. `made` is a time, and tells interviews apart."""

    level: str
    seed: int | None
    made: float
    written: dict[str, list[str]]
    problems: dict[str, int]
    """The seed of each kind of problem."""


class Part(Sitting):
    """One of the five parts. Going over its time is noted, but does not end it."""

    def __init__(self, name: str, interview: "Interview", questions: Sequence[Question]) -> None:
        super().__init__(questions)
        self.name, self.interview, self.retries = name, interview, name == "code"
        self._last_try: int | None = None
        parts = MOCK["parts"]
        self.title = f"Part {list(parts).index(name) + 1}: {parts[name]['title']}"
        self.minutes: int = parts[name]["minutes"]
        self.brief: str = parts[name]["brief"]

    def start(self) -> None:
        if not self.started:
            self.interview.keep()
            record(STARTS, self.name, interview=self.interview.plan.made)
        super().start()

    def submit(self, feedback: Feedback) -> None:
        """Count a try at the code. Run All repeats the last one, which is not a new try."""
        digest = crc32(repr(feedback).encode())
        if feedback.ok is not None and digest != self._last_try:
            self._last_try = digest
            self.settle(feedback)

    def remember(self, attempt: Attempt) -> None:
        feedback, plan = attempt.feedback, self.interview.plan
        details = {"level": plan.level, "part": self.name, "interview": plan.made}
        details |= {"digest": self._last_try, **self.to_restore(attempt)}
        checked = None if isinstance(attempt.question, Card) else feedback.ok
        name = attempt.question.name
        record(ANSWERS, name, checked, feedback.mistakes, **details)
        if self.name == "explain":
            record_rating(attempt)
        elif self.name == "design":
            record("mock", plan.level)

    def restore(self, answer: Entry) -> None:
        super().restore(answer)
        self._last_try = answer.details["digest"]


class Interview:
    """The five parts, with whatever the entries say has been done in them."""

    def __init__(self, plan: Plan, entries: Sequence[Entry] = ()) -> None:
        self.plan, self._kept = plan, bool(entries)
        questions: dict[str, list[Question]] = {
            part: [_pool(part, plan.level)[name] for name in names]
            for part, names in plan.written.items()
        }
        questions["calculate"] = [
            generate(k, plan.level, seed) for k, seed in plan.problems.items()
        ]
        questions["code"] = [_coding(plan.level)]
        self.parts = {name: Part(name, self, questions[name]) for name in MOCK["parts"]}
        for entry in entries:
            if entry.details.get("interview") == plan.made and entry.activity == STARTS:
                self.parts[entry.item].started = True
            elif entry.details.get("interview") == plan.made:
                self.parts[entry.details["part"]].restore(entry)

    @property
    def answered(self) -> int:
        return sum(len(part.attempts) for part in self.parts.values())

    def keep(self) -> None:
        """From now on, this is the interview that its level resumes."""
        if not self._kept:
            record(BEGUN, self.plan.level, plan=self.plan._asdict())
        self._kept = True


def new_interview(level: str, seed: int | None = None) -> Interview:
    """It prefers questions not seen recently. With a seed, everyone is asked the same questions."""
    seed = None if seed is None else guards.whole(seed, "The seed", least=0)
    level, dice = known_level(level), Random(seed)
    asked = {entry.item: turn for turn, entry in enumerate(history(ANSWERS)) if seed is None}

    def freshest(part: str) -> list[str]:
        pool = list(_pool(part, level))
        shuffled = dice.sample(pool, len(pool))
        return sorted(shuffled, key=lambda name: asked.get(name, -1))[: WRITTEN[part]]

    kinds = [dice.choice(choices) for choices in MOCK["calculate"][level]]
    written = {"explain": freshest("explain")}
    problems = {kind: dice.getrandbits(48) for kind in kinds}
    written |= {part: freshest(part) for part in ("review", "design")}
    return Interview(Plan(level, seed, time.time(), written, problems))


def resume_or_begin(level: str, seed: int | None = None) -> Interview:
    """The latest interview with this level and seed, finished or not; or else a new one."""
    wanted = known_level(level), seed
    kept = [each for each in kept_interviews(since_reset(NAME)) if each.plan[:2] == wanted]
    return kept[-1] if kept else new_interview(level, seed)


def kept_interviews(entries: Sequence[Entry]) -> list[Interview]:
    """Oldest first. One whose lines are damaged, or whose questions are gone, is skipped."""
    ours = [entry for entry in entries if entry.activity in (BEGUN, STARTS, ANSWERS)]
    interviews = []
    for entry in ours:
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            if entry.activity == BEGUN:
                interviews.append(Interview(Plan(**entry.details["plan"]), ours))
    return interviews


@cache
def _pool(part: str, level: str) -> dict[str, Question]:
    """The written questions of a part, by name."""
    if part == "review":
        reviews = MOCK["review"].items()
        return {name: _review(name, **entry) for name, entry in reviews if entry["level"] == level}
    cards = load_cards(COURSE_CARDS.with_stem("designs") if part == "design" else None)
    return {card.name: card for card in cards if card.level == level}


def _review(name: str, title: str, lessons: list[int], lines: list[Any], level: str) -> Choice:
    return Choice(
        name,
        title=title,
        setting=f"A colleague has written this report: “{title}”",
        prompt="Which lines would you object to? Say aloud what you would do instead.",
        lessons=lessons,
        options=[line["text"] for line in lines],
        right={line["text"]: f"This is a flaw. {line['flaw']}" for line in lines if "flaw" in line},
        wrong={
            line["text"]: f"This is sound. {line['sound']}" for line in lines if "sound" in line
        },
    )


def _coding(level: str) -> Metric:
    task = dict(MOCK["code"][level])
    metric = task["metric"]
    return Metric(
        metric,
        title=f"Write {metric.upper()}@k",
        setting=task.pop("task"),
        working=MOCK["solutions"][metric],
        takes_k=True,
        repeats=True,
        denominator=None,
        **task,
    )
