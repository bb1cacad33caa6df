"""The placement quiz, which ends in a timetable."""

from itertools import accumulate

from rankmetrics_edu.markup import Html, join, table, tag
from rankmetrics_edu.notation import counted
from rankmetrics_edu.practice.interview.route import (
    NAME,
    QUIZ,
    ROUTE,
    Quiz,
    Route,
    last_route,
    plan,
)
from rankmetrics_edu.practice.progress_log import ask_afresh
from rankmetrics_edu.practice.sitting import Sitting, unfinished
from rankmetrics_edu.widgets.question.forms import (
    button,
    buttons,
    lesson_link,
    lesson_links,
    prompt,
    tiles,
)
from rankmetrics_edu.widgets.question.panel import Fields, SittingPanel


class PlacementQuiz(SittingPanel):
    """Choose a level, answer its questions, and get a route."""

    heading, minutes = "Placement quiz", QUIZ

    def __init__(self) -> None:
        self.sitting = unfinished(NAME, Quiz)
        super().__init__()

    def status(self, sitting: Sitting) -> Html:
        return join(super().status(sitting), button("again", "Start again"))

    def press(self, action: str, value: str, fields: Fields) -> None:
        if action == "again":
            ask_afresh([NAME])
        if action in ("start", "again"):
            self.sitting = Quiz(value) if value else None
        super().press(action, value, fields)

    def opening(self) -> Html:
        route = last_route()
        return join(
            prompt("Which level are you interviewing for?"),
            tiles("start", ROUTE["can"]),
            route and timetable(route, "Your route from last time"),
        )

    def closing(self) -> Html:
        quiz = self.sitting
        assert isinstance(quiz, Quiz)
        advice = f"That leaves {counted(len(quiz.needed), 'lesson')} to read."
        advice = advice if quiz.needed else "You need no lessons, so use the time to practise."
        return join(
            prompt(f"{quiz.count - len(quiz.needed)} of {quiz.count} right. {advice}"),
            timetable(plan(quiz.level, quiz.needed), "Your route"),
            buttons(button("again", "Take the quiz again")),
        )

    def picture(self) -> str:
        rows = [
            (name.title(), len(ROUTE["levels"][name]), can) for name, can in ROUTE["can"].items()
        ]
        return table(["Level", "Questions", "You will be expected to"], rows)

    def __repr__(self) -> str:
        return f"Placement quiz: {', '.join(ROUTE['levels'])}"


def timetable(route: Route, title: str) -> Html:
    rows: list[tuple[object, ...]] = []
    clock = list(accumulate(route.steps.values(), initial=0))
    for start, (step, minutes) in zip(clock, route.steps.items(), strict=False):
        if isinstance(step, int):
            words, name = ROUTE["lessons"][str(step)], lesson_link(step)
        else:
            words = ROUTE["steps"][step]
            name = tag("a", words["name"], href=words["file"]) if "file" in words else words["name"]
        advice = words["advice"].format(level=route.level)
        rows.append((f"{start // 60}:{start % 60:02}", minutes, name, advice))
    rows.append(("", tag("b", clock[-1]), tag("b", "Total"), ""))
    return join(
        tag("p", tag("b", f"{title}, at {route.level} level")),
        table(["Start", "Minutes", "Step", "What to do"], rows),
        any(isinstance(step, int) for step in route.steps) and tag("p", ROUTE["pace"]),
        lesson_links("There is no time for these today, so read them tomorrow:", route.later),
    )


def placement_quiz() -> PlacementQuiz:
    """A few questions that decide which lessons to read in your two hours."""
    return PlacementQuiz()
