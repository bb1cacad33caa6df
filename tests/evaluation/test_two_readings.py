"""Input with two readings is refused, and each option in the message gives its own score."""

import ast
import io
import json
import re
import shlex

import pandas as pd
import pytest
import xlsxwriter

from rankmetrics_edu import evaluate
from rankmetrics_edu.cli import main

pytestmark = pytest.mark.usefixtures("both_ways")

A = "query,doc / q1,a"
B_THEN_A = "query,doc,rank / q1,b,1 / q1,a,2"
BOTH = "query,doc / q1,a / q2,a"
DISTANCES = {f"d{n}": n / 1000 for n in range(450)} | {"d7": 0.0055}


def trec(scores, ranks=None):
    ranks = ranks or range(1, len(scores) + 1)
    lines = zip(scores.items(), ranks, strict=True)
    return " / ".join(f"q1 Q0 {doc} {rank} {score} t" for (doc, score), rank in lines)


# Judgments, run, and the MRR under each reading that the message offers. " / " ends a line.
TWO_READINGS = {
    "row number or url": (
        "id,query,url,relevance / 1,q1,a,1 / 2,q1,b,0",
        "id,query,url,rank / 1,q1,b,1 / 2,q1,a,2",
        [1, 1 / 2],
    ),
    "row number or an unknown header": (
        "id,query,link,relevance / 1,q1,a,1 / 2,q1,b,0",
        "id,query,link,rank / 1,q1,b,1 / 2,q1,a,2",
        [1, 1 / 2],
    ),
    "row number or url, and the run finds nothing": (
        "id,query,url,relevance / 1,q1,a,1 / 2,q1,b,0",
        "id,query,url,rank / 1,q1,x,1 / 2,q1,y,2",
        [1, 0],
    ),
    "a query_id that numbers the rows": (
        "query_id,query,doc,rel / 1,key,a,1 / 2,key,b,0",
        "query_id,query,doc,rank / 1,key,b,1 / 2,key,a,2",
        [0, 1 / 2],
    ),
    "chunk or document": (
        "query,doc_id,chunk_id / q1,a,a2",
        "query,doc_id,chunk_id,rank / q1,a,a1,1 / q1,a,a2,2",
        [1, 1 / 2],
    ),
    "topic or query": (
        "topic,query,doc / t,q1,a / t,q2,b",
        "topic,query,doc,score / t,q1,a,.9 / t,q2,x,.8 / t,q2,b,.7",
        [1, 3 / 4],
    ),
    "an id that stands for several queries": (
        "topic_id,question,doc / t,q1,a / t,q2,b",
        "topic_id,question,doc,score / t,q1,a,.9 / t,q2,x,.8 / t,q2,b,.7",
        [1, 3 / 4],
    ),
    "rating or relevant": ("query,doc,rating,relevant / q1,a,5,1 / q1,b,2,0", B_THEN_A, [1, 1 / 2]),
    "label or relevance": ("query,doc,label,relevance / q1,a,1,1 / q1,b,1,0", B_THEN_A, [1 / 2, 1]),
    "an unknown label": ("query,doc,good / q1,a,1 / q1,b,0", B_THEN_A, [1, 1 / 2]),
    "an unknown label or a score": (
        "query,doc,score,good / q1,a,7,1 / q1,b,9,0",
        B_THEN_A,
        [1, 1 / 2],
    ),
    "an unknown label in a list": (
        '{"q1": [{"id": "a", "correct": true}, {"id": "b", "correct": false}]}',
        B_THEN_A,
        [1, 1 / 2],
    ),
    "ranks in a dict": (A, '{"q1": {"a": 2, "b": 1, "c": 3, "d": 4}}', [1 / 3, 1 / 2]),
    "ranks in order": (A, '{"q1": {"a": 1, "b": 2}}', [1 / 2, 1]),
    "ranks from 0, as floats": (A, '{"q1": {"a": 0.0, "b": 1.0, "c": 2.0}}', [1 / 3, 1]),
    "ranks with gaps": (A, '{"q1": {"b": 1, "a": 9, "c": 4}}', [1, 1 / 9]),
    "tied ranks": (A, '{"q1": {"a": 1, "b": 2, "c": 2, "d": 4}}', [1 / 4, 1]),
    "distances with one fall": ("query,doc / q1,d0", json.dumps({"q1": DISTANCES}), [1 / 450, 1]),
    "the same in a TREC run": ("query,doc / q1,d0", trec(DISTANCES), [1 / 450, 1]),
    "similarities called distances": (
        "query,doc / q1,d0",
        "query,doc,distance / " + " / ".join(f"q1,d{n},0.{9 - n}" for n in range(8)),
        [1 / 8, 1],
    ),
    "a third column that counts down": (A, "q1 a 3 / q1 b 2 / q1 c 1", [1, 1 / 3]),
    "a third column from 11": (A, "q1 a 11 / q1 b 12 / q1 c 13", [1 / 3, 1 / 11]),
    "rank or score": (A, "query,doc,rank,score / q1,a,1,.1 / q1,b,2,.9", [1, 1 / 2]),
    "rank or distance": (A, "query,doc,rank,distance / q1,a,1,.9 / q1,b,2,.1", [1, 1 / 2]),
    "score or similarity": (A, "query,doc,score,sim / q1,a,.9,.1 / q1,b,.8,.2", [1, 1 / 2]),
    "rank or position": (A, "query,doc,rank,position / q1,a,1,2 / q1,b,2,1", [1, 1 / 2]),
    "an unknown number": (A, "query,doc,bm25 / q1,b,1.5 / q1,a,2.5", [1 / 2, 1]),
    "a list or its scores": (
        A,
        '{"q1": [{"id": "b", "score": 0.1}, {"id": "a", "score": 0.9}]}',
        [1 / 2, 1],
    ),
    "pairs in no order": (A, '{"q1": [["b", 0.5], ["a", 0.9], ["c", 0.1]]}', [1 / 2, 1]),
    "one rank of 0": (BOTH, "query,doc,rank / q1,a,1 / q1,b,2 / q2,a,0", [3 / 4, 1 / 2]),
    "a 0 that comes last": (A, "query,doc,rank / q1,b,1 / q1,c,2 / q1,a,0", [1, 0]),
    "ranks that run through the file": (
        BOTH,
        "query,doc,rank / q1,a,1 / q1,b,2 / q2,a,3 / q2,b,4",
        [2 / 3, 1],
    ),
    "two systems in a TREC file": (
        A,
        "q1 Q0 a 1 2 one / q1 Q0 b 2 1 one / q1 Q0 c 1 9 two / q1 Q0 a 2 8 two",
        [1, 1 / 2],
    ),
    "two models in a table": (A, "model,query,doc,score / x,q1,a,.5 / y,q1,b,.9", [1, 0]),
    "a phrase in quotes": (
        '{"\\"new york\\"": ["a"], "rome": ["a"]}',
        'query\tdoc / "new york"\ta / rome\ta',
        [1 / 2, 1],
    ),
    "quotes that may swallow a row": (
        "query,doc / q1,b",
        'query,doc,rank,title / q1,a,1,"Hello / q1,b,2,mid / q1,c,3,27"',
        [0, 1 / 2],
    ),
    "an id that counts within each query": (
        "id,query,sku,grade / 1,q1,a,1 / 2,q1,b,0 / 1,q2,c,1",
        "id,query,sku,rank / 1,q1,b,1 / 2,q1,a,2 / 1,q2,d,1 / 2,q2,c,2",
        [1, 1 / 2],
    ),
    "topic or an unknown header": (
        "topic,keyword,doc,grade / t,q1,a,1 / t,q2,b,1",
        "topic,keyword,doc,score / t,q1,a,.9 / t,q2,x,.8 / t,q2,b,.7",
        [1, 3 / 4],
    ),
    "users who share a query": (
        "user_id,query,doc / u,q1,a / v,q1,b",
        "user_id,query,doc,score / u,q1,a,.9 / v,q1,x,.8 / v,q1,b,.7",
        [3 / 4, 1],
    ),
    "rating or clicked": ("query,doc,rating,clicked / q1,a,5,1 / q1,b,2,0", B_THEN_A, [1, 1 / 2]),
    "two judges": ("query,doc,label,human_label / q1,a,1,1 / q1,b,1,0", B_THEN_A, [1, 1 / 2]),
    "ranks from 2": (A, '{"q1": {"a": 2, "b": 4, "c": 5}}', [1 / 3, 1 / 2]),
    "five distances": (A, '{"q1": {"a": 0.1, "b": 0.2, "c": 0.3, "d": 0.4, "e": 0.5}}', [1 / 5, 1]),
    "a reranker's score": (A, "query,doc,score,rerank_score / q1,b,.9,1 / q1,a,.1,2", [1 / 2, 1]),
    "the rows follow another score": (
        A,
        "query,doc,score,ceScore / q1,a,.1,2 / q1,b,.9,1",
        [1 / 2, 1],
    ),
    "an unknown rank field": (
        A,
        '{"q1": [{"id": "a", "order": 2}, {"id": "b", "order": 1}]}',
        [1, 1 / 2],
    ),
    "a list of scores beside the ids": (
        A,
        '{"query": "q1", "retrieved": ["b", "a", "c"], "scores": [0.5, 0.9, 0.1]}',
        [1 / 2, 1],
    ),
    "two systems under an unknown header": (
        A,
        "k1,query,doc,score / 1,q1,b,2 / 1,q1,a,1 / 2,q1,a,9 / 2,q1,b,8",
        [1 / 2, 1],
    ),
    "two models with different results": (
        A,
        "model_name,query,doc,score / x,q1,b,4 / x,q1,a,2 / y,q1,c,3 / y,q1,d,1",
        [1 / 2, 0],
    ),
}
ONE_READING = {
    "a list of grades beside the ids": (
        '{"query": "q1", "relevant": ["a", "b"], "grades": [1, 0]}',
        B_THEN_A,
    ),
    "a list of ranks beside the ids": (
        A,
        '{"query": "q1", "retrieved": ["a", "b"], "ranks": [2, 1]}',
    ),
    "sorted distances beside the ids": (
        A,
        '{"query": "q1", "retrieved": ["b", "a"], "scores": [1, 2]}',
    ),
    "a part of the score": (A, "query,doc,score,bm25_score / q1,b,.9,1 / q1,a,.5,7"),
    "the model of a product": (A, "query,doc,score,model_name / q1,b,.9,S21 / q1,a,.5,S22"),
    "pages of one document": (A, "query,doc,score,page / q1,b,.9,1 / q1,a,.5,1 / q1,b,.4,7"),
    "a judgment's own id": ("judgment_id,query,doc,grade / 1,q1,a,1 / 2,q1,b,0", B_THEN_A),
    "headlines beside a topic": (
        "topic,doc,grade,headline / q1,a,1,Key / q1,b,0,Lock",
        "topic,doc,rank,headline / q1,b,1,Lock / q1,a,2,Key",
    ),
    "a whole document in a cell": (A, f'query,doc,text / q1,b,"{"x" * 200_000}" / q1,a,x'),
    "a row number beside doc": (
        "id,query,doc,relevance / 1,q1,a,1 / 2,q1,b,0",
        "id,query,doc,rank / 1,q1,b,1 / 2,q1,a,2",
    ),
    "only the url is in both": (A, "id,query,url,rank / 1,q1,b,1 / 2,q1,a,2"),
    "only the id is in both": (A, "query,id,document / q1,b,Some text / q1,a,More text"),
    "only the chunk is in both": (A, "query,doc_id,chunk_id / q1,x,b / q1,x,a"),
    "only the query's text is in both": (A, "qid,query,doc / 7,q1,b / 7,q1,a"),
    "two queries with one wording": (
        "qid,query,doc / 1,key,a / 2,key,c",
        "qid,query,doc / 1,key,b / 1,key,a / 2,key,b / 2,key,c",
    ),
    "id and url agree": ("query,id,url / q1,7,a", "query,id,url / q1,3,b / q1,7,a"),
    "passages that share a url": ("qid,pid,url / q1,a,u", "qid,pid,url / q1,b,u / q1,a,u"),
    "topic and query agree": ("topic,query,doc / t,q1,a", "topic,query,doc / t,q1,b / t,q1,a"),
    "rating and relevant agree": ("query,doc,rating,relevant / q1,a,5,1 / q1,b,0,0", B_THEN_A),
    "a title beside the judgments": ("query,doc,title / q1,a,Lost key", B_THEN_A),
    "is_relevant": (
        '{"q1": [{"id": "a", "is_relevant": true}, {"id": "b", "is_relevant": false}]}',
        B_THEN_A,
    ),
    "a rank field": (A, '{"q1": [{"id": "a", "rank": 2}, {"id": "b", "rank": 1}]}'),
    "a score field that agrees": (A, '{"q1": [{"id": "b", "score": 2}, {"id": "a", "score": 2}]}'),
    "pairs with distances": (A, '{"q1": [["b", 0.1], ["a", 0.9]]}'),
    "whole scores that fall": (A, '{"q1": {"b": 3, "a": 2, "c": 1}}'),
    "whole scores in no order": (A, '{"q1": {"c": 12, "b": 70, "a": 33}}'),
    "whole scores under their name": (A, "query,doc,score / q1,a,2 / q1,c,1 / q1,b,3"),
    "rank and score agree": (A, "query,doc,rank,score / q1,a,2,.1 / q1,b,1,.9"),
    "they disagree where it cannot matter": (
        A,
        "query,doc,rank,score / q1,b,1,9 / q1,a,2,8 / q1,c,3,1 / q1,d,4,2",
    ),
    "an empty score column": (A, "query,doc,rank,score / q1,a,2, / q1,b,1,"),
    "one list from two retrievers": (A, "query,doc,rank,retriever / q1,b,1,x / q1,a,2,y"),
    "titles in place of a tag": (A, "q1 Q0 b 1 2 Lock / q1 Q0 a 2 1 Key"),
    "a stray quote in two rows": (
        A,
        'query\tdoc\trank\ttitle / q1\tb\t1\t"Hello / q1\ta\t2\tmid / q1\tc\t3\t27"',
    ),
    "a line break in a quoted cell": (A, 'query\tdoc\ttitle / q1\tb\t"one / two" / q1\ta\tx'),
    "a query that starts with a quote": (
        '{"\\"new york\\" hotels": ["a"]}',
        'query\tdoc / "new york" hotels\tb / "new york" hotels\ta',
    ),
    "titles with commas as ids": (
        'query,doc / q1,"Paris, France"',
        'query,doc / q1,Paris / q1,"Paris, France"',
    ),
}


