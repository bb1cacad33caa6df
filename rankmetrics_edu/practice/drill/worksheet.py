"""Worksheets and their keys, as HTML pages that need no other file."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import chain, count, islice

from rankmetrics_edu import guards
from rankmetrics_edu.markup import Html, cell, join, table, tag
from rankmetrics_edu.practice.causes import Cause
from rankmetrics_edu.practice.drill.dealing import WORDING
from rankmetrics_edu.practice.drill.kinds import variants
from rankmetrics_edu.practice.kinds import Choice, Number, Question
from rankmetrics_edu.practice.kinds.drawing import on_paper, statement
from rankmetrics_edu.practice.sitting import known_level

MOST_VARIANTS = 1000
Sides = Sequence[Sequence[Question]]


def sheets(level: str, seed: int, workshop: bool = False) -> Iterator[Sides]:
    """The front and the back of sheet 1, of sheet 2, and so on."""
    level = known_level(level)
    kinds = WORDING["workshop"]["pages"] if workshop else WORDING["pages"][level]
    sides = [[variants(k, level, seed) for k in side] for side in kinds]
    while True:
        yield [[next(problems) for problems in side] for side in sides]


def worksheets(
    how_many: int, seed: int, level: str = "middle", workshop: bool = False
) -> dict[str, str]:
    """{file name: HTML}: each sheet, each key, all the sheets together and all the keys."""
    if guards.whole(how_many, "The number of variants", least=1) > MOST_VARIANTS:
        raise ValueError(f"The limit is {MOST_VARIANTS} variants, not {how_many}.")
    numbered = list(enumerate(islice(sheets(level, seed, workshop), how_many), start=1))
    style = files(__package__).joinpath("worksheet.css").read_text(encoding="utf-8")
    origin, pages = f"{'workshop' if workshop else level}, seed {seed}", {}
    for name, write in (("worksheet", _sheet), ("key", _key)):
        bodies = {n: write(sides, n, origin) for n, sides in numbered}
        for number, body in bodies.items():
            pages[f"{name}-{number:02}.html"] = _document(f"{name.title()} {number}", style, body)
        pages[f"all-{name}s.html"] = _document(f"All {name}s", style, "".join(bodies.values()))
    return pages


def _document(title: str, style: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en-GB">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n<main>\n{body}</main>\n</html>\n"
    )


def _sheet(sides: Sides, variant: int, origin: str) -> str:
    numbers, pages = count(1), []
    for side in sides:
        # On both sides, since a printer may put them on two sheets.
        parts = [_header("Ranking metrics", variant, origin, "<p>Name <span></span></p>")]
        if side is sides[0]:
            parts.append(f"<p class='how'>{WORDING['how']['sheet']}</p>")
        for problem in side:
            space = "<div class='work'><small>Working</small><p>Answer <span></span></p></div>"
            asked = _numbered(next(numbers), problem, on_paper(problem, with_legend=False))
            parts.append(f"<section>{asked}{space}</section>\n")
        pages.append(f"<article class='side'>{''.join(parts)}</article>\n")
    return "".join(pages)


def _key(sides: Sides, variant: int, origin: str) -> str:
    answers = (
        _brief(p, p.answer if isinstance(p, Choice) else p.solution()) for p in chain(*sides)
    )
    at_a_glance = join(tag("li", tag("small", n), " ", a) for n, a in enumerate(answers, start=1))
    numbers, pages = count(1), []
    for side in sides:
        parts = [_header("Key", variant, origin)]
        if side is sides[0]:
            parts.append(f"<ol class='answers'>{at_a_glance}</ol>")
        for problem in side:
            asked = _numbered(next(numbers), problem, statement(problem, with_legend=False))
            steps = tag("ul", (tag("li", step) for step in problem.working))
            answer = tag("div", tag("p", problem.solution(), class_="answer"), steps)
            rows = (_wrong(problem, *each) for each in problem.likely_wrong())
            wrong = table(None, rows, caption="Likely wrong answers", class_="wrong")
            parts.append(tag("section", asked, answer, wrong) + "\n")
        pages.append(f"<article class='key'>{''.join(parts)}</article>\n")
    return "".join(pages)


def _header(title: str, variant: int, origin: str, extra: str = "") -> str:
    return f"<header><h1>{title}</h1>{extra}<p><b>Sheet {variant}</b> ({origin})</p></header>\n"


def _numbered(number: int, problem: Question, drawn: Html) -> Html:
    return tag("div", tag("h2", f"{number}. {problem.title}"), drawn)


def _wrong(problem: Question, answer: str, cause: Cause) -> tuple[Html, Html]:
    known = problem.mistaken if isinstance(problem, Number) else []
    value = next((each.value for each in known if each.cause is cause), None)
    same = [each.cause.doing for each in known if each.value == value]
    causes = "; or ".join(dict.fromkeys(filter(None, [cause.doing, *same]))) or answer
    advice = f"Ask: {cause.nudge}" if cause.nudge else cause.why
    told = join(tag("b", f"{causes[0].upper()}{causes[1:]}."), " ", advice)
    return cell(_brief(problem, answer), heading=True), told


def _brief(problem: Question, answer: object) -> str:
    return f"({problem.letters[str(answer)]})" if isinstance(problem, Choice) else str(answer)
