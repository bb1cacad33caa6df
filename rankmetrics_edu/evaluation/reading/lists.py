"""Tables with one row per query, whose cells hold a list of results or {id: number}."""

from collections import Counter
from collections.abc import Iterable, Set, Sized
from itertools import chain, repeat
from math import isnan
from numbers import Real
from typing import Any, NoReturn

from rankmetrics_edu.evaluation.options import ORDER_ROLES
from rankmetrics_edu.evaluation.reading import items, objects, roles
from rankmetrics_edu.evaluation.reading.cells import ID_TYPES, are_tidy_ids
from rankmetrics_edu.evaluation.reading.request import SWAPPED, plain, words
from rankmetrics_edu.evaluation.reading.sides import Run
from rankmetrics_edu.evaluation.reading.table import Table
from rankmetrics_edu.evaluation.reading.written_lists import PUNCTUATION, unwritten

BATCH = 2000
"""So many results stay in the processor's cache while they are copied and checked."""


class Lists:
    """`entries` has what each of `queries` was given, still in the user's own form."""

    def __init__(self, table: Table, run: Run | None = None) -> None:
        """The ids of a `run` show which marks cannot separate the ids of its judgments."""
        self.table, self.request, self.queries = table, table.request, table.queries
        if len(set(self.queries)) < len(self.queries):
            twice = Counter(self.queries).most_common(1)[0][0]
            row = self.queries.index(twice, self.queries.index(twice) + 1)
            self.refuse(row, "appears twice.")
        self.entries = table.cells(table.doc)
        if table.layout == "table" and str in set(map(type, self.entries)):
            self.entries, separator = unwritten(table, run.marks if run else ())
            table.described += f" (split at {separator!r})" if separator else ""
        self.forms = set(map(type, self.entries))
        if any(hasattr(form, "dtypes") for form in self.forms):
            self.entries = [objects.as_entry(entry, self.request) for entry in self.entries]
            self.forms = set(map(type, self.entries))
        self.beside = self._parallel_fields() if table.layout == "table" else {}

    def _parallel_fields(self) -> items.Fields:
        """Lists such as "grades" or "ranks" that stand beside the ids, with a number for each."""
        table, fields = self.table, {}
        roles = ["grade"] if self.request.kind == "qrels" else ORDER_ROLES
        for place, header in enumerate(table.headers):
            name = str(header).removesuffix("s")
            is_field = any(self.request.places(role, [name, *words(name)[-1:]]) for role in roles)
            if place == table.doc or not is_field:
                continue
            cells = table.cells(place)
            if any(map(_differ_in_shape, cells, self.entries)):
                continue
            numbers = list(chain.from_iterable(cells))
            if not all(issubclass(kind, Real) for kind in set(map(type, numbers))):
                continue
            # Scores or distances that are sorted only confirm the order of the list.
            is_merit = words(name)[-1:] in (["score"], ["distance"]) and roles != ["grade"]
            if not (is_merit and not self.request.options.order and _are_sorted(cells)):
                fields[name] = numbers
        return fields

    def refuse(self, row: int, cause: str) -> NoReturn:
        self.table.refuse(f"query {self.queries[row]!r:.60} {cause}", row)

    def tidy_copies(self) -> tuple[list[Any], type] | None:
        """The entries and the type of their ids, if no id or number needs a closer look.

        They are copied, since the user may change them while the report is still in use.
        """
        if self.beside:
            return None
        copies: list[Any] = []
        id_types, are_dicts = set[type](), self.forms == {dict}
        copy: Any = dict.copy if are_dicts else list
        step = max(1, BATCH // (len(self.entries[0]) + 1))
        for start in range(0, len(self.entries), step):
            batch = list(map(copy, self.entries[start : start + step]))
            if are_tidy_ids(chain.from_iterable(batch)):
                id_types.add(str)
            elif kinds := set(map(type, chain.from_iterable(batch))):
                id_types.add(int if kinds == {int} else object)
            if are_dicts and not _are_numbers(chain.from_iterable(map(dict.values, batch))):
                return None
            copies += batch
        return (copies, id_types.pop()) if id_types in ({str}, {int}) else None

    def flattened(self) -> Table:
        """The same with one row per result or judgment, so that it is checked as any table is."""
        table, request = self.table, self.request
        lists = [self._as_list(row, entry) for row, entry in enumerate(self.entries)]
        are_dicts = {hasattr(self.entries[row], "items") for row, own in enumerate(lists) if own}
        if request.kind == "run" and len(are_dicts) > 1:
            request.refuse("some queries have a list of ids, others {id: score}. Use one form.")
        queries, lines = (
            list(chain.from_iterable(map(repeat, column, map(len, lists))))
            for column in (self.queries, table.lines)
        )
        fields, layout = self._fields(list(chain.from_iterable(lists)), queries, any(are_dicts))
        fields |= {name: cells for name, cells in self.beside.items() if name not in fields}
        columns = [queries, *fields.values()]
        flat = Table(["", *fields], columns, lines, table.unit, layout, request=request)
        flat.listed, flat.described = self.queries, table.described
        if items.ID in fields:
            return flat
        for name, cells in fields.items():
            is_query = plain(name) in ("queryid", "qid", "query")
            if is_query and len(set(map(str, cells))) > len(self.queries):
                request.refuse_layout(f"the records of several queries are under {queries[0]!r}.")
        if (doc := roles.doc_place(flat)) is None:
            self._refuse_without_id(queries[0], next(chain.from_iterable(lists)))
        flat.doc, flat.described = doc, f"{table.described}, {flat.headers[doc]}"
        return flat

    def _as_list(self, row: int, entry: Any) -> list[Any]:
        is_run = self.request.kind == "run"
        if hasattr(entry, "items"):
            return list(zip(entry.keys(), entry.values(), strict=True))
        if isinstance(entry, Set) and is_run and not hasattr(entry, "mapping"):
            self.refuse(row, f"has a set of results, and a set has no order. {SWAPPED}")
        if isinstance(entry, Iterable) and not isinstance(entry, str | bytes):
            return list(entry.tolist() if hasattr(entry, "tolist") else entry)
        if is_run or not isinstance(entry, ID_TYPES) or {"[", *PUNCTUATION} & {*str(entry)}:
            role = self.request.list_role
            self.refuse(row, f"needs a list of {role} ids or {{id: number}}, not {entry!r:.60}.")
        return [entry]

    def _fields(
        self, flat: list[Any], queries: list[str], from_dicts: bool
    ) -> tuple[items.Fields, str]:
        """The items' fields by name, and the layout that they make."""
        request, is_run = self.request, self.request.kind == "run"
        takes_whole_items = is_run and request.options.doc_id and not from_dicts
        if takes_whole_items or not {tuple, list} & set(map(type, flat)):
            return items.of_others(flat, request), "lists"
        if not is_run:  # Among judgments, an id without a number is relevant.
            flat = [(item, 1) if isinstance(item, ID_TYPES) else item for item in flat]
        for query, item in () if from_dicts else zip(queries, flat, strict=True):
            if not items.is_pair(item):
                self._refuse_without_id(query, item)
        return items.of_pairs(flat, request), "pairs" if is_run and not from_dicts else "dicts"

    def _refuse_without_id(self, query: str, item: Any) -> NoReturn:
        function = "" if self.request.options.in_terminal else ", or give doc_id=lambda result: ..."
        self.refuse(
            self.queries.index(query),
            f"needs ids, (id, number) pairs or objects with an id, and has {item!r:.80}. Name the "
            f"field that holds the id with {self.request.naming('doc', 'FIELD')}{function}",
        )


def _differ_in_shape(numbers: Any, ids: Any) -> bool:
    are_lists = all(
        isinstance(each, Sized) and not isinstance(each, str | Set | dict)
        for each in (numbers, ids)
    )
    return not are_lists or len(numbers) != len(ids)


def _are_sorted(lists: list[Any]) -> bool:
    return any(
        all(sorted(each, reverse=way) == list(each) for each in lists) for way in (True, False)
    )


def _are_numbers(values: Iterable[Any]) -> bool:
    try:
        total = sum(values)
    except (TypeError, OverflowError):
        return False
    return isinstance(total, int) or isinstance(total, float) and not isnan(total)