@pytest.fixture
def files(saved):
    return lambda *texts: [
        str(saved(text.replace(" / ", "\n") + "\n", name))
        for text, name in zip(texts, ("qrels", "run"), strict=True)
    ]


def offered(message):
    return re.search(r"Say which, with (.*)\.$", message.strip())[1].split(" or with ")


@pytest.mark.parametrize("case", TWO_READINGS)
def test_each_option_in_the_refusal_settles_it_in_python(files, case):
    *texts, expected = TWO_READINGS[case]
    paths = files(*texts)
    with pytest.raises(ValueError) as refusal:
        evaluate(*paths, "mrr")
    calls = [ast.parse(f"f({option})", mode="eval").body for option in offered(str(refusal.value))]
    options = [{word.arg: ast.literal_eval(word.value) for word in c.keywords} for c in calls]
    scores = [evaluate(*paths, "mrr", **each).means["mrr"] for each in options]
    assert scores == pytest.approx(expected)


@pytest.mark.parametrize("case", TWO_READINGS)
def test_each_option_in_the_refusal_settles_it_in_a_terminal(files, capsys, case):
    *texts, expected = TWO_READINGS[case]
    command = ["score", *files(*texts), "-m", "mrr", "--json"]
    assert main(command) == 1
    for option, mrr in zip(offered(capsys.readouterr().err), expected, strict=True):
        assert main(command + shlex.split(option)) == 0
        assert json.loads(capsys.readouterr().out)["means"]["mrr"] == pytest.approx(mrr)


