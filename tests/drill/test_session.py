"""Which problem comes next, what is remembered, and the summary."""

import re

import pytest

from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.practice import sitting
from rankmetrics_edu.practice.drill import Drill, kinds_at, summarise
from rankmetrics_edu.practice.progress_log import history, record, unsaved_warning
from tools.prose import numbers_in


def typed(problem, right=True):
    return problem.answer if right else problem.likely_wrong()[0][0]


def sit(drill, wrong=()):
    """Answer to the end, getting these kinds wrong. Returns the problems."""
    while not drill.finished:
        drill.answer(typed(drill.question, drill.question.name not in wrong))
        drill.advance()
    return [attempt.question for attempt in drill.attempts]


def test_a_round_deals_every_kind_once_before_any_twice():
    kinds = [problem.name for problem in sit(Drill(count=20))]
    assert sorted(kinds[:10]) == sorted(kinds[10:]) == sorted(kinds_at("middle"))


def test_a_seed_gives_everyone_the_same_problems_whatever_they_get_wrong():
    first = sit(Drill(seed=7, count=14))
    assert sit(Drill(seed=7, count=14), wrong=["ap", "map"]) == first
    assert sit(Drill(seed=7, count=14)) == first
    assert sit(Drill(seed=8, count=14)) != first


def test_a_missed_kind_opens_later_rounds_until_it_is_right_twice_running():
    sit(Drill(count=1, kinds="bounds"), wrong=["bounds"])
    for _ in range(2):
        drill = Drill(count=1)
        assert (drill.question.name, drill.returning) == ("bounds", True)
        sit(drill)
    assert not Drill().returning


def test_a_kind_comes_back_within_the_round_but_does_not_take_it_over():
    kinds = [problem.name for problem in sit(Drill(count=30), wrong=["ap"])]
    assert 4 <= kinds.count("ap") <= 12
    assert set(kinds) == set(kinds_at("middle"))


def test_a_weakness_from_another_level_or_release_stays_out():
    record("drill", "ties", False)
    record("drill", "a-kind-that-was-removed", False)
    assert not Drill("junior").returning


def test_problems_do_not_repeat_until_a_kind_runs_out():
    problems = sit(Drill(kinds="workload", count=25, seed=1))
    assert len({problem.setting for problem in problems[:18]}) == 18


def test_an_unreadable_answer_costs_nothing_and_is_never_run(tmp_path):
    drill, trace = Drill(kinds="ap"), tmp_path / "ran"
    for nonsense in (f"open({str(trace)!r}, 'w')", "1/0", "9**9**9", "nan", "a half", "(" * 500):
        with pytest.raises(ValueError):
            drill.answer(nonsense)
    assert (drill.attempts, history(), trace.exists()) == ([], [], False)


def test_the_summary_gives_accuracy_time_and_the_worst_lesson_first(monkeypatch):
    now = [0]
    monkeypatch.setattr(sitting, "monotonic", lambda: now[0])
    attempts = []
    for kind, right in [("rr", None), ("ap", False), ("ap", False), ("map", True)]:
        drill = Drill(kinds=kind)
        drill.start()
        now[0] += 40
        drill.skip() if right is None else drill.answer(typed(drill.question, right))
        attempts += drill.attempts
    score, time, advice = summarise(attempts)
    assert re.findall(r"\d[\d:]*", score + time) == ["1", "4", "25", "1", "2:40", "0:40"]
    assert [(lesson, *numbers_in(why)) for lesson, why in advice] == [(4, 2), (2, 1)]
    assert MISTAKES["divide-by-hits"].doing in advice[0][1]


def test_progress_that_cannot_be_written_is_said_and_stops_nothing(progress):
    progress.mkdir()
    assert not unsaved_warning()
    sit(Drill(count=2))
    assert unsaved_warning()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": "staff"}, "junior.*staff"),
        ({"count": 0}, "1 or more"),
        ({"seed": "class"}, "seed.*class"),
        ({"kinds": ["ap", "ndcg"]}, "'ndcg'"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        Drill(**options)
