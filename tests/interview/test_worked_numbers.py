"""Every figure in the cards, the quiz and the sheet, against the library.

A text must hold the numbers that are listed for it, and no others. Each of its parts gives the
results in the listed order. The words around the numbers are free to change.
"""

import re
from html import unescape
from itertools import pairwise
from statistics import fmean, harmonic_mean

import pytest
from scipy import stats

from rankmetrics_edu import Ranking, explain, ndcg, precision, recall
from rankmetrics_edu.course import originals
from rankmetrics_edu.metrics import dcg, ideal_dcg
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.interview import route
from rankmetrics_edu.practice.interview.cards import COURSE_CARDS, load_cards
from rankmetrics_edu.practice.interview.mock import MOCK
from tools.prose import numbers_in

MISS = None
hits = Ranking.from_ranks


class Figures:
    """The numbers that a text starts from, and then the results that it must reach."""

    def __init__(self, given="", *results):
        self.given = numbers_in(given, 0, 1)
        self.results = [number for number in numbers_in(*results) if number not in self.given]

    def faults(self, *parts):
        """The numbers that are missing, that nothing accounts for, or that are out of order."""
        faults = numbers_in(*parts) ^ {*self.given, *self.results}
        for part in parts:
            places = [self.results.index(n) for n in numbers_in(part) if n in self.results]
            faults |= {self.results[a] for a, b in pairwise(places) if a > b}
        return sorted(map(float, faults - {0, 1}))  # These two are often written as words.


def said(value, places=3):
    return f"{float(decimal(value, places)):g}"


def firsts(*ranks):
    return [hits([] if rank is MISS else [rank]) for rank in ranks]


def exact_mrr(*ranks, k=None):
    return explain(firsts(*ranks), "mrr", k).value


def mrr(*ranks, k=None):
    return said(exact_mrr(*ranks, k=k))


def rr(*ranks):
    return said(explain(hits(ranks), "rr").value)


def ap(ranks, total, k=None, by="R"):
    return said(explain(hits(ranks, total), "ap", k, by).value)


def wrong(mistake, metric, rankings, k=None):
    return said(MISTAKES[mistake].recipes(metric)[0].score(rankings, k).value)


def by_hits(ranks, total, k=None):
    return wrong("divide-by-hits", "ap", [hits(ranks, total)], k)


def gain(old, new, moved=1, among=1, places=3):
    still = [1] * (among - moved)
    return said(exact_mrr(*[new] * moved, *still) - exact_mrr(*[old] * moved, *still), places)


def margin(deviation, queries):
    return said(stats.t.ppf(0.975, queries - 1) * deviation / queries**0.5)


def needed(deviation, difference):
    return f"{float(f'{(ERRORS * deviation / difference) ** 2:.2g}'):,.0f}"


def graded(results, grades, metric, min_grade=1):
    ranking = Ranking.from_ids(list(results), grades, min_grade)
    return said(ndcg(ranking) if metric == "ndcg" else explain(ranking, metric).value)


ERRORS = stats.norm.ppf(0.975) + stats.norm.ppf(0.8)
TOP = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
CLASSIC, THREE = hits([1, 3, 6], 5), firsts(3, 1, 5)
CLASSIC_AP, THREE_MRR = explain(CLASSIC, "ap"), explain(THREE, "mrr")
TERMS = [f"{term.top}/{term.bottom}" for term in CLASSIC_AP.score.terms]
UPSIDE_DOWN = Ranking.from_ids(["a", "b"], {"a": 1, "b": 3})
NARROW_AND_BROAD = [hits([2], 1), hits(TOP[:4], 4)]
REPEATED = Ranking.from_ids(["a", "a", "b"], {"a", "b"})
MARGINAL_AND_PERFECT, ONE_BEST = {"m": 1, "p": 3}, {"p": 3, "a": 1, "b": 1, "c": 1}
FEWEST_FIRST = next(n for n in range(101) if exact_mrr(*[1] * n, *[2] * (100 - n)) * 5 >= 4)
MOST_FIRST = max(n for n in range(101) if exact_mrr(*[1] * n, *[MISS] * (100 - n)) * 5 <= 4)

