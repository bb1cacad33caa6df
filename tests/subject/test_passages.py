"""Spans and chunks of anyone's text."""

import textwrap
import unicodedata
from types import SimpleNamespace

import pytest

from rankmetrics_edu.datasets import helpcentre
from rankmetrics_edu.passages import Passage, collapse, cut, find_spans, judge, locate

TEXTS = {
    "tea": "Boil the water.  Let it cool for\ntwo minutes. Steep green tea for three minutes.",
    "rice": "Rinse the rice. Stir. Add water. Stir. In 2018 we said 18 minutes. Stir.",
    "blank": " \n",
}
SPANS = find_spans(TEXTS, {"green tea": {"tea": "Steep green tea for three minutes"}})


def places(passages):
    return [(passage.start, passage.stop) for passage in passages]


def test_chunks_are_nearly_equal_and_keep_the_original_spacing():
    chunks = cut(TEXTS, 6)
    assert [chunk.id for chunk in chunks[:3]] == ["tea [0:5]", "tea [5:10]", "tea [10:15]"]
    assert chunks[1].text == "cool for\ntwo minutes. Steep"
    assert {chunk.doc for chunk in chunks} == {"tea", "rice"}
    assert places(cut(TEXTS, 6, overlap=2)[:3]) == [(0, 5), (3, 10), (8, 15)]


def test_one_set_of_spans_judges_every_chunking():
    assert judge(SPANS) == {"green tea": {"tea": 1}}
    assert judge(SPANS, cut(TEXTS, 6)) == {"green tea": {"tea [10:15]": 1}}
    assert list(judge(SPANS, cut(TEXTS, 3))["green tea"]) == ["tea [9:12]", "tea [12:15]"]


@pytest.mark.parametrize(
    ("start", "stop", "holds"),
    [(0, 30, 1), (0, 29, 0), (36, 44, 1), (37, 44, 0), (22, 24, 1), (25, 25, 0)],
)
def test_a_chunk_holds_a_span_from_half_of_the_shorter(start, stop, holds):
    assert Passage("a", start, stop, "").holds(Passage("a", 20, 40, "")) == holds
    assert not Passage("b", start, stop, "").holds(Passage("a", 20, 40, ""))


@pytest.mark.parametrize("step", [1, -1])
def test_the_highest_grade_counts_in_any_order(step):
    quotes = dict([("Boil the water", 3), ("two minutes", 1)][::step])
    spans = find_spans(TEXTS, {"q": {"tea": quotes}, "unanswerable": {}})
    assert judge(spans) == {"q": {"tea": 3}, "unanswerable": {}}
    assert judge(spans, cut(TEXTS, 99))["q"] == {"tea [0:15]": 3}


def test_a_quote_is_found_as_whole_words_whatever_its_spacing_and_accents():
    assert places(find_spans(TEXTS, {"q": {"rice": "18"}})["q"]) == [(11, 12)]
    assert places(find_spans(TEXTS, {"q": {"tea": ["cool for two\r\nminutes"]}})["q"]) == [(5, 9)]
    decomposed = {7: unicodedata.normalize("NFD", "Un café crème, ガイド")}
    assert places(find_spans(decomposed, {"q": {7: ["café", "ガイド"]}})["q"]) == [(1, 2), (3, 6)]


def test_text_without_spaces_is_counted_in_characters():
    texts = {"zh": "先把水烧开。绿茶泡三分钟。"}
    spans = find_spans(texts, {"q": {"zh": "绿茶泡三分钟"}})
    assert judge(spans, cut(texts, 7)) == {"q": {"zh [6:13]": 1}}


def test_repeated_chunks_are_placed_by_their_order():
    sentences = TEXTS["rice"].split(". ")
    expected = [(0, 3), (3, 4), (4, 6), (6, 7), (7, 13), (13, 14)]
    assert places(locate(TEXTS, {"rice": sentences})) == expected


