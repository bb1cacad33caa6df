"""Every way of calling a function that its parameters allow, the most usual first."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from inspect import Parameter
from itertools import permutations, product
from typing import NamedTuple

from rankmetrics_edu.diagnosis import forms as f
from rankmetrics_edu.diagnosis import names
from rankmetrics_edu.diagnosis.calls import AnyFunction, signature_of
from rankmetrics_edu.diagnosis.case_object import case_form
from rankmetrics_edu.diagnosis.forms import CONTAINERS, Form, Style
from rankmetrics_edu.diagnosis.interface import Interface

MOST_PARAMETERS = 6
TRUTHS = (f.RELEVANT, f.RELEVANT_LIST, f.JUDGMENTS, f.RELEVANT_ARRAY, f.ANSWER)
LABELS = (f.LABELS, f.BOOLEANS, f.FLOAT_LABELS)
NESTED = ("one", "list", "keyed", "matrix")


class Shape(NamedTuple):
    """The data that a function may want: for each argument, the forms that it may have."""

    inputs: str
    arguments: tuple[Sequence[Form], ...]
    layouts: tuple[str, ...] = NESTED
    ids: tuple[str, ...] = ("text",)
    containers: tuple[str, ...] = ("", "array", "tensor", "series")

    def styles(self) -> Iterator[Style]:
        """The usual combinations of its layouts, ids and containers."""
        # A function that needs NumPy, pandas or PyTorch has already imported it.
        loaded = [c for c in self.containers if not c or CONTAINERS[c][0] in sys.modules]
        for container, layout, ids in product(loaded, self.layouts, self.ids):
            if container in ("tensor", "series") and layout in ("list", "keyed"):
                continue
            if container == "tensor" and ids == "text" and "numbers" in self.ids:
                continue
            if layout != "matrix" or container in ("array", "tensor"):
                yield Style(layout, ids, container)


def interfaces(
    fn: AnyFunction, metric: str, inputs: str | None, complete: bool | None
) -> list[list[Interface]]:
    """The ways to call `fn`, in groups that give each parameter the same meaning."""
    make = partial(Interface, fn, metric, said_complete=complete)
    if inputs == "case":
        return [[make((case_form(fn, True),), Style("list")), make((case_form(fn, False),))]]
    parameters = _parameters(fn)
    groups = []
    for shape in _shapes(fn, parameters, inputs):
        for chosen in _assignments(shape, parameters, strict=inputs in (None, "ids")):
            used = tuple(p.name for p in parameters if p.name in chosen)
            # After a parameter that is left out, the others must be passed by name.
            in_place = [p.name for p in parameters if p.kind is not p.KEYWORD_ONLY]
            keywords = tuple(n for place, n in enumerate(used) if n not in in_place[: place + 1])
            choices = _preferred(used, product(*map(chosen.__getitem__, used)))
            ways = product(shape.styles(), choices)
            groups.append([make(forms, s, keywords, used) for s, forms in ways if _suits(s, forms)])
    return sorted(filter(None, groups), key=lambda group: not _is_named_ranks(group[0]))


def _is_named_ranks(interface: Interface) -> bool:
    """Ranks are tried first if a parameter is called so, since labels often seem to work too."""
    return any(names.roles_of(n)[0] == form.role == "ranks" for n, form in interface.parameters)


def _parameters(fn: AnyFunction) -> list[Parameter]:
    every = signature_of(fn).parameters.values()
    named = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if named or not every:
        return named
    return [Parameter(name, Parameter.POSITIONAL_ONLY, default=None) for name in "abc"]


def _shapes(fn: AnyFunction, parameters: list[Parameter], inputs: str | None) -> list[Shape]:
    strings, attributes = names.words_in(fn)
    strings += _column_names(parameters).values()
    of_result = names.fields(strings + attributes, names.RESULT_FIELDS)
    results = [f.RETRIEVED, f.RUN, f.PAIRS, *_documents(of_result, strings + attributes)]
    scored = ("text", "numbers")
    shapes = [
        Shape("ids", (results, TRUTHS), ids=scored),
        Shape("labels", (LABELS, [f.SCORES])),
        Shape("labels", (LABELS, [f.DISTANCES])),
        Shape("labels", (LABELS, [f.TOTAL])),
        Shape("labels", (LABELS, [f.IDEAL])),
        Shape("labels", (LABELS,)),
        Shape("labels", (LABELS, [f.SCORES], [f.TOTAL])),
        Shape("labels", (LABELS, [f.SCORES], [f.QUERY_IDS, f.GROUP_SIZES]), ("flat",)),
        Shape("ranks", ([f.HIT_RANKS], [f.TOTAL]), NESTED[:3]),
        Shape("ranks", ([f.HIT_RANKS],), NESTED[:3]),
        Shape("ranks", ([f.FIRST_OR_NONE, f.FIRST_OR_ZERO],), containers=("", "array")),
        Shape("ranks", ([f.FIRST],)),
        Shape("", ([f.FIRST_FROM_ZERO],)),
        Shape("", ([f.HIT_PLACES],), NESTED[:2]),
        Shape("", ([f.HIT_PLACES], [f.TOTAL]), NESTED[:2]),
        Shape("scores", ([f.SCORES], TRUTHS), ids=("places",)),
        Shape("scores", ([f.DISTANCES], TRUTHS), ids=("places",)),
        Shape(
            "scores", ([f.LISTED], [f.SCORES], TRUTHS), ("one", "list"), containers=("", "array")
        ),
        Shape("scores", ([f.POSITIVE], [f.NEGATIVES]), ("one", "list", "matrix")),
        Shape("scores", ([f.DIAGONAL],), ("matrix",)),
        Shape("scores", ([f.ANSWER_FIRST],), ("one", "list", "matrix")),
        *_tables(of_result, strings, attributes),
    ]
    # Labels with scores go by either name.
    wanted = {"scores": ("scores", "labels")}.get(inputs or "", (inputs,))
    return [shape for shape in shapes if inputs is None or shape.inputs in wanted]


def _documents(fields: dict[str, Form], words: list[str]) -> list[Form]:
    """Results as dicts or objects, if the function names a key that may be an id."""
    own = {word: form for word, form in fields.items() if form not in (f.LABELS, f.QUERY_IDS)}
    if f.RETRIEVED not in own.values():
        return []
    if f.SCORES in own.values() or f.DISTANCES in own.values():
        own = _swapped(own, f.RETRIEVED, f.LISTED)
    flat = f.per_result("results", "", own)
    nested = {word: flat for word in words if word in names.WRAPPERS}
    return [f.per_result("results", "results as dicts or objects", own | nested)]


def _tables(fields: dict[str, Form], strings: list[str], attributes: list[str]) -> Iterator[Shape]:
    """The shapes in which one argument holds both the results and the judgments."""
    if f.LABELS in fields.values():
        rows = f.per_result("table", "one row per result", _swapped(fields, f.RETRIEVED, f.LISTED))
        yield Shape("labels", ([rows],), ("flat", "one"), containers=("frame",))
        yield Shape("labels", ([rows],), (*NESTED[:3], "flat"), containers=("",))
    of_query = names.fields(strings + attributes, names.QUERY_FIELDS)
    if {f.RETRIEVED, f.RELEVANT_LIST} <= set(of_query.values()):
        of_query = {word: form for word, form in of_query.items() if form is not f.FIRST_OR_NONE}
    if len(set(of_query.values())) > 1 or f.FIRST_OR_NONE in of_query.values():
        records = []
        for truth in (f.RELEVANT_LIST, f.RELEVANT, f.ANSWER):
            record = _swapped(of_query, f.RELEVANT_LIST, truth)
            records.append(f.per_query("one record per query", record))
        yield Shape("ids", (records,), NESTED[:3], containers=("",))
        yield Shape("ids", (records,), ("flat",), containers=("frame",))
    for one, other in permutations((f.RETRIEVED, f.RELEVANT)):
        words = f"pairs of {one.words} and {other.words}"
        pair = f.per_query(words, {"1": one, "2": other}, f.as_tuple)
        yield Shape("ids", ([pair],), NESTED[1:3], containers=("",))
    for one, other in permutations((f.SCORES, f.LABELS)):
        words = f"pairs of {one.words} and {other.words}"
        pair = f.per_result("table", words, {"1": one, "2": other}, f.as_tuple)
        yield Shape("labels", ([pair],), NESTED[:3], containers=("",))


def _swapped(fields: dict[str, Form], old: Form, new: Form) -> dict[str, Form]:
    return {word: new if form is old else form for word, form in fields.items()}


def _assignments(
    shape: Shape, parameters: list[Parameter], strict: bool
) -> Iterator[dict[str, list[Form]]]:
    """Each way to share the shape's arguments and k among the parameters."""
    roles = {p.name: names.roles_of(p.name) for p in parameters}
    required = {p.name for p in parameters if p.default is p.empty}
    cutoffs = {p.name for p in parameters if roles[p.name][0] in ("k", "ks")}
    free = [
        p.name
        for p in parameters
        if p.name in cutoffs or not isinstance(p.default, bool | str | float)
        if roles[p.name] != ("threshold",)
    ][:MOST_PARAMETERS]
    constants = {name: [f.constant(text)] for name, text in _column_names(parameters).items()}
    constants |= {p.name: [f.THRESHOLD] for p in parameters if _needs_threshold(p)}
    for wanted in ((*shape.arguments, (f.K, f.KS)), shape.arguments):
        for order in permutations(free, len(wanted)):
            chosen = constants | {
                name: [form for form in forms if _may_take(roles[name], form, strict)]
                for name, forms in zip(order, wanted, strict=True)
            }
            has_k = not cutoffs or bool(cutoffs & set(chosen))
            # With three arguments, too many orders would seem to work by chance.
            guessed = len(shape.arguments) > 2 and sum(roles[n] is names.UNNAMED for n in order) > 1
            if has_k and not guessed and all(chosen.values()) and required <= set(chosen):
                yield chosen


