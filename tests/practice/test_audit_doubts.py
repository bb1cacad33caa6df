"""Right code must not be called wrong because `audit` misread one of its arguments."""

import numpy as np
import pytest

from rankmetrics_edu import audit, check


def rr(labels):
    return next((1 / rank for rank, label in enumerate(labels, 1) if label), 0)


def precisions(labels):
    ranks = [rank for rank, label in enumerate(labels, 1) if label]
    return [found / rank for found, rank in enumerate(ranks, 1)]


def of_stars(labels, threshold=4):
    return rr(label >= threshold for label in labels)


def of_grades(ranking, qrels, *, min_grade=2):
    return rr(qrels.get(doc, 0) >= min_grade for doc in ranking)


def of_ratings(y_true, y_score, rel_thresh=3.5):
    return rr(y_true[np.argsort(-y_score)] > rel_thresh)


def of_losses(labels, losses):
    return rr(labels[place] for place in np.argsort(losses))


def of_places(positions, num_relevant):
    total = sum(found / (place + 1) for found, place in enumerate(positions, 1))
    return total / max(num_relevant, 1)


@pytest.mark.parametrize(
    ("fn", "metric"),
    [(of_stars, "rr"), (of_grades, "rr"), (of_ratings, "rr"), (of_losses, "rr"), (of_places, "ap")],
)
def test_thresholds_losses_and_places_need_no_adapter(fn, metric):
    found = audit(fn, metric)
    assert found.ok, found


def test_a_mistake_is_still_named_in_those_shapes():
    def adds_every_hit(labels, threshold=4):
        return sum(1 / rank for rank, label in enumerate(labels, 1) if label >= threshold)

    found = audit(adds_every_hit, "rr")
    assert (found.mistakes, found.counterexample.args) == (["sum-all-hits"], ([1, 1], 0.5))
    assert audit(of_places, "ap", "ranks").mistakes == ["rank-off-by-one"]


def nearest_first(results, relevant):
    """The results are (id, distance) pairs."""
    return rr(doc in relevant for doc, _ in sorted(results, key=lambda pair: pair[1]))


def with_direction(labels, scores, higher_is_better=False):
    return of_losses(labels, [-score if higher_is_better else score for score in scores])


def of_prices(labels, prices):
    return of_losses(labels, prices)


def without_seen(ranked, relevant, seen):
    return rr(doc in relevant for doc in ranked if doc not in seen)


def of_stored_ranks(run, qrels):
    best = [[1 / r for doc, r in run.get(q, {}).items() if qrels[q].get(doc)] for q in qrels]
    return sum(max(each, default=0) for each in best) / len(best)


def sum_and_count(rankings, answers):
    pairs = zip(rankings, answers, strict=True)
    return sum(rr(doc in gold for doc in ids) for ids, gold in pairs), len(answers)


def mean_only(values):
    return sum(values) / len(values)


def of_classes(true_class, retrieved_classes):
    terms = precisions(each == true_class for each in retrieved_classes)
    return sum(terms) / max(len(terms), 1)


@pytest.mark.parametrize(
    ("fn", "metric"),
    [
        *((fn, "rr") for fn in (nearest_first, with_direction, of_prices, without_seen)),
        *((fn, "mrr") for fn in (of_stored_ranks, sum_and_count, mean_only)),
        (of_classes, "ap"),
    ],
)
def test_it_cannot_tell_if_an_argument_may_mean_something_else(fn, metric):
    found = audit(fn, metric)
    assert (found.ok, found.counterexample) == (None, None), found
    assert found.adapter


def test_names_or_the_user_settle_that_the_numbers_are_scores():
    def lowest_first(labels, scores):
        return of_losses(labels, scores)

    stated = audit(lambda case: of_prices(case.labels, case.scores), "rr", "case")
    assert audit(lowest_first, "rr").mistakes == stated.mistakes == ["sort-ascending"]


def test_a_counterexample_is_wrong_under_every_convention():
    def by_shorter_list(retrieved, relevant, k):
        top = retrieved[:k]
        return sum(precisions(doc in relevant for doc in top)) / (min(len(relevant), len(top)) or 1)

    example = audit(by_shorter_list, "ap").counterexamples["divide-by-length"]
    retrieved, relevant, k = example.args
    assert len(retrieved) < min(len(relevant), k)


@pytest.mark.parametrize("constant", [lambda a, b: 0, lambda a, b: 1])
def test_a_constant_gets_a_counterexample_and_no_named_mistake(constant):
    found = audit(constant, "rr")
    assert (found.ok, found.mistakes) == (False, [])
    assert found.counterexample.returned != found.counterexample.expected
    assert check("02-two-bugs", constant).mistakes == []


def test_an_unknown_bug_is_shown_in_the_form_that_the_names_suggest():
    def squares_the_terms(y_true, y_score):
        ranked = [y_true[place] for place in np.argsort(-np.array(y_score))]
        return sum(term**2 for term in precisions(ranked)) / max(sum(y_true), 1)

    found = audit(squares_the_terms, "ap")
    assert (found.ok, found.mistakes) == (False, [])
    assert found.counterexample.args[0] == [0, 0, 1]  # At rank 2, it equals trapezoid AP.


def test_the_suggested_adapter_passes_labels_if_there_are_no_ids():
    assert "case.labels" in audit(lambda labels: labels.first_hit, "rr").adapter


@pytest.mark.parametrize("key", [str, lambda score: round(score, 3)])
def test_sorting_by_text_or_by_rounded_scores_does_not_pass(key):
    def by_key(labels, scores):
        pairs = sorted(zip(scores, labels, strict=True), key=lambda p: key(p[0]), reverse=True)
        return rr(label for _, label in pairs)

    labels, scores = audit(by_key, "rr").counterexample.args
    assert by_key(labels, scores) != of_losses(labels, [-score for score in scores])
