"""A simulated bookshop, and three recommenders for it. The books and the customers are invented.

A customer buys from a favourite shelf, or from the sales chart, or buys the sequel of the book
before. Each recommender makes use of one of these three habits.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import accumulate, cycle, pairwise, product
from random import Random

SEED = 1
CUSTOMERS, TEST_CUSTOMERS, PURCHASES = 3000, 300, 6
SEQUEL_CHANCE, CHART_CHANCE = 0.2, 0.3
POPULARITY_EXPONENT = 1.2
"""The book in place n of the sales chart is chosen in proportion to 1 / n ** this."""

GENRES = "Crime, Romance, Fantasy, Horror, Adventure, Comedy, Spies, War, Family, Travel"
PERIODS = "ancient, medieval, Victorian, modern, future"
ADJECTIVES = (
    "Last Silent Hidden Broken Golden Lost Secret Winter Burning Lonely Second Crooked Midnight "
    "Stolen Patient Forgotten Little Restless Honest Painted"
)
NOUNS = (
    "Baker Garden Letter Queen Bridge Clock Sailor Mirror Orchard Doctor Lantern Tower Thief "
    "Island Violin Widow Map River Tailor Crown Harbour Fox Library Captain Window"
)
PLACES = "Lisbon Cairo Oslo Lima Kyoto Venice Lagos Prague Delhi Quebec"
SHELVES = [f"{genre} ({period})" for genre in GENRES.split(", ") for period in PERIODS.split(", ")]


def _shuffled(items: list[str], rng: Random) -> list[str]:
    """Unlike `shuffle`, `random` is promised to give the same numbers in every Python version."""
    return sorted(items, key=lambda _: rng.random())


@cache
def books() -> list[str]:
    """The 5,000 titles, in the order of the catalogue, which says nothing about them."""
    parts = product(ADJECTIVES.split(), NOUNS.split(), PLACES.split())
    return _shuffled(["The {} {} of {}".format(*words) for words in parts], Random(SEED))


@cache
def shelves() -> dict[str, str]:
    """{book: its shelf}. There are 50 shelves of 100 books."""
    return dict(zip(books(), cycle(SHELVES)))


@cache
def _on_shelf() -> dict[str, list[str]]:
    return {shelf: books()[place :: len(SHELVES)] for place, shelf in enumerate(SHELVES)}


@cache
def customers() -> list[list[str]]:
    """The six different books that each customer bought, oldest purchase first."""
    rng = Random(SEED + 1)
    chart = _shuffled(books(), rng)
    appeal = list(accumulate(place**-POPULARITY_EXPONENT for place in range(1, len(chart) + 1)))
    sequel = dict(pair for shelf in _on_shelf().values() for pair in pairwise([*shelf, shelf[0]]))

    def visit() -> list[str]:
        [shelf] = rng.choices(list(_on_shelf().values()))
        bought: list[str] = []
        while len(bought) < PURCHASES:
            habit = rng.random()
            if habit < SEQUEL_CHANCE and bought:
                book = sequel[bought[-1]]
            elif habit > 1 - CHART_CHANCE:
                [book] = rng.choices(chart, cum_weights=appeal)
            else:
                [book] = rng.choices(shelf)
            if book not in bought:
                bought.append(book)
        return bought

    return [visit() for _ in range(CUSTOMERS)]


@cache
def _training() -> list[list[str]]:
    """No recommender sees any customer's last purchase."""
    return [bought[:-1] for bought in customers()]


@cache
def _sales_chart() -> list[str]:
    sales = Counter(book for history in _training() for book in history)
    return sorted(books(), key=lambda book: -sales[book])


@cache
def _followers() -> dict[str, Counter[str]]:
    """{book: how often each other book was bought straight after it}."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for history in _training():
        for book, after in pairwise(history):
            found[book][after] += 1
    return found


def bestsellers(history: list[str]) -> list[str]:
    """The same list for everybody, by the number of copies sold."""
    return _sales_chart()


def same_shelf(history: list[str]) -> list[str]:
    """The shelf that this customer has bought from most."""
    [(favourite, _)] = Counter(shelves()[book] for book in history).most_common(1)
    return _on_shelf()[favourite]


def bought_next(history: list[str]) -> list[str]:
    """The few books that others most often bought straight after this customer's latest one."""
    return [book for book, _ in _followers()[history[-1]].most_common(3)]


RECOMMENDERS: dict[str, Callable[[list[str]], list[str]]] = {
    "Bought next": bought_next,
    "Bestsellers": bestsellers,
    "Same shelf": same_shelf,
}


def recommend(recommender: str, history: list[str]) -> list[str]:
    """Every book, best first. Those that the recommender omits follow in catalogue order."""
    return list(dict.fromkeys([*RECOMMENDERS[recommender](history), *books()]))


def ranks(recommender: str) -> list[int]:
    """The rank of each test customer's last purchase, among the books that they do not own."""
    return [_rank(recommender, customer) for customer in range(TEST_CUSTOMERS)]


@cache
def _rank(recommender: str, customer: int) -> int:
    *history, held_out = customers()[customer]
    ranked = recommend(recommender, history)
    above = ranked[: ranked.index(held_out)]
    return len(above) - len(set(history).intersection(above)) + 1
