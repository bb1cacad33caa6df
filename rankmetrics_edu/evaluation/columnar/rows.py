"""Large runs and judgments as data frames, if they have no fault."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import polars as pl
from polars import col

from rankmetrics_edu.evaluation.reading.cells import DAMAGED
from rankmetrics_edu.evaluation.reading.judgments import LARGEST_GRADE
from rankmetrics_edu.evaluation.reading.ordering import BY_ROW, Order
from rankmetrics_edu.evaluation.reading.run import DEEPEST_RANK, rank_shift
from rankmetrics_edu.evaluation.reading.sides import Judgments, Run, Side
from rankmetrics_edu.evaluation.reading.table import Table
from rankmetrics_edu.evaluation.reading.written_lists import LIST_MARKS

PAIR_HASH = (col("query").hash(1) ^ col("doc").hash(2)).alias("pair")
SAME_QUERY = (col("query") == col("query").shift()).fill_null(False)
SAME_MERIT = col("merit") == col("merit").shift()


@dataclass(kw_only=True)
class _InFrame(Side):
    """The ids are in `rows`. Of `by_query`, only the keys are filled in."""

    rows: pl.DataFrame
    is_columnar = True

    @cached_property
    def marks(self) -> list[str]:
        marked = self.rows["doc"].filter(self.rows["doc"].str.contains_any([*LIST_MARKS]))
        return [mark for mark in LIST_MARKS if marked.str.contains(mark, literal=True).any()]

    def matching(self, pattern: str) -> set[str]:
        return set(self.rows["doc"].filter(self.rows["doc"].str.contains(pattern)).unique())

    def among(self, ids: set[str]) -> set[str]:
        return set(self.rows["doc"].filter(self.rows["doc"].is_in(list(ids))).unique())


@dataclass(kw_only=True)
class ColumnarRun(_InFrame, Run):
    """Each query's `rows` stand together, with the highest `merit` first and ties unbroken."""

    lists: pl.DataFrame
    """For each query, where its rows `start`, their `count`, and its `length` with any gaps."""
    given: pl.Series | None
    """The row of the sheet that each row came from, if they had to be sorted."""

    def ranked(self, query: str) -> dict[int, str]:
        rows = self.rows.filter(query=query).sort("merit", "doc", descending=True)
        ranks = (-rows["merit"]).cast(int) if self.order.gives_ranks else range(1, rows.height + 1)
        return dict(zip(ranks, rows["doc"], strict=True))

    def first_scores(self) -> list[list[float]]:
        return self.table.sample(self.order.place)

    def repeats(self) -> dict[str, int]:
        hashed = self.rows.lazy().select(col("query").rle_id(), col("doc").hash())
        distinct = hashed.group_by("query").n_unique().sort("query").collect()["doc"]
        extra = self.lists.select("query", extra=col("count") - distinct)
        return dict(extra.filter(col("extra") > 0).iter_rows())

    def with_gaps(self) -> Collection[str]:
        return set(self.lists.filter(col("length") > col("count"))["query"])

    def contradicted(self, rival: Order) -> list[str]:
        if (other := _numbers(self.table, rival.place)) is None:
            other = pl.Series(self.table.numbers(rival.place), dtype=pl.Float64)
        rows = self.rows.with_columns(other=other if self.given is None else other[self.given])
        rows = rows.drop_nulls("other") if other.has_nulls() else rows
        before = col("other").shift()
        is_preferred = SAME_QUERY & (
            col("other") > before if rival.sign > 0 else col("other") < before
        )
        if not _any(rows, is_preferred):
            return []
        # Equal merits may stand in any order, so the rival decides among them.
        follows = rows.select(SAME_QUERY & SAME_MERIT).to_series()
        tied = (follows | follows.shift(-1, fill_value=False)).arg_true()
        ties = pl.DataFrame({"tie": (~follows[tied]).cum_sum(), "other": rows["other"][tied]})
        settled = ties.sort("tie", "other", descending=[False, rival.sign > 0])["other"]
        rows = rows.with_columns(rows["other"].clone().scatter(tied, settled))
        return rows.select("query", "other").filter(is_preferred)["query"].unique().to_list()


@dataclass(kw_only=True)
class ColumnarJudgments(_InFrame, Judgments):
    """`rows` has query, doc, grade, pair and the query's number."""

    queries: pl.DataFrame
    """Each query and its `number`."""

    def grades(self, query: str) -> dict[str, int]:
        return dict(self.rows.filter(query=query).select("doc", "grade").iter_rows())


