"""Exercises on choosing a metric."""

from collections.abc import Callable
from fractions import Fraction

from rankmetrics_edu import metrics
from rankmetrics_edu.content.scores import ap
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.kinds import Choice, Construction, Function, Number
from rankmetrics_edu.practice.ranking_forms import ranks, several
from rankmetrics_edu.ranking import Ranking

Log = list[tuple[str, int | None]]
Searches = list[tuple[list[str], set[str]]]


def rr(rank: int | None, k: int | None = None) -> float:
    return 1 / rank if rank and (k is None or rank <= k) else 0.0


def some_traffic(rng: Untidy) -> tuple[list[tuple[int | None, int]]]:
    return ([(rng.rank(), rng.length(1)) for _ in range(rng.length(1))],)


def by_traffic(queries: list[tuple[int | None, int]]) -> float:
    return sum(rr(rank) * times for rank, times in queries) / sum(times for _, times in queries)


def some_searches(rng: Untidy) -> tuple[Searches, int]:
    searches = rng.several(Untidy.search)
    return searches, rng.cutoff(max(len(retrieved) for retrieved, _ in searches))


def mean_of(metric: Callable[[Ranking], float], searches: Searches) -> float:
    return metrics.mean([metric(Ranking.from_ids(*search)) for search in searches])


def some_log(rng: Untidy) -> tuple[Log, dict[str, int]]:
    count = rng.choice([2, 3, rng.length(1)])
    names = ["app", "web", "bot"] if count <= 3 and rng.size < 10 else rng.ids(count)
    log = [(rng.choice(names[:count]), rng.rank()) for _ in range(2 * rng.length(1))]
    return log, rng.shuffled({surface: rng.cutoff(rank or 1) for surface, rank in log})


def dashboard(log: Log, shown: dict[str, int]) -> dict[str, float]:
    return {
        surface: metrics.mean([rr(rank, k) for where, rank in log if where == surface])
        for surface, k in shown.items()
    }


def diluted(log: Log, shown: dict[str, int]) -> dict[str, float]:
    return {
        surface: sum(rr(rank, k) for where, rank in log if where == surface) / len(log)
        for surface, k in shown.items()
    }


def deepest(shown: dict[str, int]) -> dict[str, int]:
    return dict.fromkeys(shown, max(shown.values()))


def leads(metric: Callable[[Ranking], float | Fraction], own: Ranking, *rivals: Ranking) -> bool:
    return metric(own) > max(map(metric, rivals))


def as_judged(new: Ranking) -> Ranking:
    """The list when its upper two hits, which the old search missed, are unjudged."""
    return Ranking.from_ranks(new.hits()[2:], total_relevant=2)


OLD_HITS = [1, 4]
OLD, OLD_AS_JUDGED = Ranking.from_ranks(OLD_HITS, 4), Ranking.from_ranks(OLD_HITS, 2)

