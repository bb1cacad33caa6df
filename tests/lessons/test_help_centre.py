"""The help-centre collection is whole, and any chunking of it can be judged."""

import tomllib
from importlib.resources import files

import pytest

from rankmetrics_edu.datasets import helpcentre
from rankmetrics_edu.datasets.examples import searches
from rankmetrics_edu.datasets.helpcentre import Chunk


def test_the_collection_has_the_size_that_the_course_states():
    lengths = [len(text.split()) for text in helpcentre.articles().values()]
    assert (len(lengths), min(lengths), max(lengths)) == (66, 105, 155)
    tuning, held_out = map(helpcentre.queries, helpcentre.SPLITS)
    assert (len(tuning), len(held_out), len({*tuning, *held_out})) == (100, 100, 200)


def test_every_title_in_the_widgets_is_an_article():
    titles = {title for s in searches().values() for title in [*s["relevant"], *s["others"]]}
    assert titles - helpcentre.articles().keys() == set()


def test_every_span_occurs_once_in_its_article_and_is_found_there():
    splits = tomllib.loads((files(helpcentre) / "queries.toml").read_text(encoding="utf-8"))
    texts = {title: " ".join(text.split()) for title, text in helpcentre.articles().items()}
    for query, judged in (splits["tuning"] | splits["held-out"]).items():
        quotes = [(title, span) for title in judged for span in judged[title]["spans"]]
        assert {title for title, _ in quotes} == judged.keys(), query
        assert all(texts[title].count(span) == 1 for title, span in quotes), query
        assert [(span.title, span.text) for span in helpcentre.answers(query)] == quotes


@pytest.mark.parametrize("split", helpcentre.SPLITS)
def test_each_split_has_graded_queries_with_one_answer_and_with_many(split):
    judged = helpcentre.qrels(split).values()
    assert all(max(grades.values()) == 3 for grades in judged)
    assert {grade for grades in judged for grade in grades.values()} == {1, 2, 3}
    assert sum(len(grades) == 1 for grades in judged) >= 30
    assert sum(len(grades) >= 3 for grades in judged) >= 15


def test_every_article_answers_some_query():
    judged = helpcentre.qrels("all").values()
    assert {title for grades in judged for title in grades} == helpcentre.articles().keys()


@pytest.mark.parametrize("size", [1, 15, 37, 60, 200])
def test_chunks_keep_every_word_once(size):
    chunks = helpcentre.chunks(size)
    assert all(1 <= len(chunk.text.split()) <= size for chunk in chunks)
    every_word = " ".join(helpcentre.articles().values()).split()
    assert " ".join(chunk.text for chunk in chunks).split() == every_word


def test_overlap_reaches_back_but_not_before_the_start():
    first, second = helpcentre.chunks(60, overlap=10)[:2]
    assert (first.start, second.start) == (0, first.stop - 10)


@pytest.mark.parametrize(("size", "overlap"), [(7, 0), (30, 0), (30, 15), (60, 0), (200, 0)])
def test_no_chunking_loses_a_relevant_article_or_gains_one(size, overlap):
    chunks = helpcentre.chunks(size, overlap)
    titles = {chunk.id: chunk.title for chunk in chunks}
    by_article = {
        query: {titles[chunk]: grade for chunk, grade in grades.items()}
        for query, grades in helpcentre.qrels("all", chunks).items()
    }
    assert by_article == helpcentre.qrels("all")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: helpcentre.chunks(0), "size.*0"),
        (lambda: helpcentre.chunks(30, overlap=-1), "overlap.*-1"),
        (lambda: helpcentre.qrels("test"), "held-out"),
        (lambda: helpcentre.answers("unheard of"), "no judgments"),
        (lambda: Chunk("Unheard of", 0, 5).text, "no article"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