def clean_run(table: Table, order: Order) -> ColumnarRun | None:
    shift = rank_shift(table.request, table.sample(order.place)) if order.by == "rank" else 0
    if (rows := _ids(table)) is None:
        return None
    if order is BY_ROW:
        rows = rows.with_columns(merit=-1.0 - pl.int_range(pl.len()).over("query"))
    elif (numbers := _numbers(table, order.place)) is not None:
        rows = rows.with_columns(merit=numbers if order.sign > 0 else -numbers.cast(float) - shift)
    else:
        return None
    lists, given = _stretches(rows), None
    if lists["query"].n_unique() < lists.height or _any(
        rows, SAME_QUERY & (col("merit") > col("merit").shift())
    ):
        best_first = col("given").sort_by("merit", descending=True, maintain_order=True)
        groups = rows.with_row_index("given").group_by("query", maintain_order=True).agg(best_first)
        given = groups["given"].explode()
        lists = _stretches(rows := rows[given])
    length = lists["count"]
    if order.gives_ranks:
        rank = -col("merit")
        is_faulty = (rank != rank.floor()) | ~rank.is_between(1, DEEPEST_RANK)
        if _any(rows, is_faulty | SAME_QUERY & SAME_MERIT):
            return None
        if shift and (rows["merit"].gather(lists["start"]) != -1).any():
            return None
        length = (-rows["merit"].gather(lists["start"] + lists["count"] - 1)).cast(pl.UInt32)
    if lists.height == rows.height:  # One row per query may hold a list.
        return None
    queries, lists = dict.fromkeys(lists["query"].to_list()), lists.with_columns(length=length)
    return ColumnarRun(table, queries, order, rows=rows, lists=lists, given=given)


def clean_judgments(table: Table, place: int | None) -> ColumnarJudgments | None:
    rows = _ids(table)
    grades = pl.ones(table.height, eager=True) if place is None else _numbers(table, place)
    if rows is None or grades is None:
        return None
    levels = set(grades.unique())
    if any(grade % 1 != 0 or abs(grade) > LARGEST_GRADE for grade in levels):
        return None
    rows = rows.with_columns(PAIR_HASH, grade=grades.cast(pl.Int64))
    if rows["pair"].n_unique() < rows.height:
        return None
    stretches = _stretches(rows)
    queries = stretches.select(col("query").unique(maintain_order=True)).with_row_index("number")
    numbers = queries["number"]
    if queries.height < stretches.height:
        numbers = stretches["query"].replace_strict(queries["query"], numbers).cast(pl.UInt32)
    rows = rows.with_columns(number=pl.lit(numbers).repeat_by(pl.lit(stretches["count"])).explode())
    judged, levels = dict.fromkeys(queries["query"].to_list()), set(map(int, levels))
    return ColumnarJudgments(table, judged, levels, place is not None, rows=rows, queries=queries)


def frames_of(judgments: Judgments) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `queries` and `rows` of judgments, however they were read."""
    if isinstance(judgments, ColumnarJudgments):
        return judgments.queries, judgments.rows
    grades = judgments.by_query
    queries = pl.DataFrame({"query": list(grades)}).with_row_index("number")
    numbers = chain.from_iterable(map(repeat, range(len(grades)), map(len, grades.values())))
    values = chain.from_iterable(map(dict.values, grades.values()))
    rows = queries[pl.Series(list(numbers), dtype=pl.UInt32)].with_columns(
        doc=pl.Series(list(judgments.ids()), dtype=pl.String),
        grade=pl.Series(list(map(int, values)), dtype=pl.Int64),
    )
    return queries, rows.with_columns(PAIR_HASH)


def _stretches(rows: pl.DataFrame) -> pl.DataFrame:
    """Each unbroken stretch of rows of one query."""
    count = col("query").struct.field("len")
    return rows.select(col("query").rle()).select(
        query=col("query").struct.field("value"), start=count.cum_sum() - count, count=count
    )


def _any(rows: pl.DataFrame, condition: pl.Expr) -> bool:
    return bool(rows.lazy().select(condition.any()).collect().item())


def _series(table: Table, place: int) -> pl.Series | None:
    try:
        return pl.Series(table.columns[place])
    except (TypeError, ValueError, OverflowError, pl.exceptions.PolarsError):
        return None


def _ids(table: Table) -> pl.DataFrame | None:
    columns = {}
    for role, place in (("query", table.query), ("doc", table.doc)):
        ids = _series(table, place)
        if ids is None or ids.has_nulls() or not (ids.dtype == pl.String or ids.dtype.is_integer()):
            return None
        if ids.dtype == pl.String and not table.plain_ids:
            if ids.str.contains(rf"^(?:{DAMAGED}$|$|\s)|\s$").any():
                ids = ids.str.strip_chars()
                if ids.str.contains(f"^{DAMAGED}?$").any():
                    return None
            if (ids.str.len_bytes() != ids.str.len_chars()).any():
                ids = ids.str.normalize("NFC")
        columns[role] = ids.cast(pl.String)
    return pl.DataFrame(columns)


def _numbers(table: Table, place: int) -> pl.Series | None:
    cells = _series(table, place)
    if cells is None or not (cells.dtype.is_numeric() or cells.dtype in (pl.String, pl.Boolean)):
        return None
    if cells.dtype == pl.Int32 and not cells.has_nulls():  # A TREC run's ranks need no cast.
        return cells
    numbers = cells.cast(pl.Float64, strict=False)
    return None if numbers.has_nulls() or numbers.is_nan().any() else numbers
