"""A teacher's own questions: defined in one cell, and treated like the course's."""

import re
from collections import Counter
from fractions import Fraction
from html import escape
from itertools import permutations

import numpy as np
import pytest

from rankmetrics_edu import Ranking, check, hint, workspace
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.practice import progress
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Card,
    Challenge,
    Choice,
    Construction,
    Function,
    Metric,
    Number,
)
from rankmetrics_edu.practice.kinds.arrangements import count_orders, every_order
from rankmetrics_edu.practice.progress_log import ask_afresh, history
from rankmetrics_edu.widgets import ask, challenge, predict
from tools.pressing import press

RANKING = Ranking.from_ranks([1, 4], total_relevant=3, length=5)
TEXT = "Is <b>k</b> < R?"
ASKED = {"prompt": TEXT, "hints": ["Think."]}


def rr(labels):
    return 1 / (labels.index(1) + 1) if 1 in labels else 0


# Each kind, with a right answer and a wrong one.
KINDS = [
    (Calculation("t-ap", **ASKED, metric="ap", rankings=[RANKING]), "1/2", 0.75),
    (Number("t-number", **ASKED, value="2/7", wrong={0.5: "No."}), 0.29, 0.5),
    (Choice("t-choice", **ASKED, right="MRR", wrong={"MAP": "No."}), "mrr", "a"),
    (Choice("t-several", **ASKED, right=["AP", "RR"], wrong={"P@5": "No."}), "a and c", "a"),
    (Construction("t-build", **ASKED, needs={"two": lambda r: r.hits()[1:]}), [1, 2], [1]),
    (Challenge("t-goal", **ASKED, rankings=RANKING, conditions="ap=0.667"), [1, 2], [1, 3]),
    (Metric("t-rr", **ASKED, metric="rr", inputs="labels"), rr, lambda labels: sum(labels)),
    (Function("t-sum", **ASKED, reference=sum, edge_cases=[([1, 1],)]), lambda x: 2, lambda x: 1),
    (Card("t-card", **ASKED, short="Sometimes."), "solid", "shaky"),
]


@pytest.fixture(autouse=True)
def own_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv(workspace.VARIABLE, str(tmp_path))
    monkeypatch.setattr("rankmetrics_edu.practice.progress_log._unsaved", [])
    monkeypatch.setattr("rankmetrics_edu.practice.checking._hints_given", Counter())


