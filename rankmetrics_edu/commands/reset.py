"""`rankmetrics-edu reset`: restore one notebook, and keep a backup of the learner's copy."""

import argparse
import os
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from rankmetrics_edu.course import FOLDERS, originals
from rankmetrics_edu.practice.progress_log import ask_afresh
from rankmetrics_edu.workspace import (
    DEFAULT_NAME,
    MARKER,
    VARIABLE,
    enclosing_workspace,
    find_workspace,
)
from rankmetrics_edu.workspace.copying import restore, set_up
from rankmetrics_edu.workspace.remembered import remembered_questions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Restore the newest edition of one notebook. Your copy goes to backups/."
    parser.add_argument(
        "notebook",
        metavar="NOTEBOOK",
        help="a path, a number or part of a name: 04 is the lesson, exercises/04 its exercises",
    )


def run(options: argparse.Namespace) -> None:
    typed = Path(options.notebook.replace("\\", "/")).expanduser()
    parent = typed.parent.resolve()
    workspace = enclosing_workspace(parent) or find_workspace()
    if workspace is None:
        _make_first_workspace(identify(typed.as_posix(), originals()))
        return
    if parent.is_dir() and any(parent.is_relative_to(workspace / each) for each in FOLDERS):
        typed = parent.relative_to(workspace) / typed.name
    elif parent == workspace:
        typed = Path(typed.name)
    name = identify(typed.as_posix(), originals())
    try:
        backup = restore(workspace, name)
    except OSError as error:
        raise ValueError(f"Could not reset {workspace / name}: {error}") from error
    print(f"Restored {workspace / name}")
    print(f"Your copy is kept as {backup}" if backup else "There were no changes to back up.")
    _ask_afresh(workspace, [workspace / name, *([backup] if backup else [])])
    print("If it is open in JupyterLab, choose File > Reload Notebook from Disk.")


def _make_first_workspace(name: str) -> None:
    """Someone who has never run `start` gets the fresh notebook that they asked for."""
    workspace = Path(DEFAULT_NAME).resolve()
    if os.environ.get(VARIABLE) or workspace.exists() or any(Path().glob(f"*/{MARKER}")):
        raise ValueError(
            "Cannot tell which workspace you mean. Run this inside one, or give the notebook's "
            "path. `start` makes a workspace."
        )
    set_up(workspace)
    print(
        f"There was no workspace here, so one was made. The fresh notebook is {workspace / name}",
        "Open it with `rankmetrics-edu start`. No other copy was reset: for a workspace elsewhere,",
        "give the notebook's path, and on the course's site, press Fresh copy.",
        sep="\n",
    )


def _ask_afresh(workspace: Path, editions: list[Path]) -> None:
    """The learner's copy counts too, because an earlier edition may have other questions."""
    text = "".join(path.read_text(encoding="utf-8", errors="replace") for path in editions)
    if names := remembered_questions(text):
        try:
            ask_afresh(names, workspace)
        except OSError as error:
            raise ValueError(f"Its questions still have your answers: {error}") from error
        print("Its questions will be asked afresh. Your results for exercises are kept.")


def identify(typed: str, names: Collection[str]) -> str:
    """The one file that a learner means. Without a folder, that is a lesson."""
    wanted = PurePosixPath(typed.lower())
    folder = str(wanted.parent) if wanted.parent.name else "notebooks"
    part = f"{wanted.name:0>2}-" if wanted.name.isdecimal() else wanted.name.removesuffix(".ipynb")
    files = {name: PurePosixPath(name.lower()) for name in names}
    files = {name: file for name, file in files.items() if str(file.parent) == folder}
    exact = [name for name, file in files.items() if wanted.name in (file.name, file.stem)]
    found = exact or [
        name
        for name, file in files.items()
        if part and part in file.stem and file.suffix == ".ipynb"
    ]
    if not found:
        raise ValueError(
            f"The course has no notebook like {typed!r}. "
            "Give a path, or a number such as 04 or exercises/04."
        )
    if len(found) > 1:
        raise ValueError("\n  ".join([f"{typed!r} could be any of these. Name one:", *found]))
    return found[0]
