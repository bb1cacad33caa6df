"""`rankmetrics-edu score` and `rankmetrics-edu compare`."""

import json
import re
from pathlib import Path

import pytest

from rankmetrics_edu.cli import main

FILES = {
    "qrels": "q 0 a 2\nq 0 b 1\nr 0 c 1\n",
    "old": "q Q0 b 1 2.0 t\nq Q0 a 2 1.0 t\nr Q0 c 1 1.0 t\n",
    "new": "Frage,doc,rank\nq,a,1\nr,c,1\n",
    "log": '{"query": "q", "retrieved": ["x", "a"], "relevant": ["a"]}\n',
}


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_score_as_json(command):
    status, out, err = command("score qrels old -m MRR -m p@2 --min-grade 2 --json --per-query")
    report = json.loads(out)
    assert (status, err) == (0, "")
    assert list(report) == ["queries", "means", "per_query", "reading", "notes"]
    assert (report["queries"], report["means"]) == (2, {"mrr": 0.25, "p@2": 0.25})
    assert report["per_query"]["q"] == {"mrr": 0.5, "p@2": 0.5}
    assert "per_query" not in json.loads(command("score log --json")[1])


def test_score_as_a_table(command):
    assert command("score qrels new --column query=Frage --per-query")[1].splitlines()[:7] == [
        "Query  MRR@10     MAP",
        "q      1.0000  0.5000",
        "r      1.0000  1.0000",
        "",
        "2 queries    Mean  Hit rate",
        "MRR@10     1.0000    100.0%",
        "MAP        0.7500    100.0%",
    ]


def test_compare(command):
    line = "compare qrels old new --column query=Frage -m map -m mrr"
    result = json.loads(command(f"{line} --json")[1])
    assert result["means"] == {"old": {"map": 1, "mrr": 1}, "new": {"map": 0.75, "mrr": 1}}
    assert [(test["metric"], test["losses"]) for test in result["tests"]] == [
        ("map", 1),
        ("mrr", 0),
    ]
    assert "0.2500 lower" in command(f"{line} --plot p.png")[1]
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
    assert re.search(r"old \(2\).*old \(1\)", command("compare qrels old old")[1])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("score old qrels", "swapped"),
        ("score qrels nowhere", "nowhere: "),
        ("score qrels .", ".: "),
        ("score qrels", "then a run"),
        ("score qrels old --column Frage", "ROLE=HEADER"),
        ("score qrels old --csv qrels", "already exists"),
        ("compare qrels old new", "new, line 1"),
    ],
)
def test_a_refusal_is_one_line(command, line, cause):
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
