import re
import subprocess
import sys
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rankmetrics_edu import Ranking, average_precision, ndcg, precision, recall, reciprocal_rank
from rankmetrics_edu.datasets.examples import example
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.widgets import reorder, right_and_wrong, side_by_side
from rankmetrics_edu.workspace.server_extension import WIDGET_VIEW

at = Ranking.from_ranks
documents = st.sampled_from("abcdefg")
MARKUP = '<img src=x onerror="alert(1)"> & $x$'


def words_in_picture(board):
    (data,) = re.findall(r'base64,([^"]+)"', board.picture())
    return [element.text for element in ElementTree.fromstring(b64decode(data)).iter()]


@given(
    st.lists(documents, min_size=1, max_size=8),
    st.dictionaries(documents, st.integers(-1, 3)),
    st.integers(0, 2),
    st.integers(1, 9),
    st.data(),
)
def test_after_a_move_the_scores_are_the_library_s(retrieved, judged, min_grade, k, data):
    metrics = {"rr": reciprocal_rank, "ap": average_precision, "p": precision}
    metrics |= {"recall": recall, "ndcg": ndcg}
    board = reorder(Ranking.from_ids(retrieved, judged, min_grade), list(metrics), k=k)
    source, target = (data.draw(st.integers(1, len(retrieved))) for _ in range(2))
    board.move(source, target)
    retrieved.insert(target - 1, retrieved.pop(source - 1))
    moved = Ranking.from_ids(retrieved, judged, min_grade)
    assert (board.ranking, board.ranking.ids) == (moved, moved.ids)
    assert board.scores == approx({name: metric(moved, k) for name, metric in metrics.items()})


def test_ap_has_a_term_for_every_relevant_document():
    (card,) = reorder(at([1, 3, 6], 5), ["ap"], k=5).shown["cards"]
    terms = [(part["top"], part["bottom"], part["source"]) for part in card["parts"]]
    assert terms[:3] == [("1", "1", "rank 1"), ("2", "3", "rank 3"), ("0", "", "rank 6")]
    assert terms[3:] == [("0", "", "missed")] * 2
    assert (card["divisor"], card["result"]) == ("R = 5", "1/3")


def test_the_change_is_that_of_the_last_move():
    board = reorder([0, 0, 0, 1])
    changes = [board.shown["cards"][0]["change"]]
    for move in [(4, 2), (3, 4), (2, 3)]:
        board.move(*move)
        changes.append(board.shown["cards"][0]["change"])
    assert changes == ["", "▲ up 0.250", "no change", "▼ down 0.167"]


def test_a_challenge_shows_the_change_from_the_start():
    board = right_and_wrong("reciprocal-of-mean-rank")
    board.move(1, 2, query=1)
    board.move(5, 3, query=2)  # This move alone raises MRR.
    assert board.solved and board.shown["cards"][0]["change"] == "▼ down 0.183"


def test_a_board_names_its_system_and_its_queries():
    board = side_by_side({"a": at([2]), "b": at([1])}, ["mrr"], title="Birch")
    assert [part["source"] for part in board.shown["cards"][0]["parts"]] == ["query a", "query b"]
    assert {"Birch", "Query a", "Query b"} <= set(words_in_picture(board))
    assert "“get a receipt”" in words_in_picture(side_by_side({"get a receipt": at([2])}))


def test_a_stored_picture_does_not_pass_for_a_live_board():
    assert not re.search("data-(doc|metric)", right_and_wrong("divide-by-hits").picture())


def test_several_queries_show_their_means():
    board = side_by_side([at([3], 1), at([1], 2), at([], 1, length=2)])
    assert board.scores == approx({"mrr": 4 / 9, "map": 5 / 18, "coverage": 2 / 3})


def test_only_the_chosen_metrics_appear():
    ranking = example("what does it cost", [1, 3])
    for metric in ("rr", "ap"):
        board = reorder(ranking, metrics=[metric])
        assert list(board.scores) == [metric]
        assert (ranking.missed_ids[0] in words_in_picture(board)) == (metric == "ap")


@pytest.mark.parametrize("mistake", [m.id for m in MISTAKES.values() if m.metrics])
def test_every_mistake_has_a_scene_in_which_it_shows(mistake):
    board = right_and_wrong(mistake)
    right, wrong = list(board.scores.values())[:2]
    assert board.setup["task"] or right != wrong


@pytest.mark.parametrize(
    ("mistake", "moves"),
    [
        ("divide-by-hits", [(6, 7)]),
        ("reciprocal-of-mean-rank", [(1, 2, 1), (5, 3, 2)]),
        ("drop-zero-queries", [(4, 5, 3)]),
    ],
)
def test_a_headline_mistake_rises_when_the_system_gets_worse(mistake, moves):
    board = right_and_wrong(mistake)
    right, wrong = list(board.scores.values())[:2]
    for move in moves:
        board.move(*move)
    assert list(board.scores.values())[0] < right
    assert board.scores[mistake] > wrong
    assert board.solved


def test_a_mistake_can_be_shown_on_a_plain_list_of_labels():
    assert right_and_wrong("last-hit", [0, 1, 0, 1]).scores == {"rr": 1 / 2, "last-hit": 1 / 4}


def test_a_title_stays_text_in_the_picture():
    board = reorder(Ranking.from_ids([MARKUP, "b\x00"], {MARKUP}, query=MARKUP), ["rr"])
    assert MARKUP in words_in_picture(board)
    assert "onerror" not in board.picture()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: reorder([0, 1], ["ap"]), "needs R"),
        (lambda: reorder([0, 1], ["mrr"]), "'mrr'.* rr"),
        (lambda: reorder([0, 1], ["rr"], ["missed"]), "needs R"),
        (lambda: reorder([0, 1], ["rr"], ["zoom"]), "'zoom'.*relevance"),
        (lambda: reorder([0, 1], ["rr", "divide-by-hits"]), "mistake.*'ap'"),
        (lambda: reorder(at([10**9])), "1,000"),
        (lambda: reorder([0, 1]).move(1, 3), "no rank"),
        (lambda: side_by_side([[1]] * 51), "50 queries"),
        (lambda: right_and_wrong("last-hit", metric="ap"), "rr, mrr"),
    ],
)
def test_a_board_that_cannot_be_drawn_says_why(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_output_keeps_the_metadata_that_colab_needs(monkeypatch):
    metadata = {WIDGET_VIEW: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}
    monkeypatch.setattr("anywidget._util.get_repr_metadata", lambda: metadata)
    data, kept = reorder([1, 0])._repr_mimebundle_()
    assert kept == metadata and {WIDGET_VIEW, "text/html"} <= data.keys()


def test_widgets_and_their_pictures_need_no_heavy_library():
    code = """from rankmetrics_edu.widgets import *; import sys
right_and_wrong("divide-by-hits").picture(); predict("02-miss").picture(); print(*sys.modules)"""
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert {"numpy", "polars", "scipy", "matplotlib"}.isdisjoint(loaded.stdout.split())
