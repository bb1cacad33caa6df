"""A report as CSV for a spreadsheet, and as plain text for a terminal."""

from collections.abc import Iterator

from rankmetrics_edu.classroom.report import ROUND_NAMES, Report
from rankmetrics_edu.notation import counted
from rankmetrics_edu.spreadsheet import csv_bytes

COLUMNS = "notebook question title round answer right students of share mistake lesson say_next"
WHOLE_CLASS = "Whole class"
MOST_MISCONCEPTIONS = 8


def as_csv(report: Report) -> bytes:
    return csv_bytes([COLUMNS.split(), *_rows(report)])


def _rows(report: Report) -> Iterator[list[str | float]]:
    for tally in report.tallies.values():
        question = tally.question
        for vote, counts in tally.rounds.items():
            for outcome in tally.outcomes:
                yield [
                    *(question.notebook, question.name, question.title, ROUND_NAMES[vote]),
                    *(tally.label(outcome), "yes" if outcome.right else "no"),
                    *(counts[outcome], counts.total(), round(counts[outcome] / counts.total(), 4)),
                    *(outcome.mistake, report.listing.lesson_title(outcome.lesson), outcome.say),
                ]
    for each in report.misconceptions:
        yield [
            *("", "", WHOLE_CLASS, "Any attempt", each.belief, "no"),
            *(each.students, report.students, round(each.students / report.students, 4)),
            *(each.mistake, each.lesson, ""),
        ]


def as_text(report: Report) -> str:
    """A student's file may hold anything, so terminal control characters are dropped."""
    return "\n".join("".join(filter(str.isprintable, line)) for line in _lines(report))


def _lines(report: Report) -> Iterator[str]:
    yield f"Class report: {counted(report.students, 'student')}"
    yield from (f"Note: {note}" for note in report.notes)
    yield ""
    yield "Commonest misconceptions" if report.misconceptions else "No misconception was diagnosed."
    for each in report.misconceptions[:MOST_MISCONCEPTIONS]:
        lesson = f" Send them to lesson {each.lesson}" if each.lesson else ""
        share = each.students / report.students
        yield f"{each.students:5} {share:5.0%}  {each.belief}.{lesson}"
    for tally in report.tallies.values():
        question = tally.question
        yield ""
        yield question.title + f" ({question.name})" * (question.title != question.name)
        for vote, counts in tally.rounds.items():
            yield f"  {ROUND_NAMES[vote]} of {counted(counts.total(), 'student')}"
            for outcome in tally.outcomes:
                right = " (right)" * (outcome.right and question.kind == "poll")
                share = counts[outcome] / counts.total()
                yield f"{counts[outcome]:5} {share:5.0%}  {tally.label(outcome)}{right}"
        if question.kind != "poll":
            yield f"  Right on some attempt: {tally.solved}"
        if (outcome_next := tally.to_discuss) and outcome_next.say:
            yield f"  Say next: {outcome_next.say}"
