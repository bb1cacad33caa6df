"""Which column puts a run in order, and which others claim to."""

from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from rankmetrics_edu.evaluation.doubts import Reading
from rankmetrics_edu.evaluation.options import ORDER_ROLES
from rankmetrics_edu.evaluation.reading import direction
from rankmetrics_edu.evaluation.reading.request import SWAPPED, words
from rankmetrics_edu.evaluation.reading.roles import spare_places
from rankmetrics_edu.evaluation.reading.sheet import UNNAMED_NUMBER
from rankmetrics_edu.evaluation.reading.table import Table

# The columns that each value of the option `order` can go by, with the most suitable first.
USABLE = {
    "rank": ["rank"],
    "score": ["score", "distance"],
    "distance": ["distance", "score", "rank"],
}
RANK_WORDS = {"rnk", "order", "place"}
LATER_STAGE = {"rerank", "reranked", "reranker", "new", "final"}


class Order(NamedTuple):
    by: str
    """One of `ORDERS`."""
    place: int = -1

    @property
    def sign(self) -> int:
        """Times this, a higher number is better."""
        return 1 if self.by == "score" else -1

    @property
    def gives_ranks(self) -> bool:
        """Whether it says where each result stands, so that there are no ties."""
        return self.by in ("rank", "row")

    def merits(self, table: Table) -> list[Any]:
        """A number for each row, where higher is better, or None."""
        if self is BY_ROW:
            return list(range(0, -table.height, -1))
        numbers = table.numbers(self.place)
        if self.by == "rank" and (first := table.request.options.first_rank) is not None:
            numbers = [None if rank is None or rank < first else rank for rank in numbers]
        return [None if number is None else number * self.sign for number in numbers]

    def described(self, table: Table) -> str:
        if self is BY_ROW:
            return "in the order given"
        has_header = table.layout in ("table", "lists") and self.place >= 0
        name = table.headers[self.place] if has_header else self.by
        return f"ordered by {name}, {'highest' if self.by == 'score' else 'lowest'} first"


BY_ROW = Order("row")


def claims(table: Table) -> list[Order]:
    """All that claims to order the results. The first holds, unless another contradicts it."""
    said = table.request.options.order
    if said == "row":
        return [BY_ROW]
    if table.layout == "TREC":
        return _claims_of_trec(table, said)
    if table.layout in ("dicts", "three columns", "pairs"):
        return [Order(said, UNNAMED_NUMBER)] if said else _claims_of_unnamed(table)
    return _claims_as_said(table, said) if said else _claims_of_headers(table)


def choose(table: Table, orders: list[Order]) -> Order:
    """The order to go on with. If there are several, each is a reading."""

    def reading(order: Order) -> Reading[Order]:
        if order is BY_ROW:
            return Reading(order, "the results are in the order given", {"order": "row"})
        header = table.headers[order.place]
        is_known = table.layout == "pairs" or table.request.places(order.by, [header])
        is_only = is_known and [other.by for other in orders].count(order.by) == 1
        settings = {"order": order.by} if is_only else {"columns": {order.by: header}}
        meaning = f"{table.label(order.place)} holds the {direction.MEANING[order.by]}"
        return Reading(order, meaning, settings)

    return table.request.choose("order", list(map(reading, orders))) if orders[1:] else orders[0]


def _offered(table: Table) -> list[Order]:
    offered = [Order(by, place) for by in ORDER_ROLES for place in table.places(by)]
    # If no column holds numbers, a table's is kept, so that its first fault is reported.
    fit = [order for order in offered if table.holds_numbers(order.place)]
    return fit if fit or table.layout == "lists" else offered


def _claims_as_said(table: Table, said: str) -> list[Order]:
    offered = _offered(table)
    by_role = ([Order(said, o.place) for o in offered if o.by == by] for by in USABLE[said])
    usable = next(filter(None, by_role), [])
    if not usable and (table.layout, said) != ("lists", "rank"):
        naming = table.request.naming(said)
        table.refuse(f"it has no {said} to go by. If a column holds that, name it with {naming}.")
    return usable or [BY_ROW]


