"""An xlsx workbook, of which one sheet holds the table."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import cache

import fastexcel
import polars as pl

from rankmetrics_edu.evaluation.options import ORDER_ROLES
from rankmetrics_edu.evaluation.reading import files, text
from rankmetrics_edu.evaluation.reading.files import MOST_CELLS
from rankmetrics_edu.evaluation.reading.request import HEADER_WITHIN, Request
from rankmetrics_edu.evaluation.reading.sheet import Sheet

ERROR_CELL = b' t="e"'
FORMULA_WITHOUT_VALUE = re.compile(rb'(<c r="\w+")[^<>]*><f[^<]*</f><v(?:>0?</v| ?/)>')
NOT_CALCULATED = rb'\1 t="str"><v>#NOT_CALCULATED!</v>'
EXACT_BELOW = 1e15
"""A spreadsheet keeps 15 digits of a number."""


def read(data: bytes, request: Request) -> Sheet:
    try:
        book = fastexcel.read_excel(_with_errors_as_text(data, _parts(data, request)))

        @cache
        def load(sheet: str, kind: fastexcel.DType) -> pl.DataFrame:
            return book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes=kind).to_polars()

        sheets = {name: load(name, "string") for name in book.sheet_names}
        name, line, headers = _find_table(sheets, request)
        filled = sheets[name][line:].select(pl.any_horizontal(pl.all().str.strip_chars() != ""))
        rows = filled.to_series().arg_true() + line
        columns = [
            _cells(lambda kind, place=place: load(name, kind).to_series(place)[rows])  # type: ignore[misc]
            for place in range(len(headers))
        ]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, fastexcel.FastExcelError) as error:
        cause = str(error).partition("\n")[0]
        request.refuse_layout(f"this is not a readable xlsx workbook ({cause}).")
    return Sheet(headers, columns, (rows + 1).to_list(), "row", from_workbook=True)


def _cells(read_as: Callable[[fastexcel.DType], pl.Series]) -> list[object]:
    """One column as text, except for dates. Each further type costs one more pass."""
    words = read_as("string")
    numbers = words.cast(pl.Float64, strict=False)
    if numbers.count():
        # A number read as text keeps nine decimals, which could make ties of distinct scores.
        exact = read_as("float")
        words = exact.cast(pl.String).zip_with((exact != numbers).fill_null(False), words)
    cells: list[object] = words.to_list()
    if (long := numbers.abs() >= EXACT_BELOW).any():
        # Only a number can be read as a boolean. It is written as a spreadsheet would show it.
        for row in (long & read_as("boolean").is_not_null()).arg_true():
            cells[row] = f"{numbers[row]:.16E}"
    if words.str.contains(r"^\d{4}-\d\d-\d\d \d\d:").any():
        for row in read_as("duration").is_not_null().arg_true():
            cells[row] = datetime.fromisoformat(words[row])
    return cells


def _with_errors_as_text(data: bytes, parts: dict[str, bytes]) -> bytes:
    """fastexcel reads #N/A as an empty cell, and a row of them would pass for a blank row."""
    # Programs that cannot calculate store nothing or 0 for a formula, and ask for a calculation.
    is_uncalculated = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")
    changed = {}
    for name, xml in parts.items():
        if "worksheets/" in name and (ERROR_CELL in xml or is_uncalculated and b"</f>" in xml):
            xml = FORMULA_WITHOUT_VALUE.sub(NOT_CALCULATED, xml) if is_uncalculated else xml
            changed[name] = xml.replace(ERROR_CELL, b' t="str"')
    if not changed:
        return data
    with zipfile.ZipFile(mended := io.BytesIO(), "w") as archive:
        for name, xml in (parts | changed).items():
            archive.writestr(name, xml)
    return mended.getvalue()


def _parts(data: bytes, request: Request) -> dict[str, bytes]:
    """The files inside the workbook, if it is within the limits of size."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(part.file_size for part in archive.filelist)
        files.check_size(request.source, size, files.LARGEST_WHOLE, len(data))
        # Reading a part proves that it is no larger than it claims.
        try:
            parts = {name: archive.read(name) for name in archive.namelist()}
        except (ValueError, EOFError) as error:
            raise zipfile.BadZipFile(error) from None
    shared = [len(text) for text in parts.get("xl/sharedStrings.xml", b"").split(b"<si>")[1:]]
    for name, xml in parts.items():
        if "worksheets/" in name:
            # A text is stored once, and copied into every cell that shows it.
            if max(shared, default=0) * xml.count(b't="s"') > files.LARGEST_WHOLE:
                uses = Counter(map(int, re.findall(rb't="s"[^>]*><v>(\d+)', xml)))
                size = sum(length * uses[place] for place, length in enumerate(shared))
                files.check_size(request.source, size, files.LARGEST_WHOLE)
            # A sheet is loaded as a full rectangle, however few of its cells are filled.
            far = set(re.findall(rb' r="([A-Z]{2,})\d+"[^>/]*>', xml)) or {b"Z"}
            width = max(sum((c - 64) * 26**i for i, c in enumerate(name[::-1])) for name in far)
            height = max(map(int, re.findall(rb'row r="(\d+)"[^>/]*>', xml)), default=0)
            if width * height > MOST_CELLS:
                request.refuse(f"a sheet spans more than the limit of {MOST_CELLS:,} cells.")
    return parts


def _find_table(sheets: dict[str, pl.DataFrame], request: Request) -> tuple[str, int, list[str]]:
    """The sheet's name, the header's row and its cells."""
    tops = {
        n: list(map(list, s.head(HEADER_WITHIN).fill_null("").rows())) for n, s in sheets.items()
    }
    lines = {name: text.find_header(rows, request) for name, rows in tops.items()}
    found = [(name, line, tops[name][line - 1]) for name, line in lines.items() if line]
    if not found:
        rows = [row for top in tops.values() for row in top]
        request.refuse_header(max(rows, key=lambda row: sum(map(bool, row)), default=()))
    if not found[1:]:
        return found[0]
    # The judgments may be on one sheet and the run on another.
    roles = ["grade", "relevant"] if request.kind == "qrels" else [*ORDER_ROLES, "retrieved"]
    fitting = [table for table in found if any(request.places(role, table[2]) for role in roles)]
    if len(fitting) != 1:
        names = ", ".join(repr(table[0]) for table in found)
        request.refuse(f"the sheets {names} could each be the {request.kind}. Keep one.")
    return fitting[0]
