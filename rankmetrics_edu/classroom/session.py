"""A class in progress: its room, its file, and the open pages that are told of each change."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rankmetrics_edu.classroom.answers_folder import class_file, open_class, secret_in
from rankmetrics_edu.classroom.questions import Listing
from rankmetrics_edu.classroom.room import REVEALED, SHOWN_ROUND

REDRAW_DELAY = 0.15
"""In seconds. The answers of a burst share one redrawing of the instructor's page."""
INSTRUCTOR_GRACE = 4.0
"""Polls stay in the class's hands for this long, so a reload or a restart shows no answer."""


class Session:
    def __init__(self, listing: Listing, folder: Path, addresses: list[str]) -> None:
        self.listing, self.secret = listing, secret_in(folder)
        self.addresses = addresses
        """Where students can open the site, the likeliest first."""
        self.students: set[Callable[[], None]] = set()
        self.instructors: set[Callable[[], None]] = set()
        """For each open page, the function that brings it up to date."""
        self.state = ""
        """What every student's page is told, as JSON."""
        self._redraw: asyncio.TimerHandle | None = None
        self._led_until = 0.0
        self.file = class_file(folder)
        self.room = open_class(self.file)
        if self.room.devices:
            self.wait_for_instructor()
        self.publish()

    def start_new_class(self) -> None:
        if self.room.devices or self.room.stages:
            file = class_file(self.file.parent, new=True)
            self.file, self.room = file, open_class(file)

    def changed(self) -> None:
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_later(REDRAW_DELAY, self.publish)

    def wait_for_instructor(self) -> None:
        self._led_until = time.monotonic() + INSTRUCTOR_GRACE
        asyncio.get_running_loop().call_later(INSTRUCTOR_GRACE + REDRAW_DELAY, self.publish)

    def publish(self) -> None:
        self._redraw = None
        led = self.instructors or time.monotonic() < self._led_until
        polls = {name: self._poll_state(name) for name in self.polls()} if led else {}
        before, self.state = self.state, json.dumps({"class": self.room.class_id, "polls": polls})
        for refresh in [*self.instructors, *(self.students if self.state != before else ())]:
            refresh()

    def polls(self) -> list[str]:
        """The polls that the class votes on together."""
        return [
            question.name
            for question in self.listing.questions.values()
            if question.kind == "poll" and question.notebook == self.room.notebook
        ]

    def _poll_state(self, name: str) -> dict[str, Any]:
        """It holds the tally only while the split is shown, and the answer only once revealed."""
        stage, outcomes = self.room.stage(name), self.listing.questions[name].outcomes
        state: dict[str, Any] = {"stage": stage}
        if stage in SHOWN_ROUND:
            shown = name, SHOWN_ROUND[stage]
            votes = (a.answer for a in self.room.answers() if (a.question, a.round) == shown)
            state["split"] = Counter(votes)
        if stage == REVEALED:
            state["right"] = [outcome.option for outcome in outcomes if outcome.right]
        return state
