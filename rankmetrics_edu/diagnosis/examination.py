"""The engine behind `check` and `audit`: what does this function compute, going by its results?"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations

from rankmetrics_edu.diagnosis.cases import Case, search_of
from rankmetrics_edu.diagnosis.conventions import CONVENTIONS, Convention
from rankmetrics_edu.diagnosis.forms import Shows
from rankmetrics_edu.diagnosis.interface import Interface, Trial
from rankmetrics_edu.diagnosis.theories import CRASH, Change, Theory, simplest
from rankmetrics_edu.mistakes import CATALOGUE, MISTAKES, variant
from rankmetrics_edu.mistakes.search import Feature
from rankmetrics_edu.recipe import RECIPES, Query, Score, Term, right_recipe

STAGES = [feature for feature in Feature if feature is not Feature.SHORT_LIST]
# The kinds of input that a function may reasonably refuse.
UNUSUAL = (
    Feature.NO_ANSWER,
    Feature.DUPLICATES,
    Feature.MISSING_QUERY,
    Feature.EMPTY_LIST,
    Feature.SHORT_LIST,
    Feature.TIES,
)


def stage_of(trial: Trial) -> Feature | None:
    """The last of STAGES that applies to it. None for tidy input."""
    return next((stage for stage in reversed(STAGES) if stage in trial.features), None)


@dataclass
class Examination:
    """Run a function on the cases, and explain what it does.

    Tidy inputs decide which formula it follows. Each feature of untidy input is then examined by
    itself, so that one guard, or the lack of one, cannot spoil the rest of the diagnosis.
    """

    interface: Interface
    cases: Iterable[Case]
    most_mistakes: int = 3
    denominator: str = "R"
    accepted: Collection[str] | None = None
    """The names of the conventions that count as right. None accepts them all."""
    may_refuse: Collection[Feature] = UNUSUAL

    trials: list[Trial] = field(default_factory=list)
    theories: list[Theory] = field(default_factory=list)
    """Explanations that are equally good; none for an unknown bug."""
    unexplained: dict[Feature, list[Trial]] = field(default_factory=dict)
    """Failures on untidy input that the theories do not account for."""
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        tried: dict[Case, Trial] = {}
        for case in filter(None, map(self.interface.fitted, self.cases)):
            tried[case] = tried.get(case) or self.interface.run(case)
        self.trials = sorted(tried.values(), key=lambda trial: trial.case.size)
        name, places = self.interface.name, self._rounding()
        recipe = RECIPES[name] if self.denominator == "R" else right_recipe(name, self.denominator)
        # Two half units: the terms may be rounded, and then the result.
        self.right = Theory(recipe, self.interface.several, slack=places and 10.0**-places)
        ordinary = [trial for trial in self.trials if not _fails_on_unusual(trial)]
        tidy = [trial for trial in ordinary if stage_of(trial) is None]
        # Some pairs of mistakes give a constant, but that is not why a function does.
        most = self.most_mistakes if len({trial.number for trial in tidy}) > 1 else 0
        self.theories = simplest([self.right], self.changes(), tidy, most)
        for stage in STAGES:
            if self.theories and (trials := [t for t in ordinary if stage_of(t) is stage]):
                self._extend(stage, trials)
        self._judge_failures()
        if places and self.theories:
            exact = replace(self.best, slack=0)
            if any(self.best.predicts(t) and not exact.predicts(t) for t in ordinary):
                self.notes.append(f"It rounds to {places} places.")

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(m for theory in self.theories for m in theory.mistakes))

    @property
    def best(self) -> Theory:
        """The first explanation; or for an unknown bug, the right formula."""
        return self.theories[0] if self.theories else self.right

    @property
    def convention(self) -> str | None:
        """The name of the formula's convention, where the metric has more than one."""
        if not self.theories:
            return None
        theory, metric = self.best, self.interface.metric
        if named := [each.name for each in theory.conventions if each.in_formula]:
            return named[-1]
        if any("divisor" in change.form.steps for change in theory.changes):
            return None
        if metric == "ndcg" and Feature.GRADES not in self.interface.hidden:
            return "linear gain"
        return self.denominator if metric in ("ap", "recall") else None

    @property
    def reference(self) -> Theory:
        """The right formula, in those of the function's own conventions that are accepted."""
        return self.right.keeping([change for change in self.best.changes if self.accepts(change)])

    def accepts(self, change: Change) -> bool:
        source = change.source
        return isinstance(source, Convention) and (
            self.accepted is None or source.name in self.accepted
        )

    def changes(self, stage: Feature | None = None) -> list[Change]:
        """The conventions and mistakes that first show at this stage."""
        interface = self.interface
        every = [
            *(Change(c, v) for c in CONVENTIONS if c.needs in interface.shows for v in c.variants),
            *(Change(m, v) for m in CATALOGUE if m is not CRASH for v in (*m.variants, *m.in_code)),
        ]
        own = [c for c in every if c.form.on is stage and interface.name in c.form.metrics]
        if not interface.several:
            own = [c for c in own if not {"counts", "combine"} & c.form.steps.keys()]
        if not stage and Shows.LENGTH not in interface.shows:  # Ranks leave nothing to sort.
            own = [change for change in own if not change.form.reads]
        return own if stage else own + self._credit_for_a_miss()

    def _extend(self, stage: Feature, trials: list[Trial]) -> None:
        """Carry the theories over to the inputs that have one more feature."""
        if stage is Feature.TIES:
            self._judge_ties(trials)
        elif extended := simplest(self.theories, self.changes(stage), trials, most=2):
            self.theories = extended
        elif stage is Feature.DUPLICATES and (credited := self._credits_a_duplicate(trials)):
            self.theories = [theory.adding(credited) for theory in self.theories]
        elif stage is Feature.GRADES and Shows.JUDGMENTS not in self.interface.shows:
            self.notes.append("It needs labels of 0 and 1, and does not work with higher grades.")
        elif not (stage is Feature.NO_ANSWER and self.interface.complete):
            self._note_unexplained(stage, trials)

    def _note_unexplained(self, stage: Feature, trials: list[Trial]) -> None:
        known = [*self.theories, self.reference]
        if wrong := [t for t in trials if not any(theory.predicts(t) for theory in known)]:
            self.unexplained[stage] = wrong

    def _credits_a_duplicate(self, trials: list[Trial]) -> Change | None:
        """Code credits duplicates in more ways than a catalogue can list, so go by the effect."""
        mistake, theory = MISTAKES["count-duplicates"], self.best
        for trial in trials:
            (ranking, *_), k = trial.case.rankings(), trial.case.k
            ends_in_one = ranking.repeats and ranking.repeats[0][0] == ranking.length == (k or 2)
            if ends_in_one and (trial.number or 0) > (theory.value(trial.case) or 0) + 0.02:
                return Change(mistake, variant((), on=Feature.DUPLICATES))
        return None

    def _judge_ties(self, trials: list[Trial]) -> None:
        """Any rule will do that lies between the worst order and the best, except the best."""
        theory, rules = self.best, self.changes(Feature.TIES)
        if any(c.form.reads for c in theory.changes if c.form.on in (None, Feature.UNSORTED)):
            return  # It does not sort correctly by score, so it has no rule for ties.
        *_, worst, best = map(theory.adding, rules)
        if rule := next((r for r in rules if all(map(theory.adding(r).predicts, trials))), None):
            self.theories = [each.adding(rule) for each in self.theories]
            return

        def between(trial: Trial) -> bool:
            low, high = sorted(limit.value(trial.case) or 0 for limit in (worst, best))
            return low - 0.01 <= (trial.number or 0) <= high + 0.01

        simple = [t for t in trials if t.case.size.judged == t.case.size.queries]
        shared = any(not any(theory.adding(r).predicts(t) for r in rules) for t in simple[:4])
        self.notes.append(
            "It gives results with equal scores a shared rank or value."
            if shared
            else "It puts equal scores in an order of its own, which does not follow the labels."
        )
        if not theory.mistakes:
            self._note_unexplained(Feature.TIES, [t for t in simple if not between(t)])

    def _judge_failures(self) -> None:
        """Tell a refusal of unusual input from an accident."""
        failures = filter(_fails_on_unusual, self.trials)
        failed = [t for t in failures if not any(theory.predicts(t) for theory in self.theories)]
        for feature in _fewest_features(failed):
            own = [trial for trial in failed if feature in trial.features]
            failed = [trial for trial in failed if feature not in trial.features]
            alone = [t for t in own if len(t.features.intersection(UNUSUAL)) == 1] or own
            if feature in self.may_refuse and all(self._declines(t, feature) for t in alone):
                self.notes.append(f"It refuses {feature.value}.")
            else:
                self.unexplained[feature] = alone + self.unexplained.get(feature, [])
                self.notes.append(f"It fails on {feature.value}.")

    def _declines(self, trial: Trial, feature: Feature) -> bool:
        """Whether it raises on purpose, or there was nothing to score."""
        if feature is Feature.NO_ANSWER:
            return trial.call.refused or not trial.call.error or bool(self.interface.complete)
        return trial.call.refused or feature is Feature.MISSING_QUERY

    def _rounding(self) -> int:
        """The places to which it rounds its results, or at least its terms. 0 if it does not."""
        simple = [t for t in self.trials if t.case.size.queries == t.case.size.judged == 1]
        # In an exercise, terms that are rounded to two places lose too much.
        for trials, fewest in ((self.trials, 2), (simple, 2 if self.accepted is None else 3)):
            numbers = [trial.number for trial in trials if trial.number]
            exact = (p for p in range(7) if all(abs(n - round(n, p)) < 6e-8 for n in numbers))
            if (places := next(exact, 0)) >= fewest:
                return places
        return 0

    def _credit_for_a_miss(self) -> list[Change]:
        """No catalogue can list every rank that is invented for a miss, so measure the credit."""

        @cache
        def credit(length: int, k: int | None) -> float:
            return self.interface.score(search_of([0] * length, missed=1), k) or 0.0

        def paid(query: Query) -> Score:
            return Score([Term(*credit(query.ranking.length, query.k).as_integer_ratio())])

        measured = Change(MISTAKES["credit-for-miss"], variant((), miss=paid))
        return [measured] if not self.interface.complete and credit(3, 3) > 0 else []


def _fails_on_unusual(trial: Trial) -> bool:
    return trial.number is None and not trial.features.isdisjoint(UNUSUAL)


def _fewest_features(failures: list[Trial]) -> tuple[Feature, ...]:
    """The fewest kinds of unusual input that together cover all these failures."""
    sets = (kinds for count in range(len(UNUSUAL)) for kinds in combinations(UNUSUAL, count))
    return next((s for s in sets if all(t.features.intersection(s) for t in failures)), UNUSUAL)
