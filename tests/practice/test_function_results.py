"""How the kind `Function` compares results, and what it accepts as the learner's own work."""

import ast
import heapq
import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache, cmp_to_key
from operator import itemgetter
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from rankmetrics_edu import check
from rankmetrics_edu.diagnosis.calls import call
from rankmetrics_edu.diagnosis.own_work import is_blank
from rankmetrics_edu.practice.feedback import Code
from rankmetrics_edu.practice.kinds import Function, Metric
from tools.mutation.solutions import function_exercises


def precision(labels, k):
    return sum(labels[:k]) / k


def recursive_dcg(grades):
    return grades[-1] / math.log2(len(grades) + 1) + recursive_dcg(grades[:-1]) if grades else 0


def numpy_ndcg(retrieved, grades, k):
    def dcg(gains):
        gains = np.array(gains[:k], dtype=np.float32)
        return (gains / np.log2(np.arange(2, len(gains) + 2, dtype=np.float32))).sum()

    ideal = dcg(heapq.nlargest(k, grades.values()))
    return dcg([grades.get(doc, 0) for doc in retrieved]) / (ideal + 1e-9)


def mrr_from_the_run(qrels, run):
    total = Fraction(0)
    for query in run.keys() & qrels.keys():
        ranks = [run[query].index(w) + 1 for w, g in qrels[query].items() if g and w in run[query]]
        total += Fraction(1, min(ranks)) if ranks else 0
    return total / len(qrels)


def counted_record(old, new):
    signs = Counter(np.sign(new[query] - score) for query, score in old.items())
    return [signs[1], signs[0], signs[-1]]


def compared_order(scores):
    def compare(a, b):
        return scores[b] - scores[a] or (b > a) - (b < a)

    return sorted(scores, key=cmp_to_key(compare))


def fair_rr_by_formula(above, tied, relevant):
    ways = [math.comb(tied - place, relevant - 1) / (above + place) for place in range(1, tied + 1)]
    return sum(ways) / math.comb(tied, relevant)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("01-write-precision", lambda labels, k: Decimal(labels[:k].count(1)) / k),
        *(
            ("01-write-precision", lambda labels, k, p=places: round(precision(labels, k), p))
            for places in (2, 3, 4, 5, 6, 10)
        ),
        ("01-write-precision", lambda labels, k: np.round(sum(x / k for x in labels[:k]), 2)),
        ("01-too-good", lambda queries, k: np.mean([1 in labels[:k] for labels in queries])),
        ("04-write-recall", lambda ids, rel, k: np.isin(list(rel), ids[:k]).mean()),
        ("07-write-dcg", recursive_dcg),
        ("07-write-ndcg", numpy_ndcg),
        ("09-write-nearest", lambda d, k: heapq.nsmallest(k, sorted(d), key=d.get)),
        ("09-score-a-run", mrr_from_the_run),
        ("10-lost-pairs", counted_record),
        ("11-write-articles", lambda c, k: pd.Series([x[: x.rfind(" ")] for x in c]).unique()[:k]),
        ("12-write-the-order", compared_order),
        (
            "12-write-the-order",
            lambda s: tuple(doc for doc, _ in sorted(s.items(), key=itemgetter(1, 0))[::-1]),
        ),
        ("12-fair-tie", fair_rr_by_formula),
    ],
)
def test_a_right_answer_in_another_style_passes(name, answer):
    assert (feedback := check(name, answer)).ok, feedback


def test_rounding_does_not_excuse_a_small_error():
    reciprocal = Function("rr", reference=lambda rank: 1 / rank, edge_cases=[(3,), (300,)])
    assert reciprocal.mark(lambda rank: round(1 / rank, 2)).ok
    assert not reciprocal.mark(lambda rank: round(1 / rank, 1)).ok
    feedback = reciprocal.mark(lambda rank: 1 / rank if rank <= 200 else 0)
    assert feedback.counterexample.args == (300,)


ODD_RESULTS = {
    "generator": lambda: (n for n in [1]),
    "dict": lambda: {"a": 1},
    "set": lambda: {1},
    "complex": lambda: 1j,
    "array": lambda: np.array([[0.5, 1.0]]),
    "NA": lambda: pd.NA,
    "list of NA": lambda: [pd.NA, pd.NA, pd.NA],
    "list of arrays": lambda: [np.zeros(2)] * 10,
    "list of dicts": lambda: [{}] * 10,
    "frame": lambda: pd.DataFrame({"a": [1, 2]}),
    "nan": lambda: math.nan,
    "huge": lambda: 10**400,
    "class": lambda: np.ndarray,
}


@pytest.mark.parametrize("kind", ODD_RESULTS)
@pytest.mark.parametrize(
    "name",
    ["01-write-precision", "08-dashboard", "10-lost-pairs", "11-write-articles"]
    + ["09-beat-osa", "09-sixteen-numbers", "11-teach-it-synonyms"],
)
def test_a_result_of_any_type_gets_feedback(name, kind):
    result = ODD_RESULTS[kind]()
    feedback = check(name, lambda *args: result)
    assert not feedback.ok and repr(feedback) and feedback._repr_html_()


def test_a_result_of_the_wrong_type_is_told_which_type_it_is():
    feedback = check("12-write-the-order", lambda scores: reversed(sorted(scores)))
    assert "iterator" in repr(feedback)


def test_the_place_where_two_long_lists_differ_is_given():
    numbers = Function("count", reference=lambda n: [*range(n)], edge_cases=[(40,)])
    assert "result[30]" in repr(numbers.mark(lambda n: [*range(30), *[0] * 10]))


