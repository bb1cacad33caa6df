"""Judgments and runs, in any form that people keep them in.

A source becomes a `Sheet` of cells. Its columns get roles, which makes a `Table`, and that is
checked into `Judgments` or a `Run`. All of this is plain Python. Polars reads large sheets that
have no fault (see columnar/), and leaves everything else to the code here.
"""

from dataclasses import replace
from itertools import chain
from os import PathLike, fspath
from typing import Any

from rankmetrics_edu.evaluation.progress import Say
from rankmetrics_edu.evaluation.reading import objects, roles
from rankmetrics_edu.evaluation.reading.request import Request
from rankmetrics_edu.evaluation.reading.sheet import Sheet
from rankmetrics_edu.evaluation.reading.table import Table

ZIP, PARQUET, OLD_EXCEL = b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0"


def name_of(source: Any, otherwise: str) -> str:
    if not isinstance(source, str | PathLike):
        return otherwise
    return "standard input" if source == "-" else fspath(source)


def opened(source: Any, request: Request, say: Say) -> Table:
    is_file = isinstance(source, str | PathLike)
    sheet = _from_file(fspath(source), request, say) if is_file else objects.read(source, request)
    if not sheet.height:
        request.refuse("there are no queries in it.")
    return Table(**vars(sheet), request=request)


def holding_both(table: Table) -> Table:
    """A source that is given alone: a log, or a table with a label and a score for each result."""
    if roles.is_log(table):
        return table
    in_row_order = table.request.options.order == "row" and table.has("grade")
    if not in_row_order and not roles.has_labels_and_order(table):
        table.refuse(
            "give the judgments and then a run. Only two layouts hold both: a log with query, "
            "retrieved and relevant, and a table with a query, a label and a score or rank. Name "
            f"fields that go by other names as in {table.request.naming('grade')}."
        )
    if table.has("doc"):
        return table
    for sheet in filter(None, [table, table.unquoted]):  # Each row's number serves as its id.
        ids = [str(row).zfill(len(str(sheet.height))) for row in range(1, sheet.height + 1)]
        sheet.columns = [*sheet.columns, ids]
    return replace(table, headers=[*table.headers, "doc"])


def _from_file(path: str, request: Request, say: Say) -> Sheet:
    from rankmetrics_edu.evaluation.reading import files, jsonfiles, text

    source = request.source
    blocks = files.blocks(path, source, say)
    head = next(blocks, b"")
    if head.startswith(ZIP):
        from rankmetrics_edu.evaluation.reading import workbook

        return workbook.read(files.whole(head, blocks, source), request)
    if head.startswith(PARQUET) and b"\0" in head:
        return objects.of_parquet(files.whole(head, blocks, source), request)
    if head.startswith(OLD_EXCEL):
        request.refuse("the old .xls format is not read. Save the sheet as xlsx or as CSV.")
    texts = files.decoded(head, blocks, source)
    start = next(texts, "")
    if jsonfiles.START.match(start):
        return jsonfiles.read(files.whole(start, texts, source), request)
    return text.read(files.whole_lines(chain([start], texts), source), request)
