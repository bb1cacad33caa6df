"""A seed deals the problems that it dealt in the first release, so that old keys stay right."""

import json
import re
from itertools import chain, islice
from zlib import crc32

import pytest

from rankmetrics_edu.practice.drill import Drill
from rankmetrics_edu.practice.drill.dealing import WORDING
from rankmetrics_edu.practice.drill.worksheet import sheets
from rankmetrics_edu.practice.kinds import Choice

# Computed with the first release: (two drills, three worksheets). Never update these.
FIRST_RELEASE = {
    "junior": (2688162908, 3324069052),
    "middle": (1620038364, 271734484),
    "senior": (1018458978, 2511858835),
    "principal": (2189988528, 1126657678),
}


def digest(problems):
    """Of the lists, numbers and answers. The wording may change."""

    def facts(p):
        numbers = [] if p.name == "workload" else re.findall(r"\d+", f"{p.setting} {p.prompt}")
        answer = p.options.index(p.answer) if isinstance(p, Choice) else str(p.answer)
        return [p.name, sorted(set(numbers)), [row[1:] for row in p.rows], answer]

    return crc32(json.dumps([facts(problem) for problem in problems]).encode())


def dealt(level, seed):
    drill = Drill(level, 20, seed)
    while not drill.finished:
        drill.skip()
        drill.advance()
    return drill.questions


@pytest.mark.parametrize("level", FIRST_RELEASE)
def test_seeded_drills_and_worksheets_are_unchanged(level):
    sides = chain.from_iterable(islice(sheets(level, 1), 3))
    assert (digest(dealt(level, 1) + dealt(level, 2)), digest(chain(*sides))) == FIRST_RELEASE[
        level
    ]


def test_a_later_kind_joins_only_the_rounds_without_a_seed(monkeypatch):
    monkeypatch.setitem(WORDING["unseeded"], "junior", ["ties"])
    assert "ties" in Drill("junior").kinds
    assert "ties" not in Drill("junior", seed=1).kinds