CARDS = {
    "sampled-negatives": Figures("99 10"),
    "constant-model": Figures("4", said(1 / fmean([1, 4])), mrr(1, 2, 3, 4)),
    "what-is-rr": Figures("3 9 7 2", gain(3, 1), gain(9, 7), mrr(1, 2)),
    "what-is-mrr": Figures(
        "3 5",
        *(exact_mrr(rank) for rank in (3, 1, 5)),
        THREE_MRR.score.total,
        THREE_MRR.value,
        mrr(3, 1, 5),
        wrong("reciprocal-of-mean-rank", "mrr", THREE),
        exact_mrr(3, 1, 5, MISS),
        mrr(3, 1, 5, MISS),
    ),
    "several-hits": Figures(
        "3 6",
        rr(1, 3, 6),
        wrong("sum-all-hits", "rr", [CLASSIC]),
        wrong("mean-of-all-hits", "rr", [CLASSIC]),
    ),
    "miss-scores-zero": Figures(
        "2", mrr(1, 2, MISS, MISS), wrong("drop-zero-queries", "mrr", firsts(1, 2, MISS, MISS))
    ),
    "mrr-at-k": Figures("4 8 5 10", mrr(1, 4, 8, k=5), mrr(1, 4, 8, k=10)),
    "reading-mrr": Figures(
        "3 5 0.8",
        mrr(2),
        mrr(2, 2),
        mrr(1, MISS),
        said(fmean([3, 1, 5])),
        said(1 / THREE_MRR.value, 2),
        said(harmonic_mean([3, 1, 5]), 2),
        FEWEST_FIRST,
        MOST_FIRST,
    ),
    "why-not-mean-rank": Figures(
        "9 4 2",
        mrr(1, 9),
        wrong("reciprocal-of-mean-rank", "mrr", firsts(1, 9)),
        mrr(1, 4),
        said(fmean([1, 4])),
        mrr(2, 2),
        said(fmean([2, 2])),
    ),
    "precision-and-order": Figures(
        "2 4 5 10",
        said(precision(hits([4, 5]), 5)),
        rr(1, 2),
        rr(4, 5),
        said(precision([1] * 3, 10)),
    ),
    "precision-and-recall": Figures(
        "10 3 5", said(precision(CLASSIC, 10)), said(recall(CLASSIC, 10))
    ),
    "ap-by-hand": Figures(
        "3 6 5 4 7",
        *TERMS,
        CLASSIC_AP.score.total,
        CLASSIC_AP.value,
        ap([1, 3, 6], 5),
        ap(TOP[:3], 5),
        by_hits([1, 3, 6], 5),
        ap([1, 3, 4], 5),
        ap([1, 3, 6, 7], 5),
    ),
    "why-divide-by-r": Figures(
        "10 3 6 5",
        by_hits([1], 10),
        ap([1], 10),
        ap([1, 3, 6], 5),
        by_hits([1, 3, 6], 5),
        ap([1, 3], 5),
        by_hits([1, 3], 5),
    ),
    "what-is-map": Figures(
        "2 4",
        ap([2], 1),
        ap(TOP[:4], 4),
        said(explain(NARROW_AND_BROAD, "map").value),
        wrong("weight-by-relevant", "map", NARROW_AND_BROAD),
    ),
    "map-against-mrr": Figures("10 31 39", rr(1, 31), ap([1, *range(31, 40)], 10)),
    "ap-at-k": Figures(
        "20 5 2",
        ap(TOP, 20, 5),
        ap(TOP, 20, 5, "min(R,k)"),
        ap([1], 2, 1, "min(R,k)"),
        ap([1], 2, 2, "min(R,k)"),
    ),
    "one-answer": Figures("4", ap([4], 1), rr(4)),
    "mrr-up-map-down": Figures(
        "3 2 4 9 10", rr(2, 3, 4), ap([2, 3, 4], 3), rr(1, 9, 10), ap([1, 9, 10], 3)
    ),
    "first-stage": Figures("100 80", mrr(1, 1, 1, 1, MISS)),
    "ap-as-area": Figures(
        "3 6 5",
        said(recall(CLASSIC, 1)),
        *(said(precision(CLASSIC, k)) for k in (1, 3, 6)),
        ap([1, 3, 6], 5),
        said(recall(CLASSIC)),
    ),
    "what-is-ndcg": Figures(
        "3",
        said(dcg(UPSIDE_DOWN.top())),
        said(ideal_dcg(UPSIDE_DOWN)),
        said(ndcg(UPSIDE_DOWN)),
        said(ndcg(hits([1], 2))),
        ap([1], 2),
    ),
    "review-ap-code": Figures("3 2 20", ap([1, 3], 2), ap([1, 3], 20)),
    "is-it-good": Figures("0.35 25 10", ap(TOP, 25, 10)),
    "flattened-grades": Figures(
        "4 2 3",
        graded("mxyp", MARGINAL_AND_PERFECT, "ap"),
        graded("xpmy", MARGINAL_AND_PERFECT, "ap"),
        graded("xpmy", MARGINAL_AND_PERFECT, "ap", 3),
        graded("mxyp", MARGINAL_AND_PERFECT, "ap", 3),
    ),
    "map-beside-ndcg": Figures(
        "3",
        graded("p", ONE_BEST, "ndcg"),
        graded("p", ONE_BEST, "ap"),
        graded("abc", ONE_BEST, "ndcg"),
        graded("abc", ONE_BEST, "ap"),
    ),
    "mrr-is-noisy": Figures("50 3 2 10 9", gain(2, 1, 3, 50), gain(10, 9, 3, 50, places=4)),
    "is-the-gain-real": Figures(
        "0.61 0.64 0.3 50 95 500", margin(0.3, 50), said(0.64 - 0.61), margin(0.3, 500)
    ),
    "how-many-queries": Figures(
        "80 5 0.3 0.05 0.02", said(ERRORS, 1), needed(0.3, 0.05), needed(0.3, 0.02)
    ),
    "dropped-queries": Figures(
        "5 10",
        mrr(1, 1, 5, 10),
        mrr(1, 1, MISS, MISS),
        wrong("drop-zero-queries", "mrr", firsts(1, 1, MISS, MISS)),
    ),
    "truncation": Figures("10 1,000 80 50", gain(MISS, 11, 20, 100), ap(TOP, 50)),
    "ties": Figures("", mrr(1, 2, 3)),
    "duplicates": Figures(
        "",
        wrong("count-duplicates", "ap", [REPEATED]),
        said(explain(REPEATED, "ap").value),
        ap([1, 2], 2),
    ),
    "tools-disagree": Figures(
        "3 4", ap([1, 3], 4, 3), ap([1, 3], 4, 3, "min(R,k)"), by_hits([1, 3], 4, 3)
    ),
    "chunk-size": Figures("2 4", ap([1], 2), ap([1], 4)),
    "many-comparisons": Figures("20 0.05 5", f"{stats.binom.sf(0, 20, 0.05 / 2):.0%}"),
    "mean-hides-harm": Figures("90 0.03 10 0.15", said(fmean([0.03] * 90 + [-0.15] * 10))),
}
SHEET = Figures(
    "2 3 4 5 6 10 9 7 20",
    *TERMS,
    CLASSIC_AP.equation(),
    rr(1, 3, 6),
    said(precision(CLASSIC, 5)),
    said(recall(CLASSIC)),
    THREE_MRR.equation(),
    mrr(3, 1, 5, MISS),
    by_hits([1, 3, 6], 5),
    ap([1, 3, 6], 5),
    wrong("sum-all-hits", "rr", [CLASSIC]),
    wrong("reciprocal-of-mean-rank", "mrr", THREE),
    mrr(3, 1, 5),
    wrong("drop-zero-queries", "mrr", firsts(3, 1, 5, MISS)),
    rr(1),
    ap([1], 10),
    rr(2, 3, 4),
    ap([2, 3, 4], 3),
    rr(1, 9, 10),
    ap([1, 9, 10], 3),
    mrr(1, 4),
    said(fmean([1, 4])),
    mrr(2, 2),
    mrr(1, MISS),
    gain(3, 1),
    gain(9, 7),
    ap(TOP, 20, 5),
    ap(TOP, 20, 5, "min(R,k)"),
    said(explain(UPSIDE_DOWN, "ap").value),
    said(ndcg(UPSIDE_DOWN)),
    said(ndcg(hits([1], 2))),
    ap([1], 2),
)
UNEVEN = [hits([1], 1), hits([1], 5)]


