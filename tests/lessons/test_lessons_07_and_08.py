"""The numbers and claims in the prose of lessons 07 and 08 that no stored output shows."""

import re
from dataclasses import replace
from itertools import permutations
from statistics import mean

import pytest

from rankmetrics_edu import Ranking, average_precision, check, ndcg, recall, reciprocal_rank
from rankmetrics_edu.content.lesson_07.exercises import dcg, graded
from rankmetrics_edu.datasets import rivals
from rankmetrics_edu.figures.contests import show_threshold, show_winners
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.widgets import reorder
from tools.prose import states


@pytest.fixture(scope="module")
def seven(definitions):
    return definitions("07-grades-and-ndcg")


@pytest.fixture(scope="module")
def eight(definitions):
    return definitions("08-choosing-a-metric")


def by_threshold(ranking):
    return [average_precision(replace(ranking, min_grade=grade)) for grade in (1, 2, 3)]


def rows(table):
    """The text of each cell below the header."""
    body = [row for row in table.splitlines() if not re.search(r"<th\b", row)]
    cells = [re.findall(r"<td.*?>(.*?)</td>", row) for row in body]
    return [[re.sub(r"<.*?>", "", cell).strip() for cell in row] for row in cells if row]


def winners(table):
    return {row[0]: row[-1] for row in rows(table)}


def changed_by(ranking, move):
    board = reorder(ranking, ["rr", "ap", "ndcg", "recall"], k=5)
    before = board.scores
    board.move(*move)
    return {name for name, score in board.scores.items() if score != before[name]}


def test_a_higher_threshold_can_raise_ap_or_lower_it(seven):
    board = reorder(seven.spread_out, ["ap"])
    board.move(6, 1)
    board.move(2, 6)
    assert states("07/b4a31df4", *by_threshold(seven.spread_out)[:2])
    assert by_threshold(seven.spread_out)[2] == 1
    assert states("07/b4a31df4", *by_threshold(board.ranking))


def test_the_threshold_slider_changes_the_winner(seven):
    old, new = by_threshold(seven.old), by_threshold(seven.new)
    assert states("07/219bedb9", old[0], new[0])
    assert states("07/219bedb9", new[1], old[1])
    assert winners(seven.old_against_new(1)) == {"old search": "wins", "new search": ""}
    assert rows(seven.old_against_new(2)) == [
        ["old search", "1 2 2 0 0 3", decimal(old[1]), ""],
        ["new search", "3 0 0 0 2 2", decimal(new[1]), "wins"],
    ]


def test_the_discount_and_the_ideal(seven):
    assert states("07/0cd479c4", 10, decimal(dcg([0] * 9 + [1]), 2))
    assert states("07/aee277f9", dcg([0, 2]), dcg([3, 2, 1]))
    one_missed = Ranking.from_ranks(seven.parking.hits(), seven.parking.total_relevant + 1)
    assert states("07/predict.one-of-two", dcg([1, 1]), ndcg(one_missed))
    assert states("07/2fd34f57", average_precision(one_missed), ndcg(one_missed))


def test_how_each_metric_prices_the_two_moves(seven):
    board = reorder(seven.old, ["ap", "ndcg"])
    start = board.scores
    board.move(6, 1)
    lifted = board.scores
    board.move(2, 6)
    gains = [lifted[name] - start[name] for name in ("ndcg", "ap")]
    assert states("07/86a51c8f", *gains)
    assert board.scores["ap"] == start["ap"] and board.scores["ndcg"] > lifted["ndcg"]


def test_the_first_challenge_is_solved_only_by_the_worst_orders():
    scores = [ndcg(graded(list(order))) for order in permutations([3, 2, 2, 1])]
    assert {score for score in scores if score < 0.81} == {min(scores)}
    assert states("07/challenge.perfect-and-poor", 0.81, decimal(min(scores), 2))


def test_the_solutions_of_lesson_seven():
    ideal = dcg([3, 3, 2])
    assert states("07/368613ef", dcg([2, 0, 3]), ideal, dcg([2, 0, 3]) / ideal)
    assert states("07/368613ef", dcg([2, 0, 3]) / dcg([3, 2, 1]))


@pytest.mark.parametrize("answer", [3.5 / (4 + 3 / 1.585), 3.5 / 5.89, "3.5 / (4 + 3 * 0.63)"])
def test_ndcg_by_hand_allows_rounded_logarithms(answer):
    assert check("07-ndcg-by-hand", answer).ok


