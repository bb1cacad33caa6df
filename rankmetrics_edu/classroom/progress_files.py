"""Make the class report from files: each student's progress, or a class that the server saved."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rankmetrics_edu.classroom.answers import UNDIAGNOSED, Answer, option_or_number
from rankmetrics_edu.classroom.answers_folder import read_events
from rankmetrics_edu.classroom.course_questions import installed_listing, option_outcome
from rankmetrics_edu.classroom.questions import ListedQuestion, Listing
from rankmetrics_edu.classroom.report import Report
from rankmetrics_edu.classroom.room import Room
from rankmetrics_edu.notation import counted, listed
from rankmetrics_edu.practice.progress_log import Entry, read_entry

LARGEST_FILE = 50_000_000
QUESTIONS = ("exercise", "prediction")
"""The activities in which everyone meets the same question. The others add only their mistakes."""
READING_REASONS = "prediction-again"
"""After their first choice, students open the wrong options on purpose."""


def report_from_files(paths: Sequence[Path]) -> Report:
    listing = installed_listing()
    notes: list[str] = []
    logs: dict[Path, list[Entry]] = {}
    answers: list[Answer] = []
    for path in _files(paths):
        lines = _lines(path)
        events = list(read_events(lines, path))
        entries = sorted(filter(None, map(read_entry, lines)), key=lambda entry: entry.time)
        if lines and not (events or entries):
            raise ValueError(
                f"{path} is not a progress file, or a later release wrote it. Each student hands "
                "in progress.jsonl, unedited, from their workspace or from the site."
            )
        room = Room(events, save=lambda event: None)
        answers += room.answers()
        if entries := _without_edited(entries, listing):
            logs[path] = entries
        if skipped := len(lines) - len(entries) - len(events) + room.damaged:
            notes.append(
                f"{path}: {counted(skipped, 'line')} left out, as damaged or from a later release."
            )
        if not lines:
            notes.append(f"{path} is empty, and is not counted as a student.")
    if copies := _copies(logs):
        notes.append(
            f"Not counted again, since another file holds the same attempts: {listed(copies)}."
        )
    students = [entries for path, entries in logs.items() if path not in copies]
    questions = dict(listing.questions)
    size = len(students) + len({answer.device for answer in answers})
    for student, entries in enumerate(students):
        for entry in entries:
            if entry.ok is not None and entry.activity != READING_REASONS:
                answers.append(_answer(str(student), entry))
                if entry.activity in QUESTIONS and entry.item not in listing.questions:
                    questions[entry.item] = _teachers_question(questions.get(entry.item), entry)
    report = Report(replace(listing, questions=questions), answers, size)
    report.notes = notes
    return report


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    found: dict[Path, Path] = {}
    for path in paths:
        inside = sorted(path.rglob("*.jsonl")) if path.is_dir() else [path]
        if not inside:
            raise ValueError(f"The folder {path} holds no .jsonl file.")
        found |= {file.resolve(): file for file in inside}
    return iter(found.values())


def _lines(path: Path) -> list[str]:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise ValueError(f"{path} is too large for a progress file: the limit is 50 MB.")
    text = content.decode(json.detect_encoding(content), "replace")
    return [line for line in text.replace("\r", "\n").split("\n") if line.strip()]


def _without_edited(entries: list[Entry], listing: Listing) -> list[Entry]:
    """Leave out answers whose `activity` the course would not have written for their question."""
    predicted = {entry.item for entry in entries if entry.activity == "prediction"}

    def fits(entry: Entry) -> bool:
        if entry.activity == READING_REASONS:
            return entry.item in predicted
        is_a_teachers = "prompt" in entry.details and entry.activity != "challenge"
        return entry.activity in QUESTIONS or not (entry.item in listing.questions or is_a_teachers)

    return list(filter(fits, entries))


def _copies(logs: dict[Path, list[Entry]]) -> list[Path]:
    """A log only grows, so a file that was handed in again begins with the earlier one."""
    by_start = defaultdict(list)
    for path in sorted(logs, key=lambda path: -len(logs[path])):
        by_start[repr(logs[path][0])].append(path)
    return [
        path
        for paths in by_start.values()
        for place, path in enumerate(paths)
        if any(logs[longer][: len(logs[path])] == logs[path] for longer in paths[:place])
    ]


def _answer(student: str, entry: Entry) -> Answer:
    mistakes = () if entry.ok else tuple(entry.mistakes) or (UNDIAGNOSED,)
    name = entry.item if entry.activity in QUESTIONS else f"The {entry.activity}"
    return Answer(student, name, option_or_number(entry.details.get("answer")), mistakes)


def _teachers_question(known: ListedQuestion | None, entry: Entry) -> ListedQuestion:
    """What this entry adds to the little that is known of a question which the course lacks."""
    prompt = str(entry.details.get("prompt", ""))
    known = known or ListedQuestion(entry.item, entry.item, prompt=prompt)
    match entry.details:
        case {"answer": str(letter), "reply": [str(text)]} if letter not in known.options:
            mistake = next(iter(entry.mistakes), "")
            chosen = option_outcome(mistake, text=text, option=letter, right=bool(entry.ok))
            outcomes = sorted([*known.outcomes, chosen], key=lambda outcome: outcome.option)
            kind = "poll" if entry.activity == "prediction" else "choice"
            return replace(known, kind=kind, outcomes=outcomes)
        case {"answer": float() | int()}:
            return replace(known, kind="number")
    return known
