"""Mistakes in reading the input: sorting the scores, matching the ids and using the judgments."""

from collections.abc import Callable, Iterable
from typing import Any

from rankmetrics_edu.mistakes.entry import ALL, AP, EVERY_MEAN, NDCG, Mistake, Reading, variant
from rankmetrics_edu.mistakes.search import Feature, Search


def breaking_ties(keys: Callable[[Search], Iterable[Any]], reverse: bool = False) -> Reading:
    """Order equal scores by `keys`, which gives one value per result of a query."""

    def read(search: Search, k: int | None) -> Search:
        keyed = list(zip(keys(search), search.results, strict=True))
        keyed.sort(key=lambda pair: pair[0], reverse=reverse)
        listed = search._replace(results=tuple(result for _, result in keyed))
        return search.ordered(listed.retrieved)

    return read


def regrading(change: Callable[[int], int]) -> Reading:
    return lambda s, k: s._replace(judged=tuple((doc, change(grade)) for doc, grade in s.judged))


def _argsort_as_ranks(search: Search, k: int | None) -> Search:
    order = sorted(range(len(search.results)), key=lambda place: -search.results[place][1])
    return search.ordered(doc for _, doc in sorted(zip(order, search.listed, strict=True)))


def _matching(contains: Callable[[str, str], bool]) -> Reading:
    """Take a result for the first relevant id that `contains(result, id)` accepts."""

    def read(search: Search, k: int | None) -> Search:
        def taken_for(doc: str) -> str:
            return next((other for other in search.relevant if contains(doc, other)), doc)

        return search._replace(results=tuple((taken_for(doc), s) for doc, s in search.results))

    return read


def _judged_count_as_missed(search: Search, k: int | None) -> Search:
    judged = ((doc, grade) if grade else (f"missed {doc}", 1) for doc, grade in search.judged)
    return search._replace(judged=tuple(judged))


ENTRIES = (
    Mistake(
        "sort-ascending",
        doing="sorting the scores the wrong way",
        why="The highest score belongs at rank 1. `sorted` and `argsort` put the lowest first, "
        "unless you reverse them. If your numbers are distances, pass their negatives.",
        nudge="After your sort, does the first result have the highest score or the lowest?",
        lesson=6,
        in_code=[
            variant(ALL, lambda s, k: s.ordered(s.retrieved[::-1])),
            # argsort(scores)[-k:] finds the top k, but lists them worst first.
            variant(ALL, lambda s, k: s.ordered(s.retrieved[:k][::-1])),
        ],
    ),
    Mistake(
        "never-sort",
        doing="taking the results as listed, without sorting by score",
        why="The scores decide the ranking. A dict or an array keeps the order in which it was "
        "filled, and that may be any order.",
        nudge="Which result is at rank 1 if the highest score is listed last?",
        lesson=6,
        in_code=[variant(ALL, lambda s, k: s.ordered(s.listed), on=Feature.UNSORTED)],
    ),
    Mistake(
        "cut-before-sort",
        doing="cutting at k before sorting",
        why="The top k are the k highest scores. If you cut first, you keep the k results that "
        "happen to be listed first, and the best result may be lost.",
        nudge="What happens to the highest score if it is listed at place k + 1?",
        lesson=6,
        in_code=[variant(ALL, lambda s, k: s._replace(results=s.results[:k]), on=Feature.UNSORTED)],
    ),
    Mistake(
        "argsort-as-ranks",
        doing="using the result of argsort as ranks",
        why="`argsort` says which result stands at each rank. It does not say which rank each "
        "result has. The two agree on a sorted list, so a test on sorted scores hides this.",
        nudge="Is the first number from `argsort` a rank, or the position of a result?",
        lesson=6,
        in_code=[variant(ALL, _argsort_as_ranks, on=Feature.UNSORTED)],
    ),
    Mistake(
        "lose-order",
        doing="ordering the results by id, or putting them in a set",
        why="The ranks come from the system's order. Sorting (id, score) pairs without a key "
        "orders them by id, and a set has no order at all.",
        nudge="After this step, is the best result still the first one?",
        lesson=6,
        in_code=[
            variant(ALL, lambda s, k: s.ordered(sorted(s.listed))),
            variant(ALL, lambda s, k: s.ordered(sorted(s.listed, reverse=True))),
            variant(ALL, lambda s, k: s.ordered(set(s.retrieved))),
            variant(ALL, lambda s, k: s.ordered(set(s.retrieved[:k]))),
        ],
    ),
    Mistake(
        "optimistic-ties",
        doing="putting the relevant result first among equal scores",
        why="The order of equal scores must not depend on the labels. If the relevant result "
        "always wins a tie, a model that gives every result the same score looks perfect.",
        nudge="What does your function give when all the scores are equal?",
        lesson=6,
        in_code=[variant(ALL, breaking_ties(lambda s: s.labels, reverse=True), on=Feature.TIES)],
    ),
    Mistake(
        "judged-as-relevant",
        doing="counting every judged document as relevant",
        why="A judgment of grade 0 says that a document is not relevant. `doc in judgments` and "
        "`len(judgments)` both include such documents.",
        nudge="What does a judgment of grade 0 say about a document?",
        lesson=9,
        in_code=[
            variant(ALL, regrading(lambda grade: grade or 1), on=Feature.GRADE_ZERO),
            variant((*AP, "recall", *NDCG), _judged_count_as_missed, on=Feature.GRADE_ZERO),
        ],
    ),
    Mistake(
        "grade-one-only",
        doing="counting only grade 1 as relevant",
        why="A document of grade 2 is more relevant than one of grade 1. The test `grade == 1` "
        "treats the best documents as irrelevant.",
        nudge="Is a document of grade 2 relevant?",
        lesson=7,
        in_code=[variant(ALL, regrading(lambda grade: int(grade == 1)), on=Feature.GRADES)],
    ),
    Mistake(
        "substring-match",
        doing="matching ids by substring",
        why='Between two strings, `in` tests for a substring, so "doc1" is found in "doc10". Ids '
        "must be compared as a whole.",
        nudge='Is "doc10" a hit if the relevant document is "doc1"?',
        lesson=11,
        in_code=[
            variant(ALL, _matching(lambda doc, other: other in doc), on=Feature.NESTED_IDS),
            variant(ALL, _matching(lambda doc, other: doc in other), on=Feature.NESTED_IDS),
            variant(ALL, _matching(lambda a, b: a in b or b in a), on=Feature.NESTED_IDS),
        ],
    ),
    Mistake(
        "drop-missing-queries",
        doing="averaging only over the queries in the run",
        why="A judged query that is missing from the run scores 0 and stays in the mean. If it "
        "is left out, a system can raise its mean by not answering the hard queries.",
        nudge="Does your loop go over the judged queries, or over the answered ones?",
        lesson=9,
        in_code=[
            variant(EVERY_MEAN, lambda s, k: s if s.answered else None, on=Feature.MISSING_QUERY)
        ],
    ),
)
