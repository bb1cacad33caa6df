"""What lesson 13 says that no stored output shows, and the two retrievers behind it."""

import sys

import numpy as np
import pytest

from rankmetrics_edu import evaluate
from rankmetrics_edu.datasets import helpcentre, retrievers
from rankmetrics_edu.datasets.bundled import read_toml
from rankmetrics_edu.figures.fusion import plot_fusion
from rankmetrics_edu.notation import decimal
from tools.prose import states

COUPON = "where do I enter a coupon"


@pytest.fixture(scope="module")
def lesson(definitions):
    return definitions("13-keywords-embeddings-or-both")


def test_the_stored_run_was_made_from_this_collection():
    assert read_toml(helpcentre.__name__, "dense_run")["checksum"] == helpcentre.checksum()
    assert len(helpcentre.titled_chunks()) == 142
    assert {len(set(ids)) for ids in helpcentre.dense_run("all").values()} == {20}


def test_the_first_comparison_is_as_told(lesson):
    airport = "is there a station at the airport"
    assert 17 <= lesson.first_test.tests["dense"].losses <= 23
    assert airport in lesson.first_test.worst(5)
    assert "airport" in lesson.texts[lesson.bm25[airport][0]]
    assert not any("airport" in lesson.texts[doc] for doc in lesson.dense[airport][:5])
    vocabulary = set(retrievers.stems(" ".join(lesson.texts.values())))
    assert set(retrievers.stems(COUPON)) & vocabulary == {"where", "do", "enter"}


def test_the_answer_wins_the_contest_only_from_rank_63(lesson):
    def scores(rank):
        return [bar.get_x() + bar.get_width() for bar in lesson.contest(rank).axes.patches[2:]]

    assert scores(20) == pytest.approx([2 / 80, 1 / 61])
    assert scores(62) == pytest.approx([1 / 61, 1 / 61])
    assert scores(63) == pytest.approx([1 / 61, 2 / 123])


def test_fusion_buries_the_coupon_until_c_is_small(lesson):
    lists, (answer,) = [lesson.dense[COUPON], lesson.bm25[COUPON]], lesson.qrels[COUPON]
    fused = lesson.fuse(lists)
    assert fused.index(answer) == 5 and set(fused[:5]) <= set(lists[0]) & set(lists[1])
    assert lesson.fuse(lists, c=1)[0] == answer
    plot = plot_fusion(dict(zip("ab", lists, strict=True)), ())
    assert [tick.get_text() for tick in plot.axes.get_yticklabels()] == fused[:7]


def test_picking_the_better_list_for_each_query_would_score_as_predicted(lesson):
    best = [max(row["BM25"], row["dense"]) for row in lesson.first_test.per_query.values()]
    assert states("13/predict.fused-mean", decimal(sum(best) / len(best), 2))


def test_the_order_of_ties_moves_the_held_out_score(lesson):
    dense, bm25 = lesson.new_dense, lesson.new_bm25
    swapped = {query: lesson.fuse([bm25[query], dense[query]]) for query in dense}
    assert states("13/7c3fadc0", evaluate(lesson.new_qrels, swapped, "mrr@5").means["mrr@5"])


def test_bm25_on_other_texts():
    texts = {1: "Raise the saddle.", 2: "Saddles and saddle posts.", 3: ""}
    run = retrievers.bm25_run(texts, ["saddle", "the", "seat"])
    assert run == {"saddle": [2, 1], "the": [], "seat": []}


@pytest.mark.parametrize("retrieve", [retrievers.bm25_run, retrievers.dense_run])
@pytest.mark.parametrize(
    ("texts", "queries", "cause"),
    [(["a text"], ["q"], "texts"), ({}, ["q"], "texts"), ({1: "a"}, "q", "queries")],
)
def test_bad_input_is_refused(retrieve, texts, queries, cause):
    with pytest.raises(ValueError, match=cause):
        retrieve(texts, queries)


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(ImportError, match="--extra embeddings"):
        retrievers.embed(["a text"])


@pytest.mark.model
def test_the_real_model_gives_the_stored_run():
    """Another processor rounds differently, so results that nearly tie may swap places."""
    texts, stored = helpcentre.titled_chunks(), helpcentre.dense_run("all")
    similarities = retrievers.embed(stored) @ retrievers.embed(texts.values()).T
    for row, ids in zip(similarities, stored.values(), strict=True):
        of = dict(zip(texts, row, strict=True))
        assert [of[doc] for doc in ids] == pytest.approx(np.sort(row)[:-21:-1], abs=1e-5)


@pytest.mark.model
def test_the_real_model_searches_a_learners_texts(lesson):
    run = retrievers.dense_run(lesson.my_texts, ["my seat is too low", "cycling in the dark"])
    assert [ids[0] for ids in run.values()] == ["saddle", "lights"]
    assert retrievers.embed(["", "long " * 2000]).shape == (2, 384)
