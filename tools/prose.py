"""The numbers in the course's prose, for tests that hold them to the library but not the words."""

import re
from collections.abc import KeysView
from fractions import Fraction
from functools import cache

import nbformat

from rankmetrics_edu.content import FOLDER, folder_name
from rankmetrics_edu.notation import decimal
from tools import ROOT

NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?:,\d{3})*(?:\.\d+|/[1-9]\d*)?")
SCENE = re.compile(r"(?m)^\[(\w+\.[\w-]+)\]")


def numbers_in(*texts: object) -> KeysView[Fraction]:
    """A set, in the order of first mention. 0.5, 0.500 and 1/2 are one number.

    A float is first rounded to three places.
    """
    written = " ".join(decimal(text) if isinstance(text, float) else str(text) for text in texts)
    return dict.fromkeys(Fraction(n.replace(",", "")) for n in NUMBER.findall(written)).keys()


@cache
def cells(prefix: str) -> list[nbformat.NotebookNode]:
    """The cells of a lesson, such as "07", and of its solutions."""
    notebooks = [*ROOT.glob(f"notebooks/{prefix}*.ipynb"), *ROOT.glob(f"solutions/{prefix}*.ipynb")]
    return [cell for path in notebooks for cell in nbformat.reads(path.read_bytes(), 4).cells]


def passages(prefix: str) -> dict[str, str]:
    """A lesson's text cells by their ids, and its scenes by names such as "predict.ceiling"."""
    scenes = SCENE.split((FOLDER / folder_name(prefix) / "scenes.toml").read_text(encoding="utf-8"))
    texts = {cell.id: cell.source for cell in cells(prefix) if cell.cell_type == "markdown"}
    return texts | dict(zip(scenes[1::2], scenes[2::2], strict=True))


def states(place: str, *numbers: object) -> bool:
    """Whether a passage, such as "04/predict.ceiling", gives these numbers in this order."""
    prefix, name = place.split("/")
    wanted = numbers_in(*numbers)
    return [n for n in numbers_in(passages(prefix)[name]) if n in wanted] == list(wanted)
