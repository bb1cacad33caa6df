"""A candidate's way through the notebooks in a real JupyterLab, and the sheet on paper."""

import re

import pytest
from playwright.sync_api import expect

from rankmetrics_edu.course import originals
from rankmetrics_edu.mistakes import MISTAKES

NOTES = "1. Users\n\n2. Data, and add <b>3</b>"  # In JupyterLab, d d deletes a cell.
BY_HITS = """def my_metric(retrieved, relevant, k):
    ranks = sorted(retrieved.index(doc) + 1 for doc in relevant if doc in retrieved[:k])
    return sum(n / rank for n, rank in enumerate(ranks, 1)) / max(len(ranks), 1)
interview.submit(my_metric)"""


def press(widget, name):
    widget.get_by_role("button", name=name).click()


def test_from_the_quiz_to_the_cards_by_keyboard(lab):
    with lab.open("notebooks/interview-route.ipynb") as notebook:
        page, quiz = notebook.page, notebook.output(0)
        press(quiz, "Junior")
        for number, letter in enumerate("cbdba", start=1):  # only lesson 4's answer is wrong
            expect(quiz).to_contain_text(f"Question {number} of 5")
            page.keyboard.press(letter)
            expect(quiz.locator(".rm-said")).to_be_visible()
            page.keyboard.press("Enter")
        lessons = quiz.get_by_role("link", name=re.compile(r"^\d\d "))
        expect(lessons).to_have_text([re.compile("^04 ")])
        assert notebook.axe(".rm-ask") == []
        quiz.get_by_role("link", name="Question cards").click()
        expect(page.get_by_role("heading", name="Question cards")).to_be_visible()

        deck = page.locator(".rm-ask:visible")
        press(deck, "Junior")
        expect(deck.locator("textarea")).to_be_focused()
        page.keyboard.type(NOTES)
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(deck).to_contain_text("In 20 seconds")
        expect(deck).to_contain_text("Question 1 of 6")
        expect(deck.locator("textarea")).to_have_value(NOTES)
        assert notebook.axe(".rm-ask:has(.rm-short)") == []
        page.keyboard.press("1")
        expect(deck).to_contain_text("Question 2 of 7")
        expect(deck.locator("textarea")).to_have_value("")


def test_a_mock_interview_outlives_a_reload_and_a_restart(lab):
    with lab.open("notebooks/mock-interview.ipynb", dark=True) as notebook:
        calculate, code, submitted, review, design, scorecard = map(notebook.output, range(2, 8))
        press(calculate, "Start the clock")
        expect(calculate.get_by_role("timer")).to_have_text(re.compile(r"5:\d\d left"))
        calculate.get_by_label("Your answer").fill(
            notebook.run("print(interview.calculate.sitting.question.answer)")
        )
        notebook.page.keyboard.press("Enter")
        expect(calculate.locator(".rm-said")).to_have_attribute("data-ok", "True")

        press(code, "Start the clock")
        expect(code).to_contain_text("Write AP@k")
        notebook.page.locator(".jp-CodeCell .cm-content").nth(4).fill(BY_HITS)
        notebook.page.keyboard.press("Control+Enter")
        expect(submitted).to_contain_text(MISTAKES["divide-by-hits"].doing)
        code.get_by_text("Give up").click()
        press(code, "show a solution")
        expect(code.locator("pre")).to_contain_text("def my_metric")

        for part in review, design:
            press(part, "Start the clock")
        review.get_by_role("checkbox").first.check()
        design.locator("textarea").press_sequentially(NOTES)
        notebook.save()
        notebook.reload()
        expect(design.locator("textarea")).to_have_value(NOTES)
        notebook.restart_kernel()
        notebook.run_all()
        press(review, "Check")
        expect(review.locator(".rm-said").first).to_contain_text("ticked")
        expect(design.locator("textarea")).to_have_value(NOTES)
        for name in "reveal", "Solid":
            press(design, name)
        totals = ["Checked: 1 of 4 right", "Self-rated: 1 of 3 solid", "Time"]
        expect(scorecard.locator(".rm-total:visible")).to_have_text(totals)
        assert notebook.axe(".rm-ask") == []
        expect(scorecard.locator(".rm-trace")).to_contain_text(totals[1])
        notebook.save()
        assert totals[1] in notebook.file.read_text(encoding="utf-8")
        assert "Users" not in (lab.workspace / "progress.jsonl").read_text(encoding="utf-8")

        notebook.run("mock_interview('junior')")
        expect(notebook.page.locator(".rm-tag", has_text="junior")).to_have_count(5)
        expect(scorecard.locator("summary")).to_contain_text(totals[1])


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_sheet_prints_on_one_page_with_room_for_other_fonts(browser, paper):
    with browser.new_context() as window:
        page = window.new_page()
        page.goto(originals()["notebooks/interview-sheet.html"].as_uri())
        page.add_style_tag(content="main { padding-bottom: 10mm }")
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
