"""What the learner has done: one JSON object per line. Lines are added, and never changed.

A damaged line does not affect the others. If the file cannot be written, results are kept in
memory, so that the lesson can continue.
"""

import json
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rankmetrics_edu.saving import append_line
from rankmetrics_edu.workspace import find_workspace

FILE_NAME = "progress.jsonl"
FORMAT = 1


class Entry(NamedTuple):
    """One attempt at an exercise, a drill question, a card or an interview."""

    activity: str
    item: str
    ok: bool | None
    mistakes: list[str]
    time: float
    details: dict[str, Any]


_unsaved: list[Entry] = []


def record(
    activity: str, item: str, ok: bool | None = None, mistakes: Iterable[str] = (), **details: Any
) -> None:
    """Remember an attempt. `details` may hold anything that JSON can."""
    entry = Entry(activity, item, ok, list(mistakes), time.time(), details)
    with suppress(OSError):
        if path := progress_file():
            _append(path, entry)
            return
    _unsaved.append(entry)


def history(activity: str | None = None) -> list[Entry]:
    """Every attempt, or those of one activity, oldest first."""
    lines = []
    with suppress(OSError):
        if path := progress_file():
            lines = path.read_bytes().splitlines()
    entries = sorted(
        [*filter(None, map(read_entry, lines)), *_unsaved], key=lambda entry: entry.time
    )
    return [entry for entry in entries if activity in (None, entry.activity)]


def ask_afresh(names: Iterable[str], workspace: Path | None = None) -> None:
    """Let these predictions, challenges or rounds start again. Nothing is deleted.

    Raises OSError if a workspace is named and its progress file cannot be written.
    """
    entry = Entry("reset", "", None, [], time.time(), {"names": list(names)})
    if workspace:
        _append(workspace / FILE_NAME, entry)
    else:
        record(entry.activity, entry.item, **entry.details)


def since_reset(name: str) -> list[Entry]:
    """Every entry, oldest first, since the question of this name was last reset."""
    entries: list[Entry] = []
    for entry in history():
        entries.append(entry)
        names = entry.details.get("names")
        if entry.activity == "reset" and isinstance(names, list) and name in names:
            entries.clear()
    return entries


def progress_file() -> Path | None:
    """Where results are kept; None outside a workspace."""
    with suppress(OSError):
        if workspace := find_workspace():
            return workspace / FILE_NAME
    return None


def unsaved_warning() -> str:
    """Why some results are in memory only, or "" if all are saved."""
    if not _unsaved:
        return ""
    cause = "The workspace cannot be written to" if progress_file() else "There is no workspace"
    return f"{cause}, so new results last only until Python stops."


def forget() -> None:
    """Drop the results that are in memory only. The file is never touched."""
    _unsaved.clear()


def _append(path: Path, entry: Entry) -> None:
    append_line(path, json.dumps({"format": FORMAT, **entry._asdict()}))


def read_entry(line: bytes | str) -> Entry | None:
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {
                "format": int(version),
                "activity": str(activity),
                "item": str(item),
                "ok": bool() | None as ok,
                "mistakes": list(mistakes),
                "time": float() | int() as when,
                "details": dict(details),
            } if version == FORMAT:
                return Entry(activity, item, ok, list(map(str, mistakes)), when, details)
    return None
