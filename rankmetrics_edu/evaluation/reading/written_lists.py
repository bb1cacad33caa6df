"""Lists of ids that are written as text in one cell, such as `a b c` or `['a', 'b']`."""

import ast
import re
from collections.abc import Collection
from typing import Any

from rankmetrics_edu.evaluation.reading.table import Table

PUNCTUATION = ",;|\n"
LIST_MARKS = f"{PUNCTUATION} [{{"
"""A cell that has one of these may be a list."""
BRACKETED = re.compile(r"\s*[\[{].*[\]}]\s*", re.DOTALL)
WITHOUT_QUOTES = re.compile(r"\[([^'\"(\[{]*)\]")
NUMPY_GAP = re.compile(r"(?<=\S')\s+(?='\S)")
"""NumPy prints ['a' 'b'], which Python would read as the one id 'ab'."""
HOW = 'Write the cells as lists, such as ["a", "b"].'


def unwritten(table: Table, marks_in_ids: Collection[str]) -> tuple[list[Any], str]:
    """The column of lists with each text read as a list, and the separator that was used."""
    cells = table.cells(table.doc)
    texts = {row: cell for row, cell in enumerate(cells) if isinstance(cell, str)}
    separated = {row: text for row, text in texts.items() if not BRACKETED.fullmatch(text)}
    separator = _separator(table, separated, marks_in_ids)
    blank: Any = None if table.from_records else []
    entries = [blank if cell is None else cell for cell in cells]
    for row, text in texts.items():
        if row in separated:
            parts = text.split(separator.strip(" ") or None) if separator else [text]
            entries[row] = list(filter(str.strip, parts))
        else:
            entries[row] = _bracketed(text.strip(), table, row)
    return entries, separator


def possible_ids(text: str, mark: str) -> list[str]:
    """The ids that a cell would hold if this one of `LIST_MARKS` showed it to be a list."""
    if not BRACKETED.fullmatch(text):
        return [part.strip() for part in text.split(mark)]
    return [part.strip(" \n'\"") for part in re.split(",|' '", text[1:-1])] + text[1:-1].split()


def _separator(table: Table, texts: dict[int, str], marks_in_ids: Collection[str]) -> str:
    """The mark between the ids of these cells. It is empty if each cell holds one id."""
    spaced = [] if " " in marks_in_ids else [text for text in texts.values() if text.split()[1:]]
    for mark in PUNCTUATION:
        if rows := [row for row, text in texts.items() if mark in text.strip()]:
            is_stray = sum(mark not in text for text in spaced) > len(rows)
            if is_stray or mark in marks_in_ids:
                cause = f"in {texts[rows[0]]!r:.60}, {mark!r} could separate ids or be part of one."
                table.refuse(f"{cause} {HOW}", rows[0])
            return mark
    return " " if spaced else ""


def _bracketed(text: str, table: Table, row: int) -> Any:
    if bare := WITHOUT_QUOTES.fullmatch(text):
        return list(filter(str.strip, bare[1].split("," if "," in text else None)))
    try:
        return ast.literal_eval(NUMPY_GAP.sub(",", text))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        table.refuse(f"{text!r:.60} cannot be read as a list. {HOW}", row)
