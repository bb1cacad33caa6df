"""The ways in which programs write a query, and put several queries together."""

import importlib
from collections.abc import Callable, Iterable, Mapping
from enum import Flag, auto
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from rankmetrics_edu.diagnosis.cases import Case
from rankmetrics_edu.mistakes.search import Search

CONTAINERS = {
    "array": ("numpy", "array", "NumPy arrays"),
    "tensor": ("torch", "tensor", "tensors"),
    "series": ("pandas", "Series", "pandas Series"),
    "frame": ("pandas", "DataFrame", "a data frame"),
}


class Shows(Flag):
    """What one way of writing a query tells, or cannot express."""

    NOTHING = 0
    CUTOFF = auto()
    LENGTH = auto()
    """How many results there are."""
    DUPLICATES = auto()
    SCORES = auto()
    ORDER = auto()
    """The results have an order of their own, so a function need not sort them by score."""
    TOTAL = auto()
    """R, and so whether anything was missed."""
    TEXT_IDS = auto()
    JUDGMENTS = auto()
    """The grade of every judged document, 0 included."""
    LABELS = auto()
    QUERY_IDS = auto()
    ONE_ANSWER = auto()
    """Each query has exactly one relevant document."""
    NO_MISS = auto()
    """There is no way to write that a document was missed."""
    EQUAL_LENGTHS = auto()
    SQUARE = auto()


class Form(NamedTuple):
    """One way to write one argument."""

    role: str
    words: str
    write: Callable[[Any, int], Any]
    """Takes one query and its place among the queries. With `whole`, takes the case and 0."""
    shows: Shows = Shows.NOTHING
    vector: bool = False
    """Whether it writes a list that may be passed as an array."""
    whole: bool = False


class Style(NamedTuple):
    """What the arguments of one call have in common."""

    layout: str = "one"
    """"one" query; or several, in a "list", "keyed" by query, in a "matrix" or "flat"."""
    ids: str = "text"
    """"text", "numbers", or "places" in the list of scores."""
    container: str = ""
    """A key of CONTAINERS, or nothing for a list."""

    def shows(self, forms: tuple[Form, ...]) -> Shows:
        shows = _shown_by(forms)
        if self.ids != "text":
            shows &= ~Shows.TEXT_IDS
        if self.ids == "places":
            shows &= ~Shows.TOTAL
        if self.layout == "matrix":  # Its rows come from a sort, which gives no duplicates.
            shows &= ~Shows.DUPLICATES
        by_layout = {"keyed": Shows.QUERY_IDS, "matrix": Shows.EQUAL_LENGTHS}
        return shows | by_layout.get(self.layout, Shows.NOTHING)

    def write(self, form: Form, case: Case) -> Any:
        if form.whole:
            return form.write(case, 0)
        values = [form.write(self._renamed(s), place) for place, s in enumerate(case.searches)]
        if self.layout == "flat":
            return self._contained([item for value in values for item in _as_list(value)])
        if self.layout == "matrix" and (form.vector or not hasattr(values[0], "__len__")):
            return self._contained(values)
        values = list(map(self._contained, values)) if form.vector else values
        if self.layout != "keyed":
            return values[0] if self.layout == "one" else values
        return {
            f"q{place + 1}": value
            for place, value in enumerate(values)
            if case.searches[place].answered or form.role in ("truth", "total")
        }

    def _contained(self, values: list[Any]) -> Any:
        if not self.container:
            return values
        module, maker, _ = CONTAINERS[self.container]
        return getattr(importlib.import_module(module), maker)(values)

    def _renamed(self, search: Search) -> Search:
        if self.ids == "text":
            return search
        ids = dict.fromkeys(doc for doc, _ in (*search.results, *search.judged))
        numbered = enumerate(ids) if self.ids == "places" else enumerate(sorted(ids), start=1)
        return search.renamed({doc: number for number, doc in numbered}.__getitem__)


