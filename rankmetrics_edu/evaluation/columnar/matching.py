"""A large run meets its judgments."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from polars import col

from rankmetrics_edu.evaluation.columnar.rows import (
    PAIR_HASH,
    SAME_MERIT,
    SAME_QUERY,
    ColumnarRun,
    frames_of,
)
from rankmetrics_edu.evaluation.matching import Match
from rankmetrics_edu.evaluation.reading.sides import Judgments
from rankmetrics_edu.evaluation.ties import Tied
from rankmetrics_edu.ranking import Ranking

DEEPEST = 2**31


class ColumnarMatch(Match):
    run: ColumnarRun

    def __init__(self, qrels: Judgments, run: ColumnarRun) -> None:
        self.qrels, self.run, self.queries = qrels, run, list(qrels.by_query)
        self.min_grade = qrels.table.request.options.min_grade
        queries, judgments = frames_of(qrels)
        self.lists = queries.join(run.lists, "query", "left", maintain_order="left")
        self.found = self._ranked(self._found(judgments))
        can_earn = col("grade") >= min(self.min_grade, 1)
        self.ideal = judgments.select("number", "grade").filter(can_earn)
        self.graded = self.found.filter(can_earn).with_columns(repeat=False)
        if self.graded["place"].n_unique() < self.graded.height:
            repeat = col("rank").rank("ordinal").over("place") > 1
            self.graded = self.graded.with_columns(repeat=repeat)

    def _found(self, judgments: pl.DataFrame) -> pl.DataFrame:
        """The results that have a judgment. Hashes find them quickly, and the ids confirm it."""
        results = self.run.rows.lazy().select(PAIR_HASH).with_row_index("row")
        judged = judgments.lazy().select("pair").with_row_index("place")
        pairs = results.join(judged, "pair", build_side="prefer_right")
        row, place = pairs.select("row", "place").collect().sort("row").get_columns()
        result, judgment = self.run.rows[row], judgments[place]
        same = (result["query"] == judgment["query"]) & (result["doc"] == judgment["doc"])
        return judgment.select("number", "doc", "grade", row, place, result["merit"]).filter(same)

    def _ranked(self, judged: pl.DataFrame) -> pl.DataFrame:
        """Each judged result's rank, and the first and last rank of the tie that it is in."""
        if self.run.order.gives_ranks:
            rank = (-col("merit")).cast(pl.UInt32)
            return judged.with_columns(rank=rank, first=rank, last=rank)
        changes = self.run.rows.lazy().select(~(SAME_QUERY & SAME_MERIT)).collect().to_series()
        edges = changes.append(pl.Series([True])).arg_true()
        tie = edges.search_sorted(judged["row"], side="right")
        judged = judged.with_columns(first=edges.gather(tie - 1), last=edges.gather(tie) - 1)
        # Only the ties that hold a judged result are broken.
        ties = judged.select("first", "last").filter(col("first") < col("last")).unique()
        rows = pl.int_ranges("first", col("last") + 1, dtype=pl.UInt32)
        tied = ties.sort("first").select("first", row=rows).explode("row")
        by_id = tied.with_columns(self.run.rows["doc"].gather(tied["row"]))
        by_id = by_id.sort("first", "doc", descending=[False, True])
        start = self.lists["start"].gather(judged["number"])
        ranks = judged["row"].replace(by_id["row"], tied["row"])
        return judged.with_columns(rank=ranks).with_columns(
            col("rank", "first", "last") + 1 - pl.lit(start)
        )

    def outcomes(self, grades_matter: bool) -> tuple[list[Ranking], list[int]]:
        found = self.graded.lazy().filter(~col("repeat")).select("number", "grade", "rank")
        to_find = col("grade").sort()
        if not grades_matter:
            relevant = col("grade") >= self.min_grade
            found, to_find = found.filter(relevant).drop("grade"), relevant.sum()
        endings = self.lists.lazy().select("number", "length")
        for part in (
            found.group_by("number").all(),
            self.ideal.lazy().group_by("number").agg(ideal=to_find),
        ):
            endings = endings.join(part, "number", "left", maintain_order="left")
        ending = endings.collect_schema().names()[1:]
        alike = endings.select(col("number").first().over(ending)).collect().to_series()
        firsts = alike.unique().sort()
        return self.rankings(firsts.to_list()), firsts.search_sorted(alike).to_list()

    def rankings(self, numbers: Sequence[int]) -> list[Ranking]:
        wanted = pl.Series(numbers, dtype=pl.UInt32)
        chosen = col("number").is_in(wanted.implode())
        graded = self.graded.select("number", "rank", "grade", "repeat").filter(chosen)
        graded = graded.sort("number", "rank")
        parts = zip(
            self.lists["length"].fill_null(0).gather(wanted).to_list(),
            _split(graded.filter(~col("repeat")), wanted, "rank", "grade"),
            _split(self.ideal.filter(chosen).sort("number", -col("grade")), wanted, "grade"),
            _split(graded.filter("repeat"), wanted, "rank", "grade"),
            strict=True,
        )
        return [Ranking(*fields, min_grade=self.min_grade) for fields in parts]

    def ties(self) -> dict[int, list[Tied]]:
        tied = self.graded.filter(col("first") < col("last"))
        rows = tied.with_columns(copies=pl.len().over("place", "first")).filter(~col("repeat"))
        rows = rows.sort("number")
        numbers = rows["number"].unique(maintain_order=True)
        lists = _split(rows, numbers, *Tied._fields)
        return {n: list(map(Tied._make, each)) for n, each in zip(numbers, lists, strict=True)}

    def judged_in_top(self, numbers: Sequence[int], depth: int) -> tuple[int, int]:
        depth = min(depth, DEEPEST)
        chosen = col("number").is_in(pl.Series(numbers, dtype=pl.UInt32).implode())
        lists = self.lists.filter(chosen)
        shown = int(lists["count"].clip(upper_bound=depth).sum())
        if self.run.with_gaps():
            shown = self.run.rows.filter(-col("merit") <= depth).join(lists, "query", "semi").height
        judged = self.found.select("number", "rank").filter(chosen, col("rank") <= depth)
        return judged.height, shown


def _split(rows: pl.DataFrame, numbers: pl.Series, *columns: str) -> list[tuple[Any, ...]]:
    """For each query, a tuple of its rows. `rows` is sorted by query number."""
    lists = [rows[column].to_list() for column in columns]
    values = tuple(zip(*lists, strict=True) if lists[1:] else lists[0])
    starts, ends = (rows["number"].search_sorted(numbers, s).to_list() for s in ("left", "right"))
    return [values[start:end] for start, end in zip(starts, ends, strict=True)]
