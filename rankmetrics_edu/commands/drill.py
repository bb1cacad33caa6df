"""`rankmetrics-edu drill`: interview practice in a terminal."""

import argparse
import io
import sys

from rankmetrics_edu.practice.drill import Drill, terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Practise problems that name your mistake. The kinds you miss come back."
    add_level(parser)
    parser.add_argument("--count", type=int, default=10, metavar="N", help="questions (10)")
    parser.add_argument(
        "--seed", type=int, metavar="S", help="give everyone the same problems, whatever their past"
    )
    parser.add_argument(
        "--kind",
        action="append",
        default=[],
        type=str.lower,
        help="ask only this kind, such as ap, swap or workload; may be repeated",
    )


def add_level(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--level",
        default="middle",
        type=str.lower,
        metavar="L",
        help="junior, middle (the default), senior or principal",
    )


def run(options: argparse.Namespace) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        # A stray byte is one more answer that cannot be read, not the end of the drill.
        sys.stdin.reconfigure(errors="replace")
    terminal.run(Drill(options.level, options.count, options.seed, options.kind))
