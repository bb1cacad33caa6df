"""What the names in a function suggest. They choose what to try, and never prove a mistake."""

import inspect
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any

from rankmetrics_edu.diagnosis import forms
from rankmetrics_edu.diagnosis.calls import AnyFunction
from rankmetrics_edu.diagnosis.forms import Form

TRUTH = r"rel|actual|tru[et]|gold|expect|targ|positive|correct|judg|(^|_)gts?($|_)|label|ground"
RESULTS = r"retriev|pred|rank|recomm|^recs?($|_)|(^|_)runs?$|candidate|return|output|sorted"
DISTANCE = r"dist(?!inct|rib|ract|il)|loss|energ|(?<![a-z])cost"
COLUMN = r"_?(column|field)_?|_(col|key)$|^col_"

# The first pattern that fits a parameter's name gives the roles that it may have.
ROLES = [
    (r"^top_?[kn]$", ("k", "ks", "results")),
    (r"^((\w+_|top)?ks|\w*k_(val\w*s|list|range)|list_\w*k|cutoffs|hits_at\w*)$", ("ks",)),
    (r"^((\w+_|at)?k(_val\w*|_max)?|cut\w*|depth|limit|max_rank|n_rec\w*)$", ("k", "ks")),
    (COLUMN, ("text",)),
    (r"thresh|(^|_)thr$|^min_(rel|grade|rating|label)|rel\w*_level", ("threshold",)),
    (r"(^|_)(n_?|num\w*|total_?)(rel|pos|gt|gold|tru)|_(count|num)$", ("total",)),
    (r"ideal|^all_(rel\w*|grades)$", ("ideal", "truth", "labels")),
    (r"pos\w*_(score|pred|logit|out)|(score|pred|logit)s?_pos", ("positive",)),
    (r"neg", ("negatives",)),
    (r"recip", ("scores per query",)),
    (DISTANCE, ("distances",)),
    (r"(rel\w*|true|gt|label)_?scores?", ("labels", "truth")),
    (r"(^|_)ranks?$|rank_?list|position", ("ranks", "results", "labels")),
    (r"score|(^|_)sim|logit|prob", ("scores", "results", "labels")),
    (rf"(?=.*({TRUTH}))(?=.*({RESULTS}))", ("results", "truth", "labels")),
    (RESULTS, ("results", "scores", "labels", "table", "ranks")),
    (r"^r$", ("total", "labels")),
    (rf"{TRUTH}|^y$|gain", ("truth", "labels")),
    (r"^(query|question|user|user_id|name)$", ("text", "queries", "table")),
    (r"qid|(query|user|session)_?ids|group|^indexes$", ("queries", "table")),
    (r"(^|_)df($|_)|frame", ("table",)),
]
UNNAMED = ("results", "truth", "labels", "scores", "total", "ranks", "table", "k")

# The keys, attributes and columns of one result, and of one whole query.
RESULT_FIELDS = [
    (r"(q|query|user|session|group|question|impression|srch|customer)_?(id)?", forms.QUERY_IDS),
    (r"(\w+_)?(score|pred|prediction|prob|proba|similarity|sim)s?", forms.SCORES),
    (r"(\w+_)?dist(ance)?", forms.DISTANCES),
    (r"(is_?)?(rel|relevan\w+|label|target|y_true|click(ed)?|grade|correct|hit)", forms.LABELS),
    (r"rank|position", forms.RANKS),
    (
        r"\w*id|doc|item|source|name|title|heading|section|text|(page_)?content|\w*path|url",
        forms.RETRIEVED,
    ),
]
QUERY_FIELDS = [
    (r"(\w+_)?rank", forms.FIRST_OR_NONE),
    (rf"\w*({TRUTH})\w*", forms.RELEVANT_LIST),
    (rf"\w*({RESULTS}|results)\w*", forms.RETRIEVED),
]
WRAPPERS = ("metadata", "meta", "payload", "node", "chunk", "document")


def roles_of(name: str) -> tuple[str, ...]:
    return next((roles for pattern, roles in ROLES if re.search(pattern, name, re.I)), UNNAMED)


def suggests(name: str, form: Form) -> bool:
    """Whether this form is the first that comes to mind for a parameter of this name."""
    roles = roles_of(name)
    return roles is UNNAMED or form.role == roles[0] or (roles[0], form.role) == ("truth", "labels")


def fields(words: list[str], table: list[tuple[str, Form]]) -> dict[str, Form]:
    """The words that name something in this table, and what each one names."""
    named = {
        word: next((form for pattern, form in table if re.fullmatch(pattern, word, re.I)), None)
        for word in words
    }
    return {word: form for word, form in named.items() if form}


def words_in(fn: AnyFunction) -> tuple[list[str], list[str]]:
    """The strings in a function and its helpers, and the attribute names: its possible keys."""
    strings: list[str] = []
    attributes: list[str] = []
    queue: list[Any] = [fn]
    for each in queue:
        strings += [value for value in getattr(each, "keywords", {}).values() if type(value) is str]
        owner, each = getattr(each, "__self__", None), inspect.unwrap(getattr(each, "func", each))
        if not hasattr(each, "__code__"):
            continue
        used = [cell.cell_contents for cell in each.__closure__ or ()]
        used += [*(each.__defaults__ or ()), *(each.__kwdefaults__ or {}).values()]
        for code in _nested(each.__code__):
            used += code.co_consts
            used += [each.__globals__.get(name) for name in code.co_names]
            used += [inspect.getattr_static(owner, name, None) for name in code.co_names]
            attributes += [name for name in code.co_names if name not in each.__globals__]
        flat = [item for value in used for item in (value if type(value) is tuple else [value])]
        strings += [value for value in flat if type(value) is str and value.isidentifier()]
        helpers = (value for value in used if inspect.isfunction(value))
        queue += {h: 0 for h in helpers if h.__module__ == each.__module__ and h not in queue}
    return list(dict.fromkeys(strings)), list(dict.fromkeys(attributes))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def contradicts(annotation: Any, value: Any) -> bool:
    """Whether a parameter's type annotation rules this value out."""
    text = str(annotation).lower().replace("typing.", "").replace("collections.abc.", "")
    text = re.sub(r"optional\[|\| none", "", text)
    if re.search(r"union|\||like", text):
        return False
    for word in re.findall(r"dict|mapping|list|sequence|set|iterable|array|tensor|frame|\w+", text):
        if word in ("dict", "mapping") and isinstance(value, dict):
            value = next(iter(value.values()), None)
        elif word in ("list", "sequence", "set", "iterable") and type(value) in (list, set):
            if word in ("list", "set") and type(value).__name__ != word:
                return True
            value = next(iter(value), None)
        elif word in ("dict", "mapping", "list", "sequence", "set", "iterable"):
            return value is not None and not isinstance(value, tuple)
        elif word in ("ndarray", "tensor", "dataframe", "series"):
            return bool(type(value).__name__.lower() != word)
    scalar = re.search(r"\b(int|str|float|bool)\W*$", text) and "tuple" not in text
    return bool(scalar) and isinstance(value, list | set | dict)