def _claims_of_headers(table: Table) -> list[Order]:
    offered, is_list = _offered(table), table.layout == "lists"
    if not offered:
        return [BY_ROW, *_unknown_rivals(table)] if is_list else [_spare_order(table)]
    named = [order for order in offered if table.is_named(*order)]
    first, *rivals = named or offered + _unknown_rivals(table)
    if first.by == "rank":
        return [_checked_ranks(first, table), *rivals]
    if is_list and not named:
        return [BY_ROW, first, *rivals]
    sample, header = table.sample(first.place), table.headers[first.place]
    by = direction.of_column(sample, first.by, table.request, header)
    return [Order(by, first.place), *rivals]


def _unknown_rivals(table: Table) -> list[Order]:
    """Unknown columns that may be the real order. A part of the score, such as bm25_score, is not.

    One counts if its header speaks of a later stage, if the rows follow it, or if it ranks a list.
    """
    rivals = []
    for place in spare_places(table, table.query, table.doc):
        *before, last = words(table.headers[place]) or [""]
        by = "rank" if last in RANK_WORDS else last
        if by not in USABLE or not table.holds_numbers(place):
            continue
        is_final = LATER_STAGE.intersection(before) or (table.layout, by) == ("lists", "rank")
        if is_final or direction.are_sorted(table.sample(place), by):
            rivals.append(Order(by, place))
    return rivals


def _claims_of_unnamed(table: Table) -> list[Order]:
    place, sample = UNNAMED_NUMBER, table.sample(UNNAMED_NUMBER)
    if table.layout == "pairs":
        return [BY_ROW, Order(direction.of_pairs(sample), place)]
    if table.layout == "dicts":
        return [Order(direction.of_dicts([s for s in sample if s[1:]], table.request), place)]
    order = Order(direction.of_third_column(sample, table.request), place)
    return [_checked_ranks(order, table) if order.by == "rank" else order]


def _claims_of_trec(table: Table, said: str | None) -> list[Order]:
    rank, score, request = table.headers.index("rank"), table.headers.index("score"), table.request
    if said:
        return [Order(said, rank if said == "rank" else score)]
    ranks, scores = table.sample(rank), table.sample(score)
    if sum(map(_start_again, ranks)) * 2 > len(ranks):
        table.refuse(
            "the ranks start again within a query, so this looks like two runs in one file. "
            f"Keep one, or merge them with {request.options.spelled(order='score')}."
        )
    # The scores should fall in the order of the ranks, or else in that of the lines.
    if list(map(len, ranks)) == list(map(len, scores)):
        pairs = (sorted(each, key=itemgetter(0)) for each in map(zip, ranks, scores))
        scores = [[number for _, number in each] for each in pairs]
    by = direction.of_column(scores, "score", request, "score")
    return [Order(by, score), Order("rank", rank)]


def _start_again(ranks: list[float]) -> bool:
    return ranks[0] == min(ranks) and any(a > b == ranks[0] for a, b in pairwise(ranks))


def _checked_ranks(order: Order, table: Table) -> Order:
    """A rank column that counts through the whole file would push each query further down."""
    queries = table.first_filled(table.query)
    if not (table.counts_rows(order.place) and 1 < len(set(queries)) < len(queries)):
        return order
    readings = [
        Reading(
            order, f"{table.headers[order.place]!r} holds each result's rank", {"order": "rank"}
        ),
        Reading(BY_ROW, "it only numbers the rows", {"order": "row"}),
    ]
    return table.request.choose("row numbers", readings)


def _spare_order(table: Table) -> Order:
    """With no order column recognised, any other column of numbers may be the one."""
    spare = list(filter(table.holds_numbers, spare_places(table, table.query, table.doc)))
    for place in set(spare) & set(table.places("grade")):
        table.refuse(
            f"it has grades and nothing to order by. {SWAPPED} If not, say what orders it, with "
            f"{table.naming('score', place)} or with {table.request.options.spelled(order='row')}."
        )
    return choose(table, [BY_ROW, *(Order(by, p) for p in spare for by in ("score", "distance"))])
