"""One query of a comparison, with each run's results in a column."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rankmetrics_edu.evaluation.display import Displayed, Grid, as_text, printable, rounded
from rankmetrics_edu.evaluation.measures import Measure
from rankmetrics_edu.markup import literal, table, tag
from rankmetrics_edu.notation import counted
from rankmetrics_edu.ranking import Ranking

MOST_RELEVANT_SHOWN = 10
LONGEST_ID = 44


@dataclass(frozen=True, repr=False)
class SideBySide(Displayed):
    """The top results of each run, and the rank that each run gave to the relevant documents."""

    query: str
    rankings: dict[str, Ranking]
    """{run: its whole ranking}, for `explain` and the widgets."""
    measure: Measure
    depth: int

    @property
    def top_ids(self) -> dict[str, list[str]]:
        """{run: the ids of the results shown}."""
        return {run: list(map(str, r.ids[: self.depth])) for run, r in self.rankings.items()}

    def __repr__(self) -> str:
        results = as_text(self._results(_as_text), align=str.ljust)
        return "\n\n".join([f"Query: {printable(self.query)}", results, super().__repr__()])

    def _repr_html_(self) -> str:
        header, *rows = self._results(_as_html)
        results = table(header, rows, ["text-align:left"] * len(header), style="margin-left:0")
        return tag("p", "Query: ", tag("b", literal(self.query))) + results + super()._repr_html_()

    def blocks(self) -> Iterator[str | Grid]:
        ranks = self._ranks_of_relevant()
        # The documents that some run ranked high explain the scores best, so they come first.
        docs = sorted(ranks, key=lambda doc: min(ranks[doc].values(), default=float("inf")))
        if docs:
            yield [["Relevant document", *(f"Rank in {run}" for run in self.rankings)]] + [
                [doc, *(str(ranks[doc].get(run, "not retrieved")) for run in self.rankings)]
                for doc in docs[:MOST_RELEVANT_SHOWN]
            ]
        if more := len(docs[MOST_RELEVANT_SHOWN:]):
            yield f"Not shown: {counted(more, 'more relevant document')}."

    def _results(self, cell: Callable[[str, str], str]) -> Grid:
        """`cell` draws one result from its id and its mark."""
        rankings = list(self.rankings.values())
        marked = [(ranking, self._marks(ranking)) for ranking in rankings]
        rows = [
            [str(rank), *(cell(_id_at(rank, own), marks.get(rank, "")) for own, marks in marked)]
            for rank in range(1, min(self.depth, max(own.length for own in rankings)) + 1)
        ]
        if self.measure.k and self.measure.k < len(rows):
            rows.insert(self.measure.k, ["cutoff", *["-----"] * len(rankings)])
        scores = [rounded(score) for score in self.measure.scores(rankings)]
        return [["Rank", *self.rankings], *rows, [query_label(self.measure), *scores]]

    def _marks(self, ranking: Ranking) -> dict[int, str]:
        return {rank: "duplicate" for rank, _ in ranking.repeats} | {
            rank: f"grade {grade}" if self.measure.definition.graded else "relevant"
            for rank, grade in ranking.graded
            if self._earns(grade, ranking)
        }

    def _earns(self, grade: int, ranking: Ranking) -> bool:
        return grade >= (1 if self.measure.definition.graded else ranking.min_grade)

    def _ranks_of_relevant(self) -> dict[str, dict[str, int]]:
        """{document: {run: rank}}. It is empty if the rankings have no ids."""
        ranks: dict[str, dict[str, int]] = {}
        for run, ranking in self.rankings.items():
            if ranking.length and not ranking.ids:
                return {}
            for rank, grade in ranking.graded:
                if self._earns(grade, ranking):
                    ranks.setdefault(_id_at(rank, ranking), {})[run] = rank
            missed = Counter(ranking.ideal or ()) - Counter(grade for _, grade in ranking.graded)
            for doc, grade in zip(ranking.missed_ids, missed.elements(), strict=False):
                if self._earns(grade, ranking):
                    ranks.setdefault(str(doc), {})
        return ranks


def query_label(measure: Measure) -> str:
    """One query has an RR or an AP. MRR and MAP are their means."""
    return measure.label.removeprefix("M")


def _id_at(rank: int, ranking: Ranking) -> str:
    if rank > ranking.length:
        return ""
    return str(ranking.ids[rank - 1]) if ranking.ids else "result"


def _as_text(doc: str, mark: str) -> str:
    # Long ids, such as addresses, often differ only at the end.
    half = LONGEST_ID // 2
    short = doc if len(doc) <= LONGEST_ID else f"{doc[: half - 3]}...{doc[-half:]}"
    return f"{short} ({mark})" if mark else short


def _as_html(doc: str, mark: str) -> str:
    if mark in ("", "duplicate"):
        return f"{doc} ({mark})" if mark else doc
    return tag("b", "✓ ", literal(doc), mark != "relevant" and f" ({mark})")
