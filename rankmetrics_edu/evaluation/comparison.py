"""`compare`: runs paired by query, each against the first."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rankmetrics_edu import guards
from rankmetrics_edu.evaluation.display import Displayed, Grid, labelled, percent, rounded, signed
from rankmetrics_edu.evaluation.measures import Measure, measure
from rankmetrics_edu.evaluation.options import Options
from rankmetrics_edu.evaluation.report import Report
from rankmetrics_edu.evaluation.scoring import evaluate_each
from rankmetrics_edu.evaluation.side_by_side import SideBySide
from rankmetrics_edu.evaluation.significance import holm, p_text, paired_test
from rankmetrics_edu.notation import counted
from rankmetrics_edu.ranking import Ranking, as_rankings

if TYPE_CHECKING:
    import polars as pl

LOSSES_SHOWN = 5
USUAL_DEPTH, GREATEST_DEFAULT_DEPTH = 10, 20
HOW = 'compare takes two runs or more, by name: compare(qrels, {"old": run, "new": run}).'


class Comparison(Displayed):
    """Each run tested against the first, the baseline, on one metric."""

    shows_notes = True

    def __init__(self, reports: dict[str, Report], measure: Measure, seed: int = 0) -> None:
        self.reports, self.measure, self.seed = reports, measure, seed
        self.baseline, *others = reports
        self.queries = reports[self.baseline].queries
        self.means = {name: report.means[measure.name] for name, report in reports.items()}
        before, *afters = (report.scores[measure.name] for report in reports.values())
        tests = [paired_test(before, after, seed) for after in afters]
        self.tests = {
            name: replace(test, adjusted_p_value=p)
            for name, test, p in zip(others, tests, holm(t.p_value for t in tests), strict=True)
        }

    @property
    def verdict(self) -> str:
        """What the tests allow you to say, with one line per run."""
        return "\n".join(test.verdict(name, self.baseline) for name, test in self.tests.items())

    @property
    def notes(self) -> list[str]:
        """The runs' own notes. One that holds for every run is given once."""
        return _by_run({name: report.notes for name, report in self.reports.items()})

    @property
    def readings(self) -> list[str]:
        """Which columns were used, and what ordered the results. Runs read alike share a line."""
        return _by_run({name: [r.reading] for name, r in self.reports.items() if r.reading})

    def worst(self, count: int = LOSSES_SHOWN, run: str | None = None) -> list[str]:
        """Up to `count` queries that lost to the baseline, largest loss first.

        With three or more runs, name one as `run`. Otherwise a loss in any run counts.
        """
        return [self.queries[place] for place in self._largest(count, run, sign=-1)]

    def best(self, count: int = LOSSES_SHOWN, run: str | None = None) -> list[str]:
        """Up to `count` queries that beat the baseline, largest gain first."""
        return [self.queries[place] for place in self._largest(count, run, sign=1)]

    @cached_property
    def per_query(self) -> dict[str, dict[str, float]]:
        """{query: {run: score, ..., "difference": run - baseline}}, largest loss first.

        With three or more runs, each has its own difference, named as in "dense - bm25".
        """
        columns = self._columns
        return {
            self.queries[place]: {name: column[place] for name, column in columns.items()}
            for place in self._by_loss
        }

    def to_frame(self) -> "pl.DataFrame":
        """`per_query` as a Polars data frame, with one row per query."""
        import polars as pl

        names = {self._unused("query"): self.queries}
        if self._texts:
            names[self._unused("text")] = [self._texts.get(query, "") for query in self.queries]
        return pl.DataFrame(names | self._columns)[self._by_loss]

    def side_by_side(self, query: object, depth: int | None = None) -> SideBySide:
        """One query, with the top `depth` results of every run next to each other."""
        rankings = {name: report.ranking(query) for name, report in self.reports.items()}
        if depth is None:
            depth = min(self.measure.k or USUAL_DEPTH, GREATEST_DEFAULT_DEPTH)
        depth = guards.whole(depth, "depth", least=1)
        return SideBySide(labelled(str(query), self._texts), rankings, self.measure, depth)

    def by(self, groups: Mapping[Any, Any] | Callable[[str], Any]) -> "Slices":
        """{group: Comparison of its queries alone}, from {query: group} or from a function."""
        slices = {name: report.by(groups) for name, report in self.reports.items()}
        return Slices(
            (group, Comparison({n: s[group] for n, s in slices.items()}, self.measure, self.seed))
            for group in slices[self.baseline]
        )

    def blocks(self) -> Iterator[str | Grid]:
        yield [[counted(len(self.queries), "query", "queries"), self.measure.label, "Hit rate"]] + [
            [name, rounded(self.means[name]), percent(report.coverage[self.measure.name])]
            for name, report in self.reports.items()
        ]
        for name, test in self.tests.items():
            corrected = [["p, after Holm's correction", p_text(test.adjusted_p_value)]]
            heading = [f"{name} against {self.baseline}", self.measure.label]
            yield [heading, *test.rows(), *(corrected if len(self.tests) > 1 else [])]
            yield test.verdict(name, self.baseline)
            if losses := self._largest(LOSSES_SHOWN, name, sign=-1):
                yield self._grid("Largest losses", losses, [name])
        if self.shows_notes:
            yield from self.readings
            yield from (f"Note: {note}" for note in self.notes)

    def per_query_grid(self) -> Grid:
        """`per_query` as a table to print."""
        return self._grid(f"{self.measure.label} by query", self._by_loss, list(self.tests))

    def _grid(self, title: str, places: Iterable[int], runs: list[str]) -> Grid:
        shown = [self.baseline, *runs]
        differences = [f"{run} - {self.baseline}" for run in runs] if runs[1:] else ["Difference"]
        return [[title, *shown, *differences]] + [
            [labelled(self.queries[place], self._texts)]
            + [rounded(self._columns[run][place]) for run in shown]
            + [signed(self.tests[run].differences[place]) for run in runs]
            for place in places
        ]

    def _largest(self, count: int, run: str | None, sign: int) -> list[int]:
        """The places of the queries with the largest differences of this sign."""
        sizes = self._sizes(run, sign)
        places = (place for place, size in enumerate(sizes) if size > 0)
        return heapq.nlargest(guards.whole(count, "count", least=0), places, sizes.__getitem__)

    def _sizes(self, run: str | None, sign: int) -> list[float]:
        """For each query, its largest loss if `sign` is -1, or its largest gain if it is 1."""
        if run is not None:
            guards.one_of(str(run), self.tests, f"A run tested against {self.baseline}")
        tests = self.tests.values() if run is None else [self.tests[str(run)]]
        signed_lists = ([sign * difference for difference in test.differences] for test in tests)
        return list(map(max, zip(*signed_lists, strict=True)))

    @cached_property
    def _by_loss(self) -> list[int]:
        losses = self._sizes(None, sign=-1)
        return sorted(range(len(losses)), key=losses.__getitem__, reverse=True)

    @cached_property
    def _columns(self) -> dict[str, list[float]]:
        columns = {name: report.scores[self.measure.name] for name, report in self.reports.items()}
        for name, test in self.tests.items():
            heading = "difference" if len(self.tests) == 1 else f"{name} - {self.baseline}"
            columns[self._unused(heading)] = test.differences
        return columns

    def _unused(self, heading: str) -> str:
        """A run may be called "text" or "difference", and it keeps its own column."""
        return self._unused(f"{heading}_") if heading in self.reports else heading

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {q: text for r in reversed(self.reports.values()) for q, text in r.texts.items()}


