"""`rankmetrics-edu score`, and the options that it shares with `compare`."""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from rankmetrics_edu.evaluation import DEFAULT_METRICS
from rankmetrics_edu.evaluation.display import as_text
from rankmetrics_edu.evaluation.options import ORDERS, Options
from rankmetrics_edu.evaluation.scoring import collector_paused, evaluate_each
from rankmetrics_edu.metrics import DENOMINATORS
from rankmetrics_edu.registry import USUAL_NAMES
from rankmetrics_edu.saving import require_free


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = (
        "Score a run against judgments. Files may be TREC, CSV, TSV, xlsx, Parquet, "
        "JSON or JSON Lines, gzipped or not. The name - stands for standard input."
    )
    parser.add_argument(
        "qrels", metavar="QRELS", help="the judgments; or one log or table that has the results too"
    )
    parser.add_argument("results", metavar="RUN", nargs="?", help="the results to score")
    add_options(parser, default_metrics="mrr@10 and map")
    parser.add_argument("--csv", metavar="FILE", help="save each query's scores in a new file")


def add_options(parser: ArgumentParser, default_metrics: str) -> None:
    add = parser.add_argument
    add(
        "-m",
        "--metric",
        action="append",
        help=f"{USUAL_NAMES}; each with an optional @k; may be repeated "
        f"(default: {default_metrics})",
    )
    add("--min-grade", type=int, default=1, metavar="N", help="lowest relevant grade (default: 1)")
    add(
        "--denominator", choices=DENOMINATORS, default="R", help="what AP@k divides by (default: R)"
    )
    add("--order", choices=ORDERS, help="what orders the results")
    add(
        "--column",
        action="append",
        default=[],
        metavar="ROLE=HEADER",
        help="the header of the query, doc, grade, rank, score, distance, system, text, retrieved "
        "or relevant column, or none if no column is; may be repeated",
    )
    add("--complete", action="store_true", help="the run's own rows hold every relevant document")
    add("--system", metavar="NAME", help="the system to score, in a file that holds several")
    add("--first-rank", type=int, choices=[0, 1], help='the top rank; a lower one is "not found"')
    add("--quotes", action=BooleanOptionalAction, help="whether double quotes enclose cells")
    add("--per-query", action="store_true", help="show each query's scores too")
    add("--json", action="store_true", help="print JSON in place of tables")


def reading_options(options: Namespace) -> Options:
    columns: dict[str, list[str]] = {}
    for naming in options.column:
        role, _, header = naming.partition("=")
        if not header:
            raise ValueError(f"--column takes ROLE=HEADER, such as doc=page; not {naming!r}.")
        columns.setdefault(role, []).append(header)
    names = ("min_grade", "denominator", "order", "complete", "system", "first_rank", "quotes")
    given = {name: getattr(options, name) for name in names}
    return Options(**given, columns=columns, in_terminal=True)


@collector_paused(freeze=True)
def run(options: Namespace) -> None:
    require_free([Path(options.csv)] if options.csv else [])
    runs, metrics = {"": options.results}, options.metric or DEFAULT_METRICS
    report = evaluate_each(options.qrels, runs, metrics, reading_options(options))[""]
    if options.csv:
        report.to_csv(options.csv)
    if options.json:
        summary = {"queries": len(report.queries), "means": report.means}
        each = {"per_query": report.per_query} if options.per_query else {}
        print(json.dumps(summary | each | {"reading": report.reading, "notes": report.notes}))
        return
    if options.per_query:
        print(as_text(report.grid("Query", report.queries)), end="\n\n")
    print(report)