def _may_take(roles: tuple[str, ...], form: Form, strict: bool) -> bool:
    """If the user has said that it takes labels or ranks, a name cannot overrule that."""
    stated = (
        not strict and form.role in ("labels", "ranks", "total") and roles[0] not in ("k", "ks")
    )
    return form.role in roles or stated


def _column_names(parameters: list[Parameter]) -> dict[str, str]:
    """What to pass for each required parameter that takes a name: "score" for score_col."""
    required = [p.name for p in parameters if p.default is p.empty]
    return {n: re.sub(names.COLUMN, "", n) or n for n in required if names.roles_of(n)[0] == "text"}


def _needs_threshold(parameter: Parameter) -> bool:
    """With a default such as 4 stars out of 5, no label of 1 would count as relevant."""
    default = parameter.default
    too_high = default is parameter.empty or (isinstance(default, int | float) and default > 1)
    return too_high and names.roles_of(parameter.name) == ("threshold",)


def _preferred(used: Sequence[str], choices: Iterator[tuple[Form, ...]]) -> list[tuple[Form, ...]]:
    """By custom, `qrels` holds grades, and goes with a run that holds scores."""
    given = {name.lower() for name in used}
    trec = bool(given & {"qrel", "qrels"} and given & {"run", "runs", "results", "scores"})
    return sorted(choices, key=lambda forms: not (trec and f.RUN in forms and f.JUDGMENTS in forms))


def _suits(style: Style, forms: tuple[Form, ...]) -> bool:
    """Leave out the combinations that repeat another or cannot be written."""
    if f.RELEVANT_ARRAY in forms and (not style.container or style.layout == "matrix"):
        return False
    if f.FLOAT_LABELS in forms and not style.container:
        return False
    if style.layout == "matrix":
        ragged = any(form.role == "results" and not form.vector for form in forms)
        return not ragged and f.IDEAL not in forms
    return not style.container or style.layout == "flat" or any(form.vector for form in forms)
