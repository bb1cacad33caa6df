"""Files whose columns are known by their place: TREC's, and those of three columns."""

import re
from collections.abc import Iterator

from rankmetrics_edu.evaluation.reading.cells import as_numbers
from rankmetrics_edu.evaluation.reading.request import SWAPPED, Request
from rankmetrics_edu.evaluation.reading.sheet import Sheet
from rankmetrics_edu.evaluation.reading.splitting import Repeated, Unused, split

NUMBER = re.compile(r"\s*[-+]?(\d*[.,]?\d+\.?(e[-+]?\d+)?|nan|inf)\s*", re.IGNORECASE)
# The last column of each may be missing.
THREE = {"query": str, "doc": str, "number": float, "more": str}
TREC_QRELS = {"query": str, "iteration": Unused, "doc": str, "grade": float, "more": str}
TREC_RUN = {
    "query": str,
    "iteration": Unused,
    "doc": str,
    "rank": int,
    "score": float,
    "tag": Repeated,
}


def read(
    blocks: Iterator[str], separator: str, first: list[str], line: int, request: Request
) -> Sheet:
    """`first` holds the cells of the first line of data, and `line` its number."""
    layout = _layout(first, line, request)
    types = list(layout.values())
    if separator != " ":
        types += [str] * (len(first) - len(types))
    sheet = split(blocks, separator, types, 0, request)
    width, shape = len(layout) - 1, ", ".join(list(layout)[:-1])
    require_width(sheet, width, shape, request, exactly=layout is THREE)
    if layout is not THREE:
        _refuse_shifted(sheet, layout is TREC_RUN, shape, request)
    kept = {name: place for place, name in enumerate(layout) if name not in ("iteration", "more")}
    for reading in filter(None, [sheet, sheet.unquoted]):
        reading.columns = [reading.columns[place] for place in kept.values()]
    sheet.headers, sheet.layout = list(kept), "three columns" if layout is THREE else "TREC"
    return sheet


def require_width(sheet: Sheet, width: int, shape: str, request: Request, exactly: bool) -> None:
    if sheet.filled(width - 1) < sheet.height:
        row = [cell in (None, "") for cell in sheet.cells(width - 1)].index(True)
        request.refuse(f"too few columns; expected {shape}.", sheet.lines[row])
    if exactly and sheet.filled(width):
        row = list(map(bool, sheet.cells(width))).index(True)
        request.refuse(f"too many columns; expected {shape}.", sheet.lines[row])


def _layout(first: list[str], line: int, request: Request) -> dict[str, type]:
    if not any(map(NUMBER.fullmatch, first)):
        request.refuse_header(first, line)
    if len(first) == 3:
        return THREE
    looks_like_run = len(first) >= 5 and all(map(NUMBER.fullmatch, first[3:5]))
    if request.kind == "qrels" and looks_like_run:
        request.refuse(f"its lines have a rank and a score, so it looks like a run. {SWAPPED}")
    if request.kind == "run" and len(first) == 4:
        request.refuse(
            "its first line has four columns, as judgments do; a TREC run has query, Q0, document, "
            f"rank, score and tag. {SWAPPED} If not, give the columns a header."
        )
    return TREC_QRELS if request.kind == "qrels" else TREC_RUN


def _refuse_shifted(sheet: Sheet, is_run: bool, shape: str, request: Request) -> None:
    """An id with a space moves the later cells along, and a wrong number would be read."""
    if is_run:
        ranks = sheet.columns[3]
        if "".join(ranks).isdigit() if isinstance(ranks, list) else ranks.dtype.is_integer():
            return
        shifted = [rank is None or rank % 1 != 0 for rank in as_numbers(sheet.cells(3))]
    else:
        shifted = [n is not None for n in as_numbers(sheet.cells(4) if sheet.filled(4) else [])]
    if 0 < sum(shifted) * 2 <= len(shifted):
        line = sheet.lines[shifted.index(True)]
        request.refuse(f"the columns are not {shape}. Does an id hold a space?", line)