def test_chunks_keep_their_own_ids_in_any_order_and_may_end_inside_a_word():
    text = TEXTS["tea"]
    chunks = locate(TEXTS, {"tea": {1: text[40:], 0: text[:43]}})
    assert places(chunks) == [(8, 15), (0, 9)]
    assert judge(SPANS, chunks) == {"green tea": {1: 1}}


@pytest.mark.parametrize(("size", "overlap"), [(3, 0), (25, 10)])
def test_locating_the_texts_of_chunks_finds_the_same_chunks(size, overlap):
    texts, pieces = helpcentre.articles(), {}
    for chunk in (chunks := cut(texts, size, overlap)):
        pieces.setdefault(chunk.doc, []).append(textwrap.fill(chunk.text, 30))
    assert [chunk.id for chunk in locate(texts, pieces)] == [chunk.id for chunk in chunks]


def test_chunks_may_share_a_start_or_lie_inside_one_word():
    texts = {"a": "Stir. Add salt. Stir. ---------"}
    pieces = ["Stir.", "Stir. Add salt.", "Stir.", "-----", "----"]
    ids = ["a [0:1]", "a [0:3]", "a [3:4]", "a [4:5]", "a [4:5] #2"]
    assert [chunk.id for chunk in locate(texts, {"a": pieces})] == ids


def test_a_long_document_is_judged_by_the_same_rule():
    texts = {"book": " ".join(f"w{n}" for n in range(2000))}
    chunks = cut(texts, 70, overlap=30)
    quotes = {n: {"book": " ".join(f"w{n + i}" for i in range(50))} for n in range(430, 1030, 15)}
    spans = find_spans(texts, quotes)
    assert judge(spans, chunks) == {
        query: {chunk.id: 1 for chunk in chunks if chunk.holds(span)}
        for query, (span,) in spans.items()
    }


def test_a_document_ranks_where_its_best_chunk_did():
    first, second, rice = cut(TEXTS, 8)[:3]
    run = {"q": [second.id, first, SimpleNamespace(id=rice.id)], "none": []}
    assert collapse(run, cut(TEXTS, 8)) == {"q": ["tea", "rice"], "none": []}
    assert collapse({"q": [2, 0, 1]}, {0: "a", 1: "b", 2: "b"}) == {"q": ["b", "a"]}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"tea": "Steep black tea"}, "'q'.*'tea'.*'black'"),
        ({"tea": "een te"}, "'een te'.*exactly"),
        ({"rice": "Stir"}, "Stir.*once.*'rice'"),
        ({"coffee": "Boil"}, "'coffee'"),
        ({"tea": " "}, "'tea'.*' '"),
        ({"tea": 3}, "'tea'.*3"),
        ({"tea": []}, "quoted.*'tea'"),
        ({"tea": {"Boil": 0.5}}, "whole number"),
        ("Boil the water", "dict.*str"),
    ],
)
def test_a_bad_answer_is_refused(answer, cause):
    with pytest.raises(ValueError, match=cause):
        find_spans(TEXTS, {"q": answer})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cut(["a text"], 5), "dict.*list"),
        (lambda: cut({"a": b"bytes"}, 5), "'a'.*b'bytes'"),
        (lambda: locate(TEXTS, {"tea": ["Tea: Boil the water."]}), "Tea: Boil.*exactly"),
        (lambda: locate(TEXTS, {"rice": ["Stir."]}), "Stir.*once.*'rice'"),
        (lambda: locate(TEXTS, {"tea": {0: "Boil"}, "rice": {0: "Rinse"}}), "the id 0"),
        (lambda: judge(SPANS, cut(TEXTS, 6)[:2]), "chunk.*R "),
        (lambda: judge(SPANS, ["Boil the water."]), "`cut`.*Boil"),
        (lambda: judge({"q": {"tea": "Boil"}}), "find_spans"),
        (lambda: collapse({"q": ["tea [0:5]"]}, cut(TEXTS, 8)), r"'tea \[0:5\]'"),
        (lambda: collapse({"q": {"tea [0:7]": 0.2}}, cut(TEXTS, 8)), "list.*dict"),
    ],
)
def test_bad_chunks_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
