"""Scores to calculate by hand. The catalogue of mistakes explains the wrong answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from rankmetrics_edu import guards
from rankmetrics_edu.explanation import Working, explain
from rankmetrics_edu.metrics import DENOMINATORS, mean
from rankmetrics_edu.mistakes import MISTAKES, mistakes_for, outcome
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.causes import Cause, catalogued, other_convention
from rankmetrics_edu.practice.kinds.base import as_list
from rankmetrics_edu.practice.kinds.numbers import (
    Likelihood,
    Mistaken,
    Number,
    as_fraction,
    exactly,
    lost_in_rounding,
)
from rankmetrics_edu.practice.kinds.rows import as_rows
from rankmetrics_edu.ranking import Ranking, as_rankings, several_rankings
from rankmetrics_edu.recipe import MEAN_OF, Recipe, right_recipe
from rankmetrics_edu.registry import find_metric

# The mistakes that people make most when they work by hand, the most common first.
COMMON = """divide-by-hits drop-zero-queries ignore-cutoff sum-all-hits add-reciprocals
    reciprocal-of-mean-rank divide-by-k divide-by-length no-denominator sum-not-mean
    weight-by-relevant mean-of-all-hits mean-rank""".split()  # noqa: SIM905
MISDIVIDED = {"divide-by-hits": "dividing by the hits", "no-denominator": "not dividing"}
GIVEN_INSTEAD = {
    "rr": ("p", "ap", "recall"),
    "mrr": ("hit", "p", "ap"),
    "ap": ("recall", "p", "rr"),
    "map": ("recall", "p", "rr", "hit"),
}
OTHER_METRICS = {
    "recall": ("recall-instead", "Recall counts the hits. Their ranks do not affect it."),
    "p": ("precision-instead", "Precision is the share of hits. Their order does not affect it."),
    "rr": ("rr-instead", "RR uses only the first hit. AP has a term for every hit."),
    "ap": ("ap-instead", "AP has a term for every hit. RR uses only the first hit."),
    "hit": ("hit-rate-instead", "Hit rate counts the queries with a hit, at any rank."),
}


@dataclass(kw_only=True)
class Calculation(Number):
    """RR, MRR, AP or MAP by hand. The whole catalogue of mistakes explains its wrong answers."""

    metric: str
    rankings: Sequence[Ranking]
    k: int | None = None
    denominator: str = "R"
    targets: Sequence[str] = ()
    """The mistakes that it is built to catch."""
    before: Sequence[Ranking] = ()
    """Earlier rankings. If they are given, the question asks for the change in the score."""
    show_rankings: bool = True
    value: Fraction = field(init=False)

    def __post_init__(self) -> None:
        given = several_rankings(self.rankings)
        self.metric, self.rankings = str(self.metric).lower(), as_rankings(given)
        self.before = self.before and as_rankings(several_rankings(self.before))
        guards.one_of(self.denominator, DENOMINATORS, "denominator")
        self._recipe = right_recipe(self.metric, self.denominator)
        if self.rankings[1:] and self.metric not in MEAN_OF:
            raise ValueError(f'{self.metric.upper()} scores one query. Use "m{self.metric}".')
        after = self._explain(self.rankings)
        before = self._explain(self.before) if self.before else None
        self.value = after.value - (before.value if before else 0)
        self.prompt = self.prompt or f"What is the {'change in ' if before else ''}{after.label}?"
        self.working = self.working or worked(after, before)
        if self.show_rankings and not self.rows:
            with_total = find_metric(self.metric).needs_total
            earlier = as_rows(self.before, with_total)
            self.rows = [row._replace(label=f"{row.label}, before") for row in earlier]
            self.rows += as_rows(given, with_total)
        super().__post_init__()
        self.targets = as_list(self.targets)
        self._targeted = [self._target(mistake) for mistake in self.targets]
        self._require_apart(self._targeted)
        if not self.hints:
            likely = self._targeted or self.mistaken
            self.hints = [each.cause.nudge for each in likely if each.cause.nudge][:2]

    @cached_property
    def mistaken(self) -> list[Mistaken]:
        # The question's own words for a value take the place of the catalogue's.
        worded = {decimal(each.value) for each in self._own}
        found = [*self._own, *(m for m in self._targeted if decimal(m.value) not in worded)]
        for other in set(DENOMINATORS) - {self.denominator}:
            why = Cause(other_convention(other, self.denominator))
            found += self._by(right_recipe(self.metric, other), why, Likelihood.COMMON)
        found += [*self._catalogue(), *self._other_metrics()]
        known = {each.value for each in found}
        found += [each for each in self._reciprocals_misdivided() if each.value not in known]
        wrong = [each for each in found if each.value != self.value]
        return sorted(wrong, key=lambda each: each.likelihood)

    def _catalogue(self) -> Iterator[Mistaken]:
        common = [MISTAKES[id] for id in COMMON]
        for mistake in {m.id: m for m in [*common, *mistakes_for(self.metric)]}.values():
            for place, recipe in enumerate(mistake.recipes(self.metric, self.denominator)):
                first = not place and self.metric in mistake.variants[0].metrics
                usual = Likelihood.COMMON if first and mistake.id in COMMON else Likelihood.RARE
                likelihood = Likelihood.TARGETED if mistake.id in self.targets else usual
                yield from self._by(recipe, catalogued(mistake.id), likelihood)

    def _reciprocals_misdivided(self) -> Iterator[Mistaken]:
        """Someone who adds 1/rank for AP often treats it as a mean of RRs, or does not divide."""
        adding = catalogued("add-reciprocals")
        for recipe in MISTAKES[adding.id].recipes(self.metric, self.denominator)[:1]:
            for second, doing in MISDIVIDED.items():
                both = replace(recipe, divisor=MISTAKES[second].recipes(self.metric)[0].divisor)
                cause = replace(adding, doing=f"adding 1/rank for each hit and {doing}")
                yield from self._by(both, cause, Likelihood.RARE)

    def _other_metrics(self) -> Iterator[Mistaken]:
        totals_known = all(ranking.ideal is not None for ranking in self.rankings)
        for name in () if self.before else GIVEN_INSTEAD[self.metric]:
            other, (mistake, why) = find_metric(name), OTHER_METRICS[name]
            if totals_known or not other.needs_total:
                value = as_fraction(mean([other.score(each, self.k) for each in self.rankings]))
                cause = replace(catalogued(mistake), why=why, nudge=why, lesson=None)
                yield Mistaken(value, cause, Likelihood.OTHER_METRIC)

    def _target(self, mistake: str) -> Mistaken:
        cause = catalogued(mistake)
        recipes = MISTAKES[mistake].recipes(self.metric, self.denominator)
        forms = [wrong for recipe in recipes for wrong in self._by(recipe, cause, Likelihood.RARE)]
        for wrong in forms or (each for each in self._other_metrics() if each.cause.id == mistake):
            if decimal(wrong.value) != decimal(self.value):
                return wrong._replace(likelihood=Likelihood.INTENDED)
        raise ValueError(f"{self.name} cannot catch {mistake}: it does not change the answer.")

    def _by(self, recipe: Recipe, cause: Cause, likelihood: Likelihood) -> list[Mistaken]:
        """What a formula gives here. The list is empty if the formula crashes."""
        value = change(recipe, self.rankings, self.before, self.k)
        return [] if value is None else [Mistaken(value, cause, likelihood, recipe)]

    def _rounding(self, value: Fraction, recipe: Recipe | None) -> Fraction:
        if recipe is None:
            return super()._rounding(value, recipe)
        before = _rounding(recipe, self.before, self.k) if self.before else 0
        return _rounding(recipe, self.rankings, self.k) + before

    def _explain(self, rankings: Sequence[Ranking]) -> Working:
        scored = rankings if self.metric in MEAN_OF else rankings[0]
        return explain(scored, self.metric, self.k, self.denominator)


def change(
    recipe: Recipe, rankings: Sequence[Ranking], before: Sequence[Ranking], k: int | None
) -> Fraction | None:
    """A formula's result, minus its result for any rankings `before`. None if it crashes."""
    end = outcome(recipe, rankings, k)
    if end is None or not before:
        return end
    start = outcome(recipe, before, k)
    return None if start is None else end - start


def worked(after: Working, before: Working | None) -> list[str]:
    if before is None:
        return [*after.steps(), after.equation()]
    difference = f"{after.value} - {before.value} = {exactly(after.value - before.value)}"
    return [f"Before: {before.equation()}", f"After: {after.equation()}", f"Change: {difference}"]


def _rounding(recipe: Recipe, rankings: Sequence[Ranking], k: int | None) -> Fraction:
    """How much a score can change when the terms of all its sums are rounded to two places."""
    scores = [recipe.score(rankings, k)]
    if recipe.metric == "map":
        scores += [recipe.score_query(ranking, k) for ranking in rankings]
    own, *inner = (
        sum(lost_in_rounding(t.value) for t in s.terms) / Fraction(s.divisor or 1) for s in scores
    )
    return own + sum(inner, Fraction(0)) / (scores[0].divisor or 1)
