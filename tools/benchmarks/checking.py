"""How long `check` takes on every exercise's solution and on wrong answers, and `audit` too."""

import os
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from io import StringIO
from statistics import median
from time import perf_counter
from unittest.mock import patch

import nbformat

from rankmetrics_edu import audit, check, workspace
from rankmetrics_edu.content.questions import find
from rankmetrics_edu.practice.kinds.functions import Programming
from rankmetrics_edu.practice.kinds.rankers import Ranker
from tools import ROOT

REPEATS = 3
FIRST_CHECK = """from time import perf_counter
from rankmetrics_edu import check
start = perf_counter()
check("05-write-map", lambda rankings, relevant_sets, k: 0.5)
print(1000 * (perf_counter() - start))"""


def right_map(lists, sets, k, divisor=lambda hits, relevant: len(relevant)):
    scores = []
    for ids, relevant in zip(lists, sets, strict=True):
        hits = sorted(ids.index(doc) + 1 for doc in relevant & set(ids[:k]))
        total = sum(found / rank for found, rank in enumerate(hits, start=1))
        scores.append(total / divisor(hits, relevant) if hits else 0)
    return sum(scores) / len(scores)


AUDITED = {
    "right": right_map,
    "two mistakes": lambda lists, sets, k: right_map(lists, sets, k + 1, lambda h, r: len(h)),
    "an unknown bug": lambda lists, sets, k: right_map(lists, sets, k) ** 2,
}


def milliseconds(function, *args):
    times = []
    for _ in range(REPEATS):
        start = perf_counter()
        function(*args)
        times.append(1000 * (perf_counter() - start))
    return median(times)


def solutions():
    """{exercise name: its worked answer}, from running the solutions."""
    answers = {}
    collecting = patch("rankmetrics_edu.check", answers.__setitem__)
    with collecting, chdir(ROOT / "solutions"), redirect_stdout(StringIO()):
        for path in sorted((ROOT / "solutions").glob("*.ipynb")):
            names = {"__name__": "__main__"}
            for cell in nbformat.read(path, as_version=4).cells:
                if cell.cell_type == "code":
                    exec(cell.source, names)
    return answers


def main():
    os.environ[workspace.VARIABLE] = "none"
    rows = {}
    for name, answer in solutions().items():
        exercise = find(name)
        kind = "a ranker run on real data" if isinstance(exercise, Ranker) else "any other answer"
        if isinstance(exercise, Programming):
            kind = "a right function"
            # No theory fits a constant, so every one is tried.
            unknown = milliseconds(check, name, lambda *args: 0.123)
            rows.setdefault("`check`, a function with an unknown bug", {})[name] = unknown
        rows.setdefault(f"`check`, {kind}", {})[name] = milliseconds(check, name, answer)
    first = [float(subprocess.check_output([sys.executable, "-c", FIRST_CHECK])) for _ in range(3)]
    rows["`check`, the first in a kernel"] = {"05-write-map": median(first)}
    rows["`audit` of MAP"] = {name: milliseconds(audit, fn, "map") for name, fn in AUDITED.items()}
    print("| Call | Cases | Median | Slowest |\n|---|---|---|---|")
    for call, times in sorted(rows.items()):
        slowest = max(times, key=times.get)
        middle = median(times.values())
        print(f"| {call} | {len(times)} | {middle:.1f} ms | {times[slowest]:.0f} ms ({slowest}) |")


if __name__ == "__main__":
    main()
