"""`rankmetrics-edu worksheet`: printable problems in variants, with keys."""

import argparse
from pathlib import Path

from rankmetrics_edu.commands.drill import add_level
from rankmetrics_edu.notation import counted
from rankmetrics_edu.practice.drill.saving import save
from rankmetrics_edu.practice.drill.worksheet import worksheets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Write equally hard worksheets, and keys that name each wrong answer's cause."
    )
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="where to write")
    parser.add_argument("--variants", type=int, default=4, metavar="N", help="different sheets (4)")
    parser.add_argument(
        "--seed", type=int, default=1, metavar="S", help="the same seed gives the same sheets (1)"
    )
    either = parser.add_mutually_exclusive_group()
    add_level(either)
    either.add_argument(
        "--workshop", action="store_true", help="ask only what the workshop teaches"
    )


def run(options: argparse.Namespace) -> None:
    folder = options.out.expanduser()
    files = worksheets(options.variants, options.seed, options.level, options.workshop)
    older = save(folder, files)
    print(f"Wrote {counted(options.variants, 'worksheet')}, each with a key, to {folder}")
    print("To print them all, open all-worksheets.html and all-keys.html in a browser.")
    if older:
        print(
            f"Left in place from an earlier run: {counted(len(older), 'file')}, such as {older[0]}"
        )
