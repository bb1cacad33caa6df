"""Results as a retriever returns them, slices, and the agreement of the two ways in."""

import datetime
import io
import json
import subprocess
import sys
from collections import namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from rankmetrics_edu import compare, evaluate
from rankmetrics_edu.evaluation.columnar.matching import ColumnarMatch
from rankmetrics_edu.evaluation.reading import objects

A = {"q": ["a"]}
Hit = namedtuple("Hit", "id score")


@dataclass
class Document:
    metadata: dict
    id: str | None = None


def source(result):
    return result.metadata["source"]


@pytest.mark.parametrize(
    ("results", "doc_id"),
    [
        ([Document({}, "b"), Document({}, "a")], None),
        ([SimpleNamespace(doc_id="a", rank=2), SimpleNamespace(doc_id="b", rank=1)], None),
        ([Hit("b", 0.9), Hit("a", 0.1)], None),
        ([(Document({}, "b"), 0.9), (Document({}, "a"), 0.1)], None),
        ([Document({"source": "b"}, "x"), Document({"source": "a"})], source),
        ([(Document({"source": d}), 0.5) for d in "ba"], lambda pair: source(pair[0])),
        ([{"_source": {"slug": d}} for d in "ba"], lambda hit: hit["_source"]["slug"]),
        (["b#1", "a#4", "a#2"], lambda chunk: chunk.partition("#")[0]),
        ({"a#4": 0.5, "b#1": 0.9, "a#2": 0.1}, lambda chunk: chunk.partition("#")[0]),
    ],
)
def test_results_of_any_kind(results, doc_id):
    assert evaluate(A, {"q": results}, doc_id=doc_id).means == {"mrr@10": 0.5, "map": 0.5}


def test_a_result_without_an_id_points_to_doc_id():
    for results in [Document({"source": "a"})], [object()], [{"text": "words"}]:
        with pytest.raises(ValueError, match="doc_id="):
            evaluate(A, {"q": results})


def test_a_matrix_of_ids_pairs_by_place():
    ids = np.array([[7, 4, -1, -1], [9, -1, -1, -1]])
    for qrels in [{4}, {9}], np.array([4, 9]), {1: ["9"], 0: [4]}, [{4: 2}, {9: 1}]:
        report = evaluate(qrels, ids, ["mrr", "p"])
        assert report.per_query == {"0": {"mrr": 0.5, "p": 0.5}, "1": {"mrr": 1, "p": 1}}
        assert report.notes == []
    assert evaluate(np.array([[4, -1]]), np.array([[-1, 4]]), "map").means == {"map": 0.5}
    assert compare([{4}, {9}], {"old": ids, "new": ids[::-1]}).means == {"old": 0.75, "new": 0}


@pytest.mark.parametrize(
    ("qrels", "run", "cause"),
    [
        ([{4}], [[4], [9]], "same queries"),
        ({1: [4], 2: [9]}, [[4], [9]], "same queries"),
        ([{4}], np.array([[0.3, 0.7]]), "scores or distances"),
        ([[0, 1, 0]], [[2, 1, 0]], "0/1 labels"),
        ([["q", "a"], ["q", "c"]], [["q", "b"], ["q", "a"]], "query,doc,grade"),
        ([{"query": 1, "relevant": "a"}, {"query": 2}], A, "record 2: .*needs a list"),
        ([("q", "a", 1)], [("q", "a", 1)], "query,doc,grade"),
        ({"all": [{"qid": q, "doc": "a"} for q in "12"]}, {"all": ["a"]}, "query,doc,grade"),
    ],
)
def test_rows_that_would_be_misread(qrels, run, cause):
    with pytest.raises(ValueError, match=cause):
        evaluate(qrels, run)


