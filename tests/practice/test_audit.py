"""`audit`, on functions written in many styles, and on every formula in the catalogue."""

import re
from dataclasses import replace

import numpy as np
import pytest
import shapes_of_code as shapes
from implementations import (
    SAMPLES,
    ap_loop,
    ap_of_labels,
    ap_with_r_capped,
    precision_sum,
    rr_early_return,
    rr_log_discount,
)
from sklearn.metrics import average_precision_score, ndcg_score

from rankmetrics_edu import Ranking, audit
from rankmetrics_edu.diagnosis.case_object import OFFERED
from rankmetrics_edu.mistakes import CATALOGUE
from rankmetrics_edu.recipe import MEAN_OF, RECIPES
from tools import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # NumPy, on the mean of nothing


@pytest.mark.parametrize("name", SAMPLES)
def test_it_says_what_a_function_computes(name):
    sample = SAMPLES[name]
    found = audit(sample.fn, sample.metric)
    assert (found.ok, set(found.mistakes)) == (sample.ok, sample.mistakes), found
    assert found.convention == sample.convention, found
    assert sample.note in " ".join(found.notes)
    assert (found.counterexample is None) == sample.ok
    assert sample.mistakes <= set(found.counterexamples)
    for args, kwargs, returned, expected in found.counterexamples.values():
        assert returned != expected
        if not isinstance(returned, Exception) and "read from" not in repr(found):
            assert str(sample.fn(*args, **kwargs)) == str(returned)


def following(recipe, several):
    def fn(retrieved, relevant, k):
        if not several:
            retrieved, relevant = [retrieved], [relevant]
        return recipe.score([*map(Ranking.from_ids, retrieved, relevant)], k).value

    return fn


FORMULAS = [
    pytest.param(mistake, form, id=mistake.id)
    for mistake in CATALOGUE
    for form in (*mistake.variants, *mistake.in_code)
    if form.steps and (not form.on or form in mistake.variants)
]


@pytest.mark.parametrize(("mistake", "form"), FORMULAS)
def test_every_wrong_formula_in_the_catalogue_is_named(mistake, form):
    metric = form.metrics[0]
    several = metric not in MEAN_OF.values()
    fn = following(replace(RECIPES[metric], **form.steps), several)
    assert audit(fn, metric, "ids").mistakes == [mistake.id]


def test_a_counterexample_is_as_small_as_it_can_be():
    assert audit(rr_log_discount, "rr").counterexample.args == (["x1", "a"], {"a"}, 2)
    retrieved, relevant, k = audit(ap_with_r_capped, "ap").counterexample.args
    assert (len(retrieved), len(relevant), k) == (1, 101, 1)


def test_a_counterexample_with_scores_is_true_of_its_arguments():
    (labels, scores), _, returned, expected = audit(shapes.rr_of_argsort, "rr").counterexample
    assert returned != expected == 1 / (1 + (scores > scores[labels == 1].max()).sum())


def test_a_crash_on_a_short_list_does_not_hide_the_wrong_formula():
    def reads_k_results(retrieved, relevant, k):
        return precision_sum([retrieved[place] for place in range(k)], relevant, k) / k

    found = audit(reads_k_results, "ap")
    formula, crash = found.counterexamples.values()
    assert formula is found.counterexample and isinstance(formula.returned, float)
    assert isinstance(crash.returned, IndexError)


@pytest.mark.parametrize(("fn", "metric"), [(average_precision_score, "ap"), (ndcg_score, "ndcg")])
def test_scikit_learn_is_right_on_complete_rankings(fn, metric):
    found = audit(fn, metric)
    assert found.ok and "complete=False" in repr(found)


def test_labels_alone_are_a_complete_ranking_unless_the_user_says_otherwise():
    verdicts = [audit(ap_of_labels, "ap", "labels", complete=c) for c in (None, True, False)]
    assert [(found.ok, found.mistakes) for found in verdicts] == [
        (True, []),
        (True, []),
        (False, ["divide-by-hits"]),
    ]
    assert "complete=False" in repr(verdicts[0]) and verdicts[0].counterexample is None


def test_in_a_complete_list_of_ids_the_hits_are_r():
    def by_hits(retrieved, relevant):
        return ap_of_labels([doc in relevant for doc in retrieved])

    assert audit(by_hits, "ap", complete=True).ok and audit(by_hits, "ap").ok is False


