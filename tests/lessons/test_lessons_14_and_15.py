"""The numbers in the prose of lessons 14 and 15, and the formulas behind them."""

from fractions import Fraction
from itertools import combinations, permutations
from operator import gt
from statistics import fmean

import pytest

from rankmetrics_edu import average_precision
from rankmetrics_edu.datasets import bookshop, borders
from rankmetrics_edu.sampling import sampled_rr
from rankmetrics_edu.ties import Tie
from tools.prose import states


@pytest.fixture(scope="module")
def shop(definitions):
    return definitions("14-recommenders")


@pytest.fixture(scope="module")
def graph(definitions):
    return definitions("15-ties-and-filtered-ranks")


def rounded(values):
    return [round(float(value), 3) for value in values]


@pytest.mark.parametrize("negatives", [0, 1, 3, 7, 20])
def test_the_sampled_rr_is_the_mean_over_every_draw(negatives):
    for rank in range(1, 9):
        others = [other for other in range(1, 9) if other != rank]
        draws = combinations(others, min(negatives, 7))
        every = fmean(1 / (1 + sum(other < rank for other in draw)) for draw in draws)
        assert sampled_rr(rank, 8, negatives) == pytest.approx(every)


def test_a_rank_outside_the_catalogue_is_refused():
    with pytest.raises(ValueError, match="rank"):
        sampled_rr(9, 8, 3)


def test_the_shop_is_as_described(shop):
    assert len(set(bookshop.books())) == 5000 == shop.ITEMS + len(shop.history)
    assert [len(set(bought)) for bought in bookshop.customers()] == [6] * 3000
    assert len(bookshop.same_shelf(shop.history)) == 100


def test_owned_books_are_left_out_of_the_ranks():
    for name in bookshop.RECOMMENDERS:
        for place in range(100, 125):
            *history, held_out = bookshop.customers()[place]
            shown = [book for book in bookshop.recommend(name, history) if book not in history]
            assert bookshop.ranks(name)[place] == shown.index(held_out) + 1


def test_the_first_customer_owns_a_book_above_the_hit_and_one_below(shop):
    assert shop.top_six.index(shop.held_out) + 1 == 3
    assert [book in shop.history for book in shop.top_six] == [1, 0, 0, 0, 1, 0]


def test_one_personal_recommender_beats_the_bestsellers(shop):
    chance, bought_next, bestsellers, shelf = shop.scores.values()
    times = round(shelf / chance)
    assert states("14/9a98816e", shelf, times, f"{chance:.4f}", bestsellers, bought_next)


def test_99_negatives_reverse_the_order(shop):
    every, few = ([shop.sampled_mrr(n, m) for n in bookshop.RECOMMENDERS] for m in (4994, 99))
    assert every == pytest.approx([shop.scores[name] for name in bookshop.RECOMMENDERS])
    assert few == sorted(few) and states("14/77c46d5d", 99, few[-1], few[0])
    assert sum(10 < rank <= 100 for rank in bookshop.ranks("Same shelf")) > 300 / 2


def test_what_sampling_does_to_one_customer(shop):
    rr = {rank: sampled_rr(rank, shop.ITEMS, 99) for rank in (10, 51, 80, 81)}
    assert rr[10] > 0.9 and rr[80] > 0.5 > rr[81] and states("14/9c7ca94b", 80, 51, rr[51])


def test_only_the_seventh_guess_changes_ap(shop):
    scores = [average_precision(shop.with_guesses(n), 12, "min(R,k)") for n in range(11)]
    assert scores == [scores[0]] * 7 + [scores[7]] * 4 and states("14/5d842d15", *scores)


def test_a_tie_agrees_with_every_order_of_the_candidates():
    scores = {"a": 0.9, "b": 0.7, "target": 0.5, "c": 0.5, "d": 0.5, "e": 0.1}
    orders = (sorted(order, key=scores.get, reverse=True) for order in permutations(scores))
    ranks = [order.index("target") + 1 for order in orders]
    tie = Tie.of(scores.pop("target"), scores.values())
    assert (*tie, tie.realistic) == (min(ranks), max(ranks), fmean(ranks)) == (3, 5, 4)
    assert tie.expected_rr == sum(Fraction(1, rank) for rank in ranks) / len(ranks)


def test_the_graph_is_as_described():
    edges = {frozenset(edge) for edge in borders.TRAINING + borders.TEST}
    assert len(edges) == len(borders.TRAINING) + 6 and set().union(*edges) == set(borders.PLACES)
    assert len(borders.other_answers("Germany", "Czechia")) == 7


def test_the_queries_that_the_lesson_works_through():
    assert borders.tie("Luxembourg", "Germany", filtered=False) == (3, 3)
    assert borders.tie("Luxembourg", "Germany") == borders.tie("Germany", "Czechia") == (1, 1)
    germany = borders.scores("Germany")
    assert germany["Czechia"] == germany["Luxembourg"] == germany["Switzerland"]
    assert {("Germany", "Luxembourg"), ("Germany", "Switzerland")} <= set(borders.TEST)
    assert borders.tie("Italy", "France") == (1, 4) and Tie(1, 4).expected_rr == Fraction(25, 48)


def test_the_board_holds_the_countries_that_tie_with_france(graph):
    scores = borders.scores("Italy")
    assert set(graph.tied) == {name for name in scores if scores[name] == scores["France"]}


def test_damage_raises_only_the_optimistic_mrr(graph):
    def mrrs(limit):
        model = graph.capped(limit)
        ties = [Tie.of(model(c)[t], graph.rivals(model(c), c, t)) for c, t in borders.QUERIES]
        by_rule = zip(*(tie.reciprocal_ranks().values() for tie in ties), strict=True)
        return rounded(map(fmean, by_rule))

    assert states("15/2acaf8d0", mrrs(4)[2], mrrs(4)[0], mrrs(0)[1])
    assert list(map(gt, mrrs(0), mrrs(4))) == [True, False, False, False]
    assert mrrs(5) == mrrs(4) == mrrs(3) == mrrs(2) != mrrs(1)
    assert rounded(graph.filtered_mrr(graph.capped(limit)) for limit in (4, 1, 0)) == [0.903, 1, 1]


def test_random_numbers_are_perfect_if_a_photo_can_find_itself(graph):
    assert {graph.photo_rr(photo, graph.photos) for photo in graph.photos} == {1}
    fair = fmean(graph.photo_rr(q, [p for p in graph.photos if p != q]) for q in graph.photos)
    assert states("15/b6a9738d", fair)
