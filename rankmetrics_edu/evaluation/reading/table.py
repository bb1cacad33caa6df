"""A sheet as one request reads it: with a role for each column, and with checked ids."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count
from operator import ne
from typing import Any, NoReturn, Self

from rankmetrics_edu.evaluation.reading.cells import as_texts, id_faults
from rankmetrics_edu.evaluation.reading.request import Request, plain
from rankmetrics_edu.evaluation.reading.sheet import Sheet

SAMPLE_ROWS, SAMPLE_QUERIES = 2000, 20


@dataclass(kw_only=True)
class Table(Sheet):
    """A column goes by its place, counted from 0. roles.py finds `query` and `doc`."""

    request: Request
    query: int = 0
    doc: int = 1
    has_lists: bool = False
    """Whether there is one row per query, with a list of ids in the column `doc`."""
    texts: dict[str, str] = field(default_factory=dict)
    """The wording of each query, where the sheet has it beside the id."""
    listed: list[str] = field(default_factory=list)
    """Every query, in a layout in which a query can be there with no rows."""
    described: str = ""
    """Which columns were used, for the report."""

    @cached_property
    def names(self) -> list[str]:
        return list(map(plain, self.headers))

    def places(self, role: str) -> list[int]:
        return self.request.places(role, self.headers)

    def has(self, *roles: str) -> bool:
        """Whether a column could play any of these roles."""
        return any(map(self.places, roles))

    def is_named(self, role: str, place: int) -> bool:
        """Whether the user gave this column this role."""
        return self.names[place] in self.request.named.get(role, ())

    def naming(self, role: str, place: int) -> str:
        return self.request.naming(role, self.headers[place])

    def refuse(self, cause: str, row: int | None = None) -> NoReturn:
        self.request.refuse(cause, None if row is None else self.lines[row], self.unit)

    def whose(self, row: int) -> str:
        return f"document {self.docs[row]!r:.60} for query {self.queries[row]!r:.60}"

    def shown(self, place: int, row: int) -> str:
        cell = self.cells(place)[row]
        return "blank" if cell in (None, "") else f"{cell!r:.60}"

    @cached_property
    def queries(self) -> list[str]:
        return self._ids(self.query, "query")

    @cached_property
    def docs(self) -> list[str]:
        return self._ids(self.doc, "doc")

    def _ids(self, place: int, role: str) -> list[str]:
        cells = self.cells(place)
        texts = as_texts(cells)
        is_single = "32" in str(getattr(self.columns[place], "dtype", ""))
        for row, cause in id_faults(cells, texts, exact=2**24 if is_single else 2**53):
            whose = f"in query {self.queries[row]!r:.60}, " if role == "doc" and self.listed else ""
            self.refuse(f"{whose}the {role} id {cause}", row)
        return texts

    def checked_numbers(self, place: int, role: str) -> list[float]:
        """The column as floats. A cell that is not a number is refused."""
        numbers: list[Any] = self.numbers(place)
        if None in numbers:
            row = numbers.index(None)
            shown = self.shown(place, row)
            self.refuse(f"the {role} of {self.whose(row)} is {shown}, not a number.", row)
        return numbers

    @cached_property
    def rows(self) -> dict[str, range | list[int]]:
        """The rows of each query."""
        queries = self.queries
        starts = list(compress(count(), map(ne, queries, [None, *queries])))
        names = [queries[start] for start in starts]
        rows: dict[str, Any] = {query: [] for query in [*self.listed, *names]}
        if len(set(names)) == len(names):  # Each query's rows stand together.
            rows.update(zip(names, map(range, starts, [*starts[1:], len(queries)]), strict=True))
        else:
            for row, query in enumerate(queries):
                rows[query].append(row)
        return rows

    @cached_property
    def few(self) -> Self:
        """The rows of a few of the first queries: those with the most rows."""
        first = Counter(as_texts(self.cells(self.query, SAMPLE_ROWS)))
        return self.where(self.query, dict(first.most_common(SAMPLE_QUERIES)))

    def sample(self, place: int) -> list[list[float]]:
        """For a few queries, their numbers in this column, in the order of the rows."""
        lists: dict[str, list[float]] = {}
        queries = as_texts(self.few.cells(self.query))
        for query, number in zip(queries, self.few.numbers(place), strict=True):
            if number is not None:
                lists.setdefault(query, []).append(number)
        return list(lists.values())
