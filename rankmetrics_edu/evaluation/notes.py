"""What a mean hides, each in a sentence and only where it applies."""

from collections.abc import Iterator
from math import fsum

from rankmetrics_edu.evaluation.display import PLACES, percent
from rankmetrics_edu.evaluation.matching import Match
from rankmetrics_edu.evaluation.report import Report
from rankmetrics_edu.notation import counted, decimal, listed

TOP = 10


def notes(report: Report, match: Match) -> Iterator[str]:
    yield from _on_queries(report, match)
    yield from _on_results(report, match)
    labels = {measure.name: measure.label for measure in report.measures}
    if ranges := [_range(labels[name], *ends) for name, ends in report.tie_range.items()]:
        yield f"Ties go by id, descending. Other orders of equal scores allow {listed(ranges)}."
    if any(m.capped for m in report.measures):
        yield "AP at a cutoff is divided by min(R,k) here. trec_eval divides by R."


def _on_queries(report: Report, match: Match) -> Iterator[str]:
    total, results = len(report.queries), match.run.by_query
    missing = [query for query in report.queries if query not in results]
    if missing:
        without = [
            f"{m.label} {decimal(fsum(report.scores[m.name]) / (total - len(missing)), PLACES)}"
            for m in report.measures
            if total > len(missing)
        ]
        answered = f" The queries that it answers would give {listed(without)}." if without else ""
        yield f"The run is missing {_named(missing, 'judged ')}, counted as 0.{answered}"
    unknown = [] if report.subset else [q for q in results if q not in match.qrels.by_query]
    if unknown:
        yield f"The run has {_named(unknown)} without judgments, left out of the means."
    is_empty = [report.knows_total and not each.total_relevant for each in report.outcomes]
    kinds = zip(report.queries, report.outcome_of, strict=True)
    if unanswerable := [query for query, kind in kinds if is_empty[kind]]:
        has_ndcg = any(measure.definition.graded for measure in report.measures)
        but = ", except in NDCG" if match.min_grade > 1 and has_ndcg else ""
        yield (
            f"No document has a grade of {match.min_grade} or more for "
            f"{_named(unanswerable)}, counted as 0{but}."
        )
    k = _smallest_cutoff(report)
    if (misses := report.misses[k]) > len({*missing, *unanswerable}):
        where = "anywhere in the run" if k is None else f"in the top {k}"
        yield (
            f"No relevant result is {where} for {misses:,} of {counted(total, 'query', 'queries')}"
            f", so the hit rate is {percent(1 - misses / total)}. The zeros stay in the mean."
        )


def _on_results(report: Report, match: Match) -> Iterator[str]:
    qrels, run, own = match.qrels, match.run, set(report.queries)
    if repeats := sum(extra for query, extra in run.repeats().items() if query in own):
        yield (
            f"The run has {counted(repeats, 'repeated id')}. A duplicate keeps its place and "
            "earns nothing."
        )
    if gaps := own.intersection(run.with_gaps()):
        yield (
            f"The ranks skip places in {counted(len(gaps), 'query', 'queries')}. An empty place "
            "counts as a result that is not relevant."
        )
    for rival in run.rivals:
        if queries := own.intersection(run.contradicted(rival)):
            yield (
                f"The ranks and the scores disagree in {_named(sorted(queries))}. The scores "
                "were used, as trec_eval does. To go by the ranks, add "
                f"{run.table.request.options.spelled(order='rank')}."
            )
    depth = _smallest_cutoff(report) or TOP
    if report.subset is None and report.is_unjudged:
        examples = ((run.ranked(query), qrels.grades(query)) for query in report.queries)
        if example := next(filter(all, examples), None):
            ranked, grades = example
            yield (
                "No result has a judgment. Are the ids of one kind? The run has "
                f"{ranked[min(ranked)]!r:.60} and the judgments {next(iter(grades))!r:.60}."
            )
    # Judgments that list only the relevant documents leave every other result unjudged by design.
    elif min(qrels.levels, default=1) < 1:
        judged, shown = match.judged_in_top(report.numbers, depth)
        if judged < shown:
            share = percent(1 - judged / shown)
            yield f"Of the top {depth} results, {share} are unjudged. They count as not relevant."


def _smallest_cutoff(report: Report) -> int | None:
    return min(filter(None, report.misses), default=None)


def _named(queries: list[str], kind: str = "") -> str:
    examples = [f"{query:.40}" for query in queries[:3]] + ["..."] * (len(queries) > 3)
    return f"{counted(len(queries), f'{kind}query', f'{kind}queries')} ({', '.join(examples)})"


def _range(label: str, low: float, high: float) -> str:
    """With as many decimals as it takes to tell the ends apart."""
    places = next((n for n in range(PLACES, 12) if decimal(low, n) != decimal(high, n)), 12)
    return f"{label} from {decimal(low, places)} to {decimal(high, places)}"