@pytest.mark.parametrize(("question", "right", "wrong"), KINDS, ids=[k[0].name for k in KINDS])
def test_every_kind_is_checked_hinted_shown_and_recorded(question, right, wrong):
    assert check(question, ...).status == "not attempted"
    assert "Think." in repr(hint(question)) and "Think." in repr(hint(question.name))
    assert [check(question, answer).ok for answer in (wrong, right)] == [False, True]
    assert [(e.item, e.ok) for e in history()] == [(question.name, False), (question.name, True)]
    assert question.name in repr(progress())
    for html in predict(question).picture(), question._repr_mimebundle_()["text/html"]:
        assert escape(TEXT) in html


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        (Number, {"value": 0.3334, "wrong": {1 / 3: "No."}}, "0.333 after rounding"),
        (Number, {"value": 1, "wrong": {0.5: "No.", 0.5001: "No."}}, "after rounding"),
        (Number, {"value": 1 / 3, "wrong": {0.33: "No."}}, "0.33"),
        (Choice, {"right": " ", "wrong": {"MAP": "No."}}, "text"),
        (Challenge, {"rankings": RANKING, "conditions": "0.2 < ap < 0.4"}, "0.2 < ap < 0.4"),
        (Challenge, {"rankings": RANKING, "conditions": "ap > start, rr = 1"}, "start, rr = 1"),
        (Challenge, {"rankings": RANKING, "conditions": "ap@3 < 0.3"}, "`k`"),
        (Challenge, {"rankings": RANKING, "conditions": "rr < 1", "controls": True}, "relevance"),
        (Number, {"value": float("nan")}, "nan"),
        (Number, {"value": 1, "wrong": {2: ("divide-by-hit", "No.")}}, "no mistake"),
        (Calculation, {"metric": "f1", "rankings": [RANKING]}, "f1"),
        (Calculation, {"metric": "ap", "rankings": [RANKING] * 2}, "map"),
        (Calculation, {"metric": "ap", "rankings": [[1, 0]]}, "needs R"),
        (Calculation, {"metric": "rr", "rankings": RANKING, "denominator": "k"}, "denominator"),
        (Calculation, {"metric": "ap", "rankings": []}, "no queries"),
        (Calculation, {"metric": "rr", "rankings": RANKING, "targets": ["mean-rank"]}, "cannot"),
        (
            Calculation,
            {
                "metric": "ap",
                "rankings": RANKING,
                "k": 5,
                "targets": ["divide-by-k", "divide-by-length"],
            },
            "0.300 after rounding",
        ),
        (Choice, {"right": "1/3", "wrong": {"0.333": "No."}}, "equal options"),
        (Choice, {"right": 0.3334, "wrong": {0.3333: "No."}}, "equal options"),
        (Choice, {"right": "MRR", "wrong": {"mrr": "No."}}, "equal options"),
        (Choice, {"right": "MRR", "wrong": {}}, "other"),
        (Choice, {"right": "MRR", "wrong": ["MAP"]}, "`wrong`"),
        (Choice, {"right": "MRR", "wrong": {"MAP": "No."}, "options": ["MRR"]}, "`options`"),
        (Challenge, {"rankings": RANKING, "conditions": ["rr = 1"]}, "already met"),
        (Challenge, {"rankings": RANKING, "conditions": ["ap >= start"]}, "already met"),
        (Challenge, {"rankings": RANKING, "conditions": []}, "needs `conditions`"),
        (Challenge, {"rankings": RANKING, "conditions": ["ap > 2/3"]}, "No order"),
        (Challenge, {"rankings": RANKING, "conditions": ["ap = 0.45"]}, "No order"),
        (Challenge, {"rankings": RANKING, "conditions": ["ap > start", "rr < 1"]}, "No order"),
        (Challenge, {"rankings": [RANKING] * 9, "conditions": ["map = 1"]}, "No order"),
        (Challenge, {"rankings": [RANKING] * 9, "conditions": ["mrr < 1/4"]}, "No order"),
        (Number, {"value": 1, "wrong": [2]}, "`wrong`"),
        (Calculation, {"metric": None, "rankings": RANKING}, "rr, mrr"),
        (Challenge, {"rankings": RANKING, "conditions": ["raise ap"]}, "raise ap"),
        (Challenge, {"rankings": RANKING, "conditions": ["f1 > 0"]}, "f1"),
        (Challenge, {"rankings": RANKING, "conditions": "rr < 1", "controls": "zoom"}, "zoom"),
        (Challenge, {"rankings": [1, 0], "conditions": "rr < 1", "controls": "missed"}, "missed"),
        (Challenge, {"rankings": RANKING, "conditions": ["rr < 1", "map < start"]}, "'rr'"),
        (Challenge, {"rankings": RANKING, "conditions": ["ap > before"]}, "before"),
        (Challenge, {"rankings": [RANKING] * 2, "conditions": ["ap > start"]}, "'ap'"),
        (Metric, {"metric": "f1"}, "f1"),
        (Construction, {"needs": {}}, "needs"),
        (Construction, {"needs": {"any": bool}, "shows": ["f1"]}, "f1"),
        (Function, {"reference": sum}, "needs `cases`"),
        (Function, {"reference": min, "edge_cases": [([],)]}, "reference raises"),
        (Card, {"short": "Yes."}, "prompt"),
    ],
)
def test_a_faulty_question_is_refused_as_it_is_defined(kind, fields, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        kind("faulty", **fields)


@pytest.mark.parametrize(
    ("rankings", "metric", "k", "right"),
    [
        (RANKING, "AP", None, "0.500"),
        ([0, 1, 0, 1], "rr", None, "0.500"),
        ([[1], [0, 1], [0, 0, 0, 1]], "mrr", 3, "0.500"),
        ({"tyre": RANKING, "fees": Ranking.from_ranks([2], 2)}, "map", None, "0.375"),
        (Ranking.from_ranks([2, 400], 4, 1000), "ap", None, "0.126"),
    ],
)
def test_predict_writes_the_wrong_options_from_the_catalogue(rankings, metric, k, right):
    poll = predict(rankings, metric, k).question
    assert poll.answer == right and len(set(poll.options)) == 4
    assert poll.options == predict(rankings, metric, k).question.options
    for option, cause in poll.likely_wrong():
        assert poll.mark(option).mistakes == [cause.id]
        assert MISTAKES[cause.id].doing in cause.told()


@pytest.mark.parametrize("options", [(), *permutations(["A", "C", "Neither"])])
def test_no_letter_names_two_options(options):
    question = Choice("t", right="C", wrong={"A": "No.", "Neither": "No."}, options=options)
    assert question.letters == {"A": "a", "Neither": "b", "C": "c"}
    assert [check(question, letter).ok for letter in "abc"] == [False, False, True]
    assert list(question.options) == list(options or ["A", "Neither", "C"])


@pytest.mark.parametrize(
    "fields",
    [
        {"rankings": RANKING, "conditions": "ap = 2 / 3"},
        {"rankings": RANKING, "conditions": "ap ≥ 2/3 and rr = 1"},
        {"rankings": RANKING, "conditions": "ap = 1", "controls": "missed"},
        {"rankings": [RANKING] * 9, "conditions": ["map = 2/3"]},
        {"rankings": [RANKING] * 9, "conditions": ["mrr <= 1/4", "map < mrr"]},
        {"rankings": Ranking.from_ids(list("abc"), {"b": 1, "c": 3}), "conditions": "ndcg = 1"},
    ],
)
def test_a_goal_at_the_limit_of_what_can_be_reached_is_accepted(fields):
    assert not challenge(Challenge("t", **fields)).solved


def test_every_order_of_graded_results_is_tried_once():
    grades = {"a": 1, "b": 1, "c": 3, "z": 2}
    reached = {Ranking.from_ids(order, grades) for order in permutations("abcde")}
    start = Ranking.from_ids(list("abcde"), grades)
    assert set(every_order(start)) == reached
    assert len(list(every_order(start))) == count_orders(start) == len(reached)


def test_a_board_solves_only_its_own_challenge():
    easy, hard = (Challenge(c, rankings=RANKING, conditions=c) for c in ("rr < 1", "rr = 1/4"))
    board = challenge(easy)
    board.move(1, 2)
    assert (check(easy, board).ok, check(hard, board).ok) == (True, None)


@pytest.mark.parametrize(
    "rankings", [np.array([0, 1]), [0.0, 1.0], iter([[0, 1]]), np.array([[0, 1]]), {"q": [0, 1]}]
)
def test_rankings_in_any_usual_form_are_scored_and_shown(rankings):
    question = Calculation("t", metric="rr", rankings=rankings, hints=None)
    assert (question.answer, [row.marks for row in question.rows]) == (0.5, [".x"])


def test_another_metric_can_be_a_target():
    question = Calculation("t", metric="ap", rankings=RANKING, targets="recall-instead")
    assert "0.667" in predict(question).question.options
    assert check(question, 2 / 3).mistakes == ["recall-instead"]


@pytest.mark.parametrize(
    ("right", "wrong", "shown"),
    [
        (2, [10, 1], ["(a) 1", "(b) 2", "(c) 10"]),
        (Fraction(1, 2), [Fraction(1, 3)], ["(a) 1/3", "(b) 1/2"]),
        ("P", ["RR", "AP"], ["(a) AP", "(b) P", "(c) RR"]),
        ("R", ["k"], ["(a) k", "(b) R"]),
        ("B", ["A", "a tie"], ["(a)", "(b)", "(c) a tie"]),
    ],
)
def test_options_are_ordered_and_lettered_as_a_reader_expects(right, wrong, shown):
    question = Choice("t", right=right, wrong=dict.fromkeys(wrong, "No."))
    assert list(map(question.shown, question.options)) == shown
    assert check(question, right).ok and check(question, "b").ok


def test_a_condition_that_crashes_gives_no_verdict():
    question = Construction("t", needs={"second": lambda ranking: ranking.hits()[0] == 2})
    assert [check(question, answer).ok for answer in ([], [1], [2])] == [None, False, True]


def test_predict_says_what_it_lacks():
    with pytest.raises(ValueError, match="metric"):
        predict(RANKING)
    with pytest.raises(ValueError, match="Give `wrong`"):
        predict(Number("t", value=1))


def test_only_the_first_choice_counts_and_it_comes_back_until_it_is_asked_afresh():
    name = "workshop-three-riders"
    poll = predict(name)
    assert history() == [] and poll.right_first_time is None
    press(poll, "answer c", "answer b")
    (first,) = history("prediction")
    assert (first.ok, first.details["answer"], first.mistakes) == (
        False,
        "c",
        ["drop-zero-queries"],
    )
    again = predict(name)
    assert (again.chosen, again.right_first_time) == ([2, 1], False)
    assert again.view["body"] == poll.view["body"] and len(history()) == 2
    ask_afresh([name])
    assert predict(name).chosen == []


def test_progress_counts_predictions_and_says_where_to_carry_on():
    press(predict("00-rank-twenty"), "answer a")
    assert progress().answered["00"] == (1, 1)
    assert progress().carry_on[1].startswith("01-")
    press(predict("03-deeper"), "answer a")
    assert progress().carry_on[1].startswith("03-")
    check("04-refund", 0.385)
    assert progress().carry_on[1].startswith("../exercises/04-")


def test_a_question_that_borrows_a_name_of_the_course_solves_nothing_there():
    check(Number("04-refund", value=1), 1)
    assert progress().done["04"][0] == 0 and ask("04-refund").answers == []


def test_an_edited_question_is_asked_again_and_so_is_one_that_is_cleared():
    def poll(prompt, right):
        return predict(Choice("t", prompt=prompt, right=right, wrong={"No": "Wrong."}))

    press(poll("Ready?", "Yes"), "answer b")
    assert poll("Ready?", "Yes").chosen == [1]
    assert poll("Steady?", "Yes").chosen == poll("Ready?", "Sure").chosen == []
    press(poll("Ready?", "Yes"), "afresh")
    assert poll("Ready?", "Yes").chosen == []


def test_an_edited_construction_is_marked_again_and_edited_hints_start_again():
    def question(hits):
        needs = {"enough hits": lambda ranking: len(ranking.hits()) == hits}
        return Construction("t", hints=[f"Use {hits}.", "Count."], needs=needs)

    press(ask(question(2)), "answer", typed=["[1, 2]"])
    assert [ask(question(hits)).answers[-1].ok for hits in (2, 3)] == [True, False]
    assert [hint(question(hits)).paragraphs[0] for hits in (2, 3)] == ["Use 2.", "Use 3."]


def test_a_student_is_shown_the_parameters_of_a_metric_to_write():
    question = Metric("t", prompt="Use no library.", metric="ap", inputs="labels", takes_k=True)
    assert "(labels, total_relevant, k)" in ask(question).view["body"]


def test_progress_tells_a_guess_from_a_solved_question_and_an_unsolved_one():
    names = ["guessed", "mended", "failed"]
    guessed, mended, failed = (Choice(name, right="Yes", wrong={"No": "No."}) for name in names)
    press(predict(guessed), "answer a")
    for question, answer in (mended, "No"), (mended, "Yes"), (failed, "No"):
        check(question, answer)
    assert [re.findall("|".join(names), line) for line in progress().remarks] == [
        [n] for n in names
    ]


def test_the_hints_for_one_query_are_not_about_a_mean():
    question = Calculation("t", metric="rr", rankings=RANKING)
    assert question.hints and MISTAKES["reciprocal-of-mean-rank"].nudge not in question.hints


@pytest.mark.parametrize(
    ("name", "fields", "unreadable"),
    [
        ("04-refund", {"typed": ["37/96"]}, {"typed": ["a third"]}),
        ("04-what-hurts", {"ticked": ["b", "d"]}, {"ticked": ["z"]}),
        ("04-less-is-more", {"typed": ["[[1], [8, 9, 10]]"]}, {"typed": ["print(1)"]}),
    ],
)
def test_an_exercise_can_be_answered_in_a_box(name, fields, unreadable):
    box = ask(name)
    assert "results" not in box.view["body"]  # The ranking would be a large part of the answer.
    press(box, "answer", **unreadable)
    assert box.view["error"] and history() == []
    assert "Hint" in press(box, "hint")
    press(box, "answer", **fields)
    assert progress().done["04"][0] == 1 and ask(name).answers[-1].ok
