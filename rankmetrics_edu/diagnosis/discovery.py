"""Which way of calling a function makes the most sense of it?"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from rankmetrics_edu.diagnosis import misreadings, names
from rankmetrics_edu.diagnosis.calls import AnyFunction, name_of
from rankmetrics_edu.diagnosis.cases import Case, essential_cases, hit_at, search_of, written_as
from rankmetrics_edu.diagnosis.examination import Examination
from rankmetrics_edu.diagnosis.forms import HIT_PLACES, Form, Shows, Style
from rankmetrics_edu.diagnosis.interface import LARGEST_SQUARE, Interface, Trial
from rankmetrics_edu.diagnosis.outputs import MEAN, K, cutoff_in, outputs
from rankmetrics_edu.diagnosis.ways_to_call import interfaces
from rankmetrics_edu.mistakes.search import Search
from rankmetrics_edu.recipe import MEAN_OF
from rankmetrics_edu.registry import find_metric

PROBE_K, PROBE_LENGTH, DEEPEST_CUTOFF = 7, 12, 1100
MOST_FORMS, MOST_EXAMINED, MOST_ATTEMPTS = 6, 14, 30
WIDTHS = (0, 2, 3, 5, 10, 20, 50, 100)


class Doubt(NamedTuple):
    """The reasons against one way of calling a function, the strongest first."""

    unexplained: bool
    against_annotations: bool
    against_names: int
    """Counted only if nothing explains the results, since results are better evidence."""
    without_k: bool
    mistakes: int
    other_metric: bool


def discover(
    fn: AnyFunction, metric: str, inputs: str | None, complete: bool | None
) -> tuple[Interface | None, Trial | None]:
    """The best way to call `fn`; or None, and the first attempt, if there could be one."""
    single = find_metric(metric).name
    one_query = metric in MEAN_OF.values()
    groups = interfaces(fn, single, inputs, complete)
    # A function called mrr often scores one query, so both are tried.
    several_first = metric in MEAN_OF or (inputs == "case" and not one_query)
    parts = [
        part
        for several in (several_first, not several_first)
        for group in groups
        if (part := [each for each in group if each.several == several])
    ]
    if parts and misreadings.ignores_arguments(fn):
        return parts[0][0], None
    found: list[tuple[Doubt, Interface]] = []
    for part in parts:
        explained = [doubt for doubt, _ in found if not doubt.unexplained]
        if any(not doubt.mistakes and not doubt.against_annotations for doubt in explained):
            break
        # A wrong mean is often right on one query, which must not excuse it.
        fitting = [d for d, each in found if d in explained and each.several == several_first]
        as_asked = any(one_query or (d.mistakes < 2 and not d.other_metric) for d in fitting)
        if as_asked and single in MEAN_OF.values() and part[0].several != several_first:
            break
        found += islice(_working(part), min(MOST_FORMS, MOST_EXAMINED - len(found)))
    if found:
        return min(found, key=lambda each: each[0])[1], None
    # A call that ran says more about the function than one that raised.
    usual = sorted((each for part in parts for each in part), key=_against_annotations)
    attempts = [trial for each in usual[:MOST_ATTEMPTS] if (trial := _probe(each, 1, 2))]
    return None, min(attempts, key=lambda trial: bool(trial.call.error), default=None)


def _working(group: list[Interface]) -> Iterator[tuple[Doubt, Interface]]:
    """The forms in which the function tells a hit from a miss, until one is explained."""
    narrow = True
    for plain in sorted(group, key=_against_annotations):
        # `doc in relevant` also runs on one id as a string, where most mistakes cannot show.
        if Shows.ONE_ANSWER | Shows.TEXT_IDS in plain.shows and not narrow:
            continue
        explained = False
        for interface in _with_outputs(plain):
            narrow &= Shows.ONE_ANSWER in plain.shows
            doubt = _doubt(interface)
            explained |= not doubt.unexplained
            yield doubt, interface
        if explained:
            return


def _with_outputs(plain: Interface) -> Iterator[Interface]:
    """The interface with each place in the result that tells a hit from a miss."""
    # A function of all candidates may take a fixed number of them, as in topk(100).
    wide = replace(plain, shortest=WIDTHS[-1] * plain.implies_complete)
    second = _probe(wide, 2)
    if second is None or second.call.error:
        return
    hits, miss = [second, _probe(wide, 1) or second], _probe(wide, None)
    for output in outputs(second.call.returned, plain.metric, second.case):
        missed = output.read(miss.call.returned, miss.case) if miss else 0
        numbers = {output.read(hit.call.returned, hit.case) or 0 for hit in hits}
        # Only a rank has another way to write a miss. Any other form must be able to take one.
        is_a_rank = Shows.ONE_ANSWER in plain.shows and Shows.LENGTH not in plain.shows
        if numbers <= {0, missed} or (is_a_rank and missed is None):
            continue
        scale = 100 if 5 < max(numbers) <= 100.001 else 1
        found = replace(wide, output=output._replace(scale=scale))
        runs = (replace(found, shortest=width) for width in WIDTHS[: WIDTHS.index(wide.shortest)])
        narrowest = (each for each in runs if each.score(hit_at(1), k=1) is not None)
        yield _with_cutoff(next(narrowest, found))


@cache
def _probe_search(rank: int | None, length: int) -> Search:
    # Further relevant ids let even a wrong formula give each probe a different score.
    ranks = {2: (2, 5), 3: (3, 4, 6, 0)}.get(rank or 0, (rank or 0,))
    search = Search((), tuple((f"id{each:04}", 1) for each in ranks))
    return search.ordered(f"id{place:04}" for place in range(1, length + 1))


def _probe(interface: Interface, rank: int | None, length: int = PROBE_LENGTH) -> Trial | None:
    """Run it with its first hit at this rank, or with a miss."""
    if rank is None and interface.complete:
        rank = length = max(length, interface.shortest)
    other_length = max(length, interface.shortest) + 1  # Code that needs a matrix fails at once.
    searches = (_probe_search(rank, length), _probe_search(3, other_length))
    return interface.attempt(*searches[: 1 + interface.several], k=PROBE_K)


def _with_cutoff(interface: Interface) -> Interface:
    """Find the cutoff that is built into a function such as mrr_at_10."""
    label = interface.output.label
    if interface.takes_k:
        if _k_is_its_cutoff(interface):
            return interface
        interface = replace(interface, applies_k=False)
    deepest = LARGEST_SQUARE if Shows.SQUARE in interface.shows else DEEPEST_CUTOFF
    score = cache(partial(_score_at, interface))
    if score(deepest) != 0:
        return interface
    low, high = 1, 2
    while score(high):
        low, high = high, min(2 * high, deepest)
    low += bisect_left(range(low + 1, high), True, key=lambda rank: not score(rank))
    stated = cutoff_in(label or name_of(interface.fn))
    counts_hits = interface.metric in ("p", "recall", "hit")
    if stated and abs(stated - low) <= 1:
        return replace(interface, fixed_k=stated)
    # A score that only rounds to 0 has stopped falling long before, and a cutoff of 1 is a bug.
    sudden = counts_hits or (low > 1 and score(low * 3 // 4) != score(low))
    return replace(interface, fixed_k=low) if sudden else interface


def _k_is_its_cutoff(interface: Interface) -> bool:
    """A k that is ignored is a mistake only if it was clearly meant for this metric."""
    label, path = interface.output.label.lower(), interface.output.path
    roles = {names.roles_of(name)[0] for name, _ in interface.parameters}
    is_named = not interface.names or bool(roles & {"k", "ks"})
    # In {"recall@5": ..., "mrr": ...} and {"hit@1": ...}, k may belong to other entries.
    if is_named and (path in ((), (MEAN,)) or re.search(rf"{K}|[@_]k\b", label)):
        return True
    deep, miss = _probe(interface, PROBE_K + 3), _probe(interface, None)
    looks_deeper = deep and miss and deep.number != miss.number
    return not looks_deeper and not cutoff_in(label)


def _score_at(interface: Interface, rank: int) -> float:
    """How much more a hit at this rank gives than a miss."""
    length = min(rank + 1, LARGEST_SQUARE) if Shows.SQUARE in interface.shows else rank + 1
    hit = interface.score(hit_at(rank, length), k=None) or 0
    miss = None if interface.complete else interface.score(search_of([0] * length, 1), k=None)
    return hit - (miss or 0)


def _doubt(interface: Interface) -> Doubt:
    exam = Examination(interface, _sample(interface.several), most_mistakes=2)
    unexplained = not exam.theories or misreadings.picked_another_result(exam)
    other = bool(misreadings.OTHER_METRICS.intersection(exam.mistakes))
    # Ranks from 0 are the rarer form, so they do not excuse one mistake among several.
    count = len(exam.best.mistakes) + bool(exam.mistakes and HIT_PLACES in interface.forms)
    ignores_k = {"ignore-cutoff" in theory.mistakes for theory in exam.theories} == {True}
    without_k = ignores_k or not interface.takes_k
    unusual = unexplained * sum(not names.suggests(n, form) for n, form in interface.parameters)
    return Doubt(unexplained, _against_annotations(interface), unusual, without_k, count, other)


@cache
def _sample(several: bool) -> list[Case]:
    tidy = [case for case in essential_cases(several, 20) if not case.features]
    miss = Case((search_of([0, 0], missed=1),), 2)
    # On the other cases, swapping the arguments has the same effect as sorting the ids.
    second = Case((written_as("x1 b", "a b"),), 2)
    chosen = [miss, second, *[case for case in tidy if 1 < case.size.results < 20][::-2]]
    chosen += [Case((hit_at(2), *miss.searches), 2)] * several
    # Code that wants a list of ids also runs on one id of one letter, and seems to work.
    return [Case(tuple(s.renamed("id-{}".format) for s in c.searches), c.k) for c in chosen]


def _against_annotations(interface: Interface) -> bool:
    annotations = getattr(getattr(interface.fn, "func", interface.fn), "__annotations__", {})
    return any(
        names.contradicts(annotations[name], _example(form, interface.style))
        for name, form in interface.parameters
        if name in annotations
    )


@lru_cache(maxsize=500)
def _example(form: Form, style: Style) -> object:
    return style.write(form, Case((hit_at(1, 2),), 1))
