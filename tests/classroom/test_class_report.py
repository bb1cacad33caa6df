"""`rankmetrics-edu class-report`, and the counting that it shares with the instructor's page."""

import csv
import itertools
import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rankmetrics_edu import workspace
from rankmetrics_edu.classroom.progress_files import report_from_files
from rankmetrics_edu.classroom.questions import read_listing
from rankmetrics_edu.cli import main
from tools.pressing import press
from tools.site.chapters import Chapter
from tools.site.classroom import write_questions

EXIT = "workshop-exit"
CLOCK = itertools.count(1.8e9)


def line(item, ok, *mistakes, activity="exercise", **details):
    """A line of format 1. The first release wrote no details for an exercise."""
    entry = {"activity": activity, "item": item, "ok": ok, "mistakes": mistakes}
    return json.dumps({"format": 1, **entry, "time": next(CLOCK), "details": details}) + "\n"


@pytest.fixture
def hand_in(tmp_path):
    def write(*lines, encoding="utf-8"):
        path = tmp_path / f"student-{next(CLOCK):.0f}.jsonl"
        path.write_bytes("".join(lines).encode(encoding))
        return path

    return write


def rows(tally):
    return {outcome.mistake or outcome.text: count for outcome, count in tally.latest.items()}


def test_first_answers_are_tallied_and_each_student_counts_once(hand_in):
    by_hits = "divide-by-hits"
    report = report_from_files(
        [
            hand_in(line(EXIT, False, by_hits), line(EXIT, False, by_hits), line(EXIT, True)),
            hand_in(line(EXIT, True), line("ap", False, by_hits, activity="drill", seconds=9)),
            hand_in(line(EXIT, False), line("mrr", False, "sum-not-mean", activity="drill")),
            hand_in(line("senior", None, activity="quiz")),
        ]
    )
    assert (report.students, list(report.tallies), report.tallies[EXIT].solved) == (4, [EXIT], 2)
    assert rows(report.tallies[EXIT]) == {by_hits: 1, "Right": 1, "Another answer": 1}
    assert [(m.mistake, m.students, m.lesson[:2]) for m in report.misconceptions] == [
        (by_hits, 2, "04"),
        ("sum-not-mean", 1, "03"),
    ]


def test_one_misconception_in_a_poll_and_a_task_is_one_row(hand_in, listing):
    files = [
        hand_in(line(EXIT, False, "add-reciprocals", answer=0.28)),
        hand_in(line("workshop-half-found", False, activity="prediction", answer="b")),
    ]
    [shared] = report_from_files(files).misconceptions
    assert shared.belief == listing.questions["workshop-half-found"].outcomes[1].belief
    assert (shared.students, len(shared.questions)) == (2, 2)


def test_a_file_handed_in_twice_is_one_student(hand_in):
    first, later = line(EXIT, False), line(EXIT, True)
    files = [hand_in(first), hand_in(first, later), hand_in(first, later)]
    report = report_from_files([*files, files[0].parent])
    assert (report.students, report.tallies[EXIT].solved, len(report.notes)) == (1, 1, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_reads_the_same(hand_in, encoding):
    lines = [line(EXIT, False).replace("\n", "\r\n"), "\r\n", line(EXIT, True), '{"format": 1, "ac']
    report = report_from_files([hand_in(*lines, encoding=encoding)])
    assert (rows(report.tallies[EXIT]), report.tallies[EXIT].solved) == ({"Another answer": 1}, 1)
    assert "1 line" in report.notes[0]


@pytest.mark.parametrize("text", ["name,score\n", '{"cells": []}', '{"format": 2}', "[" * 10**5])
def test_another_kind_of_file_is_refused_by_name(hand_in, text, capsys):
    wrong = hand_in(text)
    assert main(["class-report", str(hand_in(line(EXIT, True))), str(wrong)]) == 1
    assert wrong.name in capsys.readouterr().err


def test_a_teachers_question_is_reported_and_text_stays_text(hand_in, tmp_path, capsys):
    name, mistake = "=SUM(1)<script>\x1b[2J", "@own<img src=x>"
    files = [
        hand_in(line(name, False, "divide-by-hits", answer=0.75, prompt="What is <AP>?")),
        hand_in(line(name, False, mistake, answer=0.1)),
    ]
    page, table = tmp_path / "report.html", tmp_path / "report.csv"
    command = ["class-report", *map(str, files), "--html", str(page), "--csv", str(table)]
    assert main(command) == 0
    assert "\x1b" not in capsys.readouterr().out
    html = page.read_text(encoding="utf-8")
    assert "What is &lt;AP&gt;?" in html and "<script" not in html and "<img" not in html
    cells = list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["question"], row["mistake"], row["share"]) for row in cells[:2]] == [
        (f"'{name}", "divide-by-hits", "0.5"),
        (f"'{name}", f"'{mistake}", "0.5"),
    ]
    assert main(command) == 1 and page.read_text(encoding="utf-8") == html


