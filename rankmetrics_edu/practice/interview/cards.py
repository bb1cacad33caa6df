"""Question cards, read from the course's TOML files or from a teacher's own."""

import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from rankmetrics_edu import content
from rankmetrics_edu.notation import listed
from rankmetrics_edu.practice.kinds import Card
from rankmetrics_edu.practice.sitting import known_level
from rankmetrics_edu.saving import write_files
from rankmetrics_edu.workspace import find_workspace

FORMAT = 1
LARGEST_FILE = 5_000_000
COURSE_CARDS = Path(content.__file__).with_name("interview") / "cards.toml"

File = str | PathLike[str]

FIELDS = (
    "level",
    "lessons",
    "question",
    "short",
    "full",
    "strong",
    "loses",
    "follow_up",
    "follow_up_answer",
)


def load_cards(file: File | None = None) -> list[Card]:
    """The course's cards, or those in a file: beside the notebook, or else in the workspace."""
    path = COURSE_CARDS if file is None else _find(Path(file).expanduser())
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"A card file may hold at most {LARGEST_FILE:,} bytes.")
        entries = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if (version := entries.pop("format", FORMAT)) != FORMAT:
            raise ValueError(f"This release reads format = {FORMAT}, not {version!r}.")
        if not entries:
            raise ValueError("There are no cards in it.")
        return [_card(id, entry) for id, entry in entries.items()]
    except UnicodeDecodeError:
        raise ValueError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as fault:
        raise ValueError(f"{path.name} is not valid TOML: {fault}") from None
    except ValueError as fault:
        raise ValueError(f"{path.name}: {fault}") from None


def copy_cards(file: File) -> None:
    """Write the course's cards to a new file, to be edited. An existing file is never replaced."""
    write_files({Path(file).expanduser(): COURSE_CARDS.read_bytes()})


def _find(path: Path) -> Path:
    folders = dict.fromkeys([Path.cwd(), find_workspace() or Path.cwd()])
    for folder in folders:
        if (folder / path).is_file():
            return folder / path
    raise ValueError(f"There is no file {path} in {' or '.join(map(str, folders))}.")


def _card(id: str, entry: object) -> Card:
    if not isinstance(entry, dict):
        raise ValueError(
            f"{id!r} is not a card. Each starts with an id of its own, as in [my-card]."
        )
    given = {name.lower(): value for name, value in entry.items()}
    try:
        if len(given) < len(entry):
            raise ValueError("A field is given twice, in different letter cases.")
        if unknown := [name for name in given if name not in FIELDS]:
            raise ValueError(f"There is no field {unknown[0]!r}. A card has {listed(FIELDS)}.")
        if missing := [name for name in FIELDS if name not in given]:
            raise ValueError(f"It lacks {listed(missing)}.")
        fields = {name: _field(name, value) for name, value in given.items()}
        return Card(id, prompt=fields.pop("question"), **fields)
    except ValueError as fault:
        raise ValueError(f"card [{id}]: {fault}") from None


def _field(name: str, value: object) -> Any:
    items = value if isinstance(value, list) else [value]
    if name == "level":
        return known_level(value)
    if name == "lessons":
        if not all(type(item) is int and item and item in content.lessons() for item in items):
            raise ValueError(
                f"lessons are numbers from 1 to {max(content.lessons())}, not {value!r}."
            )
        return tuple(items)
    if name in ("strong", "loses"):
        return tuple(_text(name, item) for item in items or [""])
    return _text(name, value)


def _text(name: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{name} needs some text, in quotes, not {value!r}.")
    if set(value) & set("\b\f"):  # what TOML makes of \frac and \beta in double quotes
        raise ValueError(f"{name} contains a backslash. Put such a text in single quotes, or '''.")
    return " ".join(value.split())
