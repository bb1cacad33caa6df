"""A run, checked and put in order, whatever form it came in."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from rankmetrics_edu.evaluation.doubts import Reading
from rankmetrics_edu.evaluation.reading import direction, ordering
from rankmetrics_edu.evaluation.reading.lists import Lists
from rankmetrics_edu.evaluation.reading.ordering import BY_ROW, Order
from rankmetrics_edu.evaluation.reading.request import Request
from rankmetrics_edu.evaluation.reading.sheet import pick
from rankmetrics_edu.evaluation.reading.sides import Run
from rankmetrics_edu.evaluation.reading.table import SAMPLE_QUERIES, Table

DEEPEST_RANK = 10_000_000


def read_run(table: Table) -> Run:
    if table.has_lists:
        lists = Lists(table)
        if run := _as_it_stands(lists):
            return run
        table = lists.flattened()
    order, *rivals = ordering.claims(table)
    run = _ordered(table, order)
    if table.layout == "TREC":  # trec_eval's rule holds, and the report has a note.
        run.rivals = rivals
        return run
    chosen = ordering.choose(table, [order, *filter(run.contradicted, rivals)])
    return run if chosen == order else _ordered(table, chosen)


def _as_it_stands(lists: Lists) -> Run | None:
    """Most dicts and lists need no tidying, and so need not become a table."""
    request, said = lists.request, lists.request.options.order
    are_scores = lists.forms == {dict} and said in (None, "score")
    are_lists = lists.forms == {list} and said in (None, "row", "rank")
    if request.options.doc_id or not (are_scores or are_lists) or not (tidy := lists.tidy_copies()):
        return None
    entries, id_type = tidy
    if are_scores and not said:
        longer = (list(scores.values()) for scores in entries if len(scores) > 1)
        if direction.of_dicts(list(islice(longer, SAMPLE_QUERIES)), request) != "score":
            return None
    by_query = dict(zip(lists.queries, entries, strict=True))
    return Run(lists.table, by_query, Order("score") if are_scores else BY_ROW, id_type=id_type)


def _ordered(table: Table, order: Order) -> Run:
    if table.large:
        from rankmetrics_edu.evaluation.columnar.rows import clean_run

        if clean := clean_run(table, order):
            return clean
    rows, docs, run = table.rows, table.docs, Run(table, {}, order)
    if order is BY_ROW:
        run.by_query = {query: pick(docs, own) for query, own in rows.items()}
    elif order.by == "rank":
        row_ranks = _ranks_of_rows(table, order.place)
        for query, own in rows.items():
            run.by_query[query], taken = _by_rank(table, own, pick(row_ranks, own))
            if taken and taken[-1] > len(taken):
                run.ranks[query] = taken
    else:
        merits = table.checked_numbers(order.place, order.by)
        merits = merits if order.by == "score" else [-distance for distance in merits]
        for query, own in rows.items():
            ids, scores = pick(docs, own), pick(merits, own)
            run.by_query[query] = dict(zip(ids, scores, strict=True))
            if len(run.by_query[query]) < len(ids):
                pairs = sorted(zip(scores, ids, strict=True), reverse=True)
                run.scores[query], run.by_query[query] = map(list, zip(*pairs, strict=True))
    return run


def _ranks_of_rows(table: Table, place: int) -> list[int]:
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
    shift = rank_shift(table.request, [pick(numbers, rows) for rows in table.rows.values() if rows])
    return [int(rank) + shift for rank in numbers]


def rank_shift(request: Request, lists: direction.Sample) -> int:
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


def _by_rank(table: Table, rows: Sequence[int], ranks: list[int]) -> tuple[list[str], list[int]]:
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
