"""The workshop's tasks. They stand in the workshop notebook, and alone in exercises/."""

from rankmetrics_edu.content.scores import ap
from rankmetrics_edu.practice.kinds import Calculation, Choice, Construction, Metric
from rankmetrics_edu.practice.ranking_forms import pair, ranks
from rankmetrics_edu.ranking import Ranking

EXERCISES = [
    Calculation(
        "workshop-mrr",
        hints=[
            "Write one reciprocal rank for each rider. What does the last rider see?",
            "Only a first hit in the top 5 counts. You should have four numbers to average.",
        ],
        metric="mrr",
        rankings=[Ranking.from_ranks(hits, len(hits), 6) for hits in ([2, 3], [1], [5], [6])],
        k=5,
        targets=["drop-zero-queries", "ignore-cutoff", "sum-all-hits", "sum-not-mean"],
    ),
    Calculation(
        "workshop-map",
        hints=[
            "Finish each query's AP, with its own R, before you combine anything.",
            "The second query has four terms, and one of them is 0.",
        ],
        metric="map",
        rankings=[Ranking.from_ranks([4], 1, 6), Ranking.from_ranks([1, 2, 5], 4, 6)],
        targets=["divide-by-hits", "weight-by-relevant", "sum-not-mean"],
        wrong={
            5 / 8: ("rr-instead", "That is the MRR. What about the second query's other articles?"),
            13 / 20: "That is the second query's AP, and it is right. Now include the first query.",
        },
    ),
    Metric(
        "workshop-hunt-mrr",
        hints=[
            "Its author only tried queries with one relevant article.",
            "Trace one query with hits at ranks 1 and 2. When should the reader stop?",
        ],
        metric="mrr",
        inputs="labels",
        planted=["sum-all-hits"],
    ),
    Metric(
        "workshop-hunt-ap",
        hints=[
            "Its author only tried lists that found everything.",
            "Two articles are relevant and one comes back. What is `len(relevant)` at the end?",
        ],
        metric="ap",
        planted=["divide-by-hits"],
    ),
    Metric(
        "workshop-hunt-both",
        hints=[
            "Try one query whose only hit is just past the cutoff.",
            "Then try two queries, of which one finds nothing. How many scores are averaged?",
        ],
        metric="mrr",
        inputs="labels",
        takes_k=True,
        planted=["cutoff-off-by-one", "drop-zero-queries"],
    ),
    Choice(
        "workshop-by-query",
        hints=[
            "Each query needs four numbers: RR and AP, for Ash and for Birch.",
            "Find RR's winner first, from the first hits alone. Then see whether AP agrees.",
        ],
        right="b",
        wrong={
            "a": "This query has one relevant article. What is AP when R = 1?",
            "c": "Birch has the earlier first hit here. Do Ash's later hits give it the higher AP?",
        },
    ),
    Construction(
        "workshop-upset",
        hints=[
            "Both sums are divided by 3, so compare the sums.",
            "A hit at rank 1 earns 1. How far down must three hits be to earn less in all?",
        ],
        read=pair(ranks(total_relevant=3, length=10)),
        needs={
            "the first finds one article": lambda a, b: len(a.hits()) == 1,
            "the second finds all three": lambda a, b: len(b.hits()) == 3,
            "the first has the higher AP": lambda a, b: ap(a) > ap(b),
        },
        shows=["recall", "ap"],
    ),
    Calculation(
        "workshop-exit",
        hints=[
            "At each hit, divide the hits so far by the rank.",
            "There is one term for each relevant article, whether or not it was retrieved.",
        ],
        metric="ap",
        rankings=[Ranking.from_ranks([2, 3], 3, 5)],
        targets=["divide-by-hits", "divide-by-length", "no-denominator"],
        wrong={
            1 / 2: ("rr-instead", "That is the RR. AP also uses the later hits."),
            5 / 18: (
                "add-reciprocals",
                "That adds 1/rank at each hit. By rank 3 the reader has two hits, not one.",
            ),
        },
    ),
]
