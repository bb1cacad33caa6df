"""Text files: find the separator and the header, if there is one."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from rankmetrics_edu.evaluation.reading import headerless
from rankmetrics_edu.evaluation.reading.request import HEADER_WITHIN, Request, plain
from rankmetrics_edu.evaluation.reading.sheet import Sheet
from rankmetrics_edu.evaluation.reading.splitting import spaced_cells, split

TREC_LINE = re.compile(r"\s*[^\s,;]+\s+[Qq]?0\s+\S+\s+-?\d")
LETOR_LINE = re.compile(r"\s*\S+\s+qid:\S+")
COMMENT = re.compile(r"\s*#(?!\t|.*[,;])")
FIRST_DATA = re.compile(r"(?m)^[ \t]*[^#\s]")
LONGEST_SNIFFED = 10_000


def read(texts: Iterator[str], request: Request) -> Sheet:
    head = next(texts, "")
    blocks, lines = chain([head], texts), _lines(head, 0)
    top = [] if TREC_LINE.match(lines[0]) else lines[:HEADER_WITHIN]
    for separator in "\t,; ":
        rows = [[] if COMMENT.match(line) else _cells(line, separator) for line in top]
        if found := find_header(rows, request, spaced=separator == " "):
            return _under_header(blocks, separator, rows[found - 1], found, request)

    if not (start := FIRST_DATA.search(head)):
        request.refuse("there are no queries in it.")
    first, number = _lines(head, start.start())[0], head.count("\n", 0, start.start()) + 1
    if LETOR_LINE.match(first):
        request.refuse_layout("this is a LETOR line: a grade, qid:... and features.", number)
    separator = _separator(first, list(filter(str.strip, lines)))
    return headerless.read(blocks, separator, _cells(first, separator), number, request)


def find_header(rows: list[list[str]], request: Request, spaced: bool = False) -> int | None:
    """The number of the row that is the header. A title above it is passed over, but not data."""
    filled = [[cell for cell in cells if cell.strip()] for cells in rows]
    for number, cells in enumerate(filled, start=1):
        below = list(filter(None, filled[number:]))
        # The words of a title, such as "Query and document pairs", are no header.
        if spaced and below and len(below[0]) != len(cells):
            continue
        if request.is_header(cells) or not spaced and _heads_lists(cells, below):
            for line, above in enumerate(filled[: number - 1], start=1):
                is_full = len(above) == len(cells) > 2 and not above[0].startswith("#")
                if is_full and any(map(headerless.NUMBER.fullmatch, above[2:])):
                    request.refuse("this looks like a row of data, yet the header is below.", line)
            return number
    return None


def _heads_lists(cells: list[str], below: list[list[str]]) -> bool:
    """Kaggle's layout: a header such as Id,Predicted, and then several ids in each second cell."""
    return (
        len(cells) == 2
        and plain(cells[0]).endswith(("id", "query", "user"))
        and all(len(row) <= 2 for row in below)
        and (plain(cells[0]) == "id" or any(len(row[-1].split()) > 1 for row in below))
    )


def _lines(head: str, start: int) -> list[str]:
    first = islice(re.compile(r"(?m)^.*").finditer(head, start), HEADER_WITHIN * 2)
    return [line[0][:LONGEST_SNIFFED] for line in first]


def _separator(first: str, lines: list[str]) -> str:
    """Of a file with no header."""
    if TREC_LINE.match(first):
        return " "
    if "\t" in first:
        has_text = len(first.split()) > 3 == first.count("\t") + 1
        return "\t" if has_text or all(line.count("\t") == 2 for line in lines) else " "
    return next((separator for separator in ",;" if len(_cells(first, separator)) >= 3), " ")


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return spaced_cells(line)
    if separator == "\t":
        return [cell.strip('"') for cell in line.split("\t")]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _under_header(
    blocks: Iterator[str], separator: str, headers: list[str], line: int, request: Request
) -> Sheet:
    spare = separator == " "  # One more column shows whether an id holds a space.
    sheet = split(blocks, separator, [str] * (len(headers) + spare), line, request)
    if spare:
        shape = f"{len(headers)} columns"
        headerless.require_width(sheet, len(headers), shape, request, exactly=True)
        sheet.columns.pop()
    sheet.headers = headers
    return sheet