@pytest.mark.parametrize("case", ONE_READING)
def test_where_the_input_decides_or_the_readings_agree_it_is_scored(files, case):
    assert evaluate(*files(*ONE_READING[case]), "mrr").means == {"mrr": 1 / 2}


@pytest.mark.parametrize("rows", ["q1,a,5,1 / q1,b,2, / q1,c,1,0", "q1,a,5,ja / q1,b,2,nein"])
def test_a_rival_column_with_a_fault_is_not_passed_over(files, rows):
    paths = files(f"query,doc,rating,relevant / {rows}", B_THEN_A)
    with pytest.raises(ValueError, match="'rating'.*'relevant'"):
        evaluate(*paths)


def test_a_trec_run_goes_by_its_scores_and_says_when_its_ranks_disagree(files):
    paths = files(A, trec({"a": 1.5, "b": 2.5}))
    report = evaluate(*paths, "mrr")
    assert report.means == {"mrr": 1 / 2}
    assert ['order="rank"' in note for note in report.notes] == [True]
    assert evaluate(*paths, "mrr", order="rank").means == {"mrr": 1}
    assert evaluate(*files(A, trec({"a": 1.5, "b": 2.5}, ranks=[0, 0]))).notes == []


def test_two_trec_runs_with_one_tag_are_not_merged_unasked(files):
    paths = files(A, trec({"a": 2, "b": 1, "c": 9, "d": 8}, ranks=[1, 2, 1, 2]))
    with pytest.raises(ValueError, match='order="score"'):
        evaluate(*paths)
    assert evaluate(*paths, "mrr", order="score").means == {"mrr": 1 / 3}


