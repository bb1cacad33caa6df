"""What every format becomes: cells under headers, before any column has been given a role."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Self

from rankmetrics_edu.evaluation.reading.cells import as_numbers, as_texts

Column = Any
"""A list, a NumPy array or a Polars series."""

TEXT_TYPES = ("String", "Categorical")
MOST_COLUMNS = 1000
FIRST_CELLS = 200
UNNAMED_NUMBER = 2
"""The place of the number in the layouts "three columns", "pairs" and "dicts"."""


@dataclass
class Sheet:
    headers: list[Any]
    columns: list[Column]
    lines: Column
    unit: str = "line"
    """What `lines` counts, for messages. It is empty if the rows come from a dict."""
    layout: str = "table"
    """Without a header, a file is "TREC" or "three columns". With one row per query, Python
    objects are a "dict" or "rows by place"; flattened, they are "lists", "pairs" or "dicts"."""
    large: bool = False
    """Whether it is worth the time that Polars takes to load."""
    from_records: bool = False
    """Whether None stands for a missing field, and not for an empty cell."""
    from_workbook: bool = False
    decimal_comma: bool = False
    plain_ids: bool = False
    """Whether the ids are known to need no tidying."""
    unquoted: "Sheet | None" = None
    """The same file with its double quotes taken as text, where that is a second reading."""

    @property
    def height(self) -> int:
        return len(self.lines)

    def cells(self, place: int, count: int | None = None) -> list[Any]:
        column = self.columns[place]
        return as_list(column if count is None else column[:count])

    def numbers(self, place: int) -> list[float | None]:
        return as_numbers(self.cells(place), self.decimal_comma)

    def label(self, place: int) -> str:
        """The column's header for a message, with its number if another has the same header."""
        header = self.headers[place]
        has_twin = as_texts(self.headers).count(str(header)) > 1
        return f"{header!r} (column {place + 1})" if has_twin else repr(header)

    def first_filled(self, place: int) -> list[str]:
        return list(filter(None, as_texts(self.cells(place, FIRST_CELLS))))

    def holds_numbers(self, place: int) -> bool:
        numbers = as_numbers(self.first_filled(place), decimal_comma=True)
        return numbers.count(None) * 2 < len(numbers)

    def holds_lists(self, place: int) -> bool:
        first = self.cells(place, 1)[0]
        return isinstance(first, Collection) and not isinstance(first, str | bytes | tuple)

    def determines(self, place: int, other: int) -> bool:
        """Whether each value of the first column goes with only one value of the other."""
        pairs = self.distinct(place, other)
        return len(dict(pairs)) == len(pairs)

    def counts_rows(self, place: int) -> bool:
        """Whether the column goes up by one from each row to the next, as a row number does."""
        numbers = as_numbers(self.cells(place, FIRST_CELLS))
        start = numbers[0] if numbers[1:] else None
        return start is not None and numbers == [start + row for row in range(len(numbers))]

    def filled(self, place: int) -> int:
        column = self.columns[place]
        if isinstance(column, list):
            return len(column) - column.count(None) - column.count("")
        return int(column.count())

    def distinct(self, *places: int) -> list[Any]:
        """The different combinations of these columns' cells, as text. Blank cells are left out."""
        columns = [self.columns[place] for place in places]
        if all(_is_series(column) and not column.dtype.is_nested() for column in columns):
            import polars as pl

            frame = pl.DataFrame({str(number): column for number, column in enumerate(columns)})
            # Equal rows mostly stand together, and it is quicker to compare neighbours first.
            changes = pl.any_horizontal(pl.all().ne_missing(pl.all().shift()))
            columns = frame.filter(changes).unique(maintain_order=True).get_columns()
        rows = dict.fromkeys(zip(*(as_texts(as_list(c)) for c in columns), strict=True))
        return list(filter(all, rows))

    def where(self, place: int, wanted: Collection[str]) -> Self:
        """The rows whose cell in this column, as text, is wanted."""
        column = self.columns[place]
        if _is_series(column) and (column.dtype.is_integer() or str(column.dtype) in TEXT_TYPES):
            column = column.cast(str)
            mask = (column if self.plain_ids else column.str.strip_chars()).is_in(list(wanted))
            rows = mask.arg_true().to_list()
        else:
            mask = map(set(wanted).__contains__, as_texts(as_list(column)))
            rows = list(compress(range(self.height), mask))
        columns = [pick(column, rows) for column in self.columns]
        return replace(self, columns=columns, lines=pick(self.lines, rows))

    def with_rows_of(self, other: "Sheet") -> Self:
        return replace(self, columns=other.columns, lines=other.lines, plain_ids=other.plain_ids)


def as_list(column: Column) -> list[Any]:
    if isinstance(column, list):
        return column
    cells: list[Any] = column.to_list() if _is_series(column) else column.tolist()
    return cells


def pick(column: Column, rows: Sequence[int]) -> Column:
    if isinstance(rows, range):
        return column[rows.start : rows.stop]
    return [column[row] for row in rows] if isinstance(column, list | range) else column[rows]


def _is_series(column: Column) -> bool:
    return hasattr(column, "to_frame")
