"""A teacher's own constructions: faults reach the teacher, and never crash a student's check."""

import re

import pytest

from rankmetrics_edu import average_precision, check, reciprocal_rank
from rankmetrics_edu.practice.kinds import Construction
from rankmetrics_edu.practice.ranking_forms import first_hits, labels, pair, ranks, several

ANYTHING = {"anything": lambda *parts: True}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"shows": ["rr", "ap@5"]}, "needs R"),
        ({"shows": ["map"], "read": pair(several(labels(length=3)))}, "needs R"),
        ({"shows": {"AP": average_precision}}, "needs R"),
        ({"needs": {"high": lambda r: average_precision(r) > 0.5}}, "needs R"),
        ({"needs": {"none": lambda: True}}, "TypeError"),
        ({"needs": {"two": lambda a, b: True}}, "TypeError"),
        ({"needs": {"one": lambda a: True}, "read": pair(first_hits(2))}, "TypeError"),
        ({"needs": {"as a list": lambda r: sum(r) == 2}, "read": labels()}, "TypeError"),
        ({"needs": {"third": lambda r: r.hits()[2], "low": lambda r: r.rr < 0.3}}, "'rr'"),
        ({"shows": lambda: "Hello."}, "TypeError"),
        ({"shows": {"RR": "rr"}}, "TypeError"),
        ({"read": "ranks"}, "`read`"),
        ({"read": ranks}, "`read`"),
    ],
)
def test_a_fault_that_every_answer_would_meet_is_refused_as_it_is_defined(fields, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Construction("faulty", **{"needs": ANYTHING} | fields)


@pytest.mark.parametrize("form", [pair, several])
@pytest.mark.parametrize("reader", ["ranks", ranks])
def test_a_form_refuses_a_faulty_reader_of_its_parts(form, reader):
    with pytest.raises(ValueError, match="`read`"):
        form(reader)


@pytest.mark.parametrize(
    "test",
    [lambda r: r.hits()[1] == 3, lambda r: max(r.hits()[1:]) == 3, lambda r: 1 / len(r.hits()[1:])],
)
def test_a_condition_that_needs_a_second_hit_is_accepted(test):
    question = Construction("t", needs={"second": test})
    assert [check(question, answer).ok for answer in ([1], [2, 3])] == [None, True]


@pytest.mark.parametrize(
    "fields",
    [
        {"needs": {"low": lambda r: r.hits()[1:] and r.rr < 0.3}},
        {"needs": {"high": lambda r: r.hits()[1:] and average_precision(r) > 0.5}},
        {"needs": {"unknown": lambda r: undefined}},  # noqa: F821
        {"needs": {"low": lambda answer: answer.rr < 0.3}, "read": list},
        {"needs": ANYTHING, "shows": lambda r: f"The third hit is at {r.hits()[2]}."},
    ],
)
def test_a_fault_that_the_sample_misses_gives_no_verdict(fields):
    assert check(Construction("t", **fields), [2, 3]).ok is None


@pytest.mark.parametrize(
    ("read", "answer", "shown"),
    [(ranks(), [2], "RR is 0.500."), (pair(ranks()), [[2], [4]], "0.500 for A and 0.250 for B")],
)
def test_a_score_of_the_teachers_own_is_shown_for_each_part(read, answer, shown):
    question = Construction("t", read=read, needs=ANYTHING, shows={"RR": reciprocal_rank})
    assert shown in repr(check(question, answer))