def spoken(card):
    answers = [card.short, card.full, *card.strong, *card.loses]
    return [card.prompt, *answers, card.follow_up, card.follow_up_answer]


EVERY_CARD = {
    card.name: card for card in load_cards() + load_cards(COURSE_CARDS.with_stem("designs"))
}


@pytest.mark.parametrize("id", sorted(EVERY_CARD.keys() | CARDS.keys()))
def test_card(id):
    assert CARDS.get(id, Figures()).faults(*spoken(EVERY_CARD[id])) == []


def test_a_changed_missing_or_exchanged_figure_is_noticed():
    figures = Figures("3", 0.5, 0.25)
    assert not figures.faults("At rank 3, it falls from 1/2 to 0.250.", "So it is 0.25.")
    assert all(map(figures.faults, ["3 0.5 0.25 0.26", "3 0.5", "0.5 0.25", "3 0.25 0.5"]))


def test_sheet():
    page = originals()["notebooks/interview-sheet.html"].read_text(encoding="utf-8")
    text = re.sub(r"<.*?>", " ", re.sub(r"</?b>", "", page.partition("<main>")[2]))
    assert SHEET.faults(unescape(text)) == []


@pytest.mark.parametrize(
    ("lesson", "asks", "right", "others"),
    [
        (
            1,
            [5, 1],
            said(precision(hits([1]), 5)),
            [f"{rr(5)} {rr(1)}", "", ""],
        ),
        (
            2,
            [2, 4],
            rr(2, 4),
            [
                wrong(m, "rr", [hits([2, 4])])
                for m in ("last-hit", "mean-of-all-hits", "sum-all-hits")
            ],
        ),
        (
            3,
            [1, 2, 8, 5],
            mrr(1, 2, 8, k=5),
            [
                wrong("drop-zero-queries", "mrr", firsts(1, 2, 8), 5),
                wrong("ignore-cutoff", "mrr", firsts(1, 2, 8), 5),
                wrong("reciprocal-of-mean-rank", "mrr", firsts(1, 2, 8)),
            ],
        ),
        (
            4,
            [1, 4],
            ap([1, 4], 4),
            [by_hits([1, 4], 4), said(recall(hits([1, 4], 4))), said((1 + 1 / 4) / 4)],
        ),
        (
            5,
            [1, ap([1], 1), 5, ap([1], 5)],
            said(explain(UNEVEN, "map").value),
            [
                wrong("weight-by-relevant", "map", UNEVEN),
                ap([1], 5),
                wrong("sum-not-mean", "map", UNEVEN),
            ],
        ),
    ],
)
def test_quiz(lesson, asks, right, others):
    question = route.question(lesson)
    assert numbers_in(*asks) <= numbers_in(question.prompt)
    options = [question.answer, *question.wrong]
    assert list(map(numbers_in, options)) == list(map(numbers_in, [right, *others]))


def test_the_reviews_hold_no_figure_to_go_wrong():
    lines = (line for review in MOCK["review"].values() for line in review["lines"])
    assert Figures().faults(" ".join(text for line in lines for text in line.values())) == []
