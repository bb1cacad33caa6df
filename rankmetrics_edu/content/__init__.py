"""What the course asks and says, one folder for each lesson. The engines use these loaders."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from rankmetrics_edu.datasets.bundled import read_toml

FOLDER = files(__name__)
GROUPS = ("core", "applied", "field")


class Lesson(NamedTuple):
    """What a folder's lesson.toml says. The browser edition has no notebooks to ask."""

    number: int
    notebook: str
    """The name of its file, without ".ipynb"."""
    title: str
    group: str
    question: str
    """The question that it answers."""


@cache
def lessons() -> dict[int, Lesson]:
    """Every lesson by its number, in order."""
    return {
        int(prefix): Lesson(int(prefix), **read(prefix, "lesson"))
        for prefix in prefixes_with("lesson.toml")
    }


def read(prefix: str, name: str) -> dict[str, Any]:
    """A TOML file of one folder: read("04", "scenes"), or read("drill", "wording")."""
    return read_toml(__name__, f"{folder_name(prefix)}/{name}")


def folder_name(prefix: str) -> str:
    """The folder of the questions whose names start with this, such as "04" or "workshop"."""
    return f"lesson_{prefix}" if prefix.isdigit() else prefix


def prefixes_with(file: str) -> list[str]:
    """The prefixes, such as "04", of the folders that hold a file of this name."""
    folders = [folder.name for folder in FOLDER.iterdir() if (folder / file).is_file()]
    return sorted(name.removeprefix("lesson_") for name in folders)
