"""Exercises that run a learner's ranker on real data."""

import pytest

from rankmetrics_edu import check


def blank(query):
    """Titles for the query."""
    ...


@pytest.mark.parametrize(
    ("name", "answer", "status", "words"),
    [
        ("09-beat-osa", lambda typo, words: words, "wrong", "MRR@10 = 0.947"),
        ("09-beat-osa", lambda typo, words: words.sort(), "unreadable", "ten"),
        ("09-beat-osa", lambda typo, words: 1 / 0, "unreadable", "raises ZeroDivisionError"),
        ("09-sixteen-numbers", lambda image: image, "unreadable", "64 numbers"),
        ("09-sixteen-numbers", lambda i: [i.sum(0), i.sum(1)], "wrong", "MAP = 0.538"),
        ("09-sixteen-numbers", lambda i: [i.sum(0), i.sum(1), i.sum()], "unreadable", "17 numbers"),
        ("11-teach-it-synonyms", lambda query: [], "wrong", "MRR@5 = 0.000"),
        ("11-teach-it-synonyms", ["Reset your password"], "unreadable", "function"),
        ("11-teach-it-synonyms", blank, "not attempted", "hint"),
    ],
)
def test_a_ranker_that_falls_short_is_told_why(name, answer, status, words):
    feedback = check(name, answer)
    assert feedback.status == status
    assert words in " ".join(str(feedback).split())
