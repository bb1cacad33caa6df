"""A board with a goal. Once solved, it is recorded, and comes back solved."""

import json
from contextlib import suppress
from typing import Any
from zlib import crc32

from rankmetrics_edu.content.questions import find
from rankmetrics_edu.markup import Html, join, tag
from rankmetrics_edu.practice.checking import answers_to, record_answer
from rankmetrics_edu.practice.feedback import correct
from rankmetrics_edu.practice.kinds import Challenge
from rankmetrics_edu.widgets.board.rows import State
from rankmetrics_edu.widgets.board.view import View, card
from rankmetrics_edu.widgets.board.widget import Board


class ChallengeBoard(Board):
    def __init__(self, goal: Challenge) -> None:
        self.goal, hint = goal, " ".join(goal.hints)
        super().__init__(goal.scoreboard, task=goal.prompt, hint=hint, success=goal.success)
        # A solution belongs to the lists that it was found on, and an author may edit those.
        self._edition = crc32(json.dumps([self.setup["start"], self.setup["lists"]]).encode())
        entries = answers_to("challenge", goal)
        self._recorded = any(self._restore(entry.details) for entry in reversed(entries))
        self.observe(self._record, "shown")

    def view(self, state: State) -> View:
        view, progress = super().view(state), self.goal.progress(self.readings)
        if state["move"]:  # A goal is about the start, so a card shows the change since then.
            start = self.goal.start
            view["cards"] = [card(r, start[r.name], "from start") for r in self.readings.values()]
        solved = all(met for _, met in progress)
        return view | {"progress": progress, "solved": solved, "verdict": ""}

    def _restore(self, details: dict[str, Any]) -> bool:
        start = self.setup["start"]
        with suppress(LookupError, TypeError, ValueError):  # The line may be damaged.
            state = start | details["state"] | {"move": 1}
            rows = [sorted(results["order"]) for results in state["lists"]]
            if details["edition"] == self._edition and rows == [x["order"] for x in start["lists"]]:
                self.state = state
                if self.solved:
                    return True
        self.state = start
        return False

    def _record(self, change: object) -> None:
        if self.solved and not self._recorded:
            self._recorded = True
            solution = {"state": self.state, "edition": self._edition}
            record_answer("challenge", self.goal, correct(), **solution)

    def picture(self) -> Html:
        """It leaves out what solving it shows, which would give the answer away."""
        heading = "Challenge, solved." if self.solved else "Challenge."
        return join(tag("p", tag("b", heading), " ", self.goal.prompt), "\n", super().picture())


def challenge(name: str | Challenge) -> Board:
    """A board with a goal: one of the course's by its name, or a `Challenge` of your own."""
    goal = find(name, "challenge")
    if not isinstance(goal, Challenge):
        raise ValueError(f"{goal.name} is not a Challenge. Show it with predict or ask.")
    return ChallengeBoard(goal)
