"""Judgments and a run, read together and scored, under one reading of all that is in doubt."""

from dataclasses import replace
from typing import Any

from rankmetrics_edu.evaluation import mix_ups
from rankmetrics_edu.evaluation.doubts import Reading, Unmatched
from rankmetrics_edu.evaluation.matching import Match
from rankmetrics_edu.evaluation.measures import Measure
from rankmetrics_edu.evaluation.reading import roles, systems
from rankmetrics_edu.evaluation.reading.judgments import read_judgments
from rankmetrics_edu.evaluation.reading.run import read_run
from rankmetrics_edu.evaluation.reading.sides import Judgments, Run
from rankmetrics_edu.evaluation.reading.table import Table
from rankmetrics_edu.evaluation.report import Report

QUOTES = [
    Reading(True, "double quotes only mark where a cell starts and ends", {"quotes": True}),
    Reading(False, "they are part of the text", {"quotes": False}),
]


def report_on(
    judged: Table, ranked: Table, same_source: bool, wanted: list[Measure], choices: dict[str, Any]
) -> Report:
    """`choices` has the reading to take on each topic."""
    judged, ranked = _with_roles(judged, choices), _with_roles(ranked, choices)
    ranked, options = _through_doc_id(systems.one_system(ranked)), judged.request.options
    # One workbook can hold two sheets, so the same source need not mean the same rows.
    if same_rows := same_source and judged.headers == ranked.headers:
        judged = judged.with_rows_of(ranked)
    mix_ups.require_same_places(judged, ranked)
    run = read_run(ranked)
    qrels = read_judgments(judged, run)
    mix_ups.refuse_doubtful_ids(qrels, run)
    mix_ups.refuse_doubtful_ids(run, qrels)
    match = _match(qrels, run)

    is_one_table = same_rows and not ranked.has_lists and not judged.has_lists
    if same_source and judged.doc == ranked.doc and qrels.table.layout == "lists":
        is_one_table = qrels.has_grades  # Each query's results carry their own labels.
    if not is_one_table and options.order is None:
        mix_ups.refuse_swapped(qrels, run)

    outcomes, outcome_of = match.outcomes(any(each.definition.graded for each in wanted))
    report = Report(wanted, match.queries, outcomes, outcome_of, ranked.texts | judged.texts, match)
    if not options.complete and (is_one_table or _lists_only_results(qrels.table, report)):
        _forget_total(report, judged)
    same_header = qrels.table.names[qrels.table.doc] == run.table.names[run.table.doc]
    if choices and not same_header and report.is_unjudged:
        raise Unmatched(report=report)
    return report


def _with_roles(opened: Table, choices: dict[str, Any]) -> Table:
    table = replace(opened)  # A copy, since each reading starts afresh.
    table.request.choices = choices
    if table.unquoted:
        said = table.request.options.quotes
        is_quoted = table.request.choose("quotes", QUOTES) if said is None else said
        table = table if is_quoted else table.with_rows_of(table.unquoted)
    roles.assign(table)
    return table


def _through_doc_id(table: Table) -> Table:
    if table.has_lists or not (doc_id := table.request.options.doc_id):
        return table
    columns = list(table.columns)
    columns[table.doc] = list(map(doc_id, table.cells(table.doc)))
    return replace(table, columns=columns, plain_ids=False)


def _match(qrels: Judgments, run: Run) -> Match:
    if run.by_query.keys().isdisjoint(qrels.by_query):
        request = qrels.table.request
        judged, ranked = next(iter(qrels.by_query)), next(iter(run.by_query))
        raise Unmatched(
            f"{request.source} and {run.table.request.source} have no query in common: the first "
            f"has {judged!r:.60} and the second {ranked!r:.60}. Ids are compared as text. If the "
            f"wrong column was taken, name the right one with {request.naming('query')}."
        )
    if not run.is_columnar:
        return Match(qrels, run)
    from rankmetrics_edu.evaluation.columnar.matching import ColumnarMatch

    return ColumnarMatch(qrels, run)  # type: ignore[arg-type]


def _lists_only_results(judged: Table, report: Report) -> bool:
    """Whether the judgments look like the rows of a run with labels added, and none was missed."""
    is_labelled_run = judged.layout in ("table", "lists") and roles.has_labels_and_order(judged)
    return is_labelled_run and all(len(r.hits()) == r.total_relevant for r in report.outcomes)


def _forget_total(report: Report, judged: Table) -> None:
    report.knows_total = False
    if needy := [measure.label for measure in report.measures if measure.definition.needs_total]:
        judged.refuse(
            f"{needy[0]} needs R, the number of relevant documents that exist. These rows are the "
            "retrieved results, so they cannot show what was missed. Give separate judgments, or "
            "ask only for metrics that need no R, such as mrr, p@5 and hit@5. If the rows do hold "
            f"every relevant document, add {judged.request.options.spelled(complete=True)}."
        )
