"""List the questions that notebooks ask, each with its heading and the guide's lines about it."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Any

from rankmetrics_edu import content
from rankmetrics_edu.classroom.questions import ListedQuestion, Listing, Outcome
from rankmetrics_edu.content.questions import find
from rankmetrics_edu.course import originals
from rankmetrics_edu.mistakes import CATALOGUE
from rankmetrics_edu.practice.kinds import Choice, Number, Question

Notebook = Mapping[str, Any]
Asked = Iterator[tuple[str, Question]]
"""Each question of a cell, with the call that asks it, such as "predict"."""
ASKS = re.compile(r"""\b(check|predict|ask)\(\s*["']([^"']+)["']""")
HEADING = re.compile(r"(?m)^#+ (.+)")
MISTAKES = {
    mistake.id: Outcome(
        text=(doing := mistake.doing[0].upper() + mistake.doing[1:]),
        belief=doing,
        mistake=mistake.id,
        say=mistake.nudge,
        lesson=mistake.lesson,
    )
    for mistake in CATALOGUE
}


def installed_listing() -> Listing:
    files = {name: path for name, path in originals().items() if path.suffix == ".ipynb"}
    return listing_of({name: json.loads(path.read_bytes()) for name, path in files.items()})


def asked_by_name(source: str) -> Asked:
    for call, name in ASKS.findall(source):
        with suppress(ValueError):  # A lesson may show what a misspelt name does.
            uses = ("predict", "exercise") if call == "predict" else ("exercise",)
            yield call, find(name, *uses)


def listing_of(
    notebooks: Mapping[str, Notebook],
    reader_for: Callable[[Notebook], Callable[[str], Asked]] = lambda notebook: asked_by_name,
) -> Listing:
    """`notebooks` is by place in the course. A lesson and its exercises count as one notebook."""
    questions: dict[str, ListedQuestion] = {}
    titles: dict[str, str] = {}
    for place, notebook in notebooks.items():
        path, asked_in = PurePosixPath(place), reader_for(notebook)
        number = f"{path.stem[:2]} · " if path.stem[:2].isdigit() else ""
        headings: list[str] = []
        for cell in notebook["cells"] if path.parent.name != "solutions" else ():
            source = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                headings += HEADING.findall(re.sub(r"(?s)```.*?```", "", source))
            for call, question in asked_in(source) if cell["cell_type"] == "code" else ():
                titles.setdefault(path.stem, headings[0] if headings else path.stem)
                title = number + (headings[-1] if headings else question.name)
                listed = _listed(question, call, title, path.stem)
                questions.setdefault(question.name, _with_guide(listed))
    return Listing(questions, titles, MISTAKES)


def _listed(question: Question, call: str, title: str, notebook: str) -> ListedQuestion:
    if call == "predict" and isinstance(question, Number):
        question = question.as_choice()
    kind, outcomes = "number" if isinstance(question, Number) else "work", []
    if isinstance(question, Choice):
        kind = "poll" if call == "predict" and not question.several else "choice"
        outcomes = [
            option_outcome(
                question.reason(option).id,
                text=option if kind == "poll" else f"Option {question.shown(option)}",
                option=letter,
                right=question.is_right(option),
            )
            for option, letter in question.letters.items()
        ]
    lists = [list(row) for row in question.rows]
    return ListedQuestion(
        question.name, title, kind, notebook, question.prompt, lists=lists, outcomes=outcomes
    )


def option_outcome(mistake: str, **own: Any) -> Outcome:
    """What the catalogue says of the mistake, if it has it, under the question's own words."""
    return replace(MISTAKES.get(mistake, Outcome()), **own)


def _with_guide(question: ListedQuestion) -> ListedQuestion:
    """The guide's lines replace the catalogue's, and add the wrong numbers that it lacks."""
    prefix, _, short_name = question.name.partition("-")
    if prefix not in content.prefixes_with("guide.toml"):
        return question
    lines = dict(content.read(prefix, "guide").get(short_name, {}))
    before_reveal = lines.pop("before_reveal", "")
    outcomes = []
    for each in question.outcomes:
        line = lines.pop("right" if "right" in lines and each.right else each.option, {})
        own = {"text": each.text, "option": each.option, "right": each.right}
        outcomes.append(option_outcome(**{"mistake": each.mistake} | own | line))
    for key, line in lines.items():
        if key == "right":
            outcomes.append(Outcome(right=True, **line))
        elif key in MISTAKES:
            outcomes.append(option_outcome(key, **line))
        else:
            outcomes.append(Outcome(text=line["belief"], value=float(Fraction(key)), **line))
    return replace(question, outcomes=outcomes, before_reveal=before_reveal)
