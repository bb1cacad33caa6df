"""Which scores a board shows. A challenge judges its goal by the same ones."""

from collections.abc import Sequence

from rankmetrics_edu import guards
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.recipe import METRICS
from rankmetrics_edu.registry import BY_NAME, REGISTRY
from rankmetrics_edu.score_terms import Reading, Settings, read_mean, read_query

CONTROLS = ("relevance", "grades", "k", "missed", "threshold", "denominator")
MEANS = {name for metric in REGISTRY for name in metric.mean_names}


class Scoreboard:
    """The rankings at the start, the metrics and mistakes on show, and what may be changed."""

    def __init__(
        self,
        rankings: Sequence[Ranking],
        metrics: Sequence[str],
        controls: Sequence[str] = (),
        k: int | None = None,
        denominator: str = "R",
        several: bool | None = None,
    ) -> None:
        """`several` says whether it shows means. By default, the rankings and metrics decide."""
        if several is None:
            several = len(rankings) > 1 or not MEANS.isdisjoint(metrics)
        offered = [name for m in REGISTRY for name in (several and m.mean_names) or m.names]
        self.metrics = _chosen(metrics, offered, [m.id for m in MISTAKES.values() if m.metrics])
        self.definitions = [BY_NAME[name] for name in self.metrics if name in BY_NAME]
        self.rankings, self.controls, self.several = rankings, _chosen(controls, CONTROLS), several
        if "missed" in self.controls and any(ranking.ideal is None for ranking in rankings):
            raise ValueError('The "missed" control needs R: give the ranking its total_relevant.')
        if k is None and ("k" in self.controls or any(m.out_of == "k" for m in self.definitions)):
            k = max(1, *(ranking.length for ranking in rankings))
        k = None if k is None else guards.cutoff(k)
        queries = [f"query {place}" for place in range(1, len(rankings) + 1)]
        self.settings = Settings(k, denominator, _mistaken_metric(self.metrics), queries)

    def read(self, rankings: Sequence[Ranking], settings: Settings) -> dict[str, Reading]:
        if self.several:
            return {name: read_mean(name, rankings, settings) for name in self.metrics}
        return {name: read_query(name, rankings[0], settings) for name in self.metrics}


def _chosen(names: Sequence[str], known: Sequence[str], mistakes: Sequence[str] = ()) -> list[str]:
    chosen = [str(name).lower() for name in ([names] if isinstance(names, str) else names)]
    if unknown := [name for name in chosen if name not in [*known, *mistakes]]:
        choices = ", ".join(known) + ", or the id of a mistake" * bool(mistakes)
        raise ValueError(f"{unknown[0]!r} is not offered here. Choose from: {choices}.")
    return chosen


def _mistaken_metric(names: Sequence[str]) -> str:
    """The first metric on show that every mistake on show applies to."""
    mistakes = [MISTAKES[name] for name in names if name in MISTAKES]
    fitting = [metric for metric in METRICS if all(metric in m.metrics for m in mistakes)]
    shown = [name for name in names if name in fitting]
    if mistakes and not shown:
        raise ValueError(f"A mistake is shown beside its right metric: add one of {fitting}.")
    return shown[0] if shown else ""
