"""The state of one class: its answers, how far each poll has gone, and which answers count.

Every change is an event. It is saved before it takes effect, and a restarted server replays them.
"""

import secrets
from collections.abc import Callable, Iterable
from typing import Any

from rankmetrics_edu.classroom.answers import ALONE, Answer, option_or_number

Event = dict[str, Any]

FIRST_VOTE, FIRST_SPLIT = "first vote", "first split"
SECOND_VOTE, SECOND_SPLIT = "second vote", "second split"
REVEALED = "revealed"
NEXT_STAGES = {
    FIRST_VOTE: (FIRST_SPLIT, REVEALED),
    FIRST_SPLIT: (SECOND_VOTE, REVEALED),
    SECOND_VOTE: (SECOND_SPLIT, REVEALED),
    SECOND_SPLIT: (REVEALED,),
    REVEALED: (),
}
OPEN_ROUND = {FIRST_VOTE: 1, SECOND_VOTE: 2}
SHOWN_ROUND = {FIRST_SPLIT: 1, SECOND_SPLIT: 2}
FIRST_NOTEBOOK = "workshop"
MOST_DEVICES = 5000
MOST_WRONG_ANSWERS = 20
"""For one device and one question. Later ones add nothing to a report."""


class NotCounted(Exception):
    """A well-formed answer that the room cannot take. The student is shown the reason."""


class Room:
    def __init__(self, events: Iterable[Event], save: Callable[[Event], None]) -> None:
        self.class_id = ""
        """Tells a student's browser that its stored votes are from another class."""
        self.notebook = FIRST_NOTEBOOK
        """The notebook whose polls the class votes on."""
        self.stages: dict[str, str] = {}
        self.devices: set[str] = set()
        self._given: dict[tuple[str, int, str], list[Answer]] = {}
        """By question, round and device."""
        self.damaged = 0
        """How many of the stored events could not be understood."""
        self._save = save
        for event in events:
            self._apply(event)
        if not self.class_id:
            self._record({"event": "class", "id": secrets.token_hex(8)})

    def stage(self, poll: str) -> str:
        return self.stages.get(poll, FIRST_VOTE)

    def answers(self) -> list[Answer]:
        """Each device's answers in the order given, with only its latest vote in each round."""
        return [answer for answers in self._given.values() for answer in answers]

    def take(self, answer: Answer) -> None:
        """Save an answer, unless it is saved already. A browser may send it any number of times."""
        earlier = self._given.get((answer.question, answer.round, answer.device), [])
        if answer in earlier:
            return
        if answer.device not in self.devices and len(self.devices) >= MOST_DEVICES:
            raise NotCounted(f"The room is full: it holds {MOST_DEVICES:,} devices.")
        if answer.round != ALONE:
            self._require_open(answer, changing=bool(earlier))
        elif not self._adds_something(answer, earlier):
            return
        self._record({"event": "answer", **answer._asdict()})

    def advance(self, poll: str, stage: str) -> None:
        """Move a poll on. A repeated or outdated request changes nothing."""
        if stage in NEXT_STAGES[self.stage(poll)]:
            self._record({"event": "stage", "question": poll, "stage": stage})

    def turn_to(self, notebook: str) -> None:
        if notebook != self.notebook:
            self._record({"event": "notebook", "notebook": notebook})

    def _require_open(self, vote: Answer, changing: bool) -> None:
        """A vote that bad wifi delayed still counts in its round, until the answer is shown."""
        stage = self.stage(vote.question)
        if stage == REVEALED:
            raise NotCounted("Your vote arrived after the answer was shown.")
        if vote.round == 2 and stage in (FIRST_VOTE, FIRST_SPLIT):
            raise NotCounted("The second vote has not begun.")
        if changing and OPEN_ROUND.get(stage) != vote.round:
            raise NotCounted("That vote has closed, and your earlier choice counts.")

    def _adds_something(self, answer: Answer, earlier: list[Answer]) -> bool:
        """After voting or after the reveal, a click on an option is only reading its reason."""
        voted = any((answer.question, vote, answer.device) in self._given for vote in (1, 2))
        if voted or self.stage(answer.question) == REVEALED:
            return False
        if answer.right:
            return not any(each.right for each in earlier)
        return len(earlier) < MOST_WRONG_ANSWERS

    def _record(self, event: Event) -> None:
        self._save(event)
        self._apply(event)

    def _apply(self, event: Event) -> None:
        match event:
            case {
                "event": "answer",
                "device": str(device),
                "question": str(question),
                "answer": given,
                "mistakes": [*mistakes],
                "round": int(vote),
            } if vote in (ALONE, 1, 2) and option_or_number(given) == given:
                answer = Answer(device, question, given, tuple(map(str, mistakes)), vote)
                kept = self._given.setdefault((question, vote, device), [])
                kept[:] = [*kept, answer] if vote == ALONE else [answer]
                self.devices.add(device)
            case {"event": "stage", "question": str(poll), "stage": str(stage)} if (
                stage in NEXT_STAGES
            ):
                self.stages[poll] = stage
            case {"event": "notebook", "notebook": str(notebook)}:
                self.notebook = notebook
            case {"event": "class", "id": str(class_id)}:
                self.class_id = class_id
            case _:
                self.damaged += 1