@pytest.mark.parametrize("cell", ["a, c", "a;c", "a|c", "a c", "a / c", "['a', 'c']", "['a' 'c']"])
def test_a_cell_may_be_one_id_or_a_list(files, cell):
    paths = files(f'query,doc / q1,"{cell}"', B_THEN_A)
    with pytest.raises(ValueError, match='{"doc": "doc"}.*{"relevant": "doc"}'):
        evaluate(*paths)
    assert evaluate(*paths, "map", columns={"relevant": "doc"}).means == {"map": 1 / 4}
    assert evaluate(*paths, "map", columns={"doc": "doc"}).means == {"map": 0}
    with pytest.raises(ValueError, match='{"retrieved": "doc"}'):
        evaluate(*files(A, f'query,doc / q1,"{cell}"'))


RETRIEVED = pd.DataFrame({"query": "q", "doc": [*"bac"], "label": [0, 1, 0], "score": [3, 2, 1]})


@pytest.mark.parametrize(
    "arguments",
    [
        (RETRIEVED,),
        (RETRIEVED.drop(columns="doc"),),
        (RETRIEVED.to_dict("list"),),
        (RETRIEVED, RETRIEVED),
        (RETRIEVED, RETRIEVED.copy()),
        ({"q": RETRIEVED.drop(columns="query").to_dict("records")},) * 2,
        ({"q": RETRIEVED[["doc", "label"]].to_dict("records")},) * 2,
        (RETRIEVED[RETRIEVED.label == 1], RETRIEVED),
    ],
    ids=[
        "alone",
        "no ids",
        "dict of columns",
        "twice",
        "a copy",
        "nested",
        "nested without scores",
        "its hits",
    ],
)
def test_retrieved_rows_cannot_tell_r(arguments):
    for metric in "map", "recall@2", "ndcg", "rprec":
        with pytest.raises(ValueError, match="complete=True"):
            evaluate(*arguments, metrics=metric)
    report = evaluate(*arguments, metrics=["mrr", "p@2"])
    assert report.means == {"mrr": 1 / 2, "p@2": 1 / 2}
    assert report.ranking("q").ideal is report.rankings["q"].ideal is None
    assert evaluate(*arguments, metrics="recall", complete=True).means == {"recall": 1}


