"""Where the server keeps each class's answers, and the instructor's secret.

A class is one file with one JSON event per line. Lines are only ever appended, and each stands
alone, so a server that is killed while writing damages only the line that it had not acknowledged.
"""

import json
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from rankmetrics_edu.classroom.room import Event, Room
from rankmetrics_edu.saving import append_line

FORMAT = 1
SECRET_FILE = "secret.txt"
PRIVATE = 0o600


def secret_in(folder: Path) -> str:
    """The same after a restart, so that the instructor's page reconnects by itself."""
    path = folder / SECRET_FILE
    if not (secret := _read_or_create(path).decode("ascii").strip()):
        path.write_text(secret := secrets.token_urlsafe(24), encoding="ascii")
    return secret


def class_file(folder: Path, new: bool = False) -> Path:
    """The file of the latest class, or of the one after it."""
    numbers = (file.stem.removeprefix("class-") for file in folder.glob("class-*.jsonl"))
    last = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return folder / f"class-{last + 1 if new or not last else last}.jsonl"


def open_class(path: Path) -> Room:
    """The room as its file left it. It adds each further event to that file."""
    return Room(read_events(_read_or_create(path).splitlines(), path), partial(_save, path))


def read_events(lines: Iterable[bytes | str], path: Path) -> Iterator[Event]:
    for line in lines:
        event: Any = None
        with suppress(ValueError, RecursionError):
            event = json.loads(line)
        match event:
            case {"format": int(version), "event": str()}:
                if version > FORMAT:
                    raise ValueError(
                        f"A later release of rankmetrics-edu wrote {path}. Upgrade to open it."
                    )
                yield event


def _save(path: Path, event: Event) -> None:
    path.touch(PRIVATE)  # Someone may have moved the file away during the class.
    line = json.dumps({"format": FORMAT, "time": round(time.time()), **event})
    append_line(path, line, sync=True)


def _read_or_create(path: Path) -> bytes:
    """It opens the file for writing too, so that a read-only one is found before the class."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(PRIVATE)
    with path.open("r+b") as file:
        return file.read()
