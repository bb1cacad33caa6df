"""Problems that are answered by picking an option."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from rankmetrics_edu import content
from rankmetrics_edu.explanation import Working, explain
from rankmetrics_edu.mistakes import MISTAKES, outcome
from rankmetrics_edu.notation import decimal, formula, listed
from rankmetrics_edu.practice.causes import Cause, catalogued
from rankmetrics_edu.practice.drill.dealing import (
    WHITEBOARD_DENOMINATOR,
    Draft,
    apart,
    require,
    values_by,
)
from rankmetrics_edu.practice.kinds import Choice
from rankmetrics_edu.practice.kinds.rows import Row
from rankmetrics_edu.practice.sitting import LEVELS
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import MEAN_OF

MRR_LESSON = 3
SYSTEMS = ("Keyword", "Vector")
CONTESTS = {"junior": ["mrr"], "middle": ["map"], "senior": ["mrr", "map"]}
FLIPPED_BY = {
    "mrr": ["drop-zero-queries", "reciprocal-of-mean-rank"],
    "map": ["divide-by-hits", "weight-by-relevant"],
}


def winner(draft: Draft) -> Choice:
    metrics = CONTESTS.get(draft.level, CONTESTS["senior"])
    if "map" in metrics:
        totals = draft.dice.choices([2, 3, 4], k=2)
        found = draft.plan.choice([[[1, 1], [2, 2]], [[1, 2], [2, 1]]])
    else:
        totals, found = [1, 1, 1], [[1, 1, 1], [1, draft.plan.randint(0, 1), 1]]
        draft.lesson = MRR_LESSON
    lists = [
        [draft.ranking(n, 6, total - n) for n, total in zip(hits, totals, strict=True)]
        for hits in draft.dice.sample(found, 2)
    ]
    workings = {metric: [explain(rankings, metric) for rankings in lists] for metric in metrics}
    require(all(draft.workable(w) for pair in workings.values() for w in pair))
    require(_each_wins_a_query(*workings[metrics[-1]]))
    right = {metric: _leader([w.value for w in pair]) for metric, pair in workings.items()}
    flips = {metric: _flip(draft, metric, lists, right[metric]) for metric in metrics}
    # If every problem had a trap, the system that looks worse would always be the answer.
    require(bool(flips[metrics[-1]]) != draft.trick)

    names = [metric.upper() for metric in metrics]
    options = {
        verdict: ", ".join(f"{SYSTEMS[s]} wins by {n}" for n, s in zip(names, verdict, strict=True))
        for verdict in product(range(2), repeat=len(metrics))
    }
    wrong = {}
    for verdict, option in options.items():
        astray = [m for m, leader in zip(metrics, verdict, strict=True) if leader != right[m]]
        if astray:
            why = " ".join(draft.words[m].format(leader=SYSTEMS[right[m]]) for m in astray)
            wrong[option] = (len(astray) == 1 and flips[astray[0]]) or Cause(why)
    return draft.problem(
        Choice,
        [
            Row.of(f"{system}, query {place}", ranking, with_total="map" in metrics)
            for system, rankings in zip(SYSTEMS, lists, strict=True)
            for place, ranking in enumerate(rankings, start=1)
        ],
        {"metrics": ", and which by ".join(names), "queries": len(totals)},
        options=list(options.values()),
        right=options[tuple(right.values())],
        wrong=wrong,
        working=[
            f"{system}: {_terms(w)}{w.equation()}"
            for pair in workings.values()
            for system, w in zip(SYSTEMS, pair, strict=True)
        ],
    )


def _terms(working: Working) -> str:
    """Where the terms of a MAP come from. Those of an MRR need no explanation."""
    if working.metric == "mrr":
        return ""
    sums = [formula(explain(ranking, "ap").score).split(" = ")[0] for ranking in working.rankings]
    return f"the APs are {listed(sums)}, so "


def _each_wins_a_query(first: Working, second: Working) -> bool:
    """Otherwise the winner is obvious without any calculation."""
    leads = [a.value - b.value for a, b in zip(first.score.terms, second.score.terms, strict=True)]
    return min(leads) < 0 < max(leads)


def _leader(scores: Sequence[Fraction]) -> int:
    require(apart(scores))
    return scores.index(max(scores))


def _flip(draft: Draft, metric: str, lists: list[list[Ranking]], leader: int) -> Cause | None:
    """A common mistake that makes the other system win."""
    for id in FLIPPED_BY[metric]:
        recipe = MISTAKES[id].recipes(metric)[0]
        scores = [outcome(recipe, rankings) or Fraction(0) for rankings in lists]
        if apart(scores) and scores.index(max(scores)) != leader:
            flipped = draft.words["flipped"].format(*map(decimal, scores))
            return replace(catalogued(id), why=f"{flipped} {MISTAKES[id].why}")
    return None


def report(draft: Draft) -> Choice:
    metric = "mrr" if draft.level == "junior" else draft.plan.choice(["mrr", "ap", "map"])
    found = {"mrr": [0, 1, 2], "ap": [3], "map": [0, 1, 2]}[metric]
    rankings = [draft.ranking(n, 6, draft.dice.randint(1, 2)) for n in found]
    draft.dice.shuffle(rankings)
    working = explain(rankings[0] if metric == "ap" else rankings, metric)
    require(draft.workable(working))
    suspects = [MISTAKES[id] for id in draft.dice.sample(draft.words["suspects"][metric], 4)]
    scores = [mistake.recipes(metric)[0].score(rankings) for mistake in suspects]
    require(apart([working.value, *(score.value for score in scores)]))
    guilty = draft.dice.randrange(4)
    culprit, reported = suspects[guilty], scores[guilty].value
    require(reported.denominator <= WHITEBOARD_DENOMINATOR)
    # The cause of a score above 1 is too easy to guess.
    require(reported <= 1 or not draft.variant)
    rivals = [value for m in suspects if m is not culprit for value in values_by(m.id, working)]
    require(all(apart([value, reported]) for value in rivals))
    written = [formula(score, whole_ones=metric in MEAN_OF) for score in scores]
    options = [mistake.doing[0].upper() + mistake.doing[1:] for mistake in suspects]
    draft.lesson = culprit.lesson
    return draft.problem(
        Choice,
        draft.rows(rankings, with_total=metric != "mrr"),
        {"metric": working.label, "reported": decimal(reported)},
        options=options,
        right=options[guilty],
        wrong={
            option: f"That would give {each}, not {decimal(reported)}."
            for option, each in zip(options, written, strict=True)
            if option != options[guilty]
        },
        working=[
            f"The right score: {working.equation()}",
            f"The reported score: {written[guilty]}, from {culprit.doing}.",
            culprit.why,
        ],
    )


def workload(draft: Draft) -> Choice:
    # A drill also revisits the levels below. Variants must be equally hard, so they do not.
    weight = dict.fromkeys(LEVELS[: LEVELS.index(draft.level)], 0 if draft.variant else 1)
    weight[draft.level] = 4
    cases = list(content.read("drill", "workloads").values())
    (case,) = draft.dice.choices(cases, [weight.get(case["level"], 0) for case in cases])
    options = draft.words["options"]
    return draft.problem(
        Choice,
        [],
        case,
        options=list(options.values()),
        right=options[case["best"]],
        wrong={option: case[name] for name, option in options.items() if name != case["best"]},
        working=[case[case["best"]]],
    )
