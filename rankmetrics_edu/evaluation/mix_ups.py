"""Faults that show only when the judgments and the run are both at hand."""

from itertools import chain, islice

from rankmetrics_edu.evaluation.reading.direction import HANDFUL
from rankmetrics_edu.evaluation.reading.request import SWAPPED
from rankmetrics_edu.evaluation.reading.sides import Judgments, Run, Side
from rankmetrics_edu.evaluation.reading.table import SAMPLE_QUERIES, Table
from rankmetrics_edu.evaluation.reading.written_lists import possible_ids

WITH_SPARE_ZEROS = r"^(?:0[0-9]{1,30}|[0-9]+\.[0-9]*0)$"
USUAL_GRADES = {-2, -1, 0, 1, 2, 3, 4}


def require_same_places(qrels: Table, run: Table) -> None:
    if "rows by place" in (qrels.layout, run.layout) and set(qrels.queries) != set(run.queries):
        has = [
            f"{t.request.source} has {len(set(t.queries)):,}, from {t.queries[0]!r:.60}"
            for t in (qrels, run)
        ]
        raise ValueError(
            "Rows without a query are paired by place, and are called 0, 1, 2 and so on. Both "
            f"sides need the same queries, but {' and '.join(has)}. To name the rows, pass "
            "dict(zip(queries, rows))."
        )
    if qrels.layout == run.layout == "rows by place":
        rows = [table.cells(table.doc) for table in (qrels, run)]
        if all(isinstance(row, list) and 1 < len(row) < HANDFUL for row in chain(*rows)):
            judged, ranked = ([str(row[0]) for row in side] for side in rows)
            if judged == ranked and len(set(judged)) < len(judged):
                qrels.request.refuse_layout("each row seems to start with its query.")


def refuse_doubtful_ids(side: Side, other: Side) -> None:
    """The ids in a table's cells may not be what they seem, unless the user has said they are."""
    table = side.table
    if table.layout != "table" or table.has_lists or table.is_named("doc", table.doc):
        return
    if isinstance(side, Judgments) or len(side.by_query) == table.height:
        _refuse_lists_in_cells(side, other)
    if table.from_workbook:
        _refuse_lost_zeros(table, other)


def _refuse_lists_in_cells(side: Side, other: Side) -> None:
    """A cell such as "a, c" is in doubt if the other side has a or c, and no id with a comma."""
    table = side.table
    for mark in (mark for mark in side.marks if mark not in other.marks):
        cells = ((row, doc) for row, doc in enumerate(table.docs) if mark in doc)
        row_of = {part: row for row, doc in cells for part in possible_ids(doc, mark)}
        if known := other.among(set(row_of)):
            row = min(row_of[part] for part in known)
            table.refuse(
                f"the cell {table.docs[row]!r:.60} could be one id or a list of ids. Say which, "
                f"with {table.naming('doc', table.doc)} or, if there is one row per query, with "
                f"{table.naming(table.request.list_role, table.doc)}.",
                row,
            )


def _refuse_lost_zeros(table: Table, other: Side) -> None:
    """A spreadsheet turns 007 into 7, and 1.10 into 1.1. The other side still has the zeros."""
    docs = set(table.docs)
    padded = other.matching(WITH_SPARE_ZEROS) - docs
    number_of = {
        doc: doc.rstrip("0").rstrip(".") if "." in doc else str(int(doc)) for doc in padded
    }
    suspects = docs.intersection(number_of.values())
    suspects -= other.among(suspects) if suspects else set()
    if lost := min((doc for doc in padded if number_of[doc] in suspects), default=None):
        table.refuse(
            f"the id {number_of[lost]} may be {lost} of {other.table.request.source}, since a "
            "spreadsheet drops such zeros. Format the column as text, and enter the ids again. If "
            f"they are different ids, add {table.naming('doc', table.doc)}.",
            table.docs.index(number_of[lost]),
        )


def refuse_swapped(qrels: Judgments, run: Run) -> None:
    """Long lists as the judgments, and as the run a few small scores that put nothing in order."""
    sample = run.first_scores() if run.order.by == "score" else []
    if not sample or not USUAL_GRADES.issuperset(chain.from_iterable(sample)):
        return
    judged = [qrels.grades(query).values() for query in islice(qrels.by_query, SAMPLE_QUERIES)]
    ordered = any(s[1:] for s in sample) and all(len(set(s)) == len(s) for s in sample)
    tied_grades = qrels.has_grades and any(len(set(grades)) < len(grades) for grades in judged)
    if sum(map(len, judged)) >= HANDFUL * len(judged) and not ordered and not tied_grades:
        run.table.refuse(
            f"its scores look like grades, and {qrels.table.request.source} like ranked results. "
            f"{SWAPPED} If not, add {run.table.request.options.spelled(order='score')}."
        )
