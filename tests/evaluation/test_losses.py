"""Which queries got worse: `worst`, `per_query`, `side_by_side` and `by`, and in the command."""

import json

import pytest

from rankmetrics_edu import Ranking, compare
from rankmetrics_edu.cli import main

QRELS = {query: {"a": 1} for query in ("won", "tied", "slipped", "lost")}


def run_with_answer_at(*ranks):
    lists = ([*"xyz"[: rank - 1], "a"] if rank else ["x"] for rank in ranks)
    return dict(zip(QRELS, lists, strict=True))


OLD, NEW, THIRD = (run_with_answer_at(*r) for r in [(4, 2, 1, 1), (1, 2, 2, 0), (4, 0, 1, 1)])


@pytest.fixture(scope="module")
def two():
    return compare(QRELS, {"old": OLD, "new": NEW}, "mrr")


@pytest.fixture(scope="module")
def three():
    return compare(QRELS, {"old": OLD, "new": NEW, "third": THIRD}, "mrr")


def rows(shown):
    return [line.split() for line in str(shown).splitlines()]


def test_worst_and_best_hold_only_losses_and_gains(two):
    assert (two.worst(), two.worst(1), two.best()) == (["lost", "slipped"], ["lost"], ["won"])
    assert compare(QRELS, {"old": OLD, "same": OLD}).worst() == []


def test_each_query_has_its_difference_with_the_largest_loss_first(two):
    assert list(two.per_query) == ["lost", "slipped", "tied", "won"]
    assert two.per_query["won"] == {"old": 0.25, "new": 1, "difference": 0.75}
    assert two.to_frame().to_dicts() == [{"query": q} | row for q, row in two.per_query.items()]
    assert ["lost", "1.0000", "0.0000", "-1.0000"] in rows(two)
    assert not any(row[:1] == ["won"] for row in rows(two))


def test_with_three_runs_a_loss_in_any_run_counts_unless_one_is_named(three):
    assert three.worst() == ["lost", "tied", "slipped"]
    assert (three.worst(run="third"), three.best(run="third")) == (["tied"], [])
    assert three.to_frame().columns == ["query", "old", "new", "third", "new - old", "third - old"]
    assert three.to_frame().row(1) == ("tied", 0.5, 0.5, 0, 0, -0.5)
    assert ["tied", "0.5000", "0.0000", "-0.5000"] in rows(three)


def test_a_run_keeps_its_column_whatever_its_name():
    frame = compare(QRELS, {"query": OLD, "difference": NEW}, "mrr").to_frame()
    assert frame.row(0, named=True) == {
        "query_": "lost",
        "query": 1,
        "difference": 0,
        "difference_": -1,
    }


def test_side_by_side_marks_hits_duplicates_and_the_cutoff():
    qrels = {7: {"a": 2, "b": 2, "gone": 2, "weak": 1, "weak and gone": 1}}
    runs = {"old": {7: ["a", "a", "weak", "x", "b"]}, "new": {7: ["b"]}}
    shown = rows(compare(qrels, runs, "mrr@2", min_grade=2).side_by_side(7, depth=3))
    assert shown[3:8] == [
        ["1", "a", "(relevant)", "b", "(relevant)"],
        ["2", "a", "(duplicate)"],
        ["cutoff", "-----", "-----"],
        ["3", "weak"],
        ["RR@2", "1.0000", "1.0000"],
    ]
    assert list(map(" ".join, shown[-3:])) == [
        "a 1 not retrieved",
        "b 5 1",
        "gone not retrieved not retrieved",
    ]


def test_side_by_side_of_rankings_without_ids():
    old, new = ([Ranking.from_ranks([rank], total_relevant=1)] for rank in (2, 1))
    assert ["1", "result", "result", "(relevant)"] in rows(compare(old, new).side_by_side(1))


def test_users_text_stays_text():
    odd = "<i>$x$\x1b[2J"
    result = compare({odd: [odd]}, {odd: {odd: [odd]}, f"{odd}2": {odd: [f"{odd}3"]}})
    for shown in result, result.side_by_side(odd), result.by({odd: odd}):
        assert "<i>" not in shown._repr_html_() and "$x$" not in shown._repr_html_()
        assert "&lt;i&gt;" in shown._repr_html_() and "\x1b" not in repr(shown)


def test_a_slice_is_the_comparison_of_its_queries_alone(three):
    slices = three.by({"won": "head", "lost": "head", "tied": "tail", "slipped": "tail"})
    assert list(slices) == ["head", "tail"]
    head = {query: QRELS[query] for query in ("won", "lost")}
    alone = compare(head, {"old": OLD, "new": NEW, "third": THIRD}, "mrr")
    assert (slices["head"].tests, slices["head"].per_query) == (alone.tests, alone.per_query)
    assert slices["tail"].side_by_side("tied").top_ids["third"] == ["x"]
    assert ["head", "2", "0.6250", "0.5000", "-0.1250"] in [row[:5] for row in rows(slices)]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda result: result.worst(run="old"), "old.*new"),
        (lambda result: result.worst("new"), "count.*'new'"),
        (lambda result: result.side_by_side("unheard of"), "unheard of"),
        (lambda result: result.side_by_side("won", depth=0), "depth.*0"),
    ],
)
def test_refusals(two, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(two)


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, content in {"qrels": QRELS, "old": OLD, "new": NEW}.items():
        (tmp_path / name).write_text(json.dumps(content), encoding="utf-8")
    line = "compare qrels old new -m mrr --per-query --query slipped --depth 1"
    main(line.split())
    shown = rows(capsys.readouterr().out)
    assert shown[4] == ["won", "0.2500", "1.0000", "+0.7500"]
    assert ["1", "a", "(relevant)", "x"] in shown
    main([*line.split(), "--json"])
    result = json.loads(capsys.readouterr().out)
    assert result["tests"][0]["differences"] == {
        "won": 0.75,
        "tied": 0,
        "slipped": -0.5,
        "lost": -1,
    }
    assert result["tests"][0]["worst"] == ["lost", "slipped"]
    assert result["per_query"]["old"]["won"] == {"mrr": 0.25}
    assert result["results"] == {"slipped": {"old": ["a"], "new": ["x"]}}
