"""The result lists that a question shows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from rankmetrics_edu.notation import listed
from rankmetrics_edu.ranking import Ranking, as_ranking, several_rankings

MARKS = {"x": "relevant", ".": "not relevant", "r": "duplicate", "?": "unjudged", "=": "tied"}
LONGEST_DRAWN = 20


class Row(NamedTuple):
    """One list of results. Each rank has one character: one of `MARKS`, or a grade."""

    label: str
    marks: str
    note: str = ""

    @classmethod
    def of(cls, label: str, ranking: Ranking, with_total: bool = False) -> Self:
        total = f"R = {ranking.total_relevant}" if with_total else ""
        if ranking.length > LONGEST_DRAWN:
            hits = listed(ranking.hits()) or "none"
            return cls(label, "", f"{ranking.length} results. Ranks of the hits: {hits}. {total}")
        marks = dict.fromkeys(ranking.hits(), "x") | {rank: "r" for rank, _ in ranking.repeats}
        drawn = "".join(marks.get(rank, ".") for rank in range(1, ranking.length + 1))
        return cls(label, drawn, total)


def as_rows(given: Any, with_total: bool = True) -> list[Row]:
    """From rows, rankings or {label: ranking}. R is shown only where it is known."""

    def row(label: object, entry: Any) -> Row:
        if isinstance(entry, Row):
            return entry
        ranking = as_ranking(entry)
        label = label if isinstance(label, str) else ranking.query or f"Query {label}"
        return Row.of(label, ranking, with_total and ranking.ideal is not None)

    entries = several_rankings(given)
    labelled = entries.items() if isinstance(entries, Mapping) else enumerate(entries, start=1)
    return [row(*pair) for pair in labelled]


def legend(rows: Sequence[Row]) -> dict[str, str]:
    """The marks that the rows use, and what they mean."""
    used = "".join(row.marks for row in rows)
    return {mark: meaning for mark, meaning in MARKS.items() if mark in used}
