"""Copy the course into a workspace, and restore its files, without ever losing a learner's work.

A file's name is its place in the course, such as "notebooks/00-start-here.ipynb".
"""

import hashlib
import itertools
import json
import os
from pathlib import Path

from rankmetrics_edu import course
from rankmetrics_edu.course import FOLDERS, originals
from rankmetrics_edu.notation import counted
from rankmetrics_edu.saving import write_files
from rankmetrics_edu.workspace import FORMAT, MARKER, Marker, enclosing_workspace, read_marker


def set_up(workspace: Path, solutions: bool | None = None) -> list[str]:
    """Add what a workspace lacks, and return what to tell the learner.

    `solutions` hands them out or withholds them; None keeps the workspace's earlier choice.
    """
    _refuse_unsuitable(workspace)
    notes = []
    marker = read_marker(workspace)
    if marker is None:
        damaged = (workspace / MARKER).exists()
        if damaged:
            backup = _back_up(workspace, MARKER)
            notes.append(f"{MARKER} was damaged and has been rebuilt. The old one is {backup}")
        had_solutions = not damaged or (workspace / "solutions").is_dir()
        marker = Marker(format=FORMAT, solutions=had_solutions, editions={})
    if solutions is not None:
        marker["solutions"] = solutions
    _make_folder(workspace)
    _save(workspace, marker)  # first, so that an interrupted copy resumes with the same choice

    added, outdated = 0, []
    for name, original in originals().items():
        if _is_withheld(name, marker):
            continue
        copy, edition = workspace / name, _edition(original)
        if not os.path.lexists(copy):
            _write(copy, original.read_bytes())
            added += 1
        elif marker["editions"].get(name, edition) != edition and _edition(copy) != edition:
            outdated.append(name)
            continue
        marker["editions"][name] = edition
    if added:
        notes.append(f"Added {counted(added, 'file')}.")
    if outdated:
        notes.append("These have a newer edition. Your copies were left as they are:")
        notes += [f"  {name}" for name in outdated]
        notes.append("`reset NAME` fetches one, and keeps a backup of yours.")
    if not marker["solutions"]:
        notes.append("Solutions are withheld.")
    if solutions is False and (kept := _withdraw_solutions(workspace, marker)):
        why = "holds changed files or links" if kept.resolve() == kept else "is a link"
        notes.append(f"But {kept} {why}, so it was kept. Move it before you share this.")
    _save(workspace, marker)
    return notes


def restore(workspace: Path, name: str) -> Path | None:
    """Put back this release's edition of a file. Returns the backup, if there was work to keep."""
    marker = read_marker(workspace)
    if marker is None:
        raise ValueError(f"{workspace / MARKER} is missing or damaged. Run `start` to rebuild it.")
    if _is_withheld(name, marker):
        raise ValueError("This workspace was set up without solutions.")
    original, copy = originals()[name], workspace / name
    changed = copy.exists() and _edition(copy) != _edition(original)
    backup = _back_up(workspace, name) if changed else None
    _write(copy, original.read_bytes())
    marker["editions"][name] = _edition(original)
    _save(workspace, marker)
    return backup


def _is_withheld(name: str, marker: Marker) -> bool:
    return name.startswith("solutions/") and not marker["solutions"]


def _refuse_unsuitable(folder: Path) -> None:
    if folder == course.SOURCE or any(
        folder.is_relative_to(course.SOURCE / each) for each in FOLDERS
    ):
        raise ValueError(f"{folder} holds the course's originals. Choose another folder.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the course.")
    if (around := enclosing_workspace(folder)) not in (None, folder):
        raise ValueError(
            f"{folder} is inside the workspace {around}. Name that, or a folder outside it."
        )


def _withdraw_solutions(workspace: Path, marker: Marker) -> Path | None:
    """Remove the solutions that are as they were copied. Returns the folder, if others remain."""
    workspace = workspace.resolve()
    folder = workspace / "solutions"
    for path in [*sorted(folder.rglob("*"), reverse=True), folder]:
        if path.resolve() != path:  # What a link leads to may be shared with other people.
            continue
        if marker["editions"].get(path.relative_to(workspace).as_posix()) == _edition(path):
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()
    return folder if folder.exists() else None


def _make_folder(folder: Path) -> None:
    """Make a workspace that git ignores. A folder with other files in it is not ours to hide."""
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        _write(folder / ".gitignore", b"*\n")


def _back_up(workspace: Path, name: str) -> Path:
    """Copy a file to backups/, under the first number that is free."""
    place = workspace / "backups" / name
    place.parent.mkdir(parents=True, exist_ok=True)
    numbered = (place.with_stem(f"{place.stem}.{number}") for number in itertools.count(1))
    backup = next(each for each in numbered if not os.path.lexists(each))
    write_files({backup: (workspace / name).read_bytes()})
    return backup


def _edition(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else "absent"


def _save(workspace: Path, marker: Marker) -> None:
    if read_marker(workspace) != marker:
        _write(workspace / MARKER, json.dumps(marker, indent=1).encode())


def _write(path: Path, content: bytes) -> None:
    """Write all or nothing: half a notebook would later pass for the learner's work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_files({path: content}, replaceable=lambda _: True)