def test_the_servers_file_gives_the_servers_report(serve, site, tmp_path):
    async def visit(server):
        await server.answer(1, "workshop-headline", "a", round=1)
        await server.answer(1, "workshop-headline", "d", round=1)
        await server.answer(2, EXIT, 0.5, mistakes=["undiagnosed"])
        return (await server.fetch("room/report.csv", headers=server.cookie)).body

    live, table = serve(visit), tmp_path / "later.csv"
    assert main(["class-report", str(site.with_name("site-answers")), "--csv", str(table)]) == 0
    assert table.read_bytes() == live


@pytest.mark.parametrize("activity", ["Exercise", "", "drill", "challenge", "prediction-again"])
def test_an_answer_whose_activity_was_edited_is_named_in_a_note(hand_in, activity):
    edited = hand_in(line(EXIT, False, activity=activity), line("workshop-mrr", True))
    report = report_from_files([edited])
    [note] = report.notes
    assert edited.name in note and "1 line" in note and list(report.tallies) == ["workshop-mrr"]


def test_only_the_edited_line_of_a_teachers_questions_is_in_a_note(hand_in):
    activities = ["exercise", "prediction", "prediction-again", "challenge", "homework"]
    file = hand_in(*(line("own", True, activity=each, prompt="Why?") for each in activities))
    [note] = report_from_files([file]).notes
    assert "1 line" in note


def event(**edits):
    answer = {"device": "d", "question": EXIT, "answer": 0.5, "mistakes": ["undiagnosed"]}
    return json.dumps({"format": 1, "event": "answer", **answer, "round": 0, **edits}) + "\n"


@pytest.mark.parametrize(
    "edit",
    [{"event": "Answer"}, {"round": 3}, {"mistakes": ""}, {"answer": 1e999}, {"answer": [1]}],
)
def test_an_edited_line_of_a_class_file_is_named_in_a_note(hand_in, edit):
    report = report_from_files([hand_in(event(), event(device="other", **edit))])
    [note] = report.notes
    assert "1 line" in note and report.students == 1


def test_a_class_file_joined_to_a_progress_file_loses_neither(hand_in):
    report = report_from_files([hand_in(event(), line(EXIT, True))])
    assert (report.students, report.tallies[EXIT].latest.total(), report.notes) == (2, 2, [])


@pytest.mark.parametrize(("given", "named"), [(0.65, 1), (0.646, 1), (0.66, 0), (1e-300, 0)])
def test_a_wrong_number_of_the_guide_may_be_rounded(hand_in, given, named):
    report = report_from_files([hand_in(line("workshop-map", False, answer=given))])
    assert len(report.misconceptions) == named


def test_an_empty_file_is_named_and_is_no_student(hand_in):
    empty = hand_in()
    report = report_from_files([empty, hand_in(line(EXIT, True))])
    assert report.students == 1 and empty.name in report.notes[0]


OWN_QUESTIONS = """
from rankmetrics_edu import Ranking, check
from rankmetrics_edu.practice.kinds import Calculation, Choice
from rankmetrics_edu.widgets import predict
task = Calculation("week-3-ap", metric="ap", rankings=[Ranking.from_ranks([1, 3], 4)])
poll = predict(Choice("week-3-pick", prompt="Which?", right="MRR", wrong={"MAP": "No."}))
"""


def test_a_teachers_own_questions_reach_the_report_from_real_progress(tmp_path, monkeypatch):
    monkeypatch.setenv(workspace.VARIABLE, str(tmp_path))
    exec(OWN_QUESTIONS + "check(task, 0.833)", names := {})
    press(names["poll"], "answer a")
    press(names["poll"], "answer b")
    report = report_from_files([tmp_path])
    assert {name: rows(tally) for name, tally in report.tallies.items()} == {
        "week-3-ap": {"divide-by-hits": 1},
        "week-3-pick": {"MAP": 1},
    }


def test_a_site_lists_a_teachers_own_questions(tmp_path):
    cells = [
        new_markdown_cell("# Week 3"),
        *map(new_code_cell, [OWN_QUESTIONS, "check(task, ...)"]),
    ]
    write_questions(tmp_path, [Chapter("notebooks/week-3.ipynb", new_notebook(cells=cells))])
    listed = read_listing(tmp_path).questions
    assert {name: (each.kind, list(each.options)) for name, each in listed.items()} == {
        "week-3-pick": ("poll", ["a", "b"]),
        "week-3-ap": ("number", []),
    }
