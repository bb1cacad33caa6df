"""Paragraphs and tables, written once and shown as text or as HTML."""

from collections.abc import Callable, Iterator, Mapping
from textwrap import fill

from rankmetrics_edu.markup import literal, table, tag
from rankmetrics_edu.notation import decimal

Grid = list[list[str]]
"""A table: the header first, names in the first column and numbers in the others."""

PLACES = 4
WIDTH = 88
LONGEST_NAME = 50


class Displayed:
    """Shows its `blocks` in a terminal and in a notebook. Users' text stays text in both."""

    def blocks(self) -> Iterator[str | Grid]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(
            fill(printable(block), WIDTH, break_on_hyphens=False)
            if isinstance(block, str)
            else as_text(block)
            for block in self.blocks()
        )

    def _repr_html_(self) -> str:
        return "\n".join(
            tag("p", literal(block)) if isinstance(block, str) else _as_html(block)
            for block in self.blocks()
        )


def rounded(score: float) -> str:
    return decimal(score, PLACES)


def signed(difference: float) -> str:
    return ("+" if difference > 0 else "") + rounded(difference)


def percent(share: float) -> str:
    """Never rounded to all or nothing."""
    return f"{min(max(share, 0.001), 0.999) if 0 < share < 1 else share:.1%}"


def printable(text: str) -> str:
    """Without the line breaks and control codes that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def labelled(query: str, texts: Mapping[str, str]) -> str:
    """A query's id, with its wording if that is known."""
    text = texts.get(query, query)
    return query if text == query else f"{query}: {text}"


def as_text(grid: Grid, align: Callable[[str, int], str] = str.rjust) -> str:
    """`align` pads the cells after the first."""
    rows = [list(map(printable, row)) for row in _clipped(grid, LONGEST_NAME)]
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ("  ".join([name.ljust(first), *map(align, cells, others)]) for name, *cells in rows)
    return "\n".join(map(str.rstrip, lines))


def _as_html(grid: Grid) -> str:
    header, *rows = _clipped(grid, 200)
    return table(header, rows, ["text-align:left"], style="margin-left:0")


def _clipped(grid: Grid, longest: int) -> Iterator[list[str]]:
    for name, *cells in grid:
        yield [name if len(name) <= longest else f"{name[: longest - 3]}...", *cells]
