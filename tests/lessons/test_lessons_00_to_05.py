"""What the core lessons say is always or never true, and figures that no output shows."""

from fractions import Fraction
from itertools import combinations, pairwise, permutations, product
from statistics import geometric_mean, harmonic_mean, mean

import pytest
from pytest import approx

from rankmetrics_edu import (
    Ranking,
    average_precision,
    hit_rate,
    mean_average_precision,
    mean_reciprocal_rank,
    precision,
    r_precision,
    recall,
    reciprocal_rank,
)
from rankmetrics_edu.content.questions import find
from rankmetrics_edu.notation import decimal
from tools.prose import numbers_in, states

at = Ranking.from_ranks
CAPPED = "min(R,k)"
DEPTHS = range(1, 9)
LISTS = [
    Ranking.from_labels(labels, sum(labels) + missed)
    for labels in product([0, 1], repeat=6)
    for missed in range(3)
]
FIRST_HITS = list(product([1, 2, 3, 4, 11, 20, None], repeat=3))


def queries(first_hits):
    return [at([rank] if rank else []) for rank in first_hits]


def placings(total, length):
    return [at(hits, total) for hits in combinations(range(1, length + 1), total)]


def test_a_larger_cutoff_never_lowers_hit_rate_rr_or_ap_by_r():
    for ranking, (k, deeper) in product(LISTS, pairwise(DEPTHS)):
        assert hit_rate([ranking], k) <= hit_rate([ranking], deeper)
        assert reciprocal_rank(ranking, k) <= reciprocal_rank(ranking, deeper)
        assert average_precision(ranking, k) <= average_precision(ranking, deeper)


def test_no_cutoff_helps_a_miss():
    assert {hit_rate([[0] * 6], k) for k in DEPTHS} == {0}


def test_a_larger_cutoff_can_move_precision_either_way():
    assert precision([1, 0], 2) < precision([1, 0], 1)
    assert precision([0, 1], 2) > precision([0, 1], 1)


def test_precision_hit_rate_and_r_precision_ignore_the_order_above_the_cutoff():
    for ranking, k in product(LISTS, DEPTHS):
        packed = at(range(1, len(ranking.hits(k)) + 1), ranking.total_relevant)
        assert precision(packed, k) == precision(ranking, k)
        assert hit_rate([packed], k) == hit_rate([ranking], k)
        if k == ranking.total_relevant:
            assert r_precision(packed) == r_precision(ranking)
            assert r_precision(ranking) == precision(ranking, k) == recall(ranking, k)


def test_rr_is_the_precision_at_the_first_hit_and_equals_ap_when_r_is_one():
    for ranking in LISTS:
        if hits := ranking.hits():
            assert reciprocal_rank(ranking) == precision(ranking, hits[0])
        if ranking.total_relevant == 1:
            assert reciprocal_rank(ranking) == average_precision(ranking)


def test_mrr_is_at_most_the_hit_rate_and_gains_little_below_rank_ten():
    for system in map(queries, FIRST_HITS):
        assert all(mean_reciprocal_rank(system, k) <= hit_rate(system, k) for k in (1, 10, 20))
        assert 0 <= mean_reciprocal_rank(system, 20) - mean_reciprocal_rank(system, 10) < 0.1


def test_one_over_mrr_is_the_harmonic_mean_and_the_mean_rank_only_for_equal_ranks():
    for ranks in filter(all, FIRST_HITS):
        inverse = 1 / mean_reciprocal_rank(queries(ranks))
        assert inverse == approx(harmonic_mean(ranks))
        assert (inverse == approx(mean(ranks))) == (len(set(ranks)) == 1)


def test_ap_by_r_is_at_most_recall_and_equal_only_with_the_hits_on_top():
    for ranking, k in product(LISTS, DEPTHS):
        hits = ranking.hits(k)
        assert average_precision(ranking, k) <= recall(ranking, k)
        on_top = hits == list(range(1, len(hits) + 1))
        assert (average_precision(ranking, k) == recall(ranking, k)) == on_top


def test_ap_is_the_mean_over_readers_who_each_stop_at_one_relevant_document():
    for ranking in LISTS:
        served = [precision(ranking, stop) for stop in ranking.hits()]
        if readers := served + [0] * (ranking.total_relevant - len(served)):
            assert average_precision(ranking) == approx(mean(readers))


