"""The kinds of problem, and `generate`, which makes one from a seed."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, filterfalse, islice
from random import Random

from rankmetrics_edu import guards
from rankmetrics_edu.practice.drill import basics, choices, detection, link_prediction, pitfalls
from rankmetrics_edu.practice.drill.dealing import WORDING, Draft, Unsuitable
from rankmetrics_edu.practice.kinds import Number, Question
from rankmetrics_edu.practice.sitting import LEVELS, known_level

KINDS: dict[str, Callable[[Draft], Question]] = {
    "rr": basics.rr,
    "mrr": basics.mrr,
    "ap": basics.ap,
    "ap-at-k": basics.ap_at_k,
    "map": basics.mean_ap,
    "swap": basics.swap,
    "interpolated": detection.interpolated,
    "bounds": basics.bounds,
    "winner": choices.winner,
    "report": choices.report,
    "workload": choices.workload,
    "zeros": pitfalls.zeros,
    "noise": pitfalls.noise,
    "ties": pitfalls.ties,
    "repeats": pitfalls.repeats,
    "judgments": pitfalls.judgments,
    "grades": pitfalls.grades,
    "blend": pitfalls.blend,
    "filtered": link_prediction.filtered,
    "tied-rank": link_prediction.tied_rank,
}
TRIES_FOR_A_FRESH_PROBLEM = 50
NEW_ANSWER_FOR, NEW_PROBLEM_FOR = 2, 5
"""How many variants must pass before a numeric answer, or a whole problem, comes again."""


def known(kind: str) -> str:
    guards.one_of(kind, KINDS, "The kind")
    return kind


def kinds_at(level: str, seeded: bool = False) -> list[str]:
    """The kinds of a level. A seeded round leaves out newer kinds, so its problems never change."""
    level = known_level(level)
    return [*WORDING["levels"][level], *([] if seeded else WORDING["unseeded"][level])]


def generate(kind: str, level: str, seed: int | str, variant: int | None = None) -> Question:
    """The same arguments always give the same problem.

    Variants of one seed take the same steps to solve, with different numbers. If the level does not
    have this kind, the nearest level that has it is used.
    """
    level = known_level(level)
    if known(kind) not in kinds_at(level):
        asking = [other for other in LEVELS if kind in kinds_at(other)]
        level = min(asking, key=lambda other: abs(LEVELS.index(other) - LEVELS.index(level)))
    name = f"{kind} {level} {seed}"
    dice = Random(f"{name} {variant}")
    while True:
        with suppress(Unsuitable):
            return KINDS[kind](Draft(kind, level, name, dice, variant is not None))


def variants(kind: str, level: str, seed: int) -> Iterator[Question]:
    """Endless problems of equal difficulty, ordered so that copying from a neighbour fails."""
    candidates = (generate(kind, level, seed, variant) for variant in count(1))
    recent: deque[Question] = deque(maxlen=NEW_PROBLEM_FOR)

    def stale(problem: Question) -> bool:
        # Letters stay random: with two options, an answer that always changes is predictable.
        answers = [p.solution() for p in islice(recent, NEW_ANSWER_FOR) if isinstance(p, Number)]
        return problem.solution() in answers or any(problem.working == p.working for p in recent)

    while True:
        recent.appendleft(fresh(candidates, stale))
        yield recent[0]


def fresh(candidates: Iterator[Question], stale: Callable[[Question], bool]) -> Question:
    """The first candidate that is not stale, or any candidate if many in a row are stale."""
    tried = islice(candidates, TRIES_FOR_A_FRESH_PROBLEM)
    return next(filterfalse(stale, tried), None) or next(candidates)
