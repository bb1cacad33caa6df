"""Write whole files all or nothing, or add a line to a log, and never over a user's own work."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from rankmetrics_edu.notation import listed

Replaceable = Callable[[Path], bool]
"""Tells whether an existing file is known to hold nobody's work."""


def require_free(paths: Iterable[Path], replaceable: Replaceable | None = None) -> None:
    """Refuse names that are taken. Call it before slow work whose result goes to `write_files`."""
    taken = [p for p in paths if os.path.lexists(p) and not (replaceable and replaceable(p))]
    if taken:
        exist, them = ("exist", "them") if taken[1:] else ("exists", "it")
        why = ", and may hold someone's work" if replaceable else ""
        raise ValueError(
            f"Nothing was written: {listed(taken)} already {exist}{why}. "
            f"Move {them} away, or choose another name."
        )


def write_files(files: Mapping[Path, bytes], replaceable: Replaceable | None = None) -> None:
    """Write every file, or refuse and write none. A full disk leaves no partial file."""
    require_free(files, replaceable)
    drafts = {path: path.parent / f".{os.urandom(8).hex()}.part" for path in files}
    with ExitStack() as undo:
        for path, draft in drafts.items():
            try:
                undo.callback(draft.unlink, missing_ok=True)
                draft.write_bytes(files[path])
            except OSError as error:
                error.filename = str(path)  # The user has never heard of the draft.
                raise
        for path in files:
            if not (replaceable and os.path.lexists(path)):
                path.touch(exist_ok=False)  # Fails if another program has just taken the name.
                undo.callback(path.unlink)
        for path, draft in drafts.items():
            draft.replace(path)
        undo.pop_all()


def append_line(path: Path, line: str, sync: bool = False) -> None:
    """Add a line to a log. With `sync`, return only when it is on the disk."""
    with path.open("a+b") as file:
        # A writer that was killed may have left half a line, and this one needs its own.
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        start = "" if file.read(1) in (b"", b"\n") else "\n"
        # One write, so that lines from two programs cannot be mixed.
        file.write(f"{start}{line}\n".encode())
        if sync:
            file.flush()
            os.fsync(file.fileno())