def test_an_irrelevant_result_lowers_ap_only_above_a_hit_and_a_find_always_raises_it():
    for ranking, place in product(LISTS, range(1, 8)):
        hits, total = ranking.hits(), ranking.total_relevant
        pushed = [rank + (rank >= place) for rank in hits]
        before = average_precision(ranking)
        assert (average_precision(at(pushed, total)) < before) == (pushed != hits)
        if total > len(hits):
            assert average_precision(at([*pushed, place], total)) > before


def test_the_two_divisors_differ_only_when_r_is_above_k():
    for ranking, k in product(LISTS, DEPTHS):
        differ = average_precision(ranking, k) != average_precision(ranking, k, CAPPED)
        assert differ == (ranking.total_relevant > k and bool(ranking.hits(k)))


def test_a_perfect_top_k_under_each_divisor():
    for total, k in product(DEPTHS, DEPTHS):
        perfect = at(range(1, total + 1), total)
        assert average_precision(perfect, k) == min(1, k / total)
        assert average_precision(perfect, k, CAPPED) == 1
        assert (average_precision(perfect, k, CAPPED) > recall(perfect, k)) == (total > k)


def test_ap_can_pass_rr_without_two_hits_in_a_row():
    assert average_precision(at([3, 5], 2)) > reciprocal_rank(at([3, 5]))


def test_placing_the_hits_gives_the_mean_of_every_order_and_it_rises_with_r():
    for total in (1, 2, 3):
        orders = [Ranking.from_ids(order, set(range(total))) for order in permutations(range(5))]
        assert mean_average_precision(orders) == approx(mean_average_precision(placings(total, 5)))
    baselines = [mean_average_precision(placings(total, 10)) for total in range(1, 11)]
    assert all(fewer < more for fewer, more in pairwise(baselines))


def map_gain(before, after):
    return mean_average_precision(after) - mean_average_precision(before)


RECEIPT, COST = at([2], 1), at(range(2, 7), 5)
PAGE_FOUR = at([1, *range(31, 40)], 10)
MONDAY = [at(*h) for h in [([1], 1), ([2], 1), ([1, 3], 2), ([1, 8], 4), ([1, 9], 5), ([1, 6], 10)]]
FIGURES = {
    "01/edb6f128": [precision([1], 5)],
    "02/predict.two-fixes": [3, 9, 7, round((1 - 1 / 3) / (1 / 7 - 1 / 9), -1)],
    "03/abb0244a": [0.75, mean_reciprocal_rank(queries([1, 2, None, None]))],
    "03/d3512b90": [1, 9, Fraction(1, 5), mean_reciprocal_rank(queries([1, 9]))],
    "03/6047a457": [mean_reciprocal_rank(placings(1, n)) for n in (10, 1000)],
    "04/5cf6b39c": [5, r_precision(at([1, 3, 6], 5))],
    "05/1a5bdbb4": [mean_average_precision(placings(5, 10))],
    "05/5f91ec0d": [geometric_mean(aps) for aps in ([0.05, 0.5, 0.8], [0.2, 0.5, 0.65])],
    "05/3164c5d3": [average_precision(PAGE_FOUR)],
    "05/5aa97196": [
        map_gain([RECEIPT, COST], [at([1], 1), COST]),
        map_gain([RECEIPT, COST], [RECEIPT, at(range(1, 6), 5)]),
    ],
    "05/6ab43e49": [mean_reciprocal_rank(MONDAY), mean_average_precision(MONDAY)],
}
RIGHT_OPTIONS = {
    "03-fourth-rider": mean_reciprocal_rank(queries([1, 2, 4, 1, 4] * 3 + [None] * 5)),
    "04-ceiling": average_precision(at([1, 2, 3], 5)),
    "05-no-room": average_precision(at(range(1, 6), 10), k=5),
    "05-page-four": average_precision(PAGE_FOUR),
}


@pytest.mark.parametrize("place", FIGURES)
def test_a_figure_is_what_the_library_gives(place):
    assert states(place, *FIGURES[place])


@pytest.mark.parametrize("poll", RIGHT_OPTIONS)
def test_a_right_option_is_what_the_library_gives(poll):
    assert numbers_in(find(poll).answer) == numbers_in(decimal(RIGHT_OPTIONS[poll], 2))
