"""Numbers as people type them, and what a wrong one is told."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from rankmetrics_edu import Ranking, check
from rankmetrics_edu.practice.kinds import Calculation, Number

AP = Fraction(13, 30)


@pytest.mark.parametrize(
    "answer",
    [
        *[13 / 30, AP, 0.43, 0.433, (0, 433), np.float32(13 / 30), Decimal("0.43")],
        *["13/30", " 13 / 30 ", "13÷30", ".433", "0,433", "43.3%", "43,3 %", "43%", "≈ 0.433"],
        *["(1 + 2/3 + 1/2) / 5", "4.33e-1", "0.430", "0.434", "0.4333.", "+13/30", "013/30"],
        *["13/30 = 0.433", "AP = 13/30", "AP@6 = (1 + 2/3 + 1/2)/5 = 2.17/5 ≈ 0.43", "= 0.43"],
        *[
            "[1 + 0.67 + ½] / 5",
            "2 1/6 / 5",
            "AP is about 0.43",
            "13\N{NO-BREAK SPACE}/\t30",
            "2⅙ ÷ 5",
            "1/5 x 13/6",
            "⅕(13/6)",
            "AP: 0.433…",
            "(100% + 67% + 50%) / 5",
        ],
    ],
    ids=repr,
)
def test_a_right_answer_passes_in_any_form(answer):
    assert ap_question().mark(answer).ok


@pytest.mark.parametrize("answer", [0.4, "0.44", "0.437", "43.7%", "40%", "3/7", 43.3, 0])
def test_an_answer_further_off_than_two_places_fails(answer):
    assert ap_question().mark(answer).ok is False


def test_a_comma_separates_thousands_only_in_a_large_answer():
    assert Number("n", value=1200).mark("1,200").ok and Number("n", value=1.2).mark("1,200").ok


def test_a_half_may_be_rounded_either_way():
    passes = [Number("n", value=1 / 8).mark(text).ok for text in ("0.11", ".12", ".13", ".14")]
    assert passes == [False, True, True, False]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("", "fraction"),
        (float("nan"), "fraction"),
        (True, "fraction"),
        ("print(1)", "fraction"),
        ("9**9**9", "fraction"),
        ("1/3 = 0.5", "not equal"),
        ("AP is not 0.5", "fraction"),
        ("1/3 = 1/2 = 0.5", "not equal"),
        ("1/3 # a note", "fraction"),
        ("9e99*" * 9 + "1", "fraction"),
        ("(" * 299, "fraction"),
        ("1e999", "fraction"),
        ("-" * 290 + "1x", "fraction"),
        ("1/0", "zero"),
        ("1" * 301, "too long"),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_what_is_no_number_is_not_marked(answer, cause):
    feedback = check("04-refund", answer)
    assert feedback.status == "unreadable" and cause in repr(feedback)


@pytest.mark.parametrize(
    ("answer", "mistakes", "words"),
    [
        ("0.72", ["divide-by-hits"], "(Lesson 4)"),
        ("0.36", ["divide-by-k", "divide-by-length"], "results returned"),
        ("0.44", [], "rounding"),
        ("0.4", [], "decimal"),
        ("43.3", [], "percentage"),
        ("0.91", [], "arithmetic"),
    ],
)
def test_a_wrong_number_is_told_its_cause_but_not_the_answer(answer, mistakes, words):
    found = ap_question(k=6).mark(answer)
    assert (found.ok, found.mistakes) == (False, mistakes)
    assert words in repr(found) and "0.43" not in repr(found)


def test_the_other_convention_is_named():
    found = ap_question(k=4).mark("5/12")
    assert not found.ok and "min(R,k)" in repr(found)
    assert ap_question(k=4, denominator="min(R,k)").mark("5/12").ok


def ap_question(**options):
    rankings = [Ranking.from_ranks([1, 3, 6], 5)]
    return Calculation("ap", hints=[], metric="ap", rankings=rankings, **options)
