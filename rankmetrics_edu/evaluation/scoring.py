"""`evaluate`: from judgments and a run to a report."""

import gc
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from rankmetrics_edu.evaluation.doubts import settle
from rankmetrics_edu.evaluation.measures import measures
from rankmetrics_edu.evaluation.options import Options
from rankmetrics_edu.evaluation.pairing import report_on
from rankmetrics_edu.evaluation.progress import progress
from rankmetrics_edu.evaluation.reading import holding_both, name_of, opened
from rankmetrics_edu.evaluation.reading.request import Request, named_headers
from rankmetrics_edu.evaluation.report import Report


@contextmanager
def collector_paused(freeze: bool = False) -> Iterator[None]:
    """Loading Polars and scoring make many objects and next to no cycles to look for.

    `freeze` is for a process that is about to end: it spares the last collection too.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if freeze:
            gc.freeze()
        if was_on:
            gc.enable()


@collector_paused()
def evaluate_each(
    qrels: Any, runs: Mapping[str, Any], metrics: str | Iterable[str], options: Options
) -> dict[str, Report]:
    """A report for each named run. A run of None is in the same source as the judgments."""
    wanted, named, used = measures(metrics, options.denominator), named_headers(options), set[str]()
    if [source for source in (qrels, *runs.values()) if isinstance(source, str)].count("-") > 1:
        raise ValueError("Standard input can be read only once, so only one file can be -.")
    is_alone = any(run is None for run in runs.values())
    judged = Request(
        "qrels", name_of(qrels, "the table" if is_alone else "the qrels"), options, named, used
    )
    reports: dict[str, Report] = {}
    with progress() as say:
        judgments = opened(qrels, judged, say)
        judgments = holding_both(judgments) if is_alone else judgments
        for name, run in runs.items():
            source = judged.source if run is None else name_of(run, f"the run {name}".strip())
            ranked = replace(judged, kind="run", source=source)
            results = (
                replace(judgments, request=ranked) if run is None else opened(run, ranked, say)
            )
            say(f"Scoring {source}")
            same = run is None or _is_same(qrels, run)
            reports[name] = settle(partial(report_on, judgments, results, same, wanted), options)
    if unused := set(chain(*named.values())) - used - {"none"}:
        raise ValueError(f"No table has a column {min(unused)!r} to use in the role named for it.")
    if options.system is not None and f"system {options.system}" not in used:
        raise ValueError(f"No run has results of a system called {options.system!r}.")
    first, *others = reports.values()
    if any(report.queries != first.queries for report in others):
        naming = judged.naming("query")
        judged.refuse(f"the runs match different query columns of it. Name one with {naming}.")
    return reports


def _is_same(qrels: Any, run: Any) -> bool:
    if isinstance(qrels, str | PathLike) and isinstance(run, str | PathLike):
        return Path(qrels).expanduser().resolve() == Path(run).expanduser().resolve()
    return qrels is run
