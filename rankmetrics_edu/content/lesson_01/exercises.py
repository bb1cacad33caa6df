"""Exercises on precision@k and hit rate."""

from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.metrics import hit_rate, precision
from rankmetrics_edu.practice.kinds import Choice, Construction, Function, Number
from rankmetrics_edu.practice.ranking_forms import labels, pair
from rankmetrics_edu.ranking import Ranking

OVERCHARGED = Ranking.from_ranks([2, 3, 5, 7], length=9)
CALLS = [Ranking.from_ranks(hits) for hits in ([1, 2], [4], [3], [], [1, 2, 3, 5], [1], [5], [])]


def some_queries(rng: Untidy) -> tuple[list[list[int]], int]:
    queries = rng.several(Untidy.labels)
    return queries, rng.cutoff(max(map(len, queries)))


EXERCISES = [
    Number(
        "01-first-screen",
        hints=[
            "Cover everything below rank 5 with your hand.",
            "Count the relevant results that you can still see, and divide by the number of "
            "places.",
        ],
        value=precision(OVERCHARGED, 5),
        wrong={
            4 / 9: "That is the share of all nine results. How many fit on the screen?",
            3 / 9: "The count is right, but you divided by all nine results. What is k?",
            4 / 5: "You counted the hit at rank 7. Is it on the screen?",
            3 / 4: "You divided by the four relevant results. Precision is a share of the places.",
            2 / 5: "You have one hit too few. Is rank 5 inside the top 5?",
            2 / 4: "That is P@4. Is rank 5 inside the top 5?",
            3: "That is the number of hits. What share of the screen do they fill?",
        },
    ),
    Choice(
        "01-known-item",
        hints=[
            "Ignore how the query is worded. Ask when each rider would stop reading.",
            "Would a second good article help this rider? If not, the search is known-item.",
        ],
        right=["b", "c"],
        wrong={
            "a": "The rider who asks about winter wants every article on ice, lights and clothing.",
            "d": "The query is one word, but this rider has several prices to read and compare.",
        },
    ),
    Number(
        "01-voice-bot",
        hints=[
            "Give each call a yes or a no: did the caller hear a relevant answer?",
            "A call is a yes if any of its ranks is 3 or less. Divide by all the calls made.",
        ],
        value=hit_rate(CALLS, 3),
        wrong={
            7 / 8: "You counted hits, not calls. Can one caller be helped three times?",
            7 / 24: "That is the mean P@3. For the hit rate, each call is only a yes or a no.",
            6 / 8: "You counted answers at ranks 4 and 5. Does the bot read that far?",
            5 / 8: "That is one call too many. Does the bot read out rank 4?",
            3 / 8: "That is one call too few. Does the bot read out rank 3?",
            4 / 6: "You left out the two calls with no relevant answer. They count as calls too.",
            4: "That is the number of callers helped. What share of all callers is it?",
        },
    ),
    Function(
        "01-write-precision",
        hints=[
            "There are two steps: count the hits in the top k, then divide.",
            "A slice keeps the top of a list, and the sum of 0s and 1s counts the 1s.",
            "The divisor is the number of places, whether they hold a result or are empty.",
        ],
        reference=lambda labels, k: precision(labels, k),
        without=[precision],
        cases=lambda rng: rng.with_cutoff(rng.labels()),
        edge_cases=[([1], 1), ([0, 1], 1), ([1], 3), ([], 3)],
        wrong={
            "You divided by the results shown. If the list is shorter than k, do the empty "
            "places count?": (lambda marks, k: sum(marks[:k]) / len(marks[:k])),
            "You divided by the length of the whole list. How many places does P@k judge?": (
                lambda marks, k: sum(marks[:k]) / len(marks)
            ),
            "You scored the whole list. Where should the function use k?": (
                lambda marks, k: sum(marks) / len(marks)
            ),
            "You counted hits below rank k. Which results does the reader see?": (
                lambda marks, k: sum(marks) / k
            ),
            "You looked at k - 1 results. Is rank k inside the top k?": (
                lambda marks, k: sum(marks[: k - 1]) / k
            ),
            "You looked at k + 1 results. How many items does a slice up to k hold?": (
                lambda marks, k: sum(marks[: k + 1]) / k
            ),
            "The top result is skipped. At which index does a Python list start?": (
                lambda marks, k: sum(marks[1:k]) / k
            ),
            "The fraction is rounded down to a whole number. How does `//` differ from `/`?": (
                lambda marks, k: sum(marks[:k]) // k
            ),
            "That is a percentage. Return a share, from 0 to 1.": (
                lambda marks, k: 100 * precision(marks, k)
            ),
            "That is the number of hits. What share of the k places is it?": (
                lambda marks, k: sum(marks[:k])
            ),
        },
    ),
    Function(
        "01-too-good",
        hints=[
            "Try the function on a single query whose two results are both relevant.",
            "A hit rate is a share of queries. How much may one query add to `helped`?",
        ],
        reference=lambda queries, k: hit_rate(queries, k),
        without=[hit_rate],
        cases=some_queries,
        edge_cases=[([[1, 1]], 2), ([[1], [0]], 1), ([[0, 1]], 1), ([[]], 2)],
        wrong={
            "Every hit is counted. How often can one query be helped?": (
                lambda queries, k: sum(sum(marks[:k]) for marks in queries) / len(queries)
            ),
            "That is the mean P@k. For the hit rate, each query is only a yes or a no.": (
                lambda queries, k: sum(sum(marks[:k]) for marks in queries) / len(queries) / k
            ),
            "Only the top result is looked at. What if the hit comes after rank 1?": (
                lambda queries, k: hit_rate(queries, 1)
            ),
            "Hits below rank k are counted. Which results does the reader see?": (
                lambda queries, k: hit_rate(queries)
            ),
            "That limits the total to 1, but extra hits in one query can still hide a miss in "
            "another.": (
                lambda queries, k: min(1, sum(sum(marks[:k]) for marks in queries) / len(queries))
            ),
        },
    ),
    Construction(
        "01-pick-your-k",
        hints=[
            "At each k, the list with more hits so far wins. Fill both lists from the top.",
            "There is only one choice for rank 1. How many hits does B need at ranks 2 and 3 "
            "to get ahead?",
            "After rank 3, A is one hit behind, with two places left.",
        ],
        read=pair(labels(length=5)),
        needs={
            "A wins on P@1": lambda a, b: precision(a, 1) > precision(b, 1),
            "B wins on P@3": lambda a, b: precision(b, 3) > precision(a, 3),
            "A wins on P@5": lambda a, b: precision(a, 5) > precision(b, 5),
        },
        shows=["p@1", "p@3", "p@5"],
    ),
    Number(
        "01-worst-case",
        hints=[
            "Turn the mean back into a count. How many hits are there over all 20 queries?",
            "To leave as many queries as possible with nothing, put all the hits into a few "
            "queries.",
            "One query holds five hits at most, and a query with just one hit still counts as "
            "helped.",
        ],
        value=8 / 20,
        wrong={
            0.36: "That is the mean precision itself. The hit rate could equal it only if 7.2 "
            "queries held all the hits, but the number of queries is a whole number.",
            0.35: "Seven queries have 35 places in total. Is that enough for all the hits?",
            1: "That is the highest possible hit rate. Now put the hits into as few queries "
            "as you can.",
            0: "Then no query would have a hit. What would the mean P@5 be?",
            1 / 20: "One query has only five places. How many hits are there in total?",
            12 / 20: "That is the share of queries with no hit. The hit rate is the share "
            "with a hit.",
            8: "That is a number of queries. What share of all the queries is it?",
        },
    ),
]
