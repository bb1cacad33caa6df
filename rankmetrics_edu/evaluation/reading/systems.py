"""A run has one list per query. A table may hold several: of other systems, or of other users."""

from itertools import groupby
from operator import itemgetter

from rankmetrics_edu.evaluation.doubts import Reading
from rankmetrics_edu.evaluation.reading.cells import as_texts
from rankmetrics_edu.evaluation.reading.request import words
from rankmetrics_edu.evaluation.reading.roles import spare_places
from rankmetrics_edu.evaluation.reading.table import Table

MOST_NAMED = 10
SYSTEM_WORDS = {"system", "run", "model", "method", "retriever", "ranker", "reranker", "config"}


def one_system(table: Table) -> Table:
    """The rows of one system, where a column shows that the run holds the lists of several."""
    request, wanted = table.request, table.request.options.system
    _refuse_several_users(table)
    places = [place for place in table.places("system") if place != table.doc]
    if table.layout == "table" and "system" not in request.named:
        spare = spare_places(table, table.query, table.doc)
        places += [place for place in spare if _names_systems(table.few, place)]
    for place in places:
        names = [name for (name,) in table.distinct(place)]
        if wanted is not None and str(wanted) in names:
            request.used.add(f"system {wanted}")
            return table.where(place, [str(wanted)])
        if names[1:] and _holds_several_lists(table, place):
            header, shown = table.headers[place], names[:MOST_NAMED]
            readings = [Reading(n, f"the run is {header} {n!r:.60}", {"system": n}) for n in shown]
            merged = Reading("", "all rows are one run", {"columns": {"system": None}})
            if name := request.choose(f"system {place}", [*readings, merged]):
                return table.where(place, [name])
    return table


def _names_systems(few: Table, place: int) -> bool:
    """An unknown column needs two of three signs."""
    columns = (as_texts(few.cells(each)) for each in (few.query, place, few.doc))
    rows = sorted(zip(*columns, strict=True), key=itemgetter(0))
    lists = [key for key, _ in groupby(rows, key=itemgetter(0, 1))]
    has_word = not SYSTEM_WORDS.isdisjoint(words(few.headers[place]))
    is_so_called = has_word and not few.holds_numbers(place)
    cuts_into_lists = len(set(lists)) == len(lists) <= len(rows) / 2
    tells_repeats_apart = len(set(map(itemgetter(0, 2), rows))) < len(set(rows))
    return is_so_called + cuts_into_lists + tells_repeats_apart >= 2


def _refuse_several_users(table: Table) -> None:
    """In a search log, two users who type the same query get a list each."""
    users = table.places("user")
    if table.query in users or table.is_named("query", table.query):
        return
    for place in users:
        if _holds_several_lists(table, place):
            table.refuse(
                f"one query has the results of more than one {table.headers[place]!r}. Either each "
                "of those has a list of its own, or the rows of a query are one list. Say which, "
                f"with {table.naming('query', place)} or with {table.naming('query', table.query)}."
            )


def _holds_several_lists(table: Table, owner: int) -> bool:
    """If ranks put all of a query's rows in one order, they are one list from several sources."""
    if table.determines(table.query, owner):
        return False
    ranks = table.places("rank")
    return not ranks or len(table.distinct(table.query, ranks[0])) < table.height
