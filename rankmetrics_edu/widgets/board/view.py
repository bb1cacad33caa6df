"""A board's scores put into words and figures, for the browser and the stored picture to draw."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.notation import decimal, readable, shortened
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.score_terms import Part, Reading, Settings, read_query
from rankmetrics_edu.scoreboard import Scoreboard

View = dict[str, Any]
MOST_GHOSTS = 5


def _figure(reading: Reading) -> str:
    return "crashes" if reading.value is None else decimal(reading.value)


def card(reading: Reading, before: Reading | None = None, since: str = "") -> View:
    """A score, its formula, and how it has changed."""
    value = reading.value
    exact = str(value) if isinstance(value, Fraction) and readable(value) else _figure(reading)
    parts = [part._asdict() for part in shortened(list(reading.parts) or [Part("0")], Part("…"))]
    bare = len(parts) == 1 and not reading.divisor and not reading.inverted
    return {
        "name": reading.name,
        "label": reading.label,
        "figure": _figure(reading),
        "share": min(float(value or 0), 1),
        "change": _change(reading, before),
        "since": since,
        "parts": [] if value is None else parts,
        "divisor": reading.divisor,
        "inverted": reading.inverted,
        "result": "" if value is None else _figure(reading) if bare and value % 1 else exact,
        "column": "" if reading.beside_rows is None else _column_heading(reading),
        "beside_rows": reading.beside_rows or {},
        "mistake": MISTAKES[reading.name].doing if reading.name in MISTAKES else "",
    }


def query_cards(scoreboard: Scoreboard, ranking: Ranking, settings: Settings) -> list[View]:
    """The scores above one list of several."""
    names = [metric.name for metric in scoreboard.definitions]
    names = [name for name in names if name != "hit"] or names
    cards = [card(read_query(name, ranking, settings)) for name in names]
    # A narrow list has room for one column of terms.
    for crowded in [each for each in cards if each["column"]][:-1]:
        crowded["column"] = ""
    return cards


def _column_heading(reading: Reading) -> str:
    if reading.name in MISTAKES:
        return "Wrong"
    # NDCG's rows earn their terms of the DCG, which may pass 1.
    return "DCG" if reading.name == "ndcg" else reading.name.upper()


def _change(reading: Reading, before: Reading | None) -> str:
    if before is None or before.value is None or reading.value is None:
        return ""
    step: Fraction | float = reading.value - before.value
    if not step:
        return "no change"
    size = decimal(max(step, -step))
    return f"{'▲ up' if step > 0 else '▼ down'} {size if float(size) else 'a little'}"


def ghost_rows(missed: Sequence[tuple[Hashable, int]]) -> list[View]:
    """Rows for the documents never retrieved. The last stands for any that do not fit."""
    fitting = missed if len(missed) <= MOST_GHOSTS else missed[: MOST_GHOSTS - 1]
    rows: list[View] = [{"title": str(doc), "grade": grade} for doc, grade in fitting]
    if rest := len(missed) - len(fitting):
        rows.append({"title": f"and {rest} more", "grade": None})
    return rows


def verdict(scores: Mapping[str, Reading], right: str) -> str:
    """What to make of each wrong score beside the right one."""
    agree = "Here the two agree, so a test on this example would not catch the mistake."
    return " ".join(
        agree if wrong.value == scores[right].value else MISTAKES[name].why
        for name, wrong in scores.items()
        if name in MISTAKES
    )
