"""Lines cut into cells. Each row keeps its line number. Only blank rows and comments are lost."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from rankmetrics_edu.evaluation.reading.cells import as_numbers
from rankmetrics_edu.evaluation.reading.request import Request
from rankmetrics_edu.evaluation.reading.sheet import MOST_COLUMNS, Sheet

LARGE_TEXT = 1_500_000
"""From this many characters on, Polars wins back the time that it takes to load."""

Row = tuple[int, list[str]]


class Unused:
    """The type of a column that need not be kept."""


class Repeated:
    """The type of a column that mostly has the same text on every line."""


def split(
    blocks: Iterator[str], separator: str, types: Sequence[type], skip: int, request: Request
) -> Sheet:
    """The rows after the first `skip` lines. A space stands for any mix of spaces and tabs.

    `types` has what each column is expected to hold. It is a hint for speed, and changes no result.
    """
    if len(types) > MOST_COLUMNS:
        request.refuse(f"it has more than the limit of {MOST_COLUMNS:,} columns.")
    head = "".join(next(blocks).split("\n", skip)[skip:])
    large = len(head) >= LARGE_TEXT
    if large:
        from rankmetrics_edu.evaluation.columnar import splitting as quickly

        if separator == " ":
            return quickly.spaced(chain([head], blocks), types, skip)
    text, width = "".join([head, *blocks]), len(types)
    sheet = quickly.delimited(text, separator, width, skip) if large else None
    sheet = sheet or _regular(text, separator, width, skip)
    sheet = sheet or _row_by_row(text, separator, width, skip, request)
    sheet.decimal_comma = separator == ";"
    return sheet


def spaced_cells(line: str) -> list[str]:
    return list(filter(None, line.replace("\t", " ").split(" ")))


def _regular(text: str, separator: str, width: int, skip: int) -> Sheet | None:
    """All cells in one pass, if every line has the same number and none needs a closer look."""
    if separator == " ":
        text = text.replace("\t", " ")
    if "#" in text or '"' in text:
        return None
    height = text.count("\n")
    cells = text.replace("\n", f"{separator}\n{separator}").split(separator)
    step = cells.index("\n") + 1 if height else 0
    if not 1 < step <= width + 1 or len(cells) != height * step + 1 or cells.count("") > 1:
        return None
    if cells[step - 1 :: step].count("\n") < height or any(map(str.isspace, cells[0::step])):
        return None
    columns: list[Any] = [cells[place:-1:step] for place in range(step - 1)]
    columns += [[None] * height] * (width - len(columns))
    return Sheet([], columns, range(skip + 1, skip + height + 1))


def _row_by_row(text: str, separator: str, width: int, skip: int, request: Request) -> Sheet:
    lines = text.split("\n")

    def sheet(rows: Iterable[Row]) -> Sheet:
        rows = [(line, cells) for line, cells in rows if "".join(cells).strip()]
        for line, cells in rows:
            if separator != " " and "".join(cells[width:]).strip():
                request.refuse(
                    f"{len(cells)} cells, where {width} were expected. Put text that holds "
                    f"{separator!r} in double quotes.",
                    line,
                )
        padded = zip_longest([None] * width, *(cells[:width] for _, cells in rows))
        return Sheet([], [list(column[1:]) for column in padded], [line for line, _ in rows])

    if separator == " ":
        rows = enumerate(map(spaced_cells, lines), start=skip + 1)
        return sheet(row for row in rows if row[1] and not row[1][0].startswith("#"))
    literal = list(enumerate((line.split(separator) for line in lines), start=skip + 1))
    if '"' not in text or request.options.quotes is False and separator == "\t":
        return sheet(literal)
    quoted: list[Row] = []
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line, swallows, spans_tabs = skip + 1, False, False
    usual_limit = csv.field_size_limit(len(text))  # A cell may hold a whole document.
    try:
        for cells in reader:
            quoted.append((line, cells))
            start, line = line, skip + reader.line_num + 1
            if line - start > 1:
                spanned = [cells for _, cells in literal[start - skip - 1 : line - skip - 1]]
                swallows |= _look_like_rows(spanned, len(cells))
                spans_tabs |= separator == "\t" and "\t" in "".join(cells)
    except csv.Error as error:
        # Most programs write tabs without quoting anything, so a stray quote there is text.
        if separator != "\t" and request.options.quotes is not False:
            unquoted = request.options.spelled(quotes=False)
            request.refuse(
                f"a double quote is unclosed or out of place ({error}). If quotes are part of "
                f"the text in this file, add {unquoted}.",
                line,
            )
        return sheet(literal)
    finally:
        csv.field_size_limit(usual_limit)
    if swallows and separator == "\t" and not request.options.quotes:
        return sheet(literal)
    result = sheet(quoted)
    if swallows or spans_tabs or separator == "\t" and _has_needless_quotes(literal):
        result.unquoted = sheet(literal)
    return result


def _look_like_rows(lines: list[list[str]], width: int) -> bool:
    """Whether each line that a quoted cell spans would be a whole row by itself."""
    filled = [cells for cells in lines if "".join(cells).strip()]
    shapes = {tuple(number is None for number in as_numbers(cells)) for cells in filled}
    return {len(shape) for shape in shapes} == {width} and (len(shapes) == 1 or width > 2)


def _has_needless_quotes(rows: list[Row]) -> bool:
    """A program that quotes does so for a whole column, or only for the cells that need it."""
    for column in islice(zip_longest(*(cells for _, cells in rows)), MOST_COLUMNS):
        cells = [cell.strip() for cell in column if cell]
        inside = [cell[1:-1] for cell in cells if cell[:1] == '"' == cell[-1:]]
        if len(inside) < len(cells) and any(not {*'",;'} & {*text} for text in inside):
            return True
    return False
