"""Exercises answered with rankings that must have some property."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

from rankmetrics_edu import metrics
from rankmetrics_edu.evaluation.measures import measure
from rankmetrics_edu.notation import decimal, listed
from rankmetrics_edu.practice.feedback import Feedback, correct, not_yet
from rankmetrics_edu.practice.kinds.base import Question, as_list
from rankmetrics_edu.practice.ranking_forms import Reader, ranks, sample_of
from rankmetrics_edu.ranking import Ranking, UnknownTotal


@dataclass(kw_only=True)
class Construction(Question):
    """`needs` maps each condition, in words, to its test. `shows` reports the scores."""

    read: Reader = field(default_factory=ranks)
    needs: Mapping[str, Callable[..., Any]]
    shows: Sequence[str] | Mapping[str, Callable[..., Any]] | Callable[..., str] = ()
    """Names of metrics; or {label: function that scores one part}; or writes the sentences."""

    def __post_init__(self) -> None:
        super().__post_init__()
        tests = self.needs.values() if isinstance(self.needs, Mapping) else ()
        if not tests or not all(map(callable, tests)):
            raise ValueError("`needs` is {a condition in words: a function that tests it}.")
        if not callable(self.shows) and not isinstance(self.shows, Mapping):
            self.shows = [name for name in as_list(self.shows) if measure(name)]
        if sample := sample_of(self.read):
            for purpose, fn in [*self.needs.items(), ("shows", self._scores)]:
                _require_working(purpose, fn, sample)

    def mark(self, answer: Any) -> Feedback:
        built = self.read(answer)
        unmet = [need for need, test in self.needs.items() if not _apply(need, test, built)]
        scores = _apply("shows", self._scores, built)
        if unmet:
            return not_yet(scores, f"Still needed: {'; '.join(unmet)}.")
        return correct(scores)

    def _scores(self, *parts: Any) -> str:
        if callable(self.shows):
            return self.shows(*parts)
        if isinstance(self.shows, Mapping):
            return " ".join(_compared(label, score, parts) for label, score in self.shows.items())
        subjects = ["Your answer"] if len(parts) == 1 else ["The first", "The second"]
        return " ".join(
            f"{subject} has {listed([_score(part, name) for name in self.shows])}."
            for subject, part in zip(subjects, parts, strict=False)
            if self.shows
        )


def _apply(purpose: str, fn: Callable[..., Any], built: Any) -> Any:
    """Call an author's function. Each part of a tuple, such as a pair, is one argument."""
    try:
        return fn(*built) if isinstance(built, tuple) else fn(built)
    except UnknownTotal as error:
        remedy = "The question must give it, as in read=ranks(total_relevant=3)."
        raise ValueError(f'The code for "{purpose}" needs R. {remedy}') from error
    except ValueError:  # This is how an author refuses an answer.
        raise
    except Exception as error:
        raise ValueError(f'The code for "{purpose}" raises {error!r} on {built!r:.200}.') from error


def _require_working(purpose: str, fn: Callable[..., Any], sample: Any) -> None:
    """Some errors concern only one answer: a sample has no second hit. Others concern them all."""
    try:
        _apply(purpose, fn, sample)
    except ValueError as error:
        if isinstance(error.__cause__, AttributeError | TypeError | UnknownTotal):
            raise


def _compared(label: str, score: Callable[..., Any], parts: Sequence[Any]) -> str:
    """Such as "MRR is 0.500 for A and 0.250 for B"."""
    owners = [f" for {letter}" for letter in ascii_uppercase] if parts[1:] else [""]
    values = [decimal(score(part)) + owner for part, owner in zip(parts, owners, strict=False)]
    return f"{label} is {listed(values)}."


def _score(built: Ranking | list[Ranking], name: str) -> str:
    wanted = measure(name)
    scores = wanted.scores([built] if isinstance(built, Ranking) else built)
    return f"{wanted.label} = {decimal(metrics.mean(scores))}"