def test_rounded_logarithms_do_not_hide_a_mistake():
    assert check("07-ndcg-by-hand", 3.5 / (3.5 + 2 / 1.585)).mistakes == ["divide-by-hits"]
    assert not check("07-ndcg-by-hand", 0.601).ok


def test_the_library_may_not_write_ndcg_for_you():
    def borrowed(retrieved, grades, k):
        return ndcg(Ranking.from_ids(retrieved, grades), k)

    assert check("07-write-ndcg", borrowed).status == "unreadable"


def test_unjudged_finds_earn_nothing_in_an_unfinished_answer():
    assert "0.000" in repr(check("08-punished-for-finding", [1, 2]))


@pytest.mark.parametrize(
    ("move", "noticed"),
    [((5, 2), {"ap", "ndcg"}), ((6, 5), {"ndcg"}), ((4, 6), {"ap", "ndcg", "recall"})],
)
def test_who_notices_a_move(eight, move, noticed):
    assert changed_by(eight.unlock, move) == noticed


def test_where_the_workload_slider_flips_each_winner(eight):
    stops = {percent: winners(eight.contest(percent)) for percent in range(0, 101, 5)}
    dragnet = {m: [p for p in stops if stops[p][m] == "Dragnet"] for m in eight.metrics}
    assert dragnet == {
        "MRR": [],
        "MAP": list(range(45, 101, 5)),
        "NDCG": list(range(60, 101, 5)),
        "Recall@10": list(stops),
    }
    assert states(
        "08/26e43512", *(dragnet[m][0] - step for m in ("MAP", "NDCG") for step in (5, 0))
    )


def test_the_break_even_share(eight):
    lead, lag = (eight.map_at("Pinpoint", p) - eight.map_at("Dragnet", p) for p in (0, 100))
    assert states("08/ec2c497b", decimal(lead, 2), decimal(-lag, 2))
    assert states("08/ec2c497b", f"{lead / (lead - lag):.0%}")


def test_the_better_first_stage_depends_on_the_depth(eight):
    leads = [eight.recall_at("Dragnet", k) > eight.recall_at("Pinpoint", k) for k in range(1, 11)]
    assert leads == [False] * 2 + [True] * 8
    assert states("08/03a1be44", *(eight.recall_at(s, 10) for s in ("Dragnet", "Pinpoint")))


def test_the_company_wide_number(eight):
    assert states("08/predict.company", *(eight.map_at(name, 80) for name in rivals.NAMES))
    assert eight.score("Pinpoint", recall, 100) < 1 / 2
    assert eight.score("Pinpoint", reciprocal_rank, 100) == 1


def test_biased_judgments_leave_dragnet_no_metric(eight):
    fair, biased = map(eight.on_broad_queries, ["everything", "Pinpoint's results"])
    assert list(winners(fair).values()) == ["Pinpoint", "Dragnet", "Dragnet", "Dragnet"]
    assert list(winners(biased).values()) == ["Pinpoint", "Pinpoint", "Pinpoint", "a tie"]
    assert states("08/predict.judged-by-pinpoint", *rows(fair)[1][2:0:-1])
    assert states("08/4a1fd0bf", *rows(biased)[1][1:3])
    assert mean(recall(eight.rejudged(eight.systems["Pinpoint"][q])) for q in rivals.BROAD) == 1


def test_the_solutions_of_lesson_eight():
    late, bunched = [7, 8, 9, 10], [2, 3, 4]
    for generous in ([[1, 2], bunched, late], [[1], bunched, [3, 4, 5, 6]]):
        assert check("08-everyone-wins", generous).status == "wrong"
    assert states("08/f3b13740", average_precision(Ranking.from_ranks([3, 4], 2)))


def test_names_in_a_table_stay_text():
    lists = {"<i>": graded([1, 0]), "B": graded([0, 1])}
    tables = show_threshold(lists, 1), show_winners({"<i>": {"<i>": 1, "B": 0}})
    assert all("<i>" not in table and "&lt;i&gt;" in table for table in tables)


def test_each_surface_has_its_own_winner(eight):
    page, box = map(eight.by_surface, ["search page", "quick-answer box"])
    assert winners(page) | winners(box) == {"MAP": "Dragnet", "MRR": "Pinpoint"}
    assert states("08/two-surfaces", *rows(page)[0][1:3], *rows(box)[0][1:3])
