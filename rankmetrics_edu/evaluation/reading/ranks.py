"""A column of ranks: where it starts to count, and which result stands at which rank."""

from collections import Counter
from collections.abc import Sequence

from rankmetrics_edu.evaluation.doubts import Reading
from rankmetrics_edu.evaluation.reading.direction import Sample
from rankmetrics_edu.evaluation.reading.request import Request
from rankmetrics_edu.evaluation.reading.sheet import pick
from rankmetrics_edu.evaluation.reading.table import Table

DEEPEST_RANK = 10_000_000


def of_rows(table: Table, place: int) -> list[int]:
    """Counted from 1. A result that was not found gets 0 or less."""
    numbers, request = table.checked_numbers(place, "rank"), table.request
    lowest = 0 if request.options.first_rank is None else -1
    for rank in set(numbers):
        if rank % 1 != 0 or not lowest <= rank <= DEEPEST_RANK:
            row, spelled = numbers.index(rank), request.options.spelled
            advice = (
                f'If -1 means "not found", add {spelled(first_rank=1)} or {spelled(first_rank=0)}.'
                if rank == -1
                else f"If these are scores, name them with {request.naming('score')}."
            )
            table.refuse(
                f"the rank is {table.shown(place, row)}, but ranks are whole numbers from 0 "
                f"or 1, up to {DEEPEST_RANK:,}. {advice}",
                row,
            )
    shift = shift_of(table.request, [pick(numbers, rows) for rows in table.rows.values() if rows])
    return [int(rank) + shift for rank in numbers]


def shift_of(request: Request, lists: Sample) -> int:
    """1 if the ranks count from 0. Then each query has one 0, and it does not merely come last."""
    if request.options.first_rank is not None:
        return 1 - request.options.first_rank
    zeros = Counter(ranks.count(0) for ranks in lists)
    if not any(zeros):
        return 0
    come_last = all(ranks == [*sorted(ranks)[1:], 0] for ranks in lists)
    if zeros.keys() == {1} and not (come_last and any(len(ranks) > 1 for ranks in lists)):
        return 1
    readings = [
        Reading(1, "the ranks count from 0", {"first_rank": 0}),
        Reading(0, 'they count from 1 and a 0 means "not found"', {"first_rank": 1}),
    ]
    return request.choose("first rank", readings)


def in_order(table: Table, rows: Sequence[int], ranks: list[int]) -> tuple[list[str], list[int]]:
    """The ids in one query's rows, best first, and their ranks. `ranks` has one for each row."""
    docs = pick(table.docs, rows)
    if ranks == list(range(1, len(ranks) + 1)):
        return docs, ranks
    at: dict[int, str] = {}
    for doc, rank, row in zip(docs, ranks, rows, strict=True):
        if rank > 0 and at.setdefault(rank, doc) != doc:
            spelled = table.request.options.spelled
            table.refuse(
                f"query {table.queries[row]!r:.60} has two documents at one rank; {doc!r:.60} is "
                f"the second. If they are tied, add {spelled(order='distance')}. If the run has "
                f"scores, add {spelled(order='score')}.",
                row,
            )
    ranks = sorted(at)
    return [at[rank] for rank in ranks], ranks
