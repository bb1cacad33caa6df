"""The `rankmetrics-edu` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

COMMANDS = {
    "start": "open the course in JupyterLab",
    "reset": "restore one notebook, keeping a backup",
    "drill": "practise problems that name your mistake",
    "worksheet": "write printable worksheets and their keys",
    "classroom": "serve the site to a class, and see its answers live",
    "class-report": "report a class's answers and misconceptions, from progress files",
    "score": "score a run against judgments",
    "compare": "test whether runs differ by more than chance",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. Refused input gives one message and status 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows console or pipe may be cp1252, and a query may be in any script.
            stream.reconfigure(errors="backslashreplace")
    try:
        options = _parse(sys.argv[1:] if arguments is None else arguments)
        return options.run(options) or 0
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError) as refusal:
        print(f"rankmetrics-edu: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="rankmetrics-edu", description="Learn RR, MRR, AP and MAP, and score your own runs."
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary)
        if name in words[:2]:  # One command does not wait for the imports of the others.
            command = import_module(f"rankmetrics_edu.commands.{name.replace('-', '_')}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    # argparse would take the first of JupyterLab's arguments for the DIR of `start`.
    split = words.index("--") if "--" in words and words[0] == "start" else len(words)
    parser.set_defaults(jupyter_arguments=words[split + 1 :])
    return parser.parse_args(words[:split])
