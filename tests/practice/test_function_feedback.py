"""What a learner is told about a function, and the hints."""

import signal
import sys
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import pytest
from implementations import (
    ap_like_torchmetrics,
    ap_loop,
    ap_of_reciprocals,
    hit_ranks,
    precision_sum,
)

from rankmetrics_edu import Ranking, average_precision, check, explain, hint, recall
from rankmetrics_edu.content.questions import find
from rankmetrics_edu.practice import checking
from rankmetrics_edu.practice.kinds import Metric

WRITE_AP = "04-write-ap"


@pytest.mark.parametrize("kind", [float, Fraction, np.float32, partial(round, ndigits=3)])
def test_a_right_function_passes_whatever_number_it_returns(kind):
    assert check(WRITE_AP, lambda ids, relevant: kind(ap_loop(ids, relevant))).ok


def test_a_mistake_comes_with_its_smallest_input_and_its_lesson():
    feedback = check(WRITE_AP, partial(ap_like_torchmetrics, k=None))
    assert feedback.mistakes == ["divide-by-hits"]
    assert feedback.counterexample == ((["a"], {"a", "b"}), {}, 1, 0.5)
    assert "gives 1; AP is 0.5" in repr(feedback) and "(Lesson 4)" in repr(feedback)


def test_two_mistakes_are_both_named():
    feedback = check("06-write-safe-ap", lambda ids, rel, k: precision_sum(ids, rel, None) / k)
    assert set(feedback.mistakes) == {"divide-by-k", "ignore-cutoff"}


def test_an_unknown_bug_gets_a_counterexample_and_no_diagnosis():
    feedback = check(WRITE_AP, lambda ids, relevant: ap_loop(ids, relevant) ** 2)
    assert (feedback.status, feedback.mistakes) == ("wrong", [])
    assert feedback.counterexample.args == (["a"], {"a", "b"})


def test_rounding_passes_in_other_functions_too():
    assert check("01-write-precision", lambda labels, k: round(sum(labels[:k]) / k, 2)).ok


def gives_up_at_once(labels):  # noqa: RET503
    for rank, label in enumerate(labels, start=1):
        if label:
            return 1 / rank
        return 0


def appends_every_hit(rankings, sets, k):
    scores = []
    for ids, relevant in zip(rankings, sets, strict=True):
        scores += [1 / rank for rank, doc in enumerate(ids[:k], start=1) if doc in relevant]
    return sum(scores) / len(scores) if scores else 0


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("02-write-rr", gives_up_at_once, "top result"),
        ("03-write-mrr", appends_every_hit, "each hit"),
        (WRITE_AP, partial(ap_of_reciprocals, k=None), "1/rank"),
    ],
)
def test_the_wrong_turn_that_a_solution_warns_of_is_recognised(name, answer, words):
    assert words in repr(check(name, answer))


def test_lists_paired_with_the_wrong_judgments_fail():
    def against_every_set(rankings, sets, k):
        return sum(rr_at(ids, set().union(*sets), k) for ids in rankings) / len(rankings)

    def by_position_of_equal_list(rankings, sets, k):
        return sum(rr_at(ids, sets[rankings.index(ids)], k) for ids in rankings) / len(rankings)

    assert check("03-write-mrr", against_every_set).status == "wrong"
    assert check("03-write-mrr", by_position_of_equal_list).status == "wrong"


def test_a_crash_on_short_lists_is_blamed_on_nothing_else():
    def reads_k_results(rankings, sets, k):
        firsts = (
            next((1 / (place + 1) for place in range(k) if ids[place] in relevant), 0)
            for ids, relevant in zip(rankings, sets, strict=True)
        )
        return sum(firsts) / len(rankings)

    told = repr(check("03-write-mrr", reads_k_results))
    assert told.count("It fails on") == 1 and "shorter than k" in told


def rr_at(ids, relevant, k):
    return 1 / min(hit_ranks(ids, relevant, k), default=float("inf"))


def prints(retrieved, relevant):
    print(ap_loop(retrieved, relevant))


def misspells(retrieved, relevant):
    return totl / len(relevant)  # noqa: F821


def reorders(retrieved, relevant):
    score = ap_loop(retrieved, relevant)
    retrieved.reverse()
    return score


def remembers(retrieved, relevant, scores=[]):  # noqa: B006
    scores.append(ap_loop(retrieved, relevant))
    return sum(scores)


def unguarded(retrieved, relevant):
    return precision_sum(retrieved, relevant, None) / len(relevant)


