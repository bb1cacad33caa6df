"""Bad input gets one message with the file, the line and the cause."""

import gzip
import io
import zipfile

import pandas as pd
import polars as pl
import pytest
import xlsxwriter

from rankmetrics_edu import evaluate
from rankmetrics_edu.evaluation.reading import files

pytestmark = pytest.mark.usefixtures("both_ways")

QRELS, RUN = {"q": {"a": 1}}, {"q": ["a"]}
GOOD = "q Q0 a 1 2.5 t\n"
RECORD = '{"query": "q", "retrieved": ["a"], "relevant": ["a"]}\n'


def workbook(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for cells in sheets:
            sheet = book.add_worksheet()
            for place, row in cells.items():
                sheet.write_row(place, row)
    return data.getvalue()


def archive(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, content)
    return data.getvalue()


SHEET = {"A2": ["query", "doc", "score"], "A3": ["q", "a", 1]}
BAD_RUNS = [
    ("", "no queries"),
    ("# nothing\n\n", "no queries"),
    ("query,doc,score\n", "no queries"),
    ("{}", "no queries"),
    ("[]", "no queries"),
    (GOOD + "\n# note\nq Q0 b 2\n", "line 4: too few columns"),
    ("\nMy run\n" + GOOD, "line 2: found no query and document columns"),
    ("1 Q0\n" + GOOD, "line 1: too few columns"),
    (GOOD + "q Q0 b 2 NaN t\n", "line 2: the score of document 'b' .* not a number"),
    (GOOD + "q Q0 b 2 high t\n", "line 2: .* is 'high', not a number"),
    (GOOD + "q Q0 b 1.5 t\n", "line 2: the columns are not query, iteration, doc, rank, score"),
    (GOOD + "q Q0 my doc 2 1.5 t\n", "line 2: .*space"),
    (GOOD + "q b 2 1.5 7\n", "line 2: "),
    ("q 0 a 1\n", "swapped"),
    ("query,doc,relevance\nq,a,1\n", "swapped"),
    ("q a 1\nq b 2 3\n", "line 2: too many columns"),
    ("Frage,Seite,Rang\nq,a,1\n", "no query and document columns among .*Frage"),
    ("query,doc,score,score\nq,a,1,2\nq,b,2,1\n", "column 3.*column 4"),
    ("Title\nquery,doc,score\n\nq,a,1\nq,b,0,5\n", "line 5: 4 cells, where 3"),
    ('query,doc,score\nq,"a\nb",1\nq,,2\n', "line 4: the doc id is blank"),
    ('query,doc,score\nq,"a,1\nq,b,2\n', "line 2: a double quote"),
    ('query,doc,score\nq,a,"1,234"\nq,b,987\n', "line 2: .*'1,234'"),
    ("query;doc;score\nq;a;1,5\nq;b;1.250\n", "line 2: .*'1,5'"),
    ("query,doc,score\nq,a,1\nq,b,\n", "line 3: .* is blank"),
    ("q,b,2\nquery,doc,score\nq,a,1\n", "line 1: this looks like a row of data"),
    ("query,doc,rank\nq,a,1\nq,b,1\n", "line 3: .*two documents at one rank"),
    ("query,doc,rank\nq,a,0.5\n", "line 2: .*whole numbers"),
    ("query,doc,rank\nq,a,-1\n", "line 2: .*whole numbers"),
    ("query,doc\nq,a\nq,café\n".encode("cp1252"), "line 3: this is not UTF-8"),
    (b"\0" * 5000, "not UTF-8"),
    (gzip.compress(GOOD.encode(), mtime=0)[:-5], "cut short"),
    (gzip.compress(b"q\tb\t1\n" * 3_000_000, mtime=0), "expands past the limit"),
    (archive("xl/sharedStrings.xml", b" " * 20_000_000), "expands past the limit"),
    (workbook({f"A{n}": ["x" * 32_000] * 20 for n in range(1, 2000)}), "larger than the limit"),
    (workbook(SHEET)[:100] + workbook(SHEET)[110:], "not a readable xlsx"),
    (archive("run.txt", GOOD), "not a readable xlsx"),
    (workbook(SHEET | {"XFD900000": ["far"]}), "more than the limit of .* cells"),
    (workbook(SHEET | {"A5": ["q", "b", "n/a"]}), "row 5: .*'n/a'"),
    (workbook(SHEET, SHEET), "could each be the run"),
    (RECORD + "\n" + RECORD, "line 3: query 'q' appears twice"),
    (RECORD + '{"query": "r",\n' + RECORD, "line 2: not valid JSON"),
    (RECORD + '{"query": "r"}', "line 2: query 'r' needs a list"),
    (RECORD + '{"retrieved": []}', "line 2: the query id is blank"),
    (RECORD + "[1]", "line 2: expected named fields"),
    ('{"q": ["a"], "q": ["b"]}', "query 'q' appears twice"),
    ('{"q": {"a": NaN}}', "document 'a' for query 'q' is nan"),
    ('{"q": [true, false]}', "True, but an id is text or a number"),
    ('{"q": ["\\ud800"]}', "surrogates"),
    ('{"q": ["a", null]}', "doc id is blank"),
    ('{"q": ["a"], "r": {"a": 1}}', "Use one form"),
    ('{"q": [["a", "b"], ["c", "d"]]}', "needs ids"),
    ('{"q":' + "[" * 100_000, "limit of nesting"),
    ('{"other": ["a"]}', "no query in common: the first has 'q' and the second 'other'"),
]
BAD_QRELS = [
    (GOOD, "looks like a run. .*swapped"),
    ("query,doc,rank,score\nq,a,1,3\n", "looks like a run"),
    ("".join(f"q\td{n}\t{n}\n" for n in range(1, 11)), "as ranks do. .*swapped"),
    ('{"q": {"a": 0.83}}', "whole numbers .*swapped"),
    ("q 0 a 1\nq 0 b 1.5\n", "line 2: .*whole numbers"),
    ("q 0 a 1\nq 0 b inf\n", "line 2: .*whole numbers"),
    ("q 0 a 1\nq 0 b\n", "line 2: too few columns"),
    ("q 0 a 1\nq 0 my 2 1\n", "line 2: "),
    ("query,doc,grade\nq,a,1\nq,b,\n", "line 3: the grade .* is blank"),
    ("q 0 a 1\nq 0 b 1\nq 0 a 2\n", "line 3: document 'a' is judged twice for query 'q'"),
    ('{"q": {"a": 1, "a": 0}}', "document 'a' is judged twice for query 'q'"),
    ('{"q": "a, b"}', "list.*'a, b'"),
]


def short(case):
    return str(case)[:30]


@pytest.mark.parametrize(("content", "cause"), BAD_RUNS, ids=short)
def test_bad_runs(saved, content, cause):
    with pytest.raises(ValueError, match=rf"mine\.txt.*{cause}"):
        evaluate(QRELS, saved(content))


@pytest.mark.parametrize(("content", "cause"), BAD_QRELS, ids=short)
def test_bad_qrels(saved, content, cause):
    with pytest.raises(ValueError, match=rf"mine\.txt.*{cause}"):
        evaluate(saved(content), RUN)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"run": None}, "judgments.*run.*layouts"),
        ({"run": {"q": {"a"}}}, "set.*order"),
        ({"run": {"q": "a"}}, "list.*'a'"),
        ({"run": {7: ["a"], "7": ["b"]}}, "appears twice"),
        ({"run": {"q": [object()]}}, "needs ids"),
        ({"qrels": {"q": list("xaybz")}, "run": QRELS}, "swapped"),
        ({"qrels": {"q": dict(zip("xaybz", range(5), strict=True))}, "run": QRELS}, "swapped"),
        ({"run": 3}, "path.*dict.*3"),
        ({"run": pd.DataFrame({"qid": "q", "doc": [1, None]})}, "row 2.*blank"),
        ({"run": pl.DataFrame({"qid": "q", "doc": [2.0**60]})}, "lost digits"),
        ({"run": {"q": [2.0**60]}}, "lost digits"),
        (
            {"run": pl.DataFrame({"qid": "q", "doc": [["a"]], "rank": 1})},
            r"\['a'\].*id",
        ),
        ({"order": "score"}, "no score"),
        ({"order": "up"}, "order.*'up'"),
        ({"columns": {"score": "typo"}}, "'typo'"),
        ({"columns": {"colour": "x"}}, "'colour'"),
        ({"metrics": ["f1"]}, "'f1'"),
        ({"metrics": ["map@0"]}, "1 or more"),
        ({"columns": ["doc"]}, "columns.*dict"),
        ({"metrics": None}, "no metric"),
        ({"metrics": []}, "one metric"),
        ({"denominator": "k"}, "denominator.*'k'"),
        ({"min_grade": 1.5}, "whole number"),
    ],
    ids=short,
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        evaluate(**{"qrels": QRELS, "run": RUN} | arguments)


def test_lines_are_counted_across_blocks(saved, monkeypatch):
    monkeypatch.setattr(files, "BLOCK", 500)
    lines = ("# comment\n" + GOOD * 98 + "\n").encode() * 2
    for fault in b"q Q0 b 1 ? t\n", b"q Q0 \xe9 1 1 t\n":
        with pytest.raises(ValueError, match="line 201: "):
            evaluate(QRELS, saved(lines + fault))


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("LARGEST_FILE", GOOD * 10),
        ("LARGEST_WHOLE", RECORD * 2),
        ("BLOCK", GOOD + "q" * 500),
        ("BLOCK", "query,doc\nq," + "a" * 500),
    ],
    ids=short,
)
def test_a_file_past_a_limit_is_refused(saved, monkeypatch, limit, content):
    monkeypatch.setattr(files, limit, 100)
    with pytest.raises(ValueError, match="limit.*MB"):
        evaluate(QRELS, saved(content))
