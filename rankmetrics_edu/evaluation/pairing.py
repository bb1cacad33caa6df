"""Judgments and a run, read together and matched."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rankmetrics_edu.evaluation import mix_ups
from rankmetrics_edu.evaluation.doubts import Unmatched
from rankmetrics_edu.evaluation.matching import DictMatch, Match
from rankmetrics_edu.evaluation.options import ORDERS
from rankmetrics_edu.evaluation.reading import roles, systems, with_quotes_settled
from rankmetrics_edu.evaluation.reading.judgments import Judgments, read_judgments
from rankmetrics_edu.evaluation.reading.request import Request, plain
from rankmetrics_edu.evaluation.reading.run import Run, read_run
from rankmetrics_edu.evaluation.reading.sheet import Sheet
from rankmetrics_edu.evaluation.reading.table import Table

if TYPE_CHECKING:
    from rankmetrics_edu.evaluation.columnar.rows import ColumnarJudgments, ColumnarRun

Source = tuple[Sheet, Request]


@dataclass
class Pair:
    qrels: "Judgments | ColumnarJudgments"
    run: "Run | ColumnarRun"
    match: Match
    is_one_table: bool
    """Whether the labels and the results are the same rows."""

    @property
    def described(self) -> str:
        all_relevant = "" if self.qrels.has_grades else "; all are relevant"
        return f"Judgments: {self.qrels.described}{all_relevant}. Run: {self.run.described}."

    @property
    def may_list_only_results(self) -> bool:
        """Whether the judgments are the rows of a run, with labels added."""
        sheet, request = self.qrels.table.sheet, self.qrels.table.request
        has_headers = sheet.layout in ("table", "lists")
        return self.is_one_table or has_headers and _has_labels_and_order(sheet, request)

    @property
    def pairs_like_with_like(self) -> bool:
        """Whether both sides took their ids from a column of the same name."""
        tables = self.qrels.table, self.run.table
        return len({plain(table.sheet.headers[table.doc]) for table in tables}) == 1


def read_pair(judged: Source, ranked: Source, same_source: bool) -> Pair:
    qrels_table, qrels_has_lists = _table(*judged)
    run_table, run_has_lists = _table(*ranked)
    run_table = systems.one_system(run_table)
    run_table = run_table if run_has_lists else _through_doc_id(run_table)
    # One workbook can hold two sheets, so the same source need not mean the same rows.
    if same_rows := same_source and judged[0].headers == ranked[0].headers:
        qrels_table = replace(qrels_table, sheet=run_table.sheet)
    mix_ups.require_same_places(qrels_table, run_table)

    run = read_run(run_table, run_has_lists)
    qrels = read_judgments(qrels_table, qrels_has_lists, run.holds, not isinstance(run, Run))
    if isinstance(qrels, Judgments):
        if not qrels_has_lists:
            mix_ups.refuse_lists_in_cells(qrels.table, run)
        if not run_has_lists and isinstance(run, Run) and len(run.by_query) == len(run.table.docs):
            mix_ups.refuse_lists_in_cells(run.table, qrels)
    if not qrels_has_lists:
        mix_ups.refuse_lost_zeros(qrels.table, run)
    if not run_has_lists:
        mix_ups.refuse_lost_zeros(run.table, qrels)

    match = _match(qrels, run)
    is_one_table = same_rows and not run_has_lists and not qrels_has_lists
    if same_source and qrels_table.doc == run_table.doc and qrels.table.sheet.layout == "lists":
        is_one_table = qrels.has_grades  # Each query's results carry their own labels.
    if not is_one_table and run_table.request.options.order is None:
        mix_ups.refuse_swapped(match, qrels, run)
    return Pair(qrels, run, match, is_one_table)


def _through_doc_id(table: Table) -> Table:
    if not (doc_id := table.request.options.doc_id):
        return table
    columns = list(table.sheet.columns)
    columns[table.doc] = list(map(doc_id, table.sheet.cells(table.doc)))
    return replace(table, sheet=replace(table.sheet, columns=columns, plain_ids=False))


def _match(qrels: "Judgments | ColumnarJudgments", run: "Run | ColumnarRun") -> Match:
    request = qrels.table.request
    if isinstance(run, Run):
        assert isinstance(qrels, Judgments)
        match: Match = DictMatch(qrels, run, request.options.min_grade)
    else:
        from rankmetrics_edu.evaluation.columnar.matching import ColumnarMatch
        from rankmetrics_edu.evaluation.columnar.rows import as_frames

        frames = as_frames(qrels) if isinstance(qrels, Judgments) else qrels
        match = ColumnarMatch(frames, run, request.options.min_grade)
    if not any(map(match.answered.__contains__, match.queries)):
        raise Unmatched(
            f"{request.source} and {run.table.request.source} have no query in common: the first "
            f"has {match.queries[0]!r:.60} and the second {next(iter(match.answered))!r:.60}. Ids "
            "are compared as text. If the wrong column was taken, name the right one with "
            f"{request.naming('query', 'HEADER')}."
        )
    return match


def as_one_table(sheet: Sheet, request: Request) -> Sheet:
    """A source that is given alone: a log, or a table with a label and a score for each result."""
    if roles.is_log(sheet, request):
        return sheet
    in_row_order = request.options.order == "row" and request.places("grade", sheet.headers)
    if not in_row_order and not _has_labels_and_order(sheet, request):
        request.refuse(
            "give the judgments and then a run. Only two layouts hold both: a log with query, "
            "retrieved and relevant, and a table with a query, a label and a score or rank. Name "
            f"fields that go by other names as in {request.naming('grade', 'HEADER')}."
        )
    return sheet if request.places("doc", sheet.headers) else _with_row_ids(sheet)


def _with_row_ids(sheet: Sheet) -> Sheet:
    rows = [str(row).zfill(len(str(sheet.height))) for row in range(1, sheet.height + 1)]
    headers, columns = [*sheet.headers, "doc"], [*sheet.columns, rows]
    unquoted = sheet.unquoted and _with_row_ids(sheet.unquoted)
    return replace(sheet, headers=headers, columns=columns, unquoted=unquoted)


def _has_labels_and_order(sheet: Sheet, request: Request) -> bool:
    labels = set(request.places("grade", sheet.headers))
    orders = {place for by in ORDERS[:3] for place in request.places(by, sheet.headers)}
    return bool(labels and orders) and len(labels | orders) > 1


def _table(sheet: Sheet, request: Request) -> tuple[Table, bool]:
    """The sheet with its roles, and whether it has one row per query."""
    if sheet.layout in ("dict", "rows by place"):
        return Table(sheet, request, 0, 1, described=sheet.layout), True
    sheet = with_quotes_settled(sheet, request)
    lists = roles.list_place(sheet, request)
    return roles.table_of(sheet, request, lists), lists is not None
