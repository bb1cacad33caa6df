"""A run, checked and put in order, whatever form it came in."""

from itertools import islice

from rankmetrics_edu.evaluation.reading import direction, ordering, ranks
from rankmetrics_edu.evaluation.reading.lists import Lists
from rankmetrics_edu.evaluation.reading.ordering import BY_ROW, Order
from rankmetrics_edu.evaluation.reading.sheet import pick
from rankmetrics_edu.evaluation.reading.sides import Run
from rankmetrics_edu.evaluation.reading.table import SAMPLE_QUERIES, Table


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
        row_ranks = ranks.of_rows(table, order.place)
        for query, own in rows.items():
            run.by_query[query], taken = ranks.in_order(table, own, pick(row_ranks, own))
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
