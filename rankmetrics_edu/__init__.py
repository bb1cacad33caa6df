"""Learn RR, MRR, AP and MAP by moving results around, then score your own runs."""

from rankmetrics_edu.diagnosis import audit
from rankmetrics_edu.evaluation import compare, evaluate
from rankmetrics_edu.explanation import explain
from rankmetrics_edu.metrics import (
    average_precision,
    hit_rate,
    mean_average_precision,
    mean_reciprocal_rank,
    ndcg,
    precision,
    r_precision,
    recall,
    reciprocal_rank,
)
from rankmetrics_edu.practice import check, hint
from rankmetrics_edu.ranking import Ranking

__all__ = [
    "Ranking",
    "audit",
    "average_precision",
    "check",
    "compare",
    "evaluate",
    "explain",
    "hint",
    "hit_rate",
    "mean_average_precision",
    "mean_reciprocal_rank",
    "ndcg",
    "precision",
    "r_precision",
    "recall",
    "reciprocal_rank",
]
