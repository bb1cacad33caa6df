"""Each figure with two or more decimals in the prose must be in the code or in an output."""

import re
from fractions import Fraction

import pytest

from rankmetrics_edu.content import prefixes_with
from rankmetrics_edu.notation import decimal
from tools.prose import cells, numbers_in, passages

FIGURE = re.compile(r"(?<![\d.])\d+\.\d{2,}(?!\.?\d)")  # but no version, such as 0.14.26
# The exceptions: figures that a question invents, that the text works out, or that a test holds.
NOT_SHOWN = {
    "03": "0.15 0.48 0.55 0.556 0.62 0.66 0.70",
    "05": "0.145 0.504 0.917",
    "06": "0.30 0.52 0.64 0.85",
    "07": "0.083 0.167 0.204 0.29 0.556 0.594 0.613 0.631 0.633 0.667 0.735 0.833 "
    "1.262 1.585 1.631 5.893",
    "08": "0.35 0.40 0.417 0.543 0.58 0.608 0.713 0.78 0.84 0.975",
    "09": "0.006 0.059 0.18 0.190 0.52 0.55 0.608 0.74 0.926 0.947 0.949 0.955 0.96 0.988",
    "10": "0.0007 0.004 0.012 0.0125 0.045 0.15 0.375 0.39 0.538 0.555",
    "11": "0.08 0.084 0.092 0.115 0.408 0.421 0.58 0.589 0.593 0.625 0.65 0.96",
    "12": "0.002 0.03 0.301 0.36 0.377 0.41 0.45 0.48 0.917 1.000000001",
    "13": "0.005 0.009 0.061 0.17 0.646 0.69 0.705 0.706 0.768",
    "14": "0.0018 0.165 0.39 0.42 0.425 0.66 0.70 0.778",
    "15": "0.15 0.361 0.387",
    "16": "0.35 0.358 0.45 0.65",
    "workshop": "0.167 0.208 0.514 0.639 0.696 0.950",
}


def texts_of(cell):
    yield cell.source
    for output in cell.outputs:
        forms = output.get("data", {})
        yield output.get("text") or forms.get("text/plain", "")
        yield re.sub("<.*?>", " ", forms.get("text/html", ""))


@pytest.mark.parametrize("lesson", prefixes_with("scenes.toml"))
def test_no_figure_comes_from_nowhere(lesson):
    code = [cell for cell in cells(lesson) if cell.cell_type == "code"]
    shown = numbers_in(*(text for cell in code for text in texts_of(cell)))
    rounded = [decimal(number, places) for number in shown for places in (2, 3)]
    known = shown | numbers_in(*rounded, NOT_SHOWN.get(lesson, ""))
    figures = FIGURE.findall(" ".join(passages(lesson).values()))
    assert [figure for figure in figures if Fraction(figure) not in known] == []