EXERCISES = [
    Choice(
        "08-station-finder",
        hints=[
            "How many results does this rider want, and how many can they see?",
            "Does it matter whether the station is first or third of the three?",
        ],
        right="b",
        wrong={
            "a": "A station at rank 4 would score 1/4, but the rider never sees it.",
            "c": (
                "With one right answer, P@3 is at most 1/3. It is also the same for rank 1 and "
                "rank 3."
            ),
            "d": (
                "Recall is the same for rank 1 and rank 3. It is a good guardrail, but not a good "
                "primary metric."
            ),
        },
    ),
    Number(
        "08-real-traffic",
        hints=[
            "The test set's mix does not matter. What share of real queries is of each kind?",
            "Multiply each kind's MAP by its share of the traffic, and add.",
        ],
        value=Fraction(9, 10) * Fraction(8, 10) + Fraction(1, 10) * Fraction(3, 10),
        wrong={
            0.55: "That gives the two kinds equal weight. Are they asked equally often?",
            0.5: "That is the MAP of the test set. Use the shares of the real traffic.",
            0.35: "You have exchanged the two shares. Which kind of query is 90% of the traffic?",
        },
    ),
    Number(
        "08-best-reranker",
        hints=[
            "The reranker can move only the hits that it is given. Where would it put them?",
            "Write down the AP terms of that best order. R has not changed.",
        ],
        value=metrics.average_precision(Ranking.from_ranks([1, 2, 3], total_relevant=8)),
        wrong={
            1: (
                "divide-by-hits",
                "The three hits would be in perfect order. What about the other five reports?",
            ),
            5 / 8: ("ignore-cutoff", "The reranker never receives ranks 14 and 30."),
            3 / 10: ("divide-by-k", "You divided by the ten results. What does AP divide by?"),
            3 / 5: "You divided by the five reports that were retrieved. How many are relevant?",
            (1 / 2 + 2 / 5 + 3 / 9) / 8: "That is AP@10 before reranking. Now rerank the list.",
            (1 / 2 + 2 / 5 + 3 / 9) / 3: (
                "divide-by-hits",
                "That is the list before reranking, divided by its hits. Rerank it, and divide by "
                "R.",
            ),
        },
    ),
    Function(
        "08-write-weighted-mrr",
        hints=[
            "A query that was asked nine times should count as nine queries.",
            "Add up times × RR. A miss adds 0 to this sum, but its searches count in the divisor.",
        ],
        reference=by_traffic,
        cases=some_traffic,
        edge_cases=[([(None, 3)],), ([(1, 3), (2, 1)],), ([(1, 1), (None, 1)],)],
        wrong={
            "Each distinct query counts once here, however often it was asked.": (
                lambda queries: by_traffic([(rank, 1) for rank, _ in queries])
            ),
            "The sum is weighted, but you divide by the number of distinct queries.": (
                lambda queries: sum(rr(rank) * times for rank, times in queries) / len(queries)
            ),
            "The divisor counts every rider, but the sum counts each query's RR only once.": (
                lambda queries: sum(rr(rank) for rank, _ in queries) / sum(n for _, n in queries)
            ),
            ("drop-zero-queries", "Riders whose query missed are left out of the divisor."): (
                lambda queries: by_traffic([q for q in queries if q[0]] or [(None, 1)])
            ),
            ("sum-not-mean", "That is the total of all searches. What is the mean per search?"): (
                lambda queries: sum(rr(rank) * times for rank, times in queries)
            ),
        },
    ),
    Choice(
        "08-up-offline-down-online",
        hints=[
            "For each option, ask: could the offline score be high while real riders suffer?",
            "All four are real problems. Does each one make the new search look better or worse?",
        ],
        right=["a", "b", "d"],
        wrong={
            "c": (
                "Judgments of only the old search's results work against the new search. That "
                "bias usually hides an improvement."
            ),
        },
    ),
    Function(
        "08-write-ceiling",
        hints=[
            "What is the RR of a query after perfect reranking, if its shortlist holds any hit?",
            "Each query scores 1 or 0, so there is no need to sort anything.",
        ],
        reference=lambda searches, depth: mean_of(lambda r: metrics.hit_rate([r], depth), searches),
        cases=some_searches,
        without=[metrics.hit_rate],
        edge_cases=[([(["x", "a"], {"a"})], 1), ([(["a"], {"a", "b"})], 1), ([([], {"a"})], 2)],
        wrong={
            "That is mean recall, the upper limit of MAP. How many hits does RR need?": (
                lambda searches, depth: mean_of(lambda r: metrics.recall(r, depth), searches)
            ),
            "That is the MRR before reranking. Where would a perfect reranker put the hit?": (
                lambda searches, k: mean_of(lambda r: metrics.reciprocal_rank(r, k), searches)
            ),
            ("ignore-cutoff", "You let the reranker use results that it never received."): (
                lambda searches, depth: mean_of(lambda r: metrics.hit_rate([r]), searches)
            ),
            "You count every hit in the shortlist. What is the most that one query can score?": (
                lambda searches, depth: mean_of(lambda r: len(r.hits(depth)), searches)
            ),
            ("sum-not-mean", "That is a count of queries. What share of them is it?"): (
                lambda searches, k: sum(not set(ids[:k]).isdisjoint(rel) for ids, rel in searches)
            ),
        },
    ),
    Function(
        "08-dashboard",
        hints=[
            "If every query of a surface has a hit at rank 1, it should score 1. Does it?",
            "Two numbers should be different for each surface, but the code takes them from "
            "the whole company. Find both.",
        ],
        reference=dashboard,
        cases=some_log,
        edge_cases=[([("app", 1), ("web", 1)], {"app": 1, "web": 1})],
        wrong={
            "You divide by the length of the whole log, and all surfaces share one cutoff.": (
                lambda log, shown: diluted(log, deepest(shown))
            ),
            "The cutoffs are now right, but you divide by the length of the whole log.": diluted,
            "The means are now right, but every surface still uses the largest cutoff.": (
                lambda log, shown: dashboard(log, deepest(shown))
            ),
            ("drop-zero-queries", "A query with no hit is left out of its surface's mean."): (
                lambda log, shown: dashboard([query for query in log if query[1]], shown)
            ),
            ("drop-zero-queries", "Only queries with a hit in the top k are in the mean."): (
                lambda log, shown: dashboard([q for q in log if rr(q[1], shown[q[0]])], shown)
            ),
        },
    ),
    Number(
        "08-break-even",
        hints=[
            "For each kind of query, how much better or worse is the new search?",
            "If the share of broad queries is x, the gain has weight x and the loss 1 - x.",
            "Set gain × x equal to loss × (1 - x), and solve for x.",
        ],
        value=Fraction(6, 6 + 18),
        wrong={
            3 / 4: "That is the share of known-item queries. What is the share of broad queries?",
            1 / 3: "That is the number of broad queries per known-item query, not their share.",
            1 / 2: (
                "With half of each kind, the new search already wins: it gains more than it loses."
            ),
        },
    ),
    Construction(
        "08-everyone-wins",
        hints=[
            "Only A may have a hit at rank 1, and only C may find all four.",
            "Give A only one hit, give B three early hits, and give C four late hits.",
        ],
        read=lambda answer: tuple(several(ranks(total_relevant=4, length=10), count=3)(answer)),
        needs={
            "A alone has the best RR": lambda a, b, c: leads(metrics.reciprocal_rank, a, b, c),
            "B alone has the best AP": lambda a, b, c: leads(ap, b, a, c),
            "C alone has the best recall": lambda a, b, c: leads(metrics.recall, c, a, b),
        },
        shows={"RR": metrics.reciprocal_rank, "AP": ap, "Recall": metrics.recall},
    ),
    Construction(
        "08-punished-for-finding",
        hints=[
            "Work out the old search's two APs first: with R = 2, and with R = 4.",
            "An unjudged article at the top is really a hit, but it is scored as irrelevant.",
        ],
        read=ranks(total_relevant=4, length=10),
        needs={
            "the new search finds all four": lambda new: len(new.hits()) == 4,
            "its true AP is at least twice the old one": lambda new: ap(new) >= 2 * ap(OLD),
            "its measured AP is at most half the old one": (
                lambda new: ap(as_judged(new)) <= ap(OLD_AS_JUDGED) / 2
            ),
        },
        shows=lambda new: (
            f"True AP: {decimal(ap(new))}, against the old search's {decimal(ap(OLD))}. "
            f"Measured AP: {decimal(ap(as_judged(new)))}, against {decimal(ap(OLD_AS_JUDGED))}."
        ),
    ),
]