def picky(retrieved, relevant, k, *, strict):
    return ap_loop(retrieved, relevant, k) if strict is True else {}["strict"]


@pytest.mark.parametrize(
    "fn",
    [
        picky,
        lambda docs, gold, k: ap_loop([doc.isbn for doc in docs], gold, k),
        lambda retrieved, relevant: (1 for _ in retrieved),
        lambda retrieved, relevant: float("isbn-1" in relevant),
        lambda: 1,
        max,
    ],
)
def test_a_function_that_it_cannot_call_gets_an_adapter_and_no_verdict(fn):
    found = audit(fn, "ap")
    assert (found.ok, found.mistakes, found.counterexample) == (None, [], None)
    assert found.adapter in repr(found) and not found


def test_the_adapter_runs_once_its_gap_is_filled():
    line = audit(picky, "ap").adapter.replace("...", "True")
    assert eval(line, {"audit": audit, "picky": picky}).ok


def test_the_adapter_has_no_gap_for_further_keywords():
    assert "..." not in audit(lambda retrieved, relevant, **options: relevant.x, "ap").adapter


def test_the_error_is_shown():
    found = audit(lambda docs, gold: docs[0].isbn in gold, "rr")
    assert isinstance(found.error, AttributeError) and "isbn" in repr(found)
    assert "score_matrix" in str(audit(lambda case: case.matrix, "mrr", inputs="case").error)


@pytest.mark.parametrize(
    ("adapter", "metric", "mistakes"),
    [
        (lambda c: shapes.mrr_pessimistic(c.score_matrix, c.targets), "mrr", []),
        (lambda c: shapes.mrr_pessimistic(-c.score_matrix, c.targets), "mrr", ["sort-ascending"]),
        (lambda c: shapes.map_of_columns(c.query_ids, c.flat_labels, c.flat_scores), "map", []),
        (lambda c: shapes.map_over_all_judged(c.qrels, c.run), "map", ["judged-as-relevant"]),
        (lambda c: shapes.share_found(c.retrieved, c.relevant, c.k), "recall", []),
        (lambda c: rr_early_return(c.retrieved, {c.answer}, 5), "mrr", []),
        (lambda c: np.mean([ap_loop(q.retrieved, q.relevant, c.k) for q in c.queries]), "map", []),
        (lambda c: ap_of_labels(c.labels) + 0 * c.total_relevant, "ap", ["divide-by-hits"]),
    ],
)
def test_a_case_offers_any_shape(adapter, metric, mistakes):
    found = audit(adapter, metric, inputs="case")
    assert (found.ok, found.mistakes) == (not mistakes, mistakes), found
    if mistakes:
        assert adapter(*found.counterexample.args) == found.counterexample.returned


def test_the_manual_lists_every_attribute_of_a_case():
    manual = (ROOT / "docs" / "audit.md").read_text(encoding="utf-8")
    assert set(OFFERED) <= set(re.findall(r"`(\w+)`", manual))


def test_changing_the_arguments_is_wrong_only_if_it_changes_the_score():
    def empties(retrieved, relevant):
        score = ap_loop(retrieved, relevant)
        relevant.clear()
        return score

    def sorts_in_place(results, relevant):
        results.sort(key=lambda pair: -pair[1])
        return ap_loop([doc for doc, _ in results], relevant)

    assert [audit(fn, "ap").ok for fn in (empties, sorts_in_place)] == [False, True]


def test_a_function_of_one_query_may_be_called_a_mean():
    found = audit(ap_loop, "map")
    assert found.ok and " as AP" in repr(found)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((ap_loop, "auc"), "rr.*auc"),
        ((ap_loop, "ap", "words"), "inputs is"),
        ((0.5, "ap"), "function.*0.5"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        audit(*arguments)


@pytest.mark.parametrize(
    ("fn", "metric"),
    [
        (lambda hits, k: sum(hits) / len(hits), "hit"),
        (lambda relevant_counts, k: sum(relevant_counts) / len(relevant_counts) / k, "p"),
        (lambda ranked: next((1 / n for n, stars in enumerate(ranked, 1) if stars > 3), 0), "rr"),
        (lambda reciprocal_ranks: np.mean(reciprocal_ranks), "mrr"),
        (lambda recall, precision: np.sum(np.diff(recall, prepend=0) * precision), "ap"),
    ],
)
def test_right_code_that_wants_something_else_is_not_accused(fn, metric):
    assert audit(fn, metric).ok is None
