"""Questions answered by moving results on a board until a goal is met."""

import operator
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.feedback import Feedback, correct, not_yet
from rankmetrics_edu.practice.kinds.arrangements import count_orders, every_order, extreme_order
from rankmetrics_edu.practice.kinds.base import Question, as_list
from rankmetrics_edu.practice.ranking_forms import ranks, several
from rankmetrics_edu.practice.typed_numbers import parse_number
from rankmetrics_edu.ranking import Ranking, as_rankings, several_rankings
from rankmetrics_edu.registry import BY_NAME
from rankmetrics_edu.score_terms import Reading
from rankmetrics_edu.scoreboard import Scoreboard

RELATIONS = {
    "=": (operator.eq, "equal to"),
    "<": (operator.lt, "below"),
    ">": (operator.gt, "above"),
    "<=": (operator.le, "at most"),
    ">=": (operator.ge, "at least"),
}
CONDITION = re.compile(r"\s*([\w-]+)\s*([<>]=?|=)=?\s*([^<>=\s][^<>=]*?)\s*")
PLACES_COMPARED = 12  # NDCG is a float
MOST_ORDERS_TRIED = 5000

Scores = Mapping[str, Reading]


@dataclass(kw_only=True)
class Challenge(Question):
    """A condition is a score, a relation and a target: "ap = 1/2", "mrr > start" or "rr > ap"."""

    rankings: Sequence[Ranking]
    conditions: Sequence[str]
    success: str = "You have met the goal."
    """What the learner is told after solving it."""
    metrics: Sequence[str] = ()
    """The scores to show. Those that the conditions name are added."""
    controls: Sequence[str] = ()
    k: int | None = None
    denominator: str = "R"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rankings = as_rankings(several_rankings(self.rankings))
        self.conditions, self.controls = as_list(self.conditions), as_list(self.controls)
        if not self.conditions:
            raise ValueError(f'{self.name} needs `conditions`, such as "ap = 1/2".')
        written = " and ".join(map(str, self.conditions)).lower()
        self._parts = [_parts(condition) for condition in written.split(" and ")]
        targets = [target for *_, target in self._parts if target in BY_NAME or target in MISTAKES]
        named = [*as_list(self.metrics), *(name for name, *_ in self._parts), *targets]
        self.metrics = list(dict.fromkeys(name.lower() for name in named))
        self.scoreboard = Scoreboard(
            self.rankings, self.metrics, self.controls, self.k, self.denominator
        )
        self.start = self._scores(self.rankings)
        if not self._unmet(self.start):
            raise ValueError(f"The goal of {self.name} is already met. Start from other rankings.")
        goal = "; ".join(condition for condition, _ in self.progress(self.start))
        if self._is_out_of_reach():
            raise ValueError(
                f"No order of the results reaches the goal of {self.name}: {goal}. "
                "Change the goal or the rankings, or add `controls`."
            )
        self.prompt = self.prompt or f"Reach this goal: {goal}."

    def _is_out_of_reach(self) -> bool:
        """True only with proof. Controls and duplicates allow changes that are not tried here."""
        if self.controls or any(ranking.repeats for ranking in self.rankings):
            return False
        if prod(map(count_orders, self.rankings)) <= MOST_ORDERS_TRIED:
            orders = product(*map(every_order, self.rankings))
            return all(self._unmet(self._scores(rankings)) for rankings in orders)
        # With too many orders to try, a metric still stays between its lowest and highest value.
        lowest, highest = (
            self._scores([extreme_order(ranking, best) for ranking in self.rankings])
            for best in (False, True)
        )
        for name, relation, target in self._parts:
            if name in BY_NAME and target not in self.metrics:
                for bound in ("<=", ">=") if relation == "=" else (relation,):
                    scores = lowest if "<" in bound else highest
                    if not self._judge(name, bound, target, scores)[1]:
                        return True
        return False

    def progress(self, now: Scores) -> list[tuple[str, bool]]:
        """Each condition in words, and whether it holds."""
        return [self._judge(*parts, now) for parts in self._parts]

    def mark(self, answer: Any) -> Feedback:
        """The answer is the challenge's board, or the ranks to which the hits have moved."""
        if not hasattr(answer, "solved"):
            unmet = self._unmet(self._scores(self._moved(answer)))
        elif getattr(answer, "goal", None) == self:
            unmet = self._unmet(answer.readings)
        else:
            raise ValueError(f"That board does not belong to {self.name}.")
        return not_yet(f"Still needed: {'; '.join(unmet)}.") if unmet else correct(self.success)

    def _unmet(self, now: Scores) -> list[str]:
        return [condition for condition, met in self.progress(now) if not met]

    def _moved(self, answer: Any) -> list[Ranking]:
        moved = []
        lists = (
            several(lambda hits: hits, len(self.rankings))(answer)
            if self.rankings[1:]
            else [answer]
        )
        for start, given in zip(self.rankings, lists, strict=True):
            total = None if start.ideal is None else start.total_relevant
            moved.append(ranks(total, start.length)(given))
            if len(moved[-1].hits()) != len(start.hits()) or max(start.ideal or [1]) > 1:
                raise ValueError(
                    "A list of ranks can only move the hits. For other changes, pass the board."
                )
        return moved

    def _scores(self, rankings: Sequence[Ranking]) -> Scores:
        return self.scoreboard.read(rankings, self.scoreboard.settings)

    def _judge(self, name: str, relation: str, target: str, now: Scores) -> tuple[str, bool]:
        (holds, words), value = RELATIONS[relation], now[name].value
        if target == "start":
            wanted = self.start[name].value
            target = f"{decimal(wanted or 0)}, where it started"
        elif target in now:
            target, wanted = now[target].label, now[target].value
        else:
            wanted = parse_number(target).value
            # No order gives exactly 0.333, so it stands for any score that is shown as 0.333.
            if "." in target and decimal(value or 0) == decimal(wanted):
                wanted = value
        pair = [round(float(each), PLACES_COMPARED) for each in (value, wanted) if each is not None]
        return f"{now[name].label} {words} {target}", len(pair) == 2 and holds(*pair)


def _parts(condition: str) -> tuple[str, str, str]:
    if not (found := CONDITION.fullmatch(condition.replace("≤", "<=").replace("≥", ">="))):
        raise ValueError(
            f'A condition is one comparison, such as "ap = 1/2" or "rr > start", not {condition!r}.'
            + " Give the cutoff as `k`." * ("@" in condition)
        )
    return found[1], found[2], found[3]
