"""Count a class's answers: for each question, and as the misconceptions of the whole class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rankmetrics_edu.classroom.answers import ALONE, UNDIAGNOSED, Answer
from rankmetrics_edu.classroom.questions import ListedQuestion, Listing, Outcome
from rankmetrics_edu.notation import decimal, listed
from rankmetrics_edu.practice.kinds import Number

ROUND_NAMES = {ALONE: "First answer", 1: "First vote", 2: "Second vote"}
RIGHT = Outcome("Right", right=True, say="Ask someone who was right to explain their working.")
OTHER = Outcome("Another answer", say="Ask someone to show their working, one step at a time.")


class Tally:
    """The answers to one question. `answers` has each student's in the order given."""

    def __init__(self, question: ListedQuestion, answers: list[Answer], listing: Listing) -> None:
        self.question, self.answers = question, answers
        self._by_mistake = {**listing.mistakes, **{o.mistake: o for o in question.outcomes}}
        self.solved = len({answer.device for answer in answers if answer.right})
        """How many students have been right on any attempt."""
        self.rounds: dict[int, Counter[Outcome]] = {}
        """Counts each student's first answer, or their vote in that round."""
        self._unexplained = Counter[str]()
        firsts: dict[tuple[int, str], Answer] = {}
        for answer in sorted(answers, key=lambda answer: answer.round):
            firsts.setdefault((answer.round, answer.device), answer)
        for answer in firsts.values():
            outcome = self._together(self.causes(answer))
            self.rounds.setdefault(answer.round, Counter())[outcome] += 1
            if outcome == OTHER and (given := answer.answer) is not None:
                self._unexplained[given if isinstance(given, str) else decimal(given)] += 1

    @property
    def latest(self) -> Counter[Outcome]:
        return self.rounds[max(self.rounds)] if self.rounds else Counter()

    @property
    def outcomes(self) -> list[Outcome]:
        """A poll's options in their order. For a task, the right answer and then the commonest."""
        seen = sum(self.rounds.values(), Counter[Outcome]())
        ranked = sorted(seen, key=lambda outcome: (not outcome.right, -seen[outcome]))
        fixed = self.question.outcomes if self.question.kind == "poll" else []
        return list(dict.fromkeys([*fixed, *ranked]))

    @property
    def to_discuss(self) -> Outcome | None:
        """The commonest wrong answer of the latest round, or else the right one."""
        ranked = [outcome for outcome, _ in self.latest.most_common()]
        return min(ranked, key=lambda o: (o.right, o == OTHER), default=None)

    def label(self, outcome: Outcome) -> str:
        if self.question.kind == "poll" and outcome.option:
            return f"({outcome.option}) {outcome.text}"
        if outcome == OTHER and self._unexplained:
            commonest = [given for given, _ in self._unexplained.most_common(3)]
            return f"{OTHER.text}, such as {listed(commonest)}"
        return outcome.text

    def causes(self, answer: Answer) -> list[Outcome]:
        """The outcomes that explain an answer. The question's own come before the catalogue's."""
        outcomes = self.question.outcomes
        if answer.right and self.question.kind != "poll":
            own = next((outcome for outcome in outcomes if outcome.right), RIGHT)
            return [replace(RIGHT, say=own.say or RIGHT.say, expect=own.expect)]
        if own_causes := [outcome for outcome in outcomes if self._matches(answer, outcome)]:
            return own_causes
        return [
            self._by_mistake.get(mistake) or Outcome(mistake, mistake=mistake, belief=mistake)
            for mistake in answer.mistakes
            if mistake != UNDIAGNOSED
        ] or [RIGHT] * answer.right

    def _matches(self, answer: Answer, outcome: Outcome) -> bool:
        if isinstance(answer.answer, str):
            chosen = outcome.option in answer.answer.split(",") and outcome.option != ""
            return chosen and (self.question.kind == "poll" or not outcome.right)
        if answer.answer is None or outcome.value is None or answer.mistakes != (UNDIAGNOSED,):
            return False
        return _passes_for(answer.answer, outcome.value)

    def _together(self, causes: Sequence[Outcome]) -> Outcome:
        """One row for each student, so that the shares add up to 100%."""
        if len(causes) <= 1:
            return causes[0] if causes else OTHER
        # A number that two mistakes both give could come from either. Code can have both.
        text = ("; or " if self.question.kind == "number" else "; and ").join(
            [causes[0].text, *(cause.text[:1].lower() + cause.text[1:] for cause in causes[1:])]
        )
        mistakes = " ".join(cause.mistake for cause in causes).strip()
        return replace(causes[0], text=text, belief=text, mistake=mistakes)


@lru_cache(maxsize=10_000)  # The instructor's page counts every answer again at each redrawing.
def _passes_for(given: float, value: float) -> bool:
    """A well-known wrong number may be rounded in the same ways as a right one."""
    return bool(Number("known", value=value).mark(Fraction(given)))


class Misconception(NamedTuple):
    belief: str
    mistake: str
    lesson: str
    students: int
    questions: list[str]
    """The titles of the questions in which it showed."""


class Report:
    """An answer whose question the listing lacks, such as a drill's, adds only its mistakes."""

    def __init__(self, listing: Listing, answers: Iterable[Answer], students: int) -> None:
        self.listing, self.students, self.notes = listing, students, list[str]()
        by_question = defaultdict(list)
        for answer in answers:
            by_question[answer.question].append(answer)
        tallies = {
            name: Tally(listing.questions.get(name) or ListedQuestion(name, name), own, listing)
            for name, own in by_question.items()
        }
        self.tallies = {name: tallies[name] for name in listing.questions if name in tallies}
        self.misconceptions = _misconceptions(tallies.values(), listing)


def _misconceptions(tallies: Iterable[Tally], listing: Listing) -> list[Misconception]:
    """Each is counted once per student, however often that student showed it."""
    students: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    shown_in: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    for tally in tallies:
        for answer in tally.answers:
            for cause in [] if answer.right else tally.causes(answer):
                known = listing.mistakes.get(cause.mistake, cause)
                if known.belief:
                    key = known.belief, known.mistake, listing.lesson_title(known.lesson)
                    students[key].add(answer.device)
                    shown_in[key][tally.question.title] = None
    found = [Misconception(*key, len(who), [*shown_in[key]]) for key, who in students.items()]
    return sorted(found, key=lambda each: (-each.students, each.lesson, each.belief))