def test_judgments_with_a_missed_document_tell_r_although_they_have_scores():
    assert evaluate(RETRIEVED, RETRIEVED[:1], "recall").means == {"recall": 0}


def test_the_report_says_how_it_read_its_input(files):
    paths = files("Frage,url,rating / q1,a,1", "qid,id,url,dist / q1,7,a,.5")
    reading = evaluate(*paths, columns={"query": "Frage"}).reading
    assert re.search("Frage, url, rating.*qid, url.*dist, lowest", reading)


def test_a_generator_serves_every_reading():
    qrels = {"q": [{"id": "a", "approved": 1}]}
    assert evaluate(qrels, {"q": zip("ba", [0.9, 0.1], strict=True)}, "mrr").means == {"mrr": 1 / 2}


def test_a_score_is_not_taken_for_the_id_of_a_pair():
    run = {"q": [(0.9, 3), (0.5, 7)]}
    with pytest.raises(ValueError, match="0.9"):
        evaluate({"q": {7}}, run)
    assert evaluate({"q": {7}}, run, "mrr", doc_id=lambda pair: pair[1]).means == {"mrr": 1 / 2}


def test_a_frame_may_hold_each_list_under_the_header_of_a_document():
    run = RETRIEVED.groupby("query")["doc"].agg(list).reset_index()
    assert evaluate({"q": {"a"}}, run, "mrr").means == {"mrr": 1 / 2}


