"""`progress`: what is done, where to continue, and which mistakes are repeated."""

from collections import Counter
from dataclasses import dataclass

from rankmetrics_edu.content import lessons, scenes
from rankmetrics_edu.content.exercises import exercises_of, notebooks
from rankmetrics_edu.markup import Html, join, table, tag
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.notation import counted, listed
from rankmetrics_edu.practice.feedback import BARS, panel
from rankmetrics_edu.practice.progress_log import Entry, history, unsaved_warning

MOST_MISTAKES = 3
IN_LESSONS = {"prediction": "predict", "challenge": "challenge"}
OTHER_ACTIVITIES = {"drill": "drill question", "card": "card", "mock": "mock interview"}

Tally = dict[str, tuple[int, int]]


@dataclass(frozen=True, repr=False)
class Progress:
    """A learner's record so far."""

    done: Tally
    """(solved, in all) for each lesson's exercises."""
    answered: Tally
    """The same for its predictions, whether right or wrong, and its challenges."""
    recurring: dict[str, int]
    """How often each repeated mistake was made, the most frequent first."""
    headline: str
    carry_on: tuple[str, str] | None
    """Where to continue: the words, and the notebook's path from notebooks/."""
    remarks: list[str]

    def __repr__(self) -> str:
        rows = [
            "Lesson {}  exercises: {} of {}, predictions and challenges: {} of {}".format(
                lesson, *self.done.get(lesson, (0, 0)), *answered
            )
            for lesson, answered in self.answered.items()
        ]
        onward = [f"Continue with {self.carry_on[0]}."] if self.carry_on else []
        return "\n".join([self.headline, *onward, *rows, *self.remarks])

    def _repr_html_(self) -> str:
        rows = [
            (lesson, _dots(*answered), _dots(*self.done.get(lesson, (0, 0))))
            for lesson, answered in self.answered.items()
        ]
        blocks = [tag("strong", self.headline)]
        if self.carry_on:
            words, path = self.carry_on
            blocks.append(join("Continue with ", tag("a", words, href=path), "."))
        header = ["Lesson", "Predictions and challenges", "Exercises"]
        blocks.append(table(header, rows, ["text-align: left"] * 3, style="margin-left: 0"))
        return panel([*blocks, *map(join, self.remarks)], BARS["hint"])


def summarise() -> Progress:
    entries = history()
    marked = [e for e in entries if e.activity in ("exercise", *IN_LESSONS)]
    settled = [e for e in marked if e.ok or e.activity == "prediction"]
    # Only a teacher's own question is recorded with its prompt.
    ours = {(e.activity, e.item) for e in settled if "prompt" not in e.details}
    prefixes = [f"{number:02}" for number in lessons()]
    exercises = {
        lesson: {e.name: ("exercise", e.name) in ours for e in exercises_of(lesson)}
        for lesson in prefixes
        if lesson in notebooks()
    }
    asked = [(activity, name) for activity, use in IN_LESSONS.items() for name in scenes.every(use)]
    in_lesson = {
        lesson: [each in ours for each in asked if each[1].startswith(f"{lesson}-")]
        for lesson in prefixes
    }
    done = {lesson: (sum(each.values()), len(each)) for lesson, each in exercises.items()}
    answered = {lesson: (sum(each), len(each)) for lesson, each in in_lesson.items()}
    count, total = (sum(column) for column in zip((0, 0), *done.values(), strict=True))
    if not entries:
        welcome = "Each question that you answer fills a dot. Repeated mistakes are listed too."
        return Progress(
            done, answered, {}, f"{total} exercises are waiting for you.", None, [welcome]
        )
    recurring = _recurring(entries)
    remarks = [
        *_others(entries, settled),
        *_own_questions(marked),
        *(_advice(*mistake) for mistake in list(recurring.items())[:MOST_MISTAKES]),
        *filter(None, [unsaved_warning()]),
    ]
    course = [e for e in marked if e.item[:2] in prefixes and "prompt" not in e.details]
    onward = _carry_on(course[-1], in_lesson, exercises) if course else None
    headline = f"You have solved {count} of {total} exercises."
    return Progress(done, answered, recurring, headline, onward, remarks)


def _carry_on(
    latest: Entry, in_lesson: dict[str, list[bool]], exercises: dict[str, dict[str, bool]]
) -> tuple[str, str] | None:
    """The first unfinished lesson or exercise after the latest answer. Skipped ones come last."""
    waiting = []
    for prefix, answered in in_lesson.items():
        lesson = lessons()[int(prefix)]
        if not all(answered):
            words = f"lesson {prefix}, {lesson.title}"
            waiting.append(((prefix, False), (words, f"{lesson.notebook}.ipynb")))
        for name in [name for name, solved in exercises.get(prefix, {}).items() if not solved][:1]:
            words = f"{name}, in the exercises for lesson {prefix}"
            waiting.append(((prefix, True), (words, f"../exercises/{lesson.notebook}.ipynb")))
    here = latest.item[:2], latest.activity == "exercise"
    return min(waiting, key=lambda step: (step[0] < here, step[0]))[1] if waiting else None


def _recurring(entries: list[Entry]) -> dict[str, int]:
    """A mistake counts once per exercise, however often its cell runs, and once per drill question.

    A prediction is a guess before the teaching, so it does not count.
    """
    slips = {
        (mistake, entry.item if entry.activity == "exercise" else place): None
        for place, entry in enumerate(entries)
        for mistake in entry.mistakes
        if mistake in MISTAKES and entry.activity != "prediction"
    }
    counts = Counter(mistake for mistake, _ in slips)
    return {mistake: times for mistake, times in counts.most_common() if times > 1}


def _others(entries: list[Entry], settled: list[Entry]) -> list[str]:
    counts = Counter(entry.activity for entry in entries)
    parts = [counted(counts[key], noun) for key, noun in OTHER_ACTIVITIES.items() if counts[key]]
    elsewhere = {e.item for e in settled if "prompt" not in e.details and not e.item[:2].isdigit()}
    parts += [counted(len(elsewhere), "workshop or clinic question")] if elsewhere else []
    return [f"Also done: {', '.join(parts)}."] if parts else []


def _own_questions(marked: list[Entry]) -> list[str]:
    """A prediction is a guess, so it counts as answered whether it was right or wrong."""
    own = [entry for entry in marked if "prompt" in entry.details]
    states = {e.item: "answered" if e.activity == "prediction" else "not solved yet" for e in own}
    states |= {e.item: "solved" for e in own if e.ok and e.activity != "prediction"}
    return [
        f"Your teacher's questions, {state}: {listed([n for n in states if states[n] == state])}."
        for state in dict.fromkeys(states.values())
    ]


def _advice(mistake: str, times: int) -> str:
    found = MISTAKES[mistake]
    return f"In {times} questions: {found.doing}. {found.nudge} Reread lesson {found.lesson}."


def _dots(done: int, total: int) -> Html:
    filled = tag("span", "●" * done, style=f"color: {BARS['correct']}")
    return join(filled, "○" * (total - done), f" {done} of {total}") if total else Html()
