"""Mistakes in the formula: the wrong terms, the wrong divisor, the wrong cutoff or mean."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from math import e, log2
from typing import Any

from rankmetrics_edu.mistakes.entry import ALL, AP, EVERY_MEAN, MEANS, NDCG, RR, Mistake, variant
from rankmetrics_edu.mistakes.search import Feature
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import (
    METRICS,
    UNIT,
    Query,
    Score,
    Term,
    best_dcg,
    discounted_gains,
    first_hit,
    mean_of,
    precision_at_each_hit,
)


def _precision_down_to(depth: int, query: Query) -> list[Term]:
    return [Term(bisect_right(query.hits, r), r, r) for r in range(1, depth + 1)]


def _reciprocals(query: Query) -> list[Term]:
    return [Term(1, rank, rank) for rank in query.hits]


def _first_rank(query: Query) -> list[Term]:
    return [Term(query.hits[0], 1, query.hits[0])]


def _fixed(top: int, bottom: int) -> Score:
    return Score([Term(top, bottom)])


def _has_hit(score: Score) -> bool:
    return bool(score.terms)


def _inverted_mean(scores: Sequence[Score]) -> Score:
    return mean_of(scores)._replace(inverted=True)


def _micro_averaged(scores: Sequence[Score]) -> Score:
    return Score([term for s in scores for term in s.terms], sum(s.divisor for s in scores))


def with_duplicates(ranking: Ranking) -> list[int]:
    return replace(ranking, graded=tuple(sorted(ranking.graded + ranking.repeats))).hits()


def _distinct_precisions(query: Query) -> list[Term]:
    first_copies = query.ranking.hits()
    return [Term(bisect_right(first_copies, rank), rank, rank) for rank in query.hits]


def _copies_of_first_hit(query: Query) -> list[Term]:
    ids = query.ranking.ids
    return [t for t in _reciprocals(query) if ids[t.source - 1] == ids[query.hits[0] - 1]]


def _last_copies(ranking: Ranking) -> list[int]:
    return sorted({ranking.ids[rank - 1]: rank for rank in with_duplicates(ranking)}.values())


def _ideal_of_results(query: Query, depth: int | None) -> int:
    """The ideal list is made from the top `depth` results alone."""
    found = query.ranking.graded + query.ranking.repeats
    return best_dcg(query, [grade for rank, grade in found if rank <= (depth or rank)], query.k)


def _uncut_ideal(query: Query) -> int:
    return best_dcg(query, query.ranking.ideal_grades, None)


def _exponential_gains(query: Query) -> list[Term]:
    graded = tuple((rank, 2**grade - 1) for rank, grade in query.ranking.graded)
    return discounted_gains(query._replace(ranking=replace(query.ranking, graded=graded)))


def _zero_if(kept: object) -> Score:
    """A miss that `_has_hit` keeps or drops."""
    return _fixed(0, 1) if kept else Score([])


def _perfect_if_nothing_to_find(query: Query) -> Score:
    return Score([]) if query.ranking.total_relevant else _fixed(1, 1)


def _crash(query: Query) -> Score:
    raise ZeroDivisionError("nothing relevant was found")


# A miss has no rank, so code that averages ranks must skip it, invent one, or let it add 0.
_MISS_AS_A_RANK: list[dict[str, Any]] = [
    {"counts": _has_hit},
    {"miss": lambda query: _fixed(query.places + 1, 1)},
    {"miss": lambda query: _fixed(query.depth + 1, 1)},
    {},
]
_ON_DUPLICATES: dict[str, Any] = {"on": Feature.DUPLICATES, "relevant_ranks": with_duplicates}

ENTRIES = (
    Mistake(
        "divide-by-hits",
        doing="dividing by the relevant results found",
        why="The divisor is R: all relevant documents, found or not. If you divide by the hits, a "
        "missed document costs nothing, and losing a low-ranked hit can raise the score.",
        nudge="What should a relevant document that you missed cost?",
        lesson=4,
        variants=[
            variant(AP, divisor=lambda query: len(query.hits)),
            variant(AP, divisor=lambda query: len(query.ranking.hits())),
            variant(AP, divisor=lambda query: min(len(query.ranking.hits()), query.places)),
        ],
        in_code=[variant(("recall",), divisor=lambda query: len(query.ranking.hits()))],
    ),
    Mistake(
        "no-denominator",
        doing="adding the precisions and never dividing",
        why="AP is an average. The sum alone grows with every hit and can be larger than 1.",
        nudge="What should a perfect ranking of three relevant documents score?",
        lesson=4,
        variants=[variant(AP, divisor=lambda query: 1)],
    ),
    Mistake(
        "divide-by-k",
        doing="dividing by the cutoff k",
        why="The cutoff k says how far to look. It does not say how much there is to find. With "
        "one relevant document, a perfect ranking would score only 1/k.",
        nudge="If the only relevant document is at rank 1, what should AP@10 be?",
        lesson=4,
        # Without a cutoff, this mistake cannot be made.
        variants=[variant(AP, divisor=lambda query: query.k or query.ranking.total_relevant)],
    ),
    Mistake(
        "divide-by-length",
        doing="dividing by the number of results returned",
        why="AP averages over relevant documents, not over results. If the divisor depends on "
        "the length of the list, an irrelevant result below the last hit can lower the score.",
        nudge="Should one more irrelevant result at the very bottom change the score?",
        lesson=4,
        variants=[
            variant(AP, divisor=lambda query: query.ranking.length),
            variant(AP, divisor=lambda query: query.depth),
        ],
        in_code=[
            variant(AP, divisor=lambda query: min(query.ranking.total_relevant, query.depth)),
        ],
    ),
    Mistake(
        "precision-at-every-rank",
        doing="adding the precision at irrelevant ranks too",
        why="AP has one term for each relevant document. An irrelevant result lowers the "
        "precision of the hits below it, but adds no term of its own.",
        nudge="At which ranks has the reader just found something?",
        lesson=4,
        variants=[
            variant(AP, terms=lambda query: _precision_down_to(query.depth, query)),
            variant(AP, terms=lambda query: _precision_down_to(query.places, query)),
        ],
    ),
    Mistake(
        "reciprocal-of-mean-rank",
        doing="averaging the ranks and then taking one over that",
        why="Take each reciprocal first, and then the mean. In the other order, one large rank "
        "decides the result: ranks 1 and 9 give 0.2, but their MRR is 0.556.",
        nudge="What does each query score on its own, before any averaging?",
        lesson=3,
        variants=[
            *(
                variant(("mrr",), terms=_first_rank, combine=_inverted_mean, **miss)
                for miss in _MISS_AS_A_RANK
            ),
            variant(RR, terms=lambda query: [Term(len(query.hits), sum(query.hits))]),
        ],
    ),
    Mistake(
        "mean-rank",
        doing="reporting the rank without inverting it",
        why="A rank has no upper limit, lower is better, and a miss has none. Its reciprocal "
        "lies between 0 and 1, higher is better, and a miss is 0.",
        nudge="Should a first hit at rank 5 score more or less than one at rank 1?",
        lesson=3,
        variants=[variant(RR, terms=_first_rank, **miss) for miss in _MISS_AS_A_RANK],
        in_code=[variant(RR, terms=_first_rank, miss=lambda q: _fixed(q.ranking.length + 1, 1))],
    ),
    Mistake(
        "drop-zero-queries",
        doing="leaving the queries without a hit out of the mean",
        why="A query without a hit scores 0 and stays in the mean. If it is left out, a system "
        "can raise its mean by failing completely on the hard queries.",
        nudge="How many queries were asked, and how many did you divide by?",
        lesson=3,
        variants=[variant(MEANS, counts=_has_hit)],
        in_code=[
            variant(MEANS, counts=_has_hit, miss=lambda query: _zero_if(query.ranking.hits())),
            variant(("p", "recall", "ndcg"), counts=_has_hit),
            variant(EVERY_MEAN, lambda s, k: s if s.results else None, on=Feature.EMPTY_LIST),
        ],
    ),
    Mistake(
        "sum-all-hits",
        doing="adding 1/rank for every hit",
        why="RR models a reader who stops at the first relevant result. Later hits add nothing, "
        "so RR is never larger than 1.",
        nudge="Where does a reader who needs one answer stop?",
        lesson=2,
        variants=[variant(RR, terms=_reciprocals)],
    ),
    Mistake(
        "mean-of-all-hits",
        doing="averaging 1/rank over all the hits",
        why="Only the first hit counts in RR. An average over all of them falls when the system "
        "finds one more relevant result.",
        nudge="Should a second relevant result make the score worse?",
        lesson=2,
        variants=[variant(RR, terms=_reciprocals, divisor=lambda query: len(query.hits))],
        in_code=[
            variant(
                ("mrr",), terms=_reciprocals, divisor=lambda q: len(q.hits), combine=_micro_averaged
            )
        ],
    ),
    Mistake(
        "last-hit",
        doing="using the last hit instead of the first",
        why="RR is one over the rank of the first relevant result. A loop that does not stop "
        "there keeps the rank of the last one.",
        nudge="After the first relevant result, is there any reason to read further?",
        lesson=2,
        variants=[variant(RR, terms=lambda query: _reciprocals(query)[-1:])],
        in_code=[variant(RR, on=Feature.DUPLICATES, relevant_ranks=_last_copies)],
    ),
    Mistake(
        "rank-off-by-one",
        doing="counting the ranks from 0 or from 2",
        why="The top result has rank 1. Python counts positions from 0, so a rank is the index "
        "plus one, added exactly once.",
        nudge="What rank do you give to the very first result?",
        lesson=2,
        variants=[
            variant(METRICS, numbering=lambda rank: rank + 1),
            variant(METRICS, numbering=lambda rank: rank - 1),
            variant(METRICS, numbering=lambda rank: max(rank - 1, 1)),
        ],
        in_code=[
            # Counting from 0, with the division by zero stepped around.
            variant(RR, terms=lambda query: [Term(1, r - 1) for r in query.hits[:1] if r > 1]),
            variant(RR, terms=lambda query: [Term(1, r - 1) for r in query.hits if r > 1][:1]),
            variant(AP, terms=lambda q: [Term(n, r - 1) for n, r in enumerate(q.hits, 1) if r > 1]),
            # Counting the hits from 0, so that each precision leaves out the hit itself.
            variant(AP, terms=lambda q: [Term(n, rank) for n, rank in enumerate(q.hits)]),
            variant(NDCG, discount=lambda rank: log2(rank + 2)),
        ],
    ),
    Mistake(
        "ignore-cutoff",
        doing="looking past the cutoff k",
        why="With a cutoff k, only the top k results count. A relevant result below them adds 0.",
        nudge="What is a hit at rank k + 1 worth to a reader who sees k results?",
        lesson=3,
        variants=[variant(ALL, cutoff=lambda k: None)],
        in_code=[
            variant(("p",), cutoff=lambda k: None, divisor=lambda query: query.depth),
            variant(NDCG, cutoff=lambda k: None, divisor=_uncut_ideal),
        ],
    ),
    Mistake(
        "cutoff-off-by-one",
        doing="looking at one result too few or too many",
        why="The top k are ranks 1 to k: rank k counts, and rank k + 1 does not.",
        nudge="Does a hit at exactly rank k count? And one just below it?",
        lesson=3,
        variants=[
            variant(ALL, cutoff=lambda k: k - 1),
            variant(ALL, cutoff=lambda k: k + 1),
        ],
        in_code=[
            # A loop that stops one short of the end, whether that is k or the end of the list.
            variant(RR, terms=lambda q: first_hit(q) if q.hits[0] < q.depth else []),
            variant(AP, terms=lambda q: precision_at_each_hit(q)[: bisect_left(q.hits, q.depth)]),
        ],
    ),
    Mistake(
        "credit-for-miss",
        doing="giving a miss some credit",
        why="A query without a hit scores exactly 0. Any other value rewards the system for an "
        "answer that the reader never saw.",
        nudge="What did the reader get from a list with nothing relevant in it?",
        lesson=2,
        variants=[
            variant(RR, miss=lambda query: _fixed(1, query.places + 1)),
            variant(RR, miss=lambda query: _fixed(1, query.depth + 1)),
            variant(RR, miss=lambda query: _fixed(1, query.ranking.length + 1)),
            variant(METRICS, miss=lambda query: _fixed(1, 1)),
        ],
        in_code=[
            variant(AP, miss=lambda query: _fixed(1, query.places + 1)),
            variant(RR, miss=lambda query: _fixed(1, query.places)),
            variant(RR, miss=lambda query: _fixed(1, query.depth)),
            variant(ALL, on=Feature.NO_ANSWER, miss=_perfect_if_nothing_to_find),
        ],
    ),
    Mistake(
        "count-duplicates",
        doing="crediting a duplicate result again",
        why="A document can be found only once. A duplicate fills a place and earns nothing. If "
        "it is credited, the score can be larger than 1.",
        nudge="What does the reader learn from seeing the same document twice?",
        lesson=6,
        variants=[variant((*AP, "p", "recall", *NDCG), **_ON_DUPLICATES)],
        in_code=[
            variant(AP, terms=_distinct_precisions, **_ON_DUPLICATES),
            variant(RR, terms=_copies_of_first_hit, **_ON_DUPLICATES),
        ],
    ),
    Mistake(
        "sum-not-mean",
        doing="adding the queries' scores and never dividing",
        why="The M stands for mean. A sum grows with the number of queries, however bad the "
        "system is.",
        nudge="Should asking every query twice double the score?",
        lesson=3,
        variants=[variant(EVERY_MEAN, combine=lambda scores: mean_of(scores)._replace(divisor=1))],
    ),
    Mistake(
        "weight-by-relevant",
        doing="micro-averaging the terms of all the queries",
        why="Each query gets its own score first, so every query has the same weight. If the terms "
        "of all queries go into one sum, a query with many relevant documents counts for more.",
        nudge="Should a query with ten answers matter ten times as much as a query with one?",
        lesson=5,
        variants=[variant(("map", "recall"), combine=_micro_averaged)],
    ),
    Mistake(
        "crash-on-miss",
        doing="failing when nothing relevant was found",
        why="Finding nothing is an ordinary outcome, and it scores 0. If the code fails there, "
        "its caller is likely to skip exactly the queries with the worst results.",
        nudge="What should the function return when the list holds nothing relevant?",
        lesson=2,
        variants=[variant(ALL, miss=_crash)],
    ),
    Mistake(
        "add-reciprocals",
        doing="adding 1/rank in place of the precision at each hit",
        why="Each term of AP is a precision: the number of hits so far, divided by the rank. With "
        "1/rank, a perfect ranking of two relevant documents would score only 0.75.",
        nudge="At the second hit, how many relevant results has the reader seen?",
        lesson=4,
        variants=[variant(AP, terms=_reciprocals)],
    ),
    Mistake(
        "divide-rr",
        doing="dividing RR by R or by the length of the list",
        why="RR is one over the rank of the first hit, and nothing more. It does not depend on "
        "how many relevant documents exist or how many results were returned.",
        nudge="What should a list score if its very first result is relevant?",
        lesson=2,
        variants=[
            variant(RR, divisor=lambda q: q.ranking.total_relevant if q.ranking.ideal else 1),
            variant(RR, divisor=lambda query: query.ranking.length),
        ],
        in_code=[
            variant(RR, divisor=lambda query: query.depth),
            variant(RR, divisor=lambda query: query.places),
            variant(RR, divisor=lambda query: min(query.ranking.total_relevant, query.places)),
        ],
    ),
    Mistake(
        "top-result-only",
        doing="looking only at the top result",
        why="A hit further down the list counts too. This often comes from a `return` or `break` "
        "that runs in the first round of the loop, whether or not the result is relevant.",
        nudge="What does your loop do when the first result is not relevant?",
        lesson=2,
        in_code=[variant((*RR, "hit"), relevant_ranks=lambda ranking: ranking.hits(1))],
    ),
    Mistake(
        "shrink-cutoff",
        doing="lowering k to the length of a short list",
        why="The top k has k places, even if the system filled fewer of them. If k shrinks with "
        "the list, a system can raise its score by returning fewer results.",
        nudge="Should one relevant result and nine empty places give a perfect score at k = 10?",
        lesson=1,
        in_code=[
            variant(("p",), divisor=lambda query: query.depth),
            variant(("p",), divisor=lambda query: len(set(query.ranking.ids[: query.depth]))),
            variant(NDCG, divisor=lambda q: best_dcg(q, q.ranking.ideal_grades, q.depth)),
        ],
    ),
    Mistake(
        "wrong-divisor",
        doing="dividing the hits by the wrong number",
        why="Precision at k divides the hits in the top k by k. Recall divides them by R, the "
        "number of relevant documents.",
        nudge="The hits are a share of what?",
        lesson=1,
        in_code=[
            variant(("p", "recall"), divisor=lambda query: query.ranking.length),
            variant(("p", "recall"), divisor=lambda query: 1),
            variant(("p",), divisor=lambda query: min(query.ranking.total_relevant, query.places)),
        ],
    ),
    Mistake(
        "ideal-from-results",
        doing="building the ideal list from the results",
        why="The ideal list is made from all the relevant documents, found or not. If it is made "
        "from the results, a missed document costs nothing.",
        nudge="What should a list score if it has one of ten relevant documents at rank 1?",
        lesson=7,
        in_code=[
            variant(NDCG, divisor=lambda query: _ideal_of_results(query, query.k)),
            variant(NDCG, divisor=lambda query: _ideal_of_results(query, None)),
        ],
    ),
    Mistake(
        "wrong-ideal",
        doing="dividing by an ideal list that is not the best possible top k",
        why="The ideal list holds the relevant documents, highest grade first, and is cut at k. "
        "It uses the same gains and logarithm as the DCG. Then the best top k scores exactly 1.",
        nudge="What does your function give for the best possible ranking?",
        lesson=7,
        in_code=[
            variant(NDCG, divisor=_uncut_ideal),
            variant(NDCG, divisor=lambda query: best_dcg(query, [1] * query.places, None)),
            variant(NDCG, divisor=lambda query: best_dcg(query, [1] * query.depth, None)),
            variant(NDCG, on=Feature.GRADES, terms=_exponential_gains),
            variant(
                NDCG,
                on=Feature.GRADES,
                divisor=lambda q: best_dcg(q, [2**g - 1 for g in q.ranking.ideal_grades], q.k),
            ),
        ],
    ),
    Mistake(
        "dcg-only",
        doing="reporting DCG without dividing by the ideal DCG",
        why="The N in NDCG means normalised. DCG alone grows with the number of relevant "
        "documents, so queries cannot be compared or averaged fairly.",
        nudge="What should a perfect ranking of three relevant documents score?",
        lesson=7,
        in_code=[
            variant(NDCG, divisor=lambda query: UNIT),
            variant(NDCG, divisor=lambda query: round(UNIT / log2(e))),
        ],
    ),
    Mistake(
        "wrong-discount",
        doing="discounting by the rank and not by its logarithm",
        why="DCG divides each gain by log2(rank + 1), which grows much more slowly than the rank.",
        nudge="What is a relevant result at rank 3 worth, compared with one at rank 1?",
        lesson=7,
        in_code=[variant(NDCG, discount=lambda rank: rank)],
    ),
)