def parquet(frame):
    frame.write_parquet(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize(
    "run",
    [
        "customer_id,prediction\nu,08 07 09\nv,\n",
        "Id,Predicted\nu,08 07\n",
        "prediction,remark,customer_id\n08\u00a007,good,u\n",
        "user_id,items\nu,08 07\n",
        'query,retrieved\nu,"08, 07"\n',
        "query,retrieved\nu,\"['08', '07']\"\n",
        "query,retrieved\nu,['08' '07']\n",
        "query,retrieved\nu,[08 07]\n",
        "user_id,item_id,prediction\nu,07,0.2\nu,08,0.7\n",
        ",query,doc\n0,u,08\n1,u,07\n",
        "Unnamed: 0,query,doc\n5,u,08\n3,u,07\n",
        "query,doc\r\r\nu,08\r\r\nu,07\r\r\n",
        "u Q0 08 1 2 t\r\r\nu Q0 07 2 1 t\r\r\n",
        "query,doc\r\nu,08\ru,07\n",
        '{"query": {"0": "u", "1": "u"}, "doc": {"0": "08", "1": "07"}}',
        parquet(pl.DataFrame({"qid": "u", "docid": ["07", "08"], "score": [0.2, 0.7]})),
    ],
    ids=lambda run: repr(run[:30]),
)
def test_ordinary_layouts(saved, run):
    for qrels in {"u": ["07", "01"]}, saved("customer_id,prediction\nu,01 07\n", "solution"):
        assert evaluate(qrels, saved(run)).means == {"mrr@10": 1 / 2, "map": 1 / 4}


def test_a_stray_comma_does_not_change_how_every_list_is_split(saved):
    with pytest.raises(ValueError, match="line 4: "):
        evaluate(A, saved('id,prediction\nq,b a\nr,c d\ns,"e,f g"\n'))


def test_one_system_of_a_labelled_table_keeps_its_own_labels():
    table = {"model": [*"xxyy"], "query": [*"qqqq"], "label": [0, 1, 1, 1], "score": [2, 1, 2, 1]}
    assert evaluate(table, metrics="map", system="x", complete=True).means == {"map": 0.5}
    with pytest.raises(ValueError, match="'z'"):
        evaluate({"q": ["a"]}, {"q": ["a"]}, system="z")


def test_queries_may_be_words_that_are_also_headers():
    qrels = dict.fromkeys(["question", "document", "bike", "lock"], ["a"])
    assert evaluate(qrels, dict.fromkeys(qrels, ["b", "a"])).means["map"] == 0.5


def test_a_relevant_title_is_not_split_if_the_results_are_titles_too():
    log = [{"query": "q", "retrieved": ["Flat tyre", "Lost key"], "relevant": "Lost key"}]
    assert evaluate(log, metrics="map").means == {"map": 1 / 2}


@pytest.mark.parametrize(
    "text",
    [
        "2 qid:1 1:0.5 2:0.1 # a\n0 qid:1 1:0.2 2:0.3 # b\n",
        "2 qid:1 0.5\n",
        "query,first,second,third\nq,a,b,c\n",
    ],
)
def test_a_layout_that_is_not_read_is_shown_the_nearest(saved, text):
    with pytest.raises(ValueError, match="query,doc,grade"):
        evaluate(saved(text), A)
    with pytest.raises(ValueError, match="query,doc,rank"):
        evaluate(A, saved(text))


def sheet_with(write):
    with xlsxwriter.Workbook(data := io.BytesIO(), {"default_date_format": "d-mmm"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["query", "doc"])
        sheet.write_row("A2", ["q", "b"])
        write(sheet)
    return data.getvalue()


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda s: s.write_row("A3", ["q", 1234567890123456789]), "lost digits"),
        (lambda s: s.write_row("A3", ["q", 1234567890123456]), "lost digits"),
        (lambda s: s.write_row("A3", ["q", datetime.date(2024, 9, 2)]), "date"),
        (lambda s: [s.write_formula(c, "=NA()", None, "#N/A") for c in ("A3", "B3")], "#N/A"),
    ],
)
def test_ids_that_a_spreadsheet_has_damaged(saved, write, cause):
    with pytest.raises(ValueError, match=f"row 3: .*{cause}"):
        evaluate(A, saved(sheet_with(write)))


@pytest.mark.parametrize("doc", ["1234567890123456789", "2024-09-02 00:00:00", 123456789012345])
def test_long_ids_and_dates_that_a_spreadsheet_has_kept(saved, doc):
    run = saved(sheet_with(lambda sheet: sheet.write_row("A3", ["q", doc])))
    assert evaluate({"q": [doc]}, run, "mrr").means == {"mrr": 0.5}


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("doc", ["1.23457E+18", "#N/A", "#REF!"])
def test_the_same_damage_saved_as_csv(saved, doc):
    with pytest.raises(ValueError, match="line 3: the doc id"):
        evaluate(A, saved(f"query,doc\nq,a\nq,{doc}\n"))


def test_standard_input_and_small_files_need_no_polars(saved):
    code = (
        "import sys; sys.modules.update(polars=None, numpy=None);"
        "from rankmetrics_edu import evaluate;"
        "print(evaluate({'q': {'a': 1}}, {'q': {'a': .5, 'b': .5}}), file=sys.stderr);"
        "from rankmetrics_edu.cli import main; main(sys.argv[1:])"
    )
    command = [sys.executable, "-c", code, "score", saved("q 0 a 1\n"), "-", "--json"]
    run = "query,doc\nq,b\nq,a\n".encode("utf-16")
    done = subprocess.run(command, input=run, capture_output=True, check=True)
    assert json.loads(done.stdout)["means"]["map"] == 0.5


