"""Dicts, lists of records, matrices and data frames, as sheets."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import chain
from numbers import Real
from typing import Any

from rankmetrics_edu.evaluation.reading.files import MOST_CELLS
from rankmetrics_edu.evaluation.reading.request import ROLES, Request
from rankmetrics_edu.evaluation.reading.sheet import MOST_COLUMNS, Sheet

MOST_KEYS_AS_HEADERS = 20
LARGE_FRAME = 20_000
EMPTY_PLACE = -1
"""What FAISS and other indexes return where they found fewer neighbours than were asked for."""


def read(source: Any, request: Request) -> Sheet:
    if isinstance(source, Mapping):
        return of_dict(source, request)
    if hasattr(source, "collect_schema"):
        return _of_polars(source.lazy().collect())
    if hasattr(source, "iloc"):
        if source.ndim == source.index.nlevels == 1:
            return of_dict(source, request)
        return _of_pandas(source.to_frame() if source.ndim == 1 else source)
    if not isinstance(source, Iterable) or isinstance(source, bytes) or hasattr(source, "read"):
        request.refuse(f"give a path, a dict or a data frame, not {source!r:.60}.")
    rows = source.tolist() if hasattr(source, "tolist") else list(source)
    first = rows[0] if rows else {}
    is_numbered = isinstance(first, Mapping) and all(isinstance(n, Real) for n in first.values())
    if hasattr(first, "_asdict") or isinstance(first, Mapping) and not is_numbered or not rows:
        return of_records(rows, request)
    if is_numbered and request.query_places(list(first)):
        return of_records(rows, request)
    return _of_rows_by_place(rows, request)


def as_entry(entry: Any, request: Request) -> Any:
    """One query's frame as records, and its pandas series as ids or as {id: number}."""
    if hasattr(entry, "columns"):
        sheet = read(entry, request)
        rows = zip(*map(sheet.cells, range(len(sheet.headers))), strict=True)
        return [dict(zip(sheet.headers, row, strict=True)) for row in rows]
    if not hasattr(entry, "iloc"):
        return entry
    holds_ids = entry.dtype.kind == "O" and all(isinstance(cell, str) for cell in entry)
    if holds_ids or request.places("doc", [entry.name]):
        return entry.tolist()
    if not entry.index.is_unique:
        request.refuse("the index of a series holds the ids, and one of them is repeated.")
    return entry.to_dict()


def of_dict(source: Any, request: Request) -> Sheet:
    """{query: its judgments or results}, or a table written as {header: its cells}."""
    keys = list(source.keys())
    values = list(source.values()) if isinstance(source, Mapping) else source.tolist()
    values = _lasting(values)
    if len(keys) < MOST_KEYS_AS_HEADERS and _are_columns(keys, values, request):
        columns = [list(v.values() if isinstance(v, Mapping) else v) for v in values]
        if len(set(map(len, columns))) > 1:
            request.refuse(f"the columns {keys!r:.200} differ in length.")
        return Sheet(keys, columns, range(1, len(columns[0]) + 1), "row")
    return _of_entries(keys, values, "dict", request)


def _lasting(entries: list[Any]) -> list[Any]:
    """A generator or a zip can be read only once, and each reading needs it."""
    if not any(issubclass(kind, Iterator) for kind in set(map(type, entries))):
        return entries
    return [list(entry) if isinstance(entry, Iterator) else entry for entry in entries]


def _are_columns(keys: list[Any], values: list[Any], request: Request) -> bool:
    """Short queries may happen to be words such as "question" and "document"."""
    if not request.is_header(keys) or not all(isinstance(value, Sized) for value in values):
        return False
    known = {place for role in ROLES for place in request.places(role, keys)}
    return len(known) == len(keys) or len(set(map(len, values))) == 1 and len(known) * 2 > len(keys)


def of_records(rows: list[Any], request: Request, lines: list[int] | None = None) -> Sheet:
    rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
    numbers, unit = lines or range(1, len(rows) + 1), "line" if lines else "record"
    for number, row in zip(numbers, rows, strict=True):
        if not isinstance(row, dict | Mapping):
            cause = f"expected named fields such as query and doc, not a {type(row).__name__}."
            request.refuse(cause, number, unit)
    headers = list(dict.fromkeys(chain.from_iterable(rows)))
    if len(headers) > MOST_COLUMNS:
        request.refuse_header(headers)
    columns = [[row.get(header) for row in rows] for header in headers]
    return Sheet(headers, columns, numbers, unit, from_records=True)


def of_parquet(data: bytes, request: Request) -> Sheet:
    import polars as pl

    try:
        frame = pl.scan_parquet(io.BytesIO(data))
        if frame.select(pl.len()).collect().item() > MOST_CELLS:
            request.refuse(f"it has more than the limit of {MOST_CELLS:,} rows.")
        return _of_polars(frame.collect())
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        request.refuse(f"this is not a readable Parquet file ({str(error).splitlines()[0]}).")


def _of_polars(frame: Any) -> Sheet:
    import polars.selectors as columns

    as_text = columns.temporal() | columns.categorical() | columns.enum() | columns.decimal()
    frame = frame.with_columns(as_text.cast(str))
    lines = range(1, frame.height + 1)
    return Sheet(frame.columns, frame.get_columns(), lines, "row", large=len(lines) >= LARGE_FRAME)


def _of_pandas(frame: Any) -> Sheet:
    if any(level not in (None, *frame.columns) for level in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = [
        cells.to_numpy()
        if cells.dtype.kind in "iuf" and not cells.hasnans
        else cells.to_numpy(dtype=object, na_value=None).tolist()
        for _, cells in frame.items()
    ]
    lines = range(1, len(frame) + 1)
    return Sheet(list(frame.columns), columns, lines, "row", large=len(lines) >= LARGE_FRAME)


def _of_rows_by_place(rows: list[Any], request: Request) -> Sheet:
    """A matrix of ids, or any other list with one entry per query. Queries count from 0."""
    entries = [row.tolist() if hasattr(row, "tolist") else row for row in _lasting(rows)]
    for place, row in enumerate(entries):
        if not isinstance(row, list | tuple):
            continue
        kinds = set(map(type, row))
        if str in kinds and kinds & {int, float}:
            request.refuse_layout(f"{row!r:.60} looks like a record without the fields' names.")
        if float in kinds and any(cell % 1 for cell in row if isinstance(cell, float)):
            request.refuse(f"row {place} holds scores or distances, where ids were expected.")
        entries[place] = row = list(row)
        if request.kind == "qrels":
            row[:] = [doc for doc in row if doc != EMPTY_PLACE]
        while row and isinstance(row[-1], Real) and row[-1] == EMPTY_PLACE:
            row.pop()
    queries = list(map(str, range(len(entries))))
    return _of_entries(queries, entries, "rows by place", request)


def _of_entries(queries: list[Any], entries: list[Any], layout: str, request: Request) -> Sheet:
    return Sheet(["query", request.list_role], [queries, entries], range(len(queries)), "", layout)
