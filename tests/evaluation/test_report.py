"""The conventions, the notes, and what a report shows and exports."""

import csv
import subprocess
import sys
from fractions import Fraction

import pytest

from rankmetrics_edu import evaluate, explain
from rankmetrics_edu.evaluation import progress

ANSWER = {"q": ["a"]}
HOSTILE = ["=1+1", " @SUM(A1)", "<script>alert(1)</script>", "$5 or $6", "red\x1b[31m\nline"]


def table(header, *rows):
    return [dict(zip(header.split(), row, strict=True)) for row in rows]


def test_the_denominator_is_r_unless_asked_and_then_it_is_named():
    qrels, run = {1: list("abcd"), 2: list("ef")}, {1: list("axb"), 2: list("xey")}
    assert evaluate(qrels, run, "MAP@3").means == {"map@3": pytest.approx(1 / 3)}
    report = evaluate(qrels, run, ["map@3", "map"], denominator="min(R,k)")
    assert report.means == pytest.approx({"map@3": 29 / 72, "map": 1 / 3})
    assert "MAP@3 by min(R,k)" in repr(report)
    assert "min(R,k)" in report.notes[-1]
    assert report.to_frame().columns == ["query", "map@3 by min(R,k)", "map"]


def test_ties_go_by_id_descending_and_scores_are_float64():
    report = evaluate(ANSWER, {"q": {"b": 1, "c": 1, "a": 1}}, "mrr")
    assert report.means == {"mrr": 1 / 3}
    assert "MRR from 0.3333 to 1.0000" in report.notes[-1]
    assert evaluate({"q": [9]}, {"q": {10: 1, 9: 1}}).means["map"] == 1
    assert evaluate(ANSWER, {"q": {"b": 1, "a": 1.000000001}}).means["map"] == 1
    assert evaluate(ANSWER, {"q": {"a": 0.0, "b": -0.0}}).means["map"] == 0.5


def test_unsorted_scores_with_ties_are_not_taken_for_distances():
    run = {query: dict(zip("abcde", [2, 2, 1, 2, 1], strict=True)) for query in range(20)}
    assert evaluate(dict.fromkeys(run, ["a"]), run).means["map"] == pytest.approx(1 / 3)


def test_ties_that_cannot_change_a_score_get_no_note():
    report = evaluate({"q": {"a": 1, "b": 1, "c": 0}}, {"q": {"a": 2, "b": 2, "c": 1}})
    assert (report.notes, report.tie_range) == ([], {})


def test_a_rank_column_keeps_its_gaps():
    report = evaluate(
        {"q": {"a": 1, "z": 0}}, table("query doc rank", ("q", "x", 0), ("q", "a", 3))
    )
    assert report.means["map"] == 1 / 4
    assert report.ranking("q").hits() == [4]
    assert "skip" in report.notes[0] and "1 query" in report.notes[0]
    assert "50.0%" in report.notes[1]


def test_every_trap_is_counted():
    qrels = {"hit": {"a": 1}, "miss": {"a": 1}, "absent": {"a": 1}, "hopeless": {"a": 0}}
    run = {"hit": list("xaa"), "miss": ["x"], "hopeless": ["a"], "extra": ["a"]}
    report = evaluate(qrels, run, "mrr@10")
    assert report.means == {"mrr@10": 0.125}
    assert report.coverage == {"mrr@10": 0.25}
    expected = [
        "missing 1 judged query (absent), counted as 0. The queries that it answers would give "
        "MRR@10 0.1667",
        "1 query (extra) without judgments",
        "grade of 1 or more for 1 query (hopeless)",
        "for 3 of 4 queries, so the hit rate is 25.0%",
        "1 repeated id",
        "top 10 results, 40.0% are unjudged",
    ]
    for note, words in zip(report.notes, expected, strict=True):
        assert words in note


def test_misses_are_noted_once_at_the_smallest_cutoff():
    report = evaluate({1: ["a"], 2: ["a"]}, {1: ["x", "a"], 2: ["x"]}, ["map", "mrr@1"])
    assert ["top 1 for 2 of 2" in note for note in report.notes if "hit rate" in note] == [True]


def test_ids_of_two_kinds_are_pointed_out():
    notes = evaluate({"q": ["doc-7"]}, {"q": [7]}).notes
    assert "'7'" in notes[-1] and "'doc-7'" in notes[-1]


def test_coverage_heeds_min_grade_though_ndcg_does_not():
    report = evaluate({"q": {"a": 1, "b": 2}}, {"q": ["a"]}, "ndcg", min_grade=2)
    assert report.means["ndcg"] > 0
    assert report.coverage == {"ndcg": 0}


def test_empty_lists_score_zero_and_stay_in():
    log = table("query retrieved relevant", (1, [], ["a"]), (2, ["a"], []), (3, ["a"], ["a"]))
    assert evaluate(log).scores["map"] == [0, 0, 1]
    assert evaluate(log[:1]).means == evaluate(log[1:2]).means == {"mrr@10": 0, "map": 0}


def test_the_worst_query_becomes_a_ranking():
    log = table(
        "qid query retrieved relevant",
        (1, "easy", ["a"], ["a"]),
        (2, "lost my key", list("xaybz"), list("abc")),
    )
    report = evaluate(log)
    assert report.worst() == report.worst(metric="MAP") == ["2", "1"]
    ranking = report.ranking(2, depth=3)
    assert (ranking.query, ranking.ids, ranking.missed_ids) == ("lost my key", (*"xay",), (*"bc",))
    assert explain(report.ranking(2), "ap").value == Fraction(1, 3)
    assert report.to_frame().row(1) == ("2", "lost my key", 1 / 2, 1 / 3)
    with pytest.raises(ValueError, match="No query 3"):
        report.ranking(3)


def test_query_text_stays_text(tmp_path):
    report = evaluate(dict.fromkeys(HOSTILE, ["a"]), {HOSTILE[0]: ["a"]})
    html = report._repr_html_()
    assert "<script>" not in html and "&lt;script&gt;" in html and "$5 or $" not in html
    assert "\x1b" not in repr(report)
    report.to_csv(tmp_path / "scores.csv")
    with (tmp_path / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[:2] == [["query", "mrr@10", "map"], ["'=1+1", "1.0", "1.0"]]
    assert [row[0] for row in rows[2:]] == ["'@SUM(A1)", *HOSTILE[2:]]


@pytest.mark.parametrize("terminal", [True, False])
def test_long_work_shows_progress_only_on_a_terminal(monkeypatch, capsys, terminal):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    evaluate(ANSWER, ANSWER)
    shown = capsys.readouterr().err
    assert (shown.strip() and shown.endswith("\r")) if terminal else not shown


def test_importing_loads_no_heavy_library():
    code = (
        "import sys; from rankmetrics_edu import evaluate, compare;"
        "sys.exit(bool({'polars', 'numpy', 'scipy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
