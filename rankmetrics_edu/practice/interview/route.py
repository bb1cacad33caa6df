"""The placement quiz, and the two-hour timetable that is made from its answers."""

from collections.abc import Collection
from typing import NamedTuple

from rankmetrics_edu import content
from rankmetrics_edu.practice.interview.mock import MINUTES as MOCK
from rankmetrics_edu.practice.kinds import Choice
from rankmetrics_edu.practice.progress_log import history, record
from rankmetrics_edu.practice.sitting import Attempt, Sitting, known_level

ROUTE = content.read("interview", "route")
NAME, ANSWERS = "placement-quiz", "quiz-answer"
TOTAL, QUIZ, SHEET = 120, 5, 5
MOST_LESSONS, ALL_LESSONS, ONE_LESSON = 4, 60, 25


class Route(NamedTuple):
    """Minutes for each step, in order: a lesson's number, or the name of an activity."""

    level: str
    steps: dict[int | str, int]
    later: list[int]
    """Lessons that are needed too, but do not fit."""


def plan(level: str, needed: Collection[int]) -> Route:
    """Time that lessons do not need goes to the drill and the cards."""
    by_importance = [lesson for lesson in ROUTE["levels"][level] if lesson in needed]
    now, later = sorted(by_importance[:MOST_LESSONS]), sorted(by_importance[MOST_LESSONS:])
    steps: dict[int | str, int] = {"quiz": QUIZ}
    steps.update((lesson, min(ONE_LESSON, ALL_LESSONS // len(now))) for lesson in now)
    practice = TOTAL - sum(steps.values()) - SHEET - MOCK
    drill = practice // 10 * 5
    steps.update(sheet=SHEET, drill=drill, cards=practice - drill, mock=MOCK)
    return Route(level, steps, later)


def last_route() -> Route | None:
    """The route from the latest quiz that was answered to the end."""
    for entry in reversed(history("quiz")):
        needed = entry.details.get("needed")
        if entry.item in ROUTE["levels"] and isinstance(needed, list):
            return plan(entry.item, needed)
    return None


class Quiz(Sitting):
    """One question for each lesson that the level needs."""

    def __init__(self, level: str) -> None:
        self.level = known_level(level)
        self.lessons: list[int] = sorted(ROUTE["levels"][self.level])
        super().__init__([question(lesson) for lesson in self.lessons])
        self.kept_as = {"round": [NAME, ""], "setup": {"level": self.level}}

    @property
    def needed(self) -> list[int]:
        """Every lesson whose question has not been answered correctly."""
        known = [attempt.question.lessons[0] for attempt in self.attempts if attempt.feedback]
        return [lesson for lesson in self.lessons if lesson not in known]

    def remember(self, attempt: Attempt) -> None:
        record(ANSWERS, attempt.question.name, attempt.feedback.ok, **self.to_restore(attempt))
        if self.over:
            record("quiz", self.level, needed=self.needed)


def question(lesson: int) -> Choice:
    entry = ROUTE["lessons"][str(lesson)]
    reasons = dict(entry["options"])
    options = list(reasons)
    right = options[ord(entry["right"]) - ord("a")]
    return Choice(
        f"quiz-{lesson}",
        prompt=entry["question"],
        lessons=[lesson],
        options=options,
        right=right,
        working=[reasons.pop(right)],
        wrong=reasons,
    )