def workbook(*docs):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([("query", "doc"), *(("q", doc) for doc in docs)]):
            sheet.write_row(row, 0, cells)
    return data.getvalue()


@pytest.mark.parametrize("doc", ["007", "1.10"])
def test_a_number_in_a_workbook_may_have_lost_its_zeros(saved, doc):
    qrels, run = {"q": {doc, "5"}}, saved(workbook(float(doc), 5))
    with pytest.raises(ValueError, match=doc):
        evaluate(qrels, run)
    assert evaluate(qrels, run, "mrr", columns={"doc": "doc"}).means == {"mrr": 1 / 2}
    assert evaluate(qrels, saved(workbook(doc, 5)), "mrr").means == {"mrr": 1}


def test_a_formula_that_was_never_calculated_is_not_read_as_0(saved):
    with pytest.raises(ValueError, match="row 2.*formula"):
        evaluate({"q": {"7"}}, saved(workbook("=3+4")))


@pytest.mark.parametrize("quotes", [None, True, False])
def test_a_labelled_table_without_ids_is_read_whatever_its_quotes_mean(saved, quotes):
    table = saved('query\tlabel\tscore\n"oslo"\t0\t2\n"oslo"\t1\t1\nrome\t1\t1\n')
    assert evaluate(table, metrics="mrr", quotes=quotes).means == {"mrr": 3 / 4}


def test_a_few_small_scores_that_order_each_list_are_not_taken_for_grades():
    run = pd.DataFrame({"query": [*"qqqrrr"], "doc": [*"xayxay"], "score": [3, 2, 1] * 2})
    assert evaluate(dict.fromkeys("qr", [*"abcde"]), run, "mrr").means == {"mrr": 1 / 2}