def unwritten(retrieved, relevant):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (prints, "wrong", "`print`"),
        (misspells, "wrong", "return totl / len(relevant)"),
        (reorders, "wrong", "copy"),
        (remembers, "wrong", "same input"),
        (unguarded, "wrong", "no relevant"),
        (lambda ids, relevant: sys.exit(), "wrong", "SystemExit"),
        (lambda ids, relevant: f"{ap_loop(ids, relevant)}", "wrong", "finite"),
        (lambda ids: 0, "unreadable", "`(retrieved, relevant)`"),
        (0.5, "unreadable", "no brackets"),
        (average_precision, "unreadable", "library's own"),
        (lambda *args: average_precision(Ranking.from_ids(*args)), "unreadable", "library's own"),
        (lambda *args: explain(Ranking.from_ids(*args), "ap").value, "unreadable", "library's own"),
        (unwritten, "not attempted", f'hint("{WRITE_AP}")'),
    ],
)
def test_a_slip_in_the_python_gets_its_own_answer(answer, status, words, capsys):
    feedback = check(WRITE_AP, answer)
    assert (feedback.status, feedback.mistakes) == (status, [])
    assert words in repr(feedback)
    assert capsys.readouterr().out == ""


def test_the_library_is_no_solution_to_other_functions_either():
    feedback = check("04-write-recall", lambda ids, rel, k: recall(Ranking.from_ids(ids, rel), k))
    assert "library's own" in repr(feedback)


@pytest.mark.parametrize("name", [WRITE_AP, "06-quick-lookup"])
def test_an_endless_loop_can_be_interrupted(name):
    def endless(retrieved, relevant):
        laps = 0
        while True:
            print("still going")
            if (laps := laps + 1) == 1000:
                signal.raise_signal(signal.SIGINT)

    before = sys.stdout, sys.getprofile()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as interrupt:
            check(name, endless)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert "endless([" in interrupt.value.__notes__[0]
    assert (sys.stdout, sys.getprofile()) == before


def test_what_a_function_returns_stays_text_on_the_page():
    html = check(WRITE_AP, lambda ids, relevant: "<img src=x>")._repr_html_()
    assert "<img" not in html and "&lt;img" in html


def test_hints_come_one_at_a_time_and_stop_at_the_last(monkeypatch):
    monkeypatch.setattr(checking, "_hints_given", checking.Counter())
    hints = find(WRITE_AP).hints
    shown = [repr(hint(WRITE_AP)) for _ in range(4)]
    assert [sum(text in each for text in hints) for each in shown] == [1, 2, 3, 3]


@pytest.mark.parametrize("returned", [(n for n in [1]), {"ap": 1}, 1j, pd.NA, np.ones(2)])
def test_a_result_of_the_wrong_type_is_explained(returned):
    feedback = check(WRITE_AP, lambda ids, relevant: returned)
    assert feedback.status == "wrong" and feedback.counterexample.returned is returned
    assert "finite" in repr(feedback) or "list(...)" in repr(feedback)


def test_what_was_printed_on_the_failing_input_is_shown():
    def talkative(retrieved, relevant):
        print("looking at", retrieved)
        return ap_like_torchmetrics(retrieved, relevant, None)

    told = repr(check(WRITE_AP, talkative))
    assert told.count("looking at") == 1 and "looking at ['a']" in told


def strict_ap(retrieved, relevant, k):
    if not relevant or len(set(retrieved)) < len(retrieved):
        raise ValueError("undefined")
    return ap_loop(retrieved, relevant, k)


@pytest.mark.parametrize(
    ("score", "passes"),
    [
        (strict_ap, True),
        (lambda ids, relevant, k: ap_loop(ids, relevant, k) if relevant else None, True),
        (lambda ids, relevant, k: precision_sum(ids, relevant, k) / len(relevant), False),
    ],
)
def test_with_open_edges_any_deliberate_policy_passes(score, passes):
    def mean(lists, sets, k):
        scores = [score(*query, k) for query in zip(lists, sets, strict=True)]
        return np.mean([each for each in scores if each is not None])

    task = partial(Metric, "task", metric="map", takes_k=True, repeats=True)
    assert task(open_edges=True).mark(mean).ok is passes
    assert task().mark(mean).ok is False


@pytest.mark.parametrize("fault", [{"metric": "auc"}, {"inputs": "words"}, {"planted": ["typo"]}])
def test_a_faulty_exercise_is_refused_as_it_is_defined(fault):
    with pytest.raises(ValueError, match="auc|words|typo"):
        Metric("task", **{"metric": "ap"} | fault)


def test_an_exercise_without_a_prompt_shows_which_function_to_write():
    task = partial(Metric, "task", metric="MAP", takes_k=True, denominator="min(R,k)")
    shown = task()._repr_mimebundle_()["text/html"]
    assert all(part in shown for part in ("(retrieved, relevant, k)", "MAP", "min(R,k)"))
    assert task(prompt="Ours.")._repr_mimebundle_()["text/plain"] == "task: Ours."
