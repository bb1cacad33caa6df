"""Where one answer stands among scored candidates, when some of them have the same score."""

from collections.abc import Container, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, Self


class Tie(NamedTuple):
    """The first and the last rank that the answer could have. They are equal if it is not tied."""

    optimistic: int
    pessimistic: int

    @classmethod
    def of(cls, score: float, rivals: Iterable[float]) -> Self:
        """For an answer with this score. `rivals` are the scores of the other candidates."""
        rivals = list(rivals)
        return cls(
            1 + sum(rival > score for rival in rivals), 1 + sum(rival >= score for rival in rivals)
        )

    @classmethod
    def among(cls, scores: Mapping[str, float], target: str, removed: Container[str] = ()) -> Self:
        """For the target in {candidate: score}. Candidates that are `removed` are no rivals."""
        rivals = (scores[name] for name in scores if name != target and name not in removed)
        return cls.of(scores[target], rivals)

    @property
    def realistic(self) -> Fraction:
        """The answer's mean rank if the tie is broken at random."""
        return Fraction(self.optimistic + self.pessimistic, 2)

    @property
    def ranks(self) -> range:
        return range(self.optimistic, self.pessimistic + 1)

    @property
    def expected_rr(self) -> Fraction:
        """The answer's mean RR if the tie is broken at random."""
        return sum((Fraction(1, rank) for rank in self.ranks), Fraction(0)) / len(self.ranks)

    def reciprocal_ranks(self) -> dict[str, Fraction]:
        """The RR by each of the four rules."""
        return {
            "optimistic": Fraction(1, self.optimistic),
            "expected": self.expected_rr,
            "realistic": 1 / self.realistic,
            "pessimistic": Fraction(1, self.pessimistic),
        }
