"""What `inputs="case"` hands a function: one object that offers a case in every form."""

from typing import Any

from rankmetrics_edu.diagnosis import forms
from rankmetrics_edu.diagnosis.calls import AnyFunction, call, literal
from rankmetrics_edu.diagnosis.cases import Case, hit_at
from rankmetrics_edu.diagnosis.forms import Form, Shows, Style

_MATRIX, _FLAT = Style("matrix", "places", "array"), Style("flat", container="array")
_ROWS = {"query": forms.QUERY_IDS, "doc": forms.LISTED, "score": forms.SCORES}
_TABLE = forms.per_result("table", "", {**_ROWS, "label": forms.LABELS})

# The plain style holds one query, or for a mean a list of them. The others hold all the queries.
OFFERED: dict[str, tuple[Form, Style]] = {
    "retrieved": (forms.RETRIEVED, Style()),
    "relevant": (forms.RELEVANT, Style()),
    "answer": (forms.ANSWER, Style()),
    "judgments": (forms.JUDGMENTS, Style()),
    "total_relevant": (forms.TOTAL, Style()),
    "candidates": (forms.LISTED, Style()),
    "scores": (forms.SCORES, Style()),
    "labels": (forms.LABELS, Style()),
    "hit_ranks": (forms.HIT_RANKS, Style()),
    "first_rank": (forms.FIRST_OR_NONE, Style()),
    "k": (forms.K, Style()),
    "run": (forms.RUN, Style("keyed")),
    "qrels": (forms.JUDGMENTS, Style("keyed")),
    "score_matrix": (forms.SCORES, _MATRIX),
    "label_matrix": (forms.LABELS, _MATRIX),
    "targets": (forms.ANSWER, _MATRIX),
    "query_ids": (forms.QUERY_IDS, _FLAT),
    "flat_labels": (forms.LABELS, _FLAT),
    "flat_scores": (forms.SCORES, _FLAT),
    "frame": (_TABLE._replace(shows=_TABLE.shows & ~Shows.ORDER), Style("flat", container="frame")),
}


class CaseObject:
    """It notes which attributes are read, so that a function is judged only on what it saw."""

    def __init__(self, case: Case, several: bool, used: dict[str, None]) -> None:
        self._case, self._several, self._used = case, several, used

    @property
    def queries(self) -> list["CaseObject"]:
        """One case per query."""
        singles = (Case((search,), self._case.k) for search in self._case.searches)
        return [CaseObject(single, False, self._used) for single in singles]

    def __getattr__(self, name: str) -> Any:
        if name not in OFFERED:
            raise AttributeError(f"A case has no {name!r}. It has: {', '.join(OFFERED)}, queries.")
        self._used[name] = None
        form, style = OFFERED[name]
        if self._several and style == Style():
            style = Style("list")
        return style.write(form, self._case)

    def __dir__(self) -> list[str]:
        return [*OFFERED, "queries"]

    def __deepcopy__(self, memo: object) -> "CaseObject":
        return self  # Every attribute is made anew, so nothing can be changed.

    def __repr__(self) -> str:
        values = (f"{name}={literal(getattr(self, name))}" for name in list(self._used))
        return f"case({', '.join(values)})"


def case_form(fn: AnyFunction, several: bool) -> Form:
    """Run it once on a case that every form can express, to see which attributes it reads."""
    used: dict[str, None] = {}
    call(fn, [CaseObject(Case((hit_at(1, 100),) * (1 + several), 7), several, used)])
    shows = Shows.NOTHING
    for form, style in map(OFFERED.__getitem__, used):
        shows |= style.shows((form,))
    # Ids, scores and labels must stay in step, and a dict cannot hold a duplicate.
    if shows & (Shows.SCORES | Shows.LABELS):
        shows &= ~Shows.DUPLICATES
    return Form("case", "", lambda case, _: CaseObject(case, several, {**used}), shows, whole=True)
