"""A report and the instructor's page as HTML. All that students send is escaped."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

import segno
from tornado.template import Loader

from rankmetrics_edu.classroom import room
from rankmetrics_edu.classroom.answers import ALONE
from rankmetrics_edu.classroom.export import MOST_MISCONCEPTIONS
from rankmetrics_edu.classroom.questions import ListedQuestion, Outcome
from rankmetrics_edu.classroom.report import ROUND_NAMES, Report, Tally
from rankmetrics_edu.classroom.session import Session
from rankmetrics_edu.markup import Html, cell, table, tag
from rankmetrics_edu.notation import counted
from rankmetrics_edu.practice.kinds.drawing import result_lists

STATIC = Path(__file__).with_name("static")
TEMPLATES = Loader(str(Path(__file__).with_name("templates")))
JOIN, SUMMARY = "join", "summary"
AGREEMENT = 0.7
"""With a larger share of right votes, a second vote would teach little."""
STEPS = {
    room.FIRST_VOTE: "Think alone for one minute, and then vote.",
    room.FIRST_SPLIT: "Find someone who chose differently, and try to persuade them.",
    room.SECOND_VOTE: "Vote again. You may keep your choice or change it.",
    room.SECOND_SPLIT: "Who changed their mind? Which argument persuaded you?",
}


def report_page(report: Report) -> bytes:
    """A page that needs no other file."""
    style = (STATIC / "instructor.css").read_text(encoding="utf-8")
    return fill("report_page.html", report=report, style=style, private=False)


def fill(template: str, **values: Any) -> bytes:
    parts = {"bars": _bars, "misconceptions": _misconceptions, "result_lists": result_lists}
    return TEMPLATES.load(template).generate(**parts, **values)


def instructor_view(session: Session, view: str, private: bool) -> str:
    """The body of the page. Unless it is `private`, it shows nothing that would sway a vote."""
    listing, answers = session.listing, session.room.answers()
    secret = {p for p in session.polls() if session.room.stage(p) != room.REVEALED and not private}
    values: dict[str, Any] = {"session": session, "private": private, "view": view}
    tabs = [q for q in listing.questions.values() if q.notebook == session.room.notebook]
    if question := next((each for each in tabs if each.name == view), None):
        tally = Tally(question, [answer for answer in answers if answer.question == view], listing)
        template, values["tally"] = "task.html", tally
        if question.kind == "poll":
            template = "poll.html"
            values |= _poll(tally, session.room.stage(view), open_book=view not in secret)
    elif view == SUMMARY:
        shown = (answer for answer in answers if answer.question not in secret)
        waiting = {answer.question for answer in answers} & secret
        report = Report(listing, shown, len(session.room.devices))
        report.notes = [f"{counted(len(waiting), 'poll')} left out until revealed."] * bool(waiting)
        template, values["report"] = "summary.html", report
    else:
        template, values["view"], values["qr_code"] = "join.html", JOIN, _qr_code
    values["tabs"] = [(JOIN, "Join"), *_short_titles(tabs), (SUMMARY, "Summary")]
    return fill(template, **values).decode()


def _poll(tally: Tally, stage: str, open_book: bool) -> dict[str, Any]:
    """`open_book` allows the right option, the guide's lines and a tally of an open vote."""
    vote = (room.OPEN_ROUND | room.SHOWN_ROUND).get(stage, 2 if 2 in tally.rounds else 1)
    rounds = [each for each in tally.rounds if each != ALONE]
    if open_book and not rounds and ALONE in tally.rounds:  # They answered before the class met.
        rounds, vote = [ALONE], ALONE if stage == room.REVEALED else vote
    votes = tally.rounds.get(vote, Counter())
    step = STEPS.get(stage, "")
    if stage == room.FIRST_SPLIT:
        if sum(outcome.right for outcome in votes.elements()) > AGREEMENT * votes.total():
            step = "Who will give the reason for their choice? (Then reveal.)"
        step = tally.question.before_reveal or step
    return {
        "stage": stage,
        "next_stages": room.NEXT_STAGES[stage],
        "round_name": ROUND_NAMES[vote],
        "voted": votes.total(),
        "rounds": rounds if open_book or stage not in room.OPEN_ROUND else [],
        "open_book": open_book,
        "step": step,
    }


def _bars(tally: Tally, rounds: Collection[int], open_book: bool = True) -> Html:
    def row(outcome: Outcome) -> list[Html]:
        label, belief, verdict = tally.label(outcome), "", None
        if open_book:
            label += " ✓" if outcome.right else ""
            belief = "" if outcome.belief == outcome.text else outcome.belief
            verdict = "right" if outcome.right else "wrong"
        bars = (_bar(tally.rounds[vote][outcome], tally.rounds[vote].total()) for vote in rounds)
        return [_heading(label, belief, verdict), *bars]

    header = ["", *(ROUND_NAMES[vote] for vote in rounds)] if len(rounds) > 1 else None
    return table(header, map(row, tally.outcomes), class_="bars", data_tally=tally.question.name)


def _misconceptions(report: Report) -> Html:
    rows = (
        [
            _heading(each.belief, " · ".join(each.questions[:4]), "wrong"),
            _bar(each.students, report.students),
            cell(each.lesson, class_="lesson"),
        ]
        for each in report.misconceptions[:MOST_MISCONCEPTIONS]
    )
    header = ["Misconception", "Students", "Send them to lesson"]
    return table(header, rows, class_="bars misconceptions")


def _heading(label: str, detail: str, verdict: str | None) -> Html:
    return cell([label, detail and tag("small", detail)], heading=True, scope="row", class_=verdict)


def _bar(count: int, total: int) -> Html:
    bar = tag("span", tag("span", style=f"width: {count / total:.1%}"), class_="bar")
    return cell([bar, tag("span", tag("b", f"{count / total:.0%}"), f" ({count})", class_="share")])


def _short_titles(questions: list[ListedQuestion]) -> list[tuple[str, str]]:
    """Such as "Poll 2". A question whose heading has no such number is given one."""
    counts = Counter[str]()
    titles = []
    for question in questions:
        if numbered := re.match(r"(Poll|Task) \d+", question.title):
            titles.append((question.name, numbered[0]))
            continue
        in_workshop = question.notebook == room.FIRST_NOTEBOOK
        word = "Poll" if question.kind == "poll" else "Extra" if in_workshop else "Task"
        counts[word] += 1
        titles.append((question.name, f"{word} {counts[word]}"))
    return titles


def _qr_code(address: str) -> str:
    code = segno.make_qr(address, error="m")
    return str(code.svg_inline(omitsize=True, light="#fff", title=f"QR code of {address}"))
