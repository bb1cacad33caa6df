"""A question as HTML. Widgets, stored pictures and worksheets all draw it from here."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from rankmetrics_edu.markup import Html, cell, join, literal, table, tag
from rankmetrics_edu.practice.kinds.base import Question
from rankmetrics_edu.practice.kinds.choices import Choice
from rankmetrics_edu.practice.kinds.rows import legend

GLYPHS = {"x": "\N{CHECK MARK}", ".": "\N{MIDDLE DOT}"}


def statement(question: Question, with_legend: bool = True) -> Html:
    """The setting, the result lists and the prompt."""
    meanings = [f"{GLYPHS.get(mark, mark)} {word}" for mark, word in legend(question.rows).items()]
    key = with_legend and bool(meanings) and tag("p", ", ".join(meanings), class_="rm-note")
    lists = bool(question.rows) and tag("div", result_lists(question.rows), key, class_="rm-lists")
    prompt = question.prompt and tag("p", tag("b", literal(question.prompt)), class_="rm-prompt")
    if not question.setting:
        return join(prompt, lists)
    return join(tag("p", literal(question.setting)), lists, prompt)


def on_paper(question: Question, with_legend: bool = True) -> Html:
    """The statement and any options, without anything that reveals the answer."""
    if not isinstance(question, Choice):
        return statement(question, with_legend)
    options = [
        tag("div", literal(question.shown(option)), data_option=letter)
        for option, letter in question.letters.items()
    ]
    return join(statement(question, with_legend), tag("div", options, data_options=""))


def result_lists(rows: Sequence[Sequence[str]]) -> Html:
    ranks = range(1, max(len(marks) for _, marks, _ in rows) + 1)
    lines = [
        [
            cell(label, heading=True),
            *(_result(mark) for _, mark in zip_longest(ranks, marks)),
            note,
        ]
        for label, marks, note in rows
    ]
    return table(["rank", *ranks, cell("")], lines, class_="results")


@cache
def _result(mark: str) -> Html:
    return cell(GLYPHS.get(mark, mark), data_mark=mark)
