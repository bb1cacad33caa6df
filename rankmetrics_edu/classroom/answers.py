"""One student's answer, and the check that a message from a browser is nothing more than that."""

import re
from typing import Any, NamedTuple

from rankmetrics_edu.classroom.questions import ListedQuestion, Listing

UNDIAGNOSED = "undiagnosed"
"""The mistake id of a wrong answer that matches no known mistake. A right answer has no ids."""
ALONE = 0
"""The round of every answer that is not a vote of the class."""
DEVICE_TOKEN = re.compile(r"[0-9a-f]{32}")
LARGEST_NUMBER = 1e15


class Answer(NamedTuple):
    """`answer` is an option (several are joined by commas), a number, or None for code."""

    device: str
    question: str
    answer: str | float | None
    mistakes: tuple[str, ...]
    round: int = ALONE

    @property
    def right(self) -> bool:
        return not self.mistakes


def from_message(message: Any, listing: Listing) -> Answer:
    """Refuse, with a ValueError, whatever a page of this site would not have sent."""
    if not isinstance(message, dict) or not set(message) <= set(Answer._fields):
        raise ValueError(f"An answer is a JSON object with only {', '.join(Answer._fields)}.")
    device, name = message.get("device"), message.get("question")
    answer, mistakes = message.get("answer"), message.get("mistakes", [])
    vote = message.get("round", ALONE)
    if not (isinstance(device, str) and DEVICE_TOKEN.fullmatch(device)):
        raise ValueError("The device token must be 32 hexadecimal digits.")
    if not (isinstance(name, str) and name in listing.questions):
        raise ValueError("This site has no such question.")
    question = listing.questions[name]
    known = [UNDIAGNOSED, *listing.mistakes]
    if not (isinstance(mistakes, list) and all(each in known for each in mistakes)):
        raise ValueError("The mistakes must be a list of ids from the catalogue.")
    if type(vote) is not int or vote not in ((ALONE, 1, 2) if question.kind == "poll" else [ALONE]):
        raise ValueError("This question has no such round.")
    if not _fits(answer, question):
        raise ValueError("The answer must be one of the question's options, or its number.")
    if question.kind == "poll":
        # A voter's page does not know the right option yet, so the server marks the vote.
        [chosen] = [outcome for outcome in question.outcomes if outcome.option == answer]
        mistakes = [] if chosen.right else [chosen.mistake or UNDIAGNOSED]
    return Answer(device, name, answer, tuple(dict.fromkeys(mistakes)), vote)


def option_or_number(given: object) -> str | float | None:
    """What a report can use of an answer. A message or a file may hold anything in its place."""
    if isinstance(given, int | float) and not isinstance(given, bool):
        return float(given) if abs(given) <= LARGEST_NUMBER else None
    return given if isinstance(given, str) else None


def _fits(answer: object, question: ListedQuestion) -> bool:
    match question.kind, answer:
        case "poll", _:
            return isinstance(answer, str) and answer in question.options
        case "choice", str(options):
            return set(options.split(",")) <= set(question.options)
        case "number", int() | float():
            return option_or_number(answer) is not None
    return answer is None
