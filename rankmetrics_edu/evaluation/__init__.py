"""Score and compare real runs. Everything else loads on first use, to keep imports quick."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rankmetrics_edu.evaluation.comparison import Comparison
    from rankmetrics_edu.evaluation.options import Columns
    from rankmetrics_edu.evaluation.report import Report
    from rankmetrics_edu.evaluation.significance import PairedTest, holm, paired_test

__all__ = ["Comparison", "PairedTest", "Report", "compare", "evaluate", "holm", "paired_test"]

DEFAULT_METRICS = ("mrr@10", "map")


def evaluate(
    qrels: Any,
    run: Any = None,
    metrics: str | Iterable[str] = DEFAULT_METRICS,
    min_grade: int = 1,
    denominator: str = "R",
    order: str | None = None,
    columns: "Columns | None" = None,
    *,
    doc_id: Callable[[Any], Any] | None = None,
    complete: bool = False,
    system: str | None = None,
    first_rank: int | None = None,
    quotes: bool | None = None,
) -> "Report":
    """Score a run against judgments. Each is a path, a dict, a data frame or a list of rows.

    Two layouts hold both, and are passed alone: a log with `query`, `retrieved` and `relevant`,
    and a table with a label and a score. Such a table tells R only if it is `complete`.
    `doc_id` is a function from one result to its id.

    Input that could be read in two ways with different scores is refused. The message then shows
    which of `order`, `columns`, `system`, `first_rank` and `quotes` settles it.
    """
    from rankmetrics_edu.evaluation.options import Options
    from rankmetrics_edu.evaluation.scoring import evaluate_each

    options = Options(
        min_grade, denominator, order, columns, doc_id, complete, system, first_rank, quotes
    )
    return evaluate_each(qrels, {"": run}, metrics, options)[""]


def compare(
    qrels: Any,
    runs: Any = None,
    metric: str = "map",
    min_grade: int = 1,
    denominator: str = "R",
    order: str | None = None,
    columns: "Columns | None" = None,
    seed: int = 0,
    *,
    doc_id: Callable[[Any], Any] | None = None,
    complete: bool = False,
    system: str | None = None,
    first_rank: int | None = None,
    quotes: bool | None = None,
) -> "Comparison":
    """Test each of {name: run} against the first. The options are those of `evaluate`.

    Lists of `Ranking`s carry their own judgments: compare({"old": rankings, "new": rankings}).
    """
    from rankmetrics_edu.evaluation.comparison import compare_runs
    from rankmetrics_edu.evaluation.options import Options

    options = Options(
        min_grade, denominator, order, columns, doc_id, complete, system, first_rank, quotes
    )
    return compare_runs(qrels, runs, metric, options, seed)


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"Comparison": "comparison", "Report": "report"}.get(name, "significance")
    return getattr(import_module(f"{__name__}.{module}"), name)
