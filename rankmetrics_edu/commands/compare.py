"""`rankmetrics-edu compare`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from rankmetrics_edu.commands.score import add_options, reading_options
from rankmetrics_edu.evaluation.comparison import Comparison
from rankmetrics_edu.evaluation.display import as_text
from rankmetrics_edu.evaluation.scoring import collector_paused, evaluate_each
from rankmetrics_edu.saving import require_free, write_files

TEST_FIELDS = (
    *("difference", "interval", "wins", "ties", "losses"),
    *("p_value", "adjusted_p_value", "t_p_value", "significant"),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = "Pair runs by query, and test each against the first."
    parser.add_argument("qrels", metavar="QRELS", help="the judgments")
    parser.add_argument("baseline", metavar="RUN", help="the baseline")
    parser.add_argument("others", metavar="RUN", nargs="+", help="the runs to test against it")
    add_options(parser, default_metrics="map")
    parser.add_argument("--seed", type=int, default=0, help="of the permutation test (default: 0)")
    parser.add_argument("--plot", metavar="FILE", help="draw the differences in a new PNG file")
    parser.add_argument(
        "--query",
        action="append",
        default=[],
        metavar="ID",
        help="show this query's results from every run side by side; may be repeated",
    )
    parser.add_argument(
        "--depth", type=int, metavar="N", help="how many results --query shows (default: k, or 10)"
    )


@collector_paused(freeze=True)
def run(options: Namespace) -> None:
    require_free([Path(options.plot)] if options.plot else [])
    runs = _named([options.baseline, *options.others])
    reports = evaluate_each(options.qrels, runs, options.metric or "map", reading_options(options))
    measures = next(iter(reports.values())).measures
    comparisons = [Comparison(reports, measure, options.seed) for measure in measures]
    opened = {query: comparisons[0].side_by_side(query, options.depth) for query in options.query}
    if options.plot:
        from rankmetrics_edu.figures.differences import plot_differences

        write_files({Path(options.plot): plot_differences(comparisons[0]).png})
    if options.json:
        results = {"results": {query: lists.top_ids for query, lists in opened.items()}}
        print(json.dumps(_as_json(comparisons, options.per_query) | (results if opened else {})))
        return
    for comparison in comparisons[:-1]:
        comparison.shows_notes = False
    tables = [as_text(each.per_query_grid()) for each in comparisons if options.per_query]
    print(*tables, *comparisons, *opened.values(), sep="\n\n")


def _named(paths: list[str]) -> dict[str, str]:
    """Each run under its file's name, or under its path if two names are the same."""
    numbered = [f"{path} ({number})" for number, path in enumerate(paths, start=1)]
    choices = ([Path(path).name for path in paths], paths, numbered)
    return dict(zip(next(n for n in choices if len(set(n)) == len(n)), paths, strict=True))


def _as_json(comparisons: list[Comparison], per_query: bool) -> dict[str, Any]:
    first = comparisons[0]
    tests = [_test_as_json(each, run, per_query) for each in comparisons for run in each.tests]
    fields = ["means", "per_query"] if per_query else ["means"]
    by_run = {f: {name: getattr(r, f) for name, r in first.reports.items()} for f in fields}
    by_run["reading"] = {name: report.reading for name, report in first.reports.items()}
    return {"queries": len(first.queries), **by_run, "tests": tests, "notes": first.notes}


def _test_as_json(comparison: Comparison, run: str, per_query: bool) -> dict[str, Any]:
    test = comparison.tests[run]
    differences = zip(comparison.queries, test.differences, strict=True)
    return (
        {"metric": comparison.measure.name, "baseline": comparison.baseline, "run": run}
        | {field: getattr(test, field) for field in TEST_FIELDS}
        | {"verdict": test.verdict(run, comparison.baseline), "worst": comparison.worst(run=run)}
        | ({"differences": dict(differences)} if per_query else {})
    )
