"""A score together with the terms of its formula, as a board shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rankmetrics_edu import metrics
from rankmetrics_edu.mistakes import MISTAKES, outcome
from rankmetrics_edu.notation import counted, decimal, mean_label, metric_label, readable
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import MEAN_OF, Recipe, Score, Term, right_recipe
from rankmetrics_edu.registry import find_metric

MOST_ZEROS = 3


class Part(NamedTuple):
    """One term of a formula. `source` is the row or query that it comes from."""

    top: str
    bottom: str = ""
    source: str = ""


@dataclass(frozen=True)
class Reading:
    """One score. Its value is None where a mistaken formula crashes."""

    name: str
    label: str
    value: Fraction | float | None
    parts: Sequence[Part] = ()
    divisor: str = ""
    inverted: bool = False
    beside_rows: dict[str, str] | None = None
    """What each row earns, by source; None where rows only count."""


class Settings(NamedTuple):
    k: int | None
    denominator: str
    mistaken: str
    """The metric to which a mistake on this board is applied."""
    queries: Sequence[str]
    """What each list is called in a formula, such as "query 1"."""


def read_query(name: str, ranking: Ranking, settings: Settings) -> Reading:
    """A metric of the registry, or a mistake, on one query."""
    if name in MISTAKES:
        return _read_mistake(name, [ranking], settings)
    metric, k = find_metric(name), settings.k
    label = metric_label(metric.name, k, settings.denominator)
    if metric.name == "rr":
        return _from_score(name, label, right_recipe("rr").score_query(ranking, k))
    if metric.name == "ap":
        return _read_ap(label, ranking, settings)
    if metric.name == "ndcg":
        return _read_ndcg(label, ranking, k)
    value = metric.score(ranking, k)
    if not metric.out_of:
        return Reading(name, label, value, [Part(decimal(value))])
    divisor = ranking.total_relevant if metric.out_of == "R" else 1
    if metric.out_of == "k":
        divisor = k or ranking.length
    ones = [Part("1", "", f"rank {rank}") for rank in ranking.hits(k)[: round(value * divisor)]]
    written = "" if metric.out_of == "1" else f"{metric.out_of} = {divisor}"
    return Reading(name, label, Fraction(len(ones), divisor or 1), ones, written)


def read_mean(name: str, rankings: Sequence[Ranking], settings: Settings) -> Reading:
    """The mean of a metric of the registry, or a mistake, over several queries."""
    if name in MISTAKES:
        return _read_mistake(name, rankings, settings)
    values = [read_query(name, ranking, settings).value or 0 for ranking in rankings]
    parts = list(map(_part, values, settings.queries))
    label = mean_label(name, settings.k, settings.denominator)
    mean = sum(values, Fraction(0)) / len(values)
    return Reading(name, label, mean, parts, counted(len(values), "query", "queries"))


def _read_ap(label: str, ranking: Ranking, settings: Settings) -> Reading:
    score = right_recipe("ap", settings.denominator).score_query(ranking, settings.k)
    reading = _from_score("ap", label, score)
    too_low = [f"rank {rank}" for rank in ranking.hits()[len(score.terms) :]]
    nothing = [*too_low, *["missed"] * (ranking.total_relevant - len(ranking.hits()))]
    zeros = [Part("0", "", source) for source in nothing]
    if len(zeros) > MOST_ZEROS:
        zeros = [Part(f"{len(zeros)} × 0", "", "not found" if too_low else "missed")]
    capped = settings.denominator != "R" and settings.k is not None
    return replace(
        reading,
        parts=reading.parts if capped else [*reading.parts, *zeros],
        divisor=f"{settings.denominator if capped else 'R'} = {score.divisor}",
        beside_rows=dict.fromkeys(nothing, "0") | (reading.beside_rows or {}),
    )


def _read_ndcg(label: str, ranking: Ranking, k: int | None) -> Reading:
    top = ranking.top(k)
    return Reading(
        "ndcg",
        label,
        metrics.ndcg(ranking, k),
        [Part(str(grade), f"log₂{rank + 1}", f"rank {rank}") for rank, grade in top],
        f"ideal DCG = {decimal(metrics.ideal_dcg(ranking, k))}",
        beside_rows={f"rank {result[0]}": decimal(metrics.dcg([result]), 2) for result in top},
    )


def _read_mistake(name: str, rankings: Sequence[Ranking], settings: Settings) -> Reading:
    recipe = MISTAKES[name].recipes(settings.mistaken, settings.denominator)[0]
    label = f"Wrong {metric_label(settings.mistaken, settings.k)}"
    if outcome(recipe, rankings, settings.k) is None:
        return Reading(name, label, None, beside_rows={})
    score = recipe.score(rankings, settings.k)
    if recipe.metric in MEAN_OF:
        parts = _parts_by_query(recipe, score, rankings, settings)
        return replace(_from_score(name, label, score), parts=parts, beside_rows=None)
    # A formula that misnumbers the ranks still earns its terms at the true ones.
    true_rank = {recipe.numbering(rank): rank for rank in recipe.relevant_ranks(rankings[0])}
    terms = [term._replace(source=true_rank.get(term.source, term.source)) for term in score.terms]
    return _from_score(name, label, score._replace(terms=terms))


def _parts_by_query(
    recipe: Recipe, mean: Score, rankings: Sequence[Ranking], settings: Settings
) -> list[Part]:
    scores = [recipe.score_query(ranking, settings.k) for ranking in rankings]
    kept = {q: s.value for q, s in zip(settings.queries, scores, strict=True) if recipe.counts(s)}
    if list(kept.values()) == [term.value for term in mean.terms]:
        return [_part(value, source) for source, value in kept.items()]
    return [_written(term._replace(source=0)) for term in mean.terms]


def _from_score(name: str, label: str, score: Score) -> Reading:
    parts = [_written(term) for term in score.terms]
    beside = {part.source: f"{part.top}/{part.bottom}" for part in parts}
    divisor = "" if score.divisor == 1 else str(score.divisor)
    return Reading(name, label, score.value, parts, divisor, score.inverted, beside)


def _written(term: Term) -> Part:
    return Part(str(term.top), str(term.bottom), f"rank {term.source}" if term.source else "")


def _part(value: Fraction | float, source: str) -> Part:
    if not isinstance(value, Fraction | int) or not readable(Fraction(value)):
        return Part(decimal(value), "", source)
    top, bottom = value.as_integer_ratio()
    return Part(str(top), str(bottom) if bottom > 1 else "", source)
