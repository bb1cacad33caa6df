"""Exercises for lesson 14: recommenders."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import fmean
from typing import Any

from rankmetrics_edu.content.scores import ap_of_ids, mrr, precisions
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.metrics import average_precision
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Choice,
    Construction,
    Function,
    Number,
)
from rankmetrics_edu.practice.ranking_forms import first_hits, pair
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.sampling import sampled_rr

ITEMS, NEGATIVES = 5000, 99

Purchases = list[tuple[int, str]]
Predictions = dict[str, list[str]]
Bought = dict[str, set[str]]


def _split(books: list[str]) -> tuple[list[str], str]:
    return books[:-1], books[-1]


def _by_day(purchases: Purchases) -> list[str]:
    if not 2 <= len(purchases) == len(dict(purchases)) == len({b for _, b in purchases}):
        raise ValueError("The question promises two or more different books, on different days.")
    return [book for _, book in sorted(purchases)]


def _some_purchases(rng: Untidy) -> tuple[Purchases]:
    books = rng.ids(rng.length(2))
    return (list(zip(rng.sample(range(1, 4 * len(books)), len(books)), books, strict=True)),)


def _chart(sales: list[str]) -> list[str]:
    copies = Counter(sales)
    return sorted(copies, key=lambda book: (-copies[book], book))


def _unowned(books: list[str], owned: set[str]) -> list[str]:
    return [book for book in books if book not in owned]


def _some_sales(rng: Untidy) -> tuple[list[str], set[str], int]:
    """Either a few books sell very many copies, or many books sell a few."""
    books = rng.words(rng.choice([3, rng.length(1), rng.length(1)]))
    sales = rng.choices(books, k=2 * rng.length())
    share = rng.choice([0, 0.3, 0.8])
    return sales, {book for book in books if rng.random() < share}, rng.cutoff(len(books))


def _map_by(ap: Callable[[list[str], set[str], int], float]) -> Callable[..., float]:
    def score(predictions: Predictions, bought: Bought, k: int) -> float:
        return fmean(ap(predictions.get(c, []), books, k) for c, books in bought.items() if books)

    return score


_capped_ap = partial(ap_of_ids, denominator="min(R,k)")
_kaggle_map = _map_by(_capped_ap)


def _ap_with_duplicates(predicted: list[str], bought: set[str], k: int) -> float:
    return sum(precisions([book in bought for book in predicted[:k]])) / min(len(bought), k)


def _some_submission(rng: Untidy) -> tuple[Predictions, Bought, int]:
    searches = rng.several(Untidy.search)
    idle, *customers = rng.ids(len(searches) + 1)
    predictions, bought = {}, {}
    for customer, (predicted, bought[customer]) in zip(customers, searches, strict=True):
        if predicted and rng.random() < 0.4:
            predicted.insert(rng.randrange(len(predicted)), rng.choice(predicted))
        if rng.random() < 0.9:
            predictions[customer] = predicted
    if rng.random() < 0.4:
        predictions[idle], bought[idle] = ["a"], set()
    longest = max(len(predicted) for predicted, _ in searches)
    return rng.shuffled(predictions), rng.shuffled(bought), rng.cutoff(longest)


def _held_out_ranks(answer: Any) -> list[Ranking]:
    customers: list[Ranking] = first_hits(count=2)(answer)
    if not all(customer.hits(ITEMS) for customer in customers):
        raise ValueError(f"Every book is ranked, so each rank is from 1 to {ITEMS:,}.")
    return customers


def _sampled_mrr(customers: list[Ranking]) -> float:
    return fmean(sampled_rr(customer.hits()[0], ITEMS, NEGATIVES) for customer in customers)


EXERCISES = [
    Calculation(
        "14-five-customers",
        hints=[
            "Each customer has one held-out book. What is R, and how many terms does AP have?",
            "Each AP is 1/rank, or 0 if the book is below rank 10. Take the mean of all five.",
        ],
        metric="map",
        rankings=[Ranking.from_ranks([rank], total_relevant=1) for rank in (1, 4, 2, 12, 10)],
        k=10,
        targets=["drop-zero-queries", "divide-by-k", "sum-not-mean"],
        wrong={4 / 5: "That is the hit rate at 10. Should rank 10 earn as much as rank 1?"},
    ),
    Number(
        "14-already-owned",
        hints=[
            "Cross out the owned books first, and number the rest again from 1.",
            "Only an owned book above the held-out book changes its rank. Cut at 5 after that.",
        ],
        value=Fraction(1, 4),
        wrong={
            0: "You cut the list at 5 first. Remove the owned books, and then cut.",
            1 / 7: "That is the rank with the owned books still in the list.",
            1 / 3: "You moved the book up by four places. How many owned books are above it?",
            1: "An owned book is not a hit. Only the held-out book is relevant.",
        },
    ),
    Function(
        "14-from-the-future",
        hints=[
            "Try it on two purchases that are listed with the later one first.",
            "Sort by day before you split. Then look at whether `history` holds the answer.",
        ],
        reference=lambda purchases: _split(_by_day(purchases)),
        cases=_some_purchases,
        edge_cases=[([(9, "Emma"), (2, "Ulysses")],)],
        wrong={
            "The rows are not in the order of time, and the held-out book is in the history.": (
                lambda rows: ([book for _, book in rows], rows[-1][1])
            ),
            "The history no longer holds the answer. But is the last row the latest purchase?": (
                lambda rows: _split([book for _, book in rows])
            ),
            "The order is right now. But the recommender can see the held-out book.": (
                lambda rows: (_by_day(rows), _by_day(rows)[-1])
            ),
            "You sorted by title. The day should decide the order.": (
                lambda rows: _split(sorted(book for _, book in rows))
            ),
            "You held out the oldest purchase, so the future is used to predict the past.": (
                lambda rows: _split(_by_day(rows)[::-1])
            ),
        },
    ),
    Function(
        "14-write-bestsellers",
        hints=[
            "`Counter(sales)` from `collections` counts the copies of each book.",
            "Sort by the pair (-copies, title). Remove the owned books, and cut at k last.",
        ],
        reference=lambda sales, owned, k: _unowned(_chart(sales), owned)[:k],
        cases=_some_sales,
        edge_cases=[([], set(), 2), (["b", "a", "b"], {"b"}, 1), (["b", "a"], set(), 2)],
        wrong={
            "You cut at k before removing the owned books, so the list can be too short.": (
                lambda sales, owned, k: _unowned(_chart(sales)[:k], owned)
            ),
            "The books that the customer owns are still in the list.": (
                lambda sales, owned, k: _chart(sales)[:k]
            ),
            "Books with equal sales stay in the order of their first sale. Use A to Z.": (
                lambda sales, owned, k: [
                    b for b, _ in Counter(_unowned(sales, owned)).most_common(k)
                ]
            ),
            "Books with equal sales go from Z to A, because you reversed the whole order.": (
                lambda sales, owned, k: sorted(
                    set(sales) - owned, key=lambda book: (sales.count(book), book), reverse=True
                )[:k]
            ),
            "The book with the fewest sales comes first.": (
                lambda sales, owned, k: sorted(
                    sorted(set(sales) - owned), key=Counter(sales).__getitem__
                )[:k]
            ),
        },
    ),
    Number(
        "14-rank-in-the-sample",
        hints=[
            "How many books are above the held-out book? What share of the 9,900 others is that?",
            "You expect the same share of the 99 to be above it. Its rank is one more than that.",
        ],
        value=6,
        wrong={
            5: "That is how many negatives you expect above it. What is its rank, then?",
            501: "That is its rank among all the books. Most of those above it are not sampled.",
            50.5: "That is the mean rank of a random book. This one is better than most.",
            1 / 6: "That is one over the mean rank. The question asks for the rank.",
        },
    ),
    Choice(
        "14-read-the-paper",
        hints=[
            "What does sampling do to a rank? Can it ever make the rank worse?",
            "With one held-out item, which metrics are equal? And does sampling keep an order?",
        ],
        right=["b", "d"],
        wrong={
            "a": "That is the hit rate among 100 items. The real page chooses from 50,000.",
            "c": "Sampling can reverse the order of two systems, even on average.",
            "e": "More users reduce noise. The error from sampled negatives is a bias.",
        },
    ),
    Number(
        "14-three-customers",
        hints=[
            "First decide who is in the mean. Then find min(R, 12) for each of them.",
            "Ben's second scarf uses rank 3 and earns nothing, so his second hit is at rank 4.",
        ],
        value=(Fraction(3, 12) + (Fraction(1, 2) + Fraction(2, 4)) / 2) / 2,
        wrong={
            (3 / 20 + 1 / 2) / 2: "You divided Ana's sum by R. Kaggle divides by min(R, 12).",
            (3 / 12 + 1 / 2) / 3: "You counted Caro as 0. Under these rules, she is left out.",
            (3 / 12 + (1 / 2 + 2 / 3) / 2) / 2: "You removed the duplicate. It keeps its place.",
            (3 / 12 + (1 / 2 + 2 / 3 + 3 / 4) / 2) / 2: (
                "count-duplicates",
                "You counted the scarf twice. Only its first place is a hit.",
            ),
            (1 + 1 / 2) / 2: (
                "divide-by-hits",
                "You divided Ana's sum by her three hits, or you forgot the mean. Twelve hits "
                "would have fitted in her list.",
            ),
            (3 / 12 + 1 / 12) / 2: (
                "divide-by-k",
                "You divided Ben's sum by 12. He bought only two items.",
            ),
        },
    ),
    Construction(
        "14-reverse-the-order",
        hints=[
            "The full RR is high only at the very top. The sampled RR is still high at rank 20.",
            "Give A one perfect rank and one very bad rank. Give B two fairly good ranks.",
        ],
        read=pair(_held_out_ranks),
        needs={
            "A's full MRR is at least ten times B's": lambda a, b: mrr(a) >= 10 * mrr(b),
            "B has the higher sampled MRR": lambda a, b: _sampled_mrr(b) > _sampled_mrr(a),
        },
        shows={"The full MRR": mrr, "The sampled MRR": _sampled_mrr},
    ),
    Function(
        "14-write-kaggle-map",
        hints=[
            "Loop over `bought`, skip the empty sets, and use `predictions.get(customer, [])`.",
            "Keep a set of the items found so far. An item is a hit only if it is not yet in it.",
            "Divide each customer's sum by `min(len(items), k)`, and then take the mean.",
        ],
        reference=_kaggle_map,
        cases=_some_submission,
        edge_cases=[
            ({"Ana": ["a", "a", "b"]}, {"Ana": {"a", "b"}}, 3),
            ({"Ana": ["a"]}, {"Ana": {"a", "b"}}, 1),
            ({"Ana": ["a"]}, {"Ana": {"a"}, "Ben": {"a"}}, 2),
            ({"Ana": ["a"], "Ben": ["a"]}, {"Ana": {"a"}, "Ben": set()}, 2),
        ],
        without=[average_precision],
        wrong={
            "You divide by R. Kaggle divides by min(R,k).": _map_by(ap_of_ids),
            ("count-duplicates", "An item that is listed twice counts twice."): _map_by(
                _ap_with_duplicates
            ),
            "You remove the duplicates, so later items move up. A duplicate keeps its place.": (
                _map_by(lambda ids, bought, k: _capped_ap([*dict.fromkeys(ids[:k])], bought, k))
            ),
            "You remove the duplicates before cutting at k. A duplicate keeps its place.": (
                _map_by(lambda ids, bought, k: _capped_ap([*dict.fromkeys(ids)], bought, k))
            ),
            "Customers who bought nothing are in your mean. These rules leave them out.": (
                lambda predictions, bought, k: fmean(
                    _capped_ap(predictions.get(c, []), items, k) for c, items in bought.items()
                )
            ),
            ("drop-zero-queries", "You leave out a buyer with no predictions. Give them 0."): (
                lambda predictions, bought, k: _kaggle_map(
                    predictions, {c: bought[c] for c in predictions}, k
                )
            ),
        },
    ),
]