class Slices(Displayed, dict[Any, Comparison]):
    """{group: Comparison}. It displays as one table for each run tested."""

    def blocks(self) -> Iterator[str | Grid]:
        for whole in list(self.values())[:1]:
            for run in whole.tests:
                title = [whole.measure.label, "Queries", whole.baseline, run]
                rows = [self._row(group, run) for group in self]
                yield [[*title, "Difference", "95% interval"], *rows]
        yield (
            "Each interval is for one slice alone. Among many slices, expect some to exclude 0 by "
            "chance."
        )

    def _row(self, group: Any, run: str) -> list[str]:
        part = self[group]
        test = part.tests[run]
        means = [rounded(part.means[name]) for name in (part.baseline, run)]
        count = f"{len(part.queries):,}"
        return [str(group), count, *means, signed(test.difference), test.interval_text]


def _by_run(sentences: Mapping[str, list[str]]) -> list[str]:
    runs_of: dict[str, list[str]] = {}
    for name, own in sentences.items():
        for sentence in own:
            runs_of.setdefault(sentence, []).append(name)
    return [f"[{', '.join(names)}] {sentence}" for sentence, names in runs_of.items()]


def compare_runs(qrels: Any, runs: Any, metric: str, options: Options, seed: int) -> Comparison:
    if not isinstance(metric, str):
        raise ValueError(f'{HOW} The third argument is one metric, such as "map".')
    wanted = measure(metric, options.denominator)
    if _holds_rankings(qrels) and runs is not None:
        qrels, runs = None, [qrels, runs]
    elif runs is None:
        qrels, runs = None, qrels
    if isinstance(runs, list | tuple) and not _holds_rankings(runs):
        runs = {f"run {number}": run for number, run in enumerate(runs, start=1)}
    if not isinstance(runs, Mapping) or len(runs) < 2 or _holds_rankings(runs):
        raise ValueError(HOW)
    runs = {str(name): run for name, run in runs.items()}
    if any(isinstance(_first(run), str | int | float) for run in runs.values()):
        raise ValueError(f"{HOW} This looks like a single run.")
    if qrels is not None and not any(map(_holds_rankings, runs.values())):
        reports = evaluate_each(qrels, runs, metric, options)
    elif qrels is not None or options != Options(denominator=options.denominator):
        raise ValueError("Rankings carry their own judgments, order and min_grade: pass no others.")
    else:
        reports = _paired_reports(runs, wanted)
    return Comparison(reports, wanted, seed)


def _first(run: Any) -> Any:
    values = run.values() if isinstance(run, Mapping) else run
    return next(iter(values), None) if isinstance(run, Mapping | list | tuple) else None


def _holds_rankings(run: Any) -> bool:
    return isinstance(_first(run), Ranking)


def _paired_reports(runs: dict[str, Any], wanted: Measure) -> dict[str, Report]:
    """Lists of rankings are paired by place, dicts by query."""
    reports: dict[str, Report] = {}
    queries: list[str] = []
    for name, run in runs.items():
        if not _holds_rankings(run) and not isinstance(run, list | tuple | Iterator):
            raise ValueError("compare needs the judgments first: compare(qrels, {name: run, ...}).")
        rankings = as_rankings(run)
        ids = run if isinstance(run, Mapping) else range(1, len(rankings) + 1)
        places = {str(query): place for place, query in enumerate(ids)}
        queries = queries or list(places)
        if places.keys() != set(queries):
            raise ValueError(
                f"Runs are paired by query, so each needs the same queries: {name} has "
                f"{len(places)} and the first run {len(queries)}, and only one of them has "
                f"query {min(places.keys() ^ queries)}."
            )
        texts = {q: rankings[place].query for q, place in places.items() if rankings[place].query}
        reports[name] = Report([wanted], queries, rankings, [places[q] for q in queries], texts)
    return reports
