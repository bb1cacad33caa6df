"""The drill in a notebook, played through the messages that its panel receives."""

import json
import re

import pytest

from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.practice import sitting
from rankmetrics_edu.practice.drill import KINDS
from rankmetrics_edu.practice.kinds import Choice
from rankmetrics_edu.practice.progress_log import ask_afresh, history
from rankmetrics_edu.widgets import drill
from rankmetrics_edu.workspace.remembered import remembered_questions
from tools import ROOT
from tools.pressing import come_into_view, press


def test_the_browser_is_not_sent_the_answer_with_the_question():
    widget = drill(kinds="ap", seed=3)
    working = widget.sitting.question.working[-1]
    assert working not in json.dumps(widget.view)
    assert working in press(widget, "skip")


def test_a_double_click_counts_once():
    widget = drill()
    press(widget, "skip", "next", "skip", turn=widget.view["turn"])
    assert len(widget.sitting.attempts) == 1


def test_nothing_is_timed_or_recorded_until_the_drill_comes_into_view(monkeypatch):
    now = 0
    monkeypatch.setattr(sitting, "monotonic", lambda: now)
    widget = drill()
    now = 600
    come_into_view(widget)
    now = 630
    assert history() == []
    press(widget, "skip")
    assert widget.sitting.attempts[0].seconds == 30


def test_a_click_on_another_level_shows_the_summary_and_can_be_taken_back():
    widget = drill(seed=1)
    press(widget, "skip", "next")
    waiting = widget.view["body"]
    assert "0 of 1 right" in press(widget, "leave senior")
    assert press(widget, "back") == waiting
    press(widget, "leave senior", "again senior")
    assert (widget.sitting.level, widget.sitting.attempts) == ("senior", [])
    press(widget, "leave junior")  # There is nothing to lose yet.
    assert widget.sitting.level == "junior"


def test_a_class_that_shares_a_seed_shares_a_new_second_round():
    mine, yours = drill(seed=1), drill(seed=1)
    first = mine.sitting.question
    press(mine, "skip")
    for widget in (mine, yours):
        press(widget, "leave middle", "again middle")
    assert mine.sitting.question == yours.sitting.question != first


def letter_or_number(problem):
    return problem.letters[problem.answer] if isinstance(problem, Choice) else problem.answer


@pytest.mark.parametrize("seed", [None, 4])
def test_an_unfinished_round_continues_after_a_restart(seed):
    press(drill(count=2), "skip", "next", "skip")  # Weak kinds now affect the dealing.
    widget = drill(count=6, seed=seed)
    press(widget, "leave senior", "skip", "next")
    press(widget, f"answer {letter_or_number(widget.sitting.question)}", "next", "skip")
    resumed = drill(count=6, seed=seed)
    assert resumed.view["body"] == widget.view["body"]
    assert [attempt.feedback.ok for attempt in resumed.sitting.attempts] == [None, True, None]
    assert press(resumed, "next") == press(widget, "next")
    assert drill(count=5, seed=seed).sitting.attempts == []
    for tab in (resumed, widget):
        press(tab, "skip", "next")
    assert len(drill(count=6, seed=seed).sitting.attempts) == 4
    press(resumed, "skip", "next", "skip")
    assert drill(count=6, seed=seed).sitting.attempts == []


def test_resetting_the_notebook_starts_a_new_round():
    press(drill(), "skip")
    ask_afresh(remembered_questions("drill()"))
    assert drill().sitting.attempts == []


def test_the_stored_picture_is_the_same_on_every_run():
    for kind in KINDS:
        assert drill(kinds=kind).picture() == drill(kinds=kind).picture()
    assert MISTAKES["divide-by-hits"].doing in drill(kinds="ap").picture()


def test_the_notebook_and_the_manual_name_every_kind():
    for page in ("notebooks/interview-drill.ipynb", "docs/drill.md"):
        assert set(re.findall(r"`([a-z-]+)`", (ROOT / page).read_text("utf-8"))) >= set(KINDS)