def test_a_report_does_not_follow_later_changes_to_its_input():
    qrels, run = {"q": {"a": 1}}, {"q": {"b": 0.9, "a": 0.5}}
    report = evaluate(qrels, run, "mrr")
    run["q"]["a"], qrels["q"]["b"] = 1.5, 1
    assert (report.ranking("q").hits(), report.rankings["q"].hits()) == ([2], [2])


def test_unjudged_results_are_noted_only_if_the_judgments_list_what_is_not_relevant():
    run = {"q": ["a", "b", "x", "y"]}
    assert evaluate({"q": {"a": 1}}, run).notes == []
    assert ["50.0%" in note for note in evaluate({"q": {"a": 1, "b": 0}}, run).notes] == [True]


def test_a_slice_is_the_report_on_its_queries():
    qrels = {1: {"a": 1, "z": 0}, 2: {"a": 1, "z": 0}, 3: {"a": 1, "z": 0}}
    run = {1: {"a": 0.5, "b": 0.5}, 2: {"a": 0.5}}
    slices = evaluate(qrels, run).by({1: "odd", 2: "even", 3: "odd", 4: "unjudged"})
    assert list(slices) == ["odd", "even"]
    assert repr(slices["odd"]) == repr(evaluate({q: qrels[q] for q in (1, 3)}, {1: run[1]}))
    assert (slices["even"].means["map"], slices["even"].notes) == (1, [])
    assert slices["odd"].by(str)["3"].means["map"] == 0
    with pytest.raises(ValueError, match="'3'"):
        evaluate(qrels, run).by(pd.Series({1: "odd", 2: "even"}))


QUERIES = st.sampled_from(["q1", "q2", "q3", "7"])
DOCS = st.sampled_from(["a", "b", " c", "9", "10", "é", "e\u0301x"])
SCORES = st.sampled_from([0.5, 0.25, -1.5, 1.0, 2.0, 3.0] * 9 + [float("nan")])


def everything(qrels, run, min_grade):
    try:
        report = evaluate(qrels, run, ["mrr@2", "map", "ndcg@3", "p"], min_grade)
    except ValueError:
        return None
    ids = [report.ranking(query).ids for query in report.queries]
    return report.per_query, report.notes, report.tie_range, report.rankings, ids


@given(
    st.dictionaries(QUERIES, st.dictionaries(DOCS, st.integers(-1, 3), min_size=1), min_size=1),
    st.dictionaries(QUERIES, st.dictionaries(DOCS, SCORES, min_size=2), min_size=1),
    st.integers(0, 2),
)
def test_dicts_and_large_frames_give_equal_reports(qrels, run, min_grade):
    def frame(nested, value):
        rows = [(query, *row) for query in nested for row in nested[query].items()]
        return pl.DataFrame(rows, ["query", "doc", value], orient="row")

    frames = frame(qrels, "grade"), frame(run, "score")
    small = everything(*frames, min_grade)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(objects, "LARGE_FRAME", 0)
        assert everything(*frames, min_grade) == everything(qrels, frames[1], min_grade) == small
    # Without a header, whole numbers could be ranks, so dicts may be refused where frames are not.
    assert everything(qrels, run, min_grade) in (small, None)


def test_only_large_frames_go_through_polars(monkeypatch):
    run = pl.DataFrame({"query": "q", "doc": ["b", "a"]})
    assert not isinstance(evaluate(A, run).match, ColumnarMatch)
    monkeypatch.setattr(objects, "LARGE_FRAME", 0)
    assert isinstance(evaluate(A, run).match, ColumnarMatch)


ROWS = pd.DataFrame({"query": "q", "doc": [3, 7], "score": [0.9, 0.1]}, index=[7, 8])


@pytest.mark.parametrize(
    "run",
    [
        {"q": ROWS},
        {"q": pl.DataFrame(ROWS.to_dict("list"))},
        {"q": ROWS["doc"]},
        {"q": pd.Series(["3", "7"])},
        {"q": ROWS.set_index("doc")["score"]},
        ROWS.set_index(["query", "doc"])["score"],
    ],
    ids=["pandas rows", "Polars rows", "column of ids", "texts", "scores by id", "two levels"],
)
def test_results_may_be_pieces_of_a_frame(run):
    assert evaluate({"q": {7}}, run, "mrr").means == {"mrr": 1 / 2}


def test_a_group_that_pandas_marks_as_missing_is_no_group():
    report = evaluate({"q": {7}, "r": {7}}, {"q": [7], "r": [7]})
    with pytest.raises(ValueError, match="'r' has none"):
        report.by(pd.Series({"q": 1, "r": None}))
