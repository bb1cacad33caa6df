"""The widget behind every list that can be reordered. Python scores; JavaScript draws."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import traitlets

from rankmetrics_edu.markup import Html
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.score_terms import Reading
from rankmetrics_edu.scoreboard import Scoreboard
from rankmetrics_edu.widgets.base import LiveWidget, assets
from rankmetrics_edu.widgets.board.rows import State, result_lists
from rankmetrics_edu.widgets.board.svg import draw
from rankmetrics_edu.widgets.board.view import View, card, ghost_rows, query_cards, verdict

USUAL_TOP_GRADE = 3


class Board(LiveWidget):
    """One or more result lists, with the scores that follow from their order."""

    _esm = assets(__package__, "cards.js", "dragging.js", "results.js", "controls.js", "board.js")
    _css = assets(__package__, "board.css")

    setup: Any = traitlets.Dict().tag(sync=True)
    state: Any = traitlets.Dict().tag(sync=True, echo_update=False)
    shown: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, scoreboard: Scoreboard, names: Sequence[str] = (), **words: str) -> None:
        """The `words` are a `title`, or a challenge's `task`, `hint` and `success`."""
        rankings, settings = scoreboard.rankings, scoreboard.settings
        self._scoreboard, self._lists = scoreboard, result_lists(rankings, names)
        self.readings = self._before = dict[str, Reading]()
        """The scores on show, and those before the move in progress."""
        start = State(
            lists=[results.start for results in self._lists],
            k=settings.k,
            min_grade=rankings[0].min_grade,
            denominator=settings.denominator,
            move=0,
        )
        grading = {"grades", "threshold"}.intersection(scoreboard.controls)
        setup = {
            "lists": [results.drawn() for results in self._lists],
            "controls": scoreboard.controls,
            "several": scoreboard.several,
            "graded": bool(grading) or any(metric.graded for metric in scoreboard.definitions),
            "top_grade": max(USUAL_TOP_GRADE, *(max(r.ideal or [0]) for r in rankings)),
            "start": start,
            **dict.fromkeys(["title", "task", "hint", "success"], "") | words,
        }
        super().__init__(setup=setup, state=start, shown=self.view(start))
        self.observe(self._rescore, "state")

    def view(self, state: State) -> View:
        """Score a state. The view carries that state, so the browser knows what it belongs to."""
        scoreboard, min_grade = self._scoreboard, state["min_grade"]
        queries = [f"query {results.label}" for results in self._lists]
        settings = scoreboard.settings._replace(
            k=state["k"], denominator=state["denominator"], queries=queries
        )
        pairs = list(zip(self._lists, state["lists"], strict=True))
        rankings = [results.ranking(own, min_grade) for results, own in pairs]
        self.readings = scoreboard.read(rankings, settings)
        needs_total = any(metric.needs_total for metric in scoreboard.definitions)
        with_ghosts = needs_total or "missed" in scoreboard.controls
        return {
            "state": state,
            "cards": [card(now, self._before.get(name)) for name, now in self.readings.items()],
            "lists": [
                {
                    "cards": query_cards(scoreboard, ranking, settings)
                    if scoreboard.several
                    else list(map(card, self.readings.values())),
                    "ghosts": ghost_rows(results.ghosts(own, min_grade)) if with_ghosts else [],
                }
                for ranking, (results, own) in zip(rankings, pairs, strict=True)
            ],
            "verdict": verdict(self.readings, settings.mistaken),
            "progress": [],
            "solved": False,
        }

    @property
    def rankings(self) -> list[Ranking]:
        """Each query as it now stands."""
        states = zip(self._lists, self.state["lists"], strict=True)
        return [results.ranking(state, self.state["min_grade"]) for results, state in states]

    @property
    def ranking(self) -> Ranking:
        """The query as it now stands."""
        if len(self._lists) > 1:
            raise ValueError("This widget holds several queries: use .rankings.")
        return self.rankings[0]

    @property
    def k(self) -> int | None:
        """The cutoff as it now stands."""
        return self.state["k"] or None

    @property
    def scores(self) -> dict[str, float | None]:
        """The scores on show. A mistaken formula that crashes gives None."""
        return {r.name: None if r.value is None else float(r.value) for r in self.readings.values()}

    @property
    def solved(self) -> bool:
        """Whether the challenge is met now."""
        return bool(self.shown["solved"])

    def move(self, from_rank: int, to_rank: int, query: int = 1) -> None:
        """Move one result, as a drag does."""
        state = deepcopy(self.state)
        order = state["lists"][query - 1]["order"] if 1 <= query <= len(self._lists) else []
        if not 1 <= min(from_rank, to_rank) <= max(from_rank, to_rank) <= len(order):
            raise ValueError(f"Query {query} has no rank {from_rank}, or no rank {to_rank}.")
        order.insert(to_rank - 1, order.pop(from_rank - 1))
        state["move"] += 1
        self.state = state

    def _rescore(self, change: Any) -> None:
        if change.new["move"] != self.shown["state"]["move"]:
            self._before = self.readings
        self.shown = self.view(change.new)

    def picture(self) -> Html:
        return draw(self.setup, self.shown, repr(self))

    def __repr__(self) -> str:
        hits = "; ".join(str(ranking.hits()) for ranking in self.rankings)
        scores = [f"{card['label']} = {card['figure']}" for card in self.shown["cards"]]
        return ", ".join(
            [f"{self.setup['title'] or 'Results'} to reorder, with hits at {hits}", *scores]
        )
