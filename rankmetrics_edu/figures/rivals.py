"""The figures of lesson 08: rival systems, and where the winner changes."""

from collections.abc import Callable, Collection, Mapping, Sequence

from rankmetrics_edu.plots import HIT, INK, LINE, SCORE, WRONG, Plot, figure
from rankmetrics_edu.ranking import Ranking

COLOURS, LINE_STYLES = (SCORE, WRONG), ("-", "--")


def plot_systems(systems: Mapping[str, Mapping[str, Ranking]]) -> Plot:
    """A column for each of two systems, and a row for each query."""
    described = ". ".join(
        f"{name} has hits at {'; '.join(str(ranking.hits()) for ranking in rankings.values())}"
        for name, rankings in systems.items()
    )
    rows = max(map(len, systems.values()))
    with figure(described, (8, 1 + 0.33 * rows), ncols=2, sharey=True) as plot:
        for axes, colour, (name, rankings) in zip(plot.axes, COLOURS, systems.items(), strict=True):
            for row, ranking in enumerate(rankings.values()):
                ranks, grades = range(1, ranking.length + 1), dict(ranking.graded)
                fills = [HIT if rank in grades else LINE for rank in ranks]
                axes.bar(ranks, 0.75, 0.85, row - 0.375, color=fills)
                for rank, grade in ranking.graded:
                    axes.text(rank, row, grade, c="white", weight="bold", ha="center", va="center")
            labels = [f"{query}, R = {r.total_relevant}" for query, r in rankings.items()]
            axes.set_yticks(range(rows), labels, color=INK)
            axes.set(xticks=ranks, xlabel="rank", ylim=(rows - 0.5, -0.5), xmargin=0.02)
            axes.set_title(name, color=colour)
            axes.spines[:].set_visible(False)
            axes.tick_params(length=0)
    return plot


def plot_race(
    score: Callable[[str, int], float],
    systems: Collection[str],
    settings: Sequence[int],
    xlabel: str,
    ylabel: str,
) -> Plot:
    """A line for each of two systems: `score(system, setting)` at every setting."""
    with figure(f"{ylabel} against {xlabel}, for {' and '.join(systems)}") as plot:
        axes = plot.axes
        for name, colour, style in zip(systems, COLOURS, LINE_STYLES, strict=True):
            scores = [score(name, setting) for setting in settings]
            axes.plot(settings, scores, style, marker="o", color=colour)
            end = settings[-1], scores[-1]
            axes.annotate(name, end, (8, -4), textcoords="offset points", c=colour, weight="bold")
        axes.set(xticks=settings, xlabel=xlabel, ylabel=ylabel, ylim=(0, 1.05))
        axes.grid(axis="y")
    return plot