class Record(dict[str, Any]):
    """A dict whose keys are also attributes, so that it stands for a simple object too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"The result has no attribute {name!r}.")
        return self[name]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _shown_by(forms: Iterable[Form]) -> Shows:
    return reduce(or_, (form.shows for form in forms), Shows.NOTHING)


def _hit_ranks(search: Search, place: int = 0) -> list[int]:
    relevant = set(search.relevant)
    return [rank for rank, doc in enumerate(search.retrieved, start=1) if doc in relevant]


def _scores_where(label: int, search: Search) -> list[float]:
    return [s for s, own in zip(search.scores, search.labels, strict=True) if own == label]


def _with_answer_at(search: Search, place: int) -> list[float]:
    others = _scores_where(0, search)
    return [*others[:place], *_scores_where(1, search), *others[place:]]


def _first_rank(words: str, miss: int | None, shows: Shows = Shows.NOTHING, top: int = 1) -> Form:
    def write(search: Search, place: int) -> int | None:
        return min((rank - 1 + top for rank in _hit_ranks(search)), default=miss)

    return Form("ranks", f"the rank of the first hit{words}", write, Shows.ONE_ANSWER | shows)


def constant(value: str) -> Form:
    return Form("text", repr(value), lambda case, _: value, whole=True)


def per_result(role: str, words: str, fields: Mapping[str, Form], make: Any = Record) -> Form:
    """A list with one record per result. Each field is a form that has one value per result."""

    def write(search: Search, place: int) -> list[Any]:
        rows = zip(*(form.write(search, place) for form in fields.values()), strict=True)
        return [make(zip(fields, row, strict=True)) for row in rows]

    return Form(role, words, write, _shown_by(fields.values()) | Shows.ORDER, role == "table")


def per_query(words: str, fields: Mapping[str, Form], make: Any = Record) -> Form:
    """One record for the whole query."""

    def write(search: Search, place: int) -> Any:
        return make((name, form.write(search, place)) for name, form in fields.items())

    return Form("table", words, write, _shown_by(fields.values()))


def as_tuple(fields: Any) -> tuple[Any, ...]:
    return tuple(value for _, value in fields)


_LIST, _SET = Shows.LENGTH | Shows.DUPLICATES, Shows.TOTAL | Shows.TEXT_IDS
_LABELS, _SCORES = Shows.LENGTH | Shows.LABELS, Shows.LENGTH | Shows.SCORES
_SINGLE = _SCORES | Shows.ONE_ANSWER

K = Form("k", "the cutoff", lambda case, _: case.k, Shows.CUTOFF, whole=True)
KS = Form("ks", "a list of one cutoff", lambda case, _: [case.k], Shows.CUTOFF, whole=True)
# Between the labels 0 and 1, so that it suits both `>` and `>=`.
THRESHOLD = Form("threshold", "0.5 as the threshold of relevance", lambda case, _: 0.5, whole=True)

RETRIEVED = Form("results", "the ranked ids", lambda s, _: s.retrieved, _LIST, True)
LISTED = Form("results", "the ids", lambda s, _: s.listed, Shows.LENGTH, True)
RUN = Form("results", "{id: score}", lambda s, _: dict(s.results), _SCORES)
SCORES = Form("scores", "the scores", lambda s, _: s.scores, _SCORES, True)
DISTANCES = Form(
    "distances", "distances", lambda s, _: [round(1 - x, 8) for x in s.scores], _SCORES, True
)
DIAGONAL = Form(
    "scores",
    "scores with the answers on the diagonal",
    _with_answer_at,
    _SINGLE | Shows.SQUARE,
    True,
)
ANSWER_FIRST = Form(
    "scores", "scores with the answer first", lambda s, _: _with_answer_at(s, 0), _SINGLE, True
)
POSITIVE = Form("positive", "the answer's score", lambda s, _: _scores_where(1, s)[0], _SINGLE)
NEGATIVES = Form("negatives", "the other scores", lambda s, _: _scores_where(0, s), _SINGLE, True)
PAIRS = per_result("results", "(id, score) pairs", {"id": LISTED, "score": SCORES}, as_tuple)

RELEVANT = Form("truth", "the set of relevant ids", lambda s, _: set(s.relevant), _SET)
RELEVANT_LIST = Form("truth", "the relevant ids in a list", lambda s, _: s.relevant, _SET)
RELEVANT_ARRAY = RELEVANT_LIST._replace(words="the relevant ids", vector=True)
JUDGMENTS = Form("truth", "{id: grade}", lambda s, _: dict(s.judged), _SET | Shows.JUDGMENTS)
ANSWER = Form("truth", "one relevant id", lambda s, _: s.relevant[0], _SET | Shows.ONE_ANSWER)
TOTAL = Form("total", "R", lambda s, _: len(s.relevant), Shows.TOTAL)
IDEAL = Form(
    "ideal",
    "the grades of all relevant documents",
    lambda s, _: sorted((grade for _, grade in s.judged), reverse=True),
    Shows.TOTAL,
    True,
)

LABELS = Form("labels", "the labels", lambda s, _: s.labels, _LABELS, True)
FLOAT_LABELS = LABELS._replace(write=lambda s, _: list(map(float, s.labels)))
BOOLEANS = Form(
    "labels", "True and False as labels", lambda s, _: [*map(bool, s.labels)], Shows.LENGTH, True
)

HIT_RANKS = Form("ranks", "the ranks of the hits", _hit_ranks, vector=True)
HIT_PLACES = HIT_RANKS._replace(
    words="the ranks of the hits (counted from 0)",
    write=lambda s, _: [r - 1 for r in _hit_ranks(s)],
)
FIRST_OR_NONE = _first_rank(" (None for a miss)", None)
FIRST_OR_ZERO = _first_rank(" (0 for a miss)", 0)
FIRST = _first_rank("", None, Shows.NO_MISS)
FIRST_FROM_ZERO = _first_rank(" (counted from 0)", None, Shows.NO_MISS, top=0)

RANKS = Form("ranks", "", lambda s, _: [s.retrieved.index(d) + 1 for d in s.listed], Shows.LENGTH)
QUERY_IDS = Form("queries", "query numbers", lambda s, n: [n] * len(s.results), Shows.LENGTH, True)
GROUP_SIZES = Form("queries", "the size of each query", lambda s, _: len(s.results), Shows.LENGTH)
