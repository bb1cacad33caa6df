"""What `evaluate` returns."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import fsum, isnan
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rankmetrics_edu import guards
from rankmetrics_edu.evaluation.display import Displayed, Grid, labelled, percent, rounded
from rankmetrics_edu.evaluation.matching import Match, numbered
from rankmetrics_edu.evaluation.measures import Measure
from rankmetrics_edu.evaluation.reading.cells import as_texts
from rankmetrics_edu.evaluation.ties import extremes
from rankmetrics_edu.metrics import mean
from rankmetrics_edu.notation import counted
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.saving import write_files
from rankmetrics_edu.spreadsheet import csv_bytes

if TYPE_CHECKING:
    import polars as pl

WORST_SHOWN = 5
ANY_DEPTH = 2**31


@dataclass(repr=False)
class Report(Displayed):
    """The scores of one run: the means, each query's scores, and the notes."""

    measures: list[Measure]
    queries: list[str]
    outcomes: list[Ranking]
    """Rankings to score: queries that must score the same share one."""
    outcome_of: list[int]
    """For each query, its place in `outcomes`."""
    texts: Mapping[str, str] = field(default_factory=dict)
    match: Match | None = field(default=None, compare=False)
    """The judgments and the run, unless the report was made from rankings."""
    subset: list[int] | None = None
    """The numbers of its queries in the whole report, if this is a slice."""
    knows_total: bool = True
    """Whether the judgments tell R."""

    @property
    def numbers(self) -> Sequence[int]:
        return range(len(self.queries)) if self.subset is None else self.subset

    @property
    def reading(self) -> str:
        """Which columns were used, and what put the results in order."""
        if not self.match:
            return ""
        qrels, run = self.match.qrels, self.match.run
        judged = qrels.table.described + ("" if qrels.has_grades else "; all are relevant")
        return f"Judgments: {judged}. Run: {run.table.described}; {run.order.described(run.table)}."

    @cached_property
    def notes(self) -> list[str]:
        """What the means hide, in sentences."""
        from rankmetrics_edu.evaluation.notes import notes

        return list(notes(self, self.match)) if self.match else []

    @cached_property
    def tie_range(self) -> dict[str, tuple[float, float]]:
        """The lowest and highest mean that equal scores allow, for each metric that they move."""
        ties = self.match.ties() if self.match else {}
        tied = {number: place for place, number in enumerate(self.numbers) if number in ties}
        if not self.match or not tied:
            return {}
        rankings = self.match.rankings(list(tied))
        orders = list(zip(*map(extremes, rankings, map(ties.__getitem__, tied)), strict=True))
        ranges = {}
        for measure in self.measures:
            scores = self.scores[measure.name]
            others = [*scores, *(-scores[place] for place in tied.values())]
            low, high = (fsum(others + measure.scores(order)) / len(scores) for order in orders)
            if low < high:
                ranges[measure.name] = (low, high)
        return ranges

    @property
    def is_unjudged(self) -> bool:
        """Whether no result at all has a judgment."""
        if not self.match or any(self.outcomes[kind].graded for kind in set(self.outcome_of)):
            return False
        return not self.match.judged_in_top(self.numbers, ANY_DEPTH)[0]

    @cached_property
    def scores(self) -> dict[str, list[float]]:
        """{metric: one score per query}, in the order of `queries`."""
        return {measure.name: self._scored(measure) for measure in self.measures}

    @cached_property
    def means(self) -> dict[str, float]:
        """{metric: its mean over every judged query}."""
        return {name: mean(scores) for name, scores in self.scores.items()}

    @cached_property
    def per_query(self) -> dict[str, dict[str, float]]:
        """{query: {metric: score}}."""
        rows = zip(self.queries, *self.scores.values(), strict=True)
        return {query: dict(zip(self.scores, row, strict=True)) for query, *row in rows}

    @cached_property
    def misses(self) -> dict[int | None, int]:
        """{cutoff: how many queries have no hit above it}."""
        # RR and AP are 0 exactly when there is no hit, so their scores can be used again.
        reusable = [m for m in self.measures if m.definition.name in ("rr", "ap")]
        known = {m.k: self.scores[m.name] for m in reusable}
        cutoffs = dict.fromkeys(measure.k for measure in self.measures)
        return {k: (known.get(k) or self._scored(Measure("mrr", k))).count(0) for k in cutoffs}

    @property
    def coverage(self) -> dict[str, float]:
        """{metric: the hit rate, which is the share of queries with a hit above its cutoff}."""
        total = len(self.queries)
        return {m.name: (total - self.misses[m.k]) / total for m in self.measures}

    @cached_property
    def rankings(self) -> dict[str, Ranking]:
        """{query: Ranking}, without ids, for the metric functions and `explain`."""
        if self.match:
            rankings = list(map(self._as_known, self.match.rankings(self.numbers)))
        else:
            rankings = [self.outcomes[outcome] for outcome in self.outcome_of]
        return dict(zip(self.queries, rankings, strict=True))

    def ranking(self, query: object, depth: int | None = None) -> Ranking:
        """One query with its ids, for `explain` and the widgets. `depth` keeps only the top."""
        (name,) = as_texts([query])
        name = name if name in self.queries else str(query)
        if name not in self.queries:
            raise ValueError(f"No query {query!r} was scored. The first is {self.queries[0]!r}.")
        if self.match is None:
            return self.rankings[name]
        at, grades = self.match.run.ranked(name), self.match.qrels.grades(name)
        length = min(max(at, default=0), ANY_DEPTH if depth is None else guards.cutoff(depth))
        ids = [at.get(rank) or f"(nothing at rank {rank})" for rank in range(1, length + 1)]
        text = self.texts.get(name, name)
        return self._as_known(Ranking.from_ids(ids, grades, self.match.min_grade, text))

    def by(self, groups: Mapping[Any, Any] | Callable[[str], Any]) -> dict[Any, "Report"]:
        """{group: a report on its queries}, from {query: group} or from a function of the query."""
        if hasattr(groups, "items"):
            # NaN is how pandas writes a missing group. It is not even equal to itself.
            known = {query: group for query, group in groups.items() if not _is_nan(group)}
            group_of = dict(zip(as_texts(list(known)), known.values(), strict=True))
        elif callable(groups):
            group_of = {query: groups(query) for query in self.queries}
        else:
            raise ValueError(f"by takes {{query: group}} or a function, not {groups!r:.60}.")
        if left_out := [query for query in self.queries if query not in group_of]:
            raise ValueError(
                f"Every query needs a group, so that none is dropped unseen. {left_out[0]!r:.60} "
                f"has none, and {len(left_out):,} of {len(self.queries):,} are like it."
            )
        places: dict[Any, list[int]] = {}
        for place, query in enumerate(self.queries):
            places.setdefault(group_of[query], []).append(place)
        return {group: self._slice(own) for group, own in places.items()}

    def _slice(self, places: list[int]) -> "Report":
        kinds, outcome_of = numbered(self.outcome_of[place] for place in places)
        return replace(
            self,
            queries=[self.queries[place] for place in places],
            outcomes=[self.outcomes[kind] for kind in kinds],
            outcome_of=outcome_of,
            subset=[self.numbers[place] for place in places],
        )

    def _as_known(self, ranking: Ranking) -> Ranking:
        return ranking if self.knows_total else replace(ranking, ideal=None)

    def worst(self, count: int = WORST_SHOWN, metric: str | None = None) -> list[str]:
        """The queries that score lowest, worst first: by `metric`, or by the metrics in turn."""
        if metric and metric.lower() not in self.scores:
            raise ValueError(f"This report holds {', '.join(self.scores)}, not {metric!r}.")
        columns = [self.scores[metric.lower()]] if metric else self.scores.values()
        lowest = heapq.nsmallest(count, zip(*columns, range(len(self.queries)), strict=True))
        return [self.queries[row[-1]] for row in lowest]

    def to_frame(self) -> "pl.DataFrame":
        """One row per query, as a Polars data frame."""
        import polars as pl

        return pl.DataFrame(self._columns())

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save one row per query. Text that a spreadsheet would run gets an apostrophe in front."""
        columns = self._columns()
        rows = [list(columns), *zip(*columns.values(), strict=True)]
        write_files({Path(path).resolve(): csv_bytes(rows)}, Path.is_file)

    def blocks(self) -> Iterator[str | Grid]:
        yield [[counted(len(self.queries), "query", "queries"), "Mean", "Hit rate"]] + [
            [m.label, rounded(self.means[m.name]), percent(self.coverage[m.name])]
            for m in self.measures
        ]
        if self.reading:
            yield self.reading
        yield from (f"Note: {note}" for note in self.notes)
        if len(self.queries) > 1:
            yield self.grid("Worst queries", self.worst())

    def grid(self, title: str, queries: Iterable[str]) -> Grid:
        """A table of these queries' scores."""
        place = dict(zip(self.queries, range(len(self.queries)), strict=True))
        return [[title, *(measure.label for measure in self.measures)]] + [
            [labelled(query, self.texts)]
            + [rounded(scores[place[query]]) for scores in self.scores.values()]
            for query in queries
        ]

    def _scored(self, measure: Measure) -> list[float]:
        scores = measure.scores(self.outcomes)
        return list(map(scores.__getitem__, self.outcome_of))

    def _columns(self) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {"query": self.queries}
        if self.texts:
            columns["text"] = [self.texts.get(query, "") for query in self.queries]
        for m in self.measures:
            columns[f"{m.name} by {m.denominator}" if m.capped else m.name] = self.scores[m.name]
        return columns


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and isnan(value)
