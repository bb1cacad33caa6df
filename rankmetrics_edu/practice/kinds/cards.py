"""Questions that are answered aloud, and rated by the learner."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rankmetrics_edu import guards
from rankmetrics_edu.practice.feedback import Feedback
from rankmetrics_edu.practice.kinds.base import Question, as_list

RATINGS = {
    "missed": "I had no answer, or a wrong one",
    "shaky": "I left out a point, or was unclear",
    "solid": "I made every point, clearly",
}


@dataclass(kw_only=True)
class Card(Question):
    """A question with a short and a full model answer. `mark` takes the learner's own rating."""

    short: str
    full: str = ""
    strong: Sequence[str] = ()
    """The points that a strong answer makes."""
    loses: Sequence[str] = ()
    follow_up: str = ""
    follow_up_answer: str = ""
    level: str = "middle"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.strong, self.loses = as_list(self.strong), as_list(self.loses)
        if not (self.prompt and self.short):
            raise ValueError(f"{self.name} needs a `prompt`, and a `short` model answer.")

    def mark(self, answer: Any) -> Feedback:
        guards.one_of(rating := str(answer).strip().lower(), RATINGS, "A rating")
        status: Any = "correct" if rating == "solid" else "wrong"
        return Feedback(status, f"Rated {rating}.", [self.short], reply=rating)
