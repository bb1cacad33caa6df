"""Exercises for lesson 11: evaluate your retriever."""

from rankmetrics_edu.content.scores import searched
from rankmetrics_edu.datasets import helpcentre
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.metrics import average_precision, mean_reciprocal_rank
from rankmetrics_edu.practice.kinds import Calculation, Choice, Function, Number
from rankmetrics_edu.practice.kinds.rankers import Ranker
from rankmetrics_edu.ranking import Ranking

TITLES = ["Overtime fees", "Overtime", "E-bike fees", "Day pass [2025]", "Error 40", "Help: locks"]


def _titles(chunk_ids: list[str]) -> list[str]:
    return [chunk.rpartition(" [")[0] for chunk in chunk_ids]


def _articles(chunk_ids: list[str], k: int) -> list[str]:
    return list(dict.fromkeys(_titles(chunk_ids)))[:k]


def _some_chunks(rng: Untidy) -> tuple[list[str], int]:
    count = rng.length(1)
    articles = rng.choice([count // 2 + 1, 4 * count])
    titles = [*rng.sample(TITLES, len(TITLES)), *rng.ids(articles)][:articles]
    starts = rng.sample(range(0, 40 * count, 40), count)
    return [f"{rng.choice(titles)} [{start}:{start + 40}]" for start in starts], rng.cutoff(count)


EXERCISES = [
    Number(
        "11-count-r",
        hints=[
            "Go through the five chunks. How many words does each share with each span?",
            "Compare that with half of the shorter of the two: the chunk or the span.",
        ],
        value=3,
        wrong={
            4: "One of your chunks shares only 7 words with a span. Is that half of either?",
            2: "There are two spans, but R counts chunks. Check [60:80], and the short span too.",
            1: "A chunk need not lie wholly inside a span. Half is enough.",
        },
    ),
    Number(
        "11-best-possible",
        hints=[
            "A perfect retriever fills all five places with relevant chunks.",
            "Five precisions of 1 add up to 5. What is R now?",
        ],
        value=average_precision(Ranking.from_ranks(range(1, 6), total_relevant=8), k=5),
        wrong={
            1: "That divides by min(R,k), a convention in real use. This question asks for R.",
            2 / 8: "Five places can hold five relevant chunks, not just two.",
        },
    ),
    Function(
        "11-write-articles",
        hints=[
            'The title is what comes before the last " [". Try `chunk_id.rpartition(" [")`.',
            "`dict.fromkeys` removes duplicates and keeps the order. Cut to k after that.",
        ],
        reference=_articles,
        cases=_some_chunks,
        edge_cases=[([], 3), (["Fees [0:40]", "Fees [40:80]", "Lost keys [0:40]"], 2)],
        wrong={
            "You cut to k chunks first, so duplicates use some places. Which step comes last?": (
                lambda chunk_ids, k: list(dict.fromkeys(_titles(chunk_ids[:k])))
            ),
            "An article appears once for each of its chunks. Keep only the first.": (
                lambda chunk_ids, k: _titles(chunk_ids)[:k]
            ),
            "Each title has a space left at its end. Cut before the space, not the bracket.": (
                lambda chunk_ids, k: [f"{title} " for title in _articles(chunk_ids, k)]
            ),
            "Only the first word of each title is left. A title can hold spaces.": (
                lambda chunk_ids, k: [title.split()[0] for title in _articles(chunk_ids, k)]
            ),
            'A title can hold a bracket of its own. Cut at the last " [", not at the first.': (
                lambda chunk_ids, k: [*dict.fromkeys(c.partition(" [")[0] for c in chunk_ids)][:k]
            ),
            "The articles are in alphabetical order. Keep the order of the ranking.": (
                lambda chunk_ids, k: sorted(set(_titles(chunk_ids)))[:k]
            ),
        },
    ),
    Calculation(
        "11-same-article-twice",
        hints=[
            "A duplicate keeps its place in the list, and earns nothing.",
            "The hits are at ranks 2 and 5, and R is 3.",
        ],
        metric="ap",
        rankings=[
            Ranking.from_ids(["card", "over", "over", "refund", "ebike"], {"over", "ebike", "day"})
        ],
        targets=["count-duplicates", "divide-by-hits"],
        wrong={1 / 3: "You removed the duplicate. In this question, it keeps its place."},
    ),
    Choice(
        "11-read-a-failure",
        hints=[
            "Is the top result from the right article? Which of its words are marked?",
            "Look at where the marked answer starts and ends, and where the chunks do.",
        ],
        right="c",
        wrong={
            "a": "The top chunk says 'front brake', just as the rider did. The words matched.",
            "b": "No k is large enough: the relevant chunk shares no word with the query. Why?",
            "d": "The answer is labelled: it is the marked text. What has happened to it?",
        },
    ),
    Choice(
        "11-next-step",
        hints=[
            "Are the answers missing from the candidates, or only from the top five?",
            "For 96% of queries an answer is among the 50. What would move it up?",
        ],
        right="a",
        wrong={
            "b": "Only 4% of queries have no answer in the top 50, so new articles add little.",
            "c": "For 45% of queries the model is given no answer. A new prompt cannot help.",
            "d": "The score would rise, but the chatbot would still read five chunks.",
        },
    ),
    Number(
        "11-score-the-files",
        hints=[
            "`evaluate` takes the two paths as they are, and `.means` holds the result.",
            'Pass `metrics=["map@5"]` and `min_grade=3`.',
        ],
        value=49 / 120,
        wrong={
            0.3875: "That counts every grade from 1 up, the default. Raise the threshold.",
            0.45: "That is MRR@5. The question asks for MAP@5.",
        },
    ),
    Ranker(
        "11-teach-it-synonyms",
        hints=[
            "Read the failures. Which word of each query does its article never use?",
            'Swap words before searching: {"nicked": "stolen", "coupon": "promo code", ...}.',
        ],
        read=lambda search: searched(helpcentre.qrels("tuning"), search),
        needs={"MRR@5 is at least 0.65": lambda run: mean_reciprocal_rank(run, 5) >= 0.65},
        shows=["mrr@5"],
    ),
    Choice(
        "11-what-to-report",
        hints=[
            "Which queries did you look at while you chose the synonyms?",
            "Tomorrow's riders will type queries that you have not seen.",
        ],
        right="d",
        wrong={
            "a": "The synonyms were chosen to fix exactly those queries, so that gain is too high.",
            "b": "Half of that average is still the tuning gain, which is too high.",
            "c": "Then they become tuning queries too, and you have nothing left to check with.",
        },
    ),
]
