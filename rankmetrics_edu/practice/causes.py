"""Why an answer is wrong, and the words for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rankmetrics_edu.mistakes import find_mistake


@dataclass(frozen=True)
class Cause:
    """The reason for an answer, right or wrong."""

    why: str
    id: str = ""
    """The id of a catalogued mistake, if it is one."""
    doing: str = ""
    """Fits "That is what ... gives". Without it, `why` stands alone."""
    lesson: int | None = None
    nudge: str = ""
    """Takes the place of `why` while the learner may still try again."""

    def told(self, final: bool = True) -> str:
        advice = self.why if final else self.nudge or self.why
        return f"That is what {self.doing} gives. {advice}" if self.doing else advice


Why = str | tuple[str, str] | Cause
"""A sentence; or (mistake id, sentence), which also records that mistake in the progress file."""


def catalogued(mistake: str) -> Cause:
    found = find_mistake(mistake)
    return Cause(found.why, found.id, found.doing, found.lesson, found.nudge)


def as_cause(why: Why) -> Cause:
    match why:
        case Cause():
            return why
        case str():
            return Cause(why)
        case (str(mistake), str(text)):
            return Cause(text, catalogued(mistake).id)
    raise ValueError(f"A reason is a sentence, or (mistake id, sentence), not {why!r}.")


def tell(causes: Sequence[Cause], lesson: int | None = None, final: bool = False) -> list[str]:
    """Explain the likeliest cause and the question's own reasons. Only name the other causes."""
    rivals = [cause for cause in causes[1:] if cause.doing]
    explained = [cause for cause in causes if cause not in rivals]
    paragraphs = [text for cause in explained if (text := cause.told(final))]
    if paragraphs and "(Lesson" not in paragraphs[-1]:
        paragraphs[-1] += _lesson(explained[-1].lesson or lesson)
    if rivals:
        named = ", or from ".join(cause.doing + _lesson(cause.lesson) for cause in rivals)
        paragraphs.append(f"The same result also comes from {named}.")
    return paragraphs


def other_convention(used: str, asked: str) -> str:
    return (
        f"You divided by {used}. That is a convention in real use, but this question asks you "
        f"to divide by {asked}."
    )


def _lesson(lesson: int | None) -> str:
    return f" (Lesson {lesson})" if lesson else ""
