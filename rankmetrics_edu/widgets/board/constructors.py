"""The ways to ask for a board of your own rankings."""

from collections.abc import Mapping, Sequence

from rankmetrics_edu.ranking import RankingLike, Rankings, as_ranking, as_rankings
from rankmetrics_edu.scoreboard import Scoreboard
from rankmetrics_edu.widgets.board.widget import Board


def reorder(
    ranking: RankingLike,
    metrics: Sequence[str] | None = None,
    controls: Sequence[str] | None = None,
    k: int | None = None,
    denominator: str = "R",
) -> Board:
    """One query's results, to move around.

    By default it shows RR, and AP where R is known, with the controls that go with them. Name
    the metrics, and only the controls that you name appear.
    """
    ranking = as_ranking(ranking)
    knows_total = ranking.ideal is not None
    if controls is None:
        controls = ["relevance", "k", *["missed"] * knows_total] if metrics is None else []
    if metrics is None:
        metrics = ["rr", "ap"] if knows_total else ["rr"]
    return Board(Scoreboard([ranking], metrics, controls, k, denominator, several=False))


def side_by_side(
    rankings: Rankings,
    metrics: Sequence[str] | None = None,
    controls: Sequence[str] = (),
    k: int | None = None,
    denominator: str = "R",
    title: str = "",
) -> Board:
    """Several queries with their means: by default MRR, MAP where R is known, and hit rate.

    The keys of a dict name the lists, and `title` names the system that returned them.
    """
    names = list(map(str, rankings)) if isinstance(rankings, Mapping) else []
    queries = as_rankings(rankings)
    if metrics is None:
        knows_total = all(query.ideal is not None for query in queries)
        metrics = ["mrr", "map", "coverage"] if knows_total else ["mrr", "coverage"]
    scoreboard = Scoreboard(queries, metrics, controls, k, denominator, several=True)
    return Board(scoreboard, names, title=title)
