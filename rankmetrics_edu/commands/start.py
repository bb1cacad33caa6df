"""`rankmetrics-edu start`: copy the course into a workspace, and open JupyterLab there."""

import argparse
from pathlib import Path

from rankmetrics_edu.workspace import DEFAULT_NAME, find_workspace
from rankmetrics_edu.workspace.copying import set_up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [DIR] [--no-launch] [--no-solutions | --solutions] [-- JUPYTER_ARGS]"
    parser.description = (
        "Copy the course into a folder of your own, and open JupyterLab there. "
        "Run it again to come back: it adds what is missing and never overwrites your work."
    )
    parser.epilog = "Anything after -- goes to JupyterLab, as in: start -- --port=9000 --no-browser"
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="the workspace (default: the one you are in or just above, else rankmetrics-course)",
    )
    parser.add_argument("--no-launch", action="store_true", help="copy the course, and stop")
    parser.add_argument(
        "--solutions",
        action=argparse.BooleanOptionalAction,
        help="hand out or withhold the worked solutions; the workspace remembers the choice",
    )


def run(options: argparse.Namespace) -> None:
    workspace = (options.folder or find_workspace() or Path(DEFAULT_NAME)).expanduser().resolve()
    try:
        notes = set_up(workspace, options.solutions)
    except OSError as error:
        raise ValueError(
            f"Cannot copy the course into {workspace}: {error.strerror}. "
            "Name a folder that you can write to: start DIR"
        ) from error
    print(f"Your workspace is {workspace}", *notes, sep="\n", flush=True)
    if not options.no_launch:
        from rankmetrics_edu.workspace.launch import launch  # Jupyter is slow to import.

        launch(workspace, options.jupyter_arguments)