@pytest.mark.parametrize("name", ["precision", "week-3-precision", "../04 mine"])
def test_a_teachers_question_needs_no_lesson(name):
    question = Function(
        name,
        reference=precision,
        cases=lambda rng: (rng.labels(), rng.length(1)),
        wrong={"You did not cut the list.": lambda labels, k: sum(labels) / k},
    )
    assert question.mark(precision).ok
    told = repr(question.mark(lambda labels, k: labels.count(1) / k))
    assert "did not cut" in told and "Lesson" not in told


def test_a_built_in_function_can_be_the_reference():
    largest = Function("largest", reference=max, cases=lambda rng: (rng.scores(rng.length(1)),))
    assert largest.mark(lambda scores: sorted(scores)[-1]).ok and largest.mark(max).ok
    assert not largest.mark(lambda scores: max(0, *scores)).ok


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({}, "edge_cases"),
        ({"cases": lambda rng: rng.labels()}, "tuple"),
        ({"edge_cases": [([1], 0)]}, "ZeroDivisionError"),
        ({"cases": [([1, 0], 2)]}, "edge_cases"),
        ({"cases": lambda: ([1, 0], 2)}, "rng"),
    ],
)
def test_a_fault_in_the_question_is_not_blamed_on_the_answer(inputs, cause):
    with pytest.raises(ValueError, match=cause):
        Function("faulty", reference=precision, **inputs).mark(precision)


def precision_question(**fields):
    usual = {"reference": precision, "cases": lambda rng: (rng.labels(), rng.length(1))}
    return Function("precision", **usual | fields)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        *(({"without": given}, "without") for given in ([sum], ["sum"], "sum")),
        *(({"wrong": given}, "wrong") for given in ({precision: "Why."}, {"Why.": 3}, [precision])),
        ({"wrong": {("nonsense", "Why."): precision}}, "nonsense"),
        ({"wrong": {"Why.": lambda labels: 0}}, "labels, k"),
        ({"reference": lambda labels, k: print(k)}, "None"),
    ],
)
def test_a_faulty_question_is_refused_as_it_is_defined(fields, cause):
    with pytest.raises(ValueError, match=cause):
        precision_question(**fields)


def test_a_reference_may_give_none_for_some_inputs():
    def beyond_ten(labels, k):
        return precision(labels, k) if k > 10 else None

    assert precision_question(reference=beyond_ten).mark(beyond_ten).ok


def test_a_decorated_library_function_can_be_forbidden():
    question = precision_question(without=np.mean)
    assert question.mark(precision).ok
    assert check(question, lambda labels, k: np.mean((labels + [0] * k)[:k])).ok is None


@pytest.mark.parametrize(
    "slip", [lambda labels, k: {}[k], lambda labels, k: sum({}[n] for n in labels)]
)
def test_a_slip_is_blamed_only_if_it_reproduces_a_wrong_result(slip):
    for question in (
        precision_question(wrong={"Why.": slip}),
        Metric("rr", metric="rr", inputs="labels", takes_k=True, wrong={"Why.": slip}),
    ):
        feedback = question.mark(lambda labels, k: 2 * sum(labels))
        assert feedback.ok is False and "Why." not in repr(feedback)


def without_source(body, doc):
    namespace = {}
    exec(f"def f(labels, k=None):\n    {doc}\n    {body}", namespace)
    return namespace["f"]


@pytest.mark.parametrize("doc", ["", '"""P@k."""', "# Your code goes here."])
@pytest.mark.parametrize(
    ("body", "blank"),
    [
        *((body, True) for body in ["...", "pass", "return", "return ...", "...\n    pass"]),
        *((f"raise NotImplementedError{call}", True) for call in ["", "()", "('to do')"]),
        *((f"return {value}", False) for value in ["0", "0.0", "True", "'a'", "()", "k", "1 / k"]),
        ("total = 0", False),
        ("print(k)", False),
        ("while True: pass", False),
        ("raise ValueError", False),
        ("if k < 1: raise NotImplementedError\n    return 1 / k", False),
    ],
)
def test_a_blank_function_is_known_without_its_source(body, blank, doc):
    fn = without_source(body, doc)
    assert is_blank(fn) == is_blank(cache(fn)) == blank


@pytest.mark.parametrize("name", ["01-write-precision", "09-beat-osa"])
def test_what_was_printed_on_the_failing_input_is_shown(name, capsys):
    def talkative(first, second):
        print("looking at", first)

    assert "looking at" in repr(check(name, talkative)) and not capsys.readouterr().out


@pytest.mark.parametrize(
    "exercise", [e for e in function_exercises() if isinstance(e, Function)], ids=lambda e: e.name
)
def test_each_counterexample_is_true_of_the_call_that_is_shown(exercise):
    for slip in exercise.wrong.values():
        with patch("rankmetrics_edu.practice.kinds.functions.reaches", return_value=False):
            feedback = exercise.examine(slip)
        written = next(part for part in feedback.paragraphs if isinstance(part, Code))
        args = ast.literal_eval(f"{written[written.index('(') : -1]},)")
        made = call(slip, args)
        assert made.error or made.returned == feedback.counterexample.returned
        assert exercise.reference(*args) == feedback.counterexample.expected != made.returned


def test_equal_sets_are_one_input_however_python_orders_them():
    inputs = [([("a", ids)],) for ids in ({0, 8}, set((8, 0)))]  # noqa: C405
    assert repr(inputs[0]) != repr(inputs[1])
    assert len(Function("count", reference=len, edge_cases=inputs).expected) == 1
