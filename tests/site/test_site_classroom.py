"""An instructor and three phones go through a poll and the exit ticket, on the built site."""

import csv
import json
import re
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools.room import running_room
from tools.site.visiting import HOST, Classroom

pytestmark = pytest.mark.site

POLL, TASK = "workshop-half-found", "workshop-exit"
PHONE = {"width": 390, "height": 760, "has_touch": True, "is_mobile": True}


def question(page, name):
    return page.locator(f".widget [data-question={name}]").last


def vote(page, letter):
    question(page, POLL).locator(f".room-ballot [value={letter}]").tap()


def status(page):
    return question(page, POLL).locator(".room-ballot [role=status]")


def answer(page, typed):
    box = question(page, TASK).get_by_role("textbox")
    box.fill(typed)
    box.press("Enter")


def test_a_class_votes_twice_and_hands_in_the_exit_ticket(site, room, tmp_path):
    folder = ["--answers", str(tmp_path)]
    with ExitStack() as browsers, ExitStack() as server:
        opened = server.enter_context(running_room(site, *folder))
        served = Classroom(room.browser, f"http://{HOST}:{opened.port}/")
        students = [browsers.enter_context(served.student(**PHONE)) for _ in range(3)]
        sent = []
        for student in students:
            student.window.on("request", lambda r: r.post_data and sent.append(r.post_data))
        projector = browsers.enter_context(served.student(1280, 720)).visit()
        projector.goto(opened.instructor_address)
        projector.get_by_role("link", name="Poll 3").click()
        assert opened.secret not in projector.url + projector.content()
        count, bars = projector.locator(".count b").first, projector.locator("[data-tally]")

        ada, ben, cy = phones = [each.visit("notebooks/workshop.html") for each in students]
        for phone, letter in zip(phones, "aad", strict=True):
            expect(phone.locator(".room-notice")).to_be_visible()
            vote(phone, "b")
            vote(phone, letter)
            expect(status(phone)).to_contain_text(f"({letter}) is counted")
            expect(question(phone, POLL).locator("[data-options]")).to_be_hidden()
        expect(count).to_have_text("3")
        assert "%" not in bars.inner_text() + question(ada, POLL).inner_text()

        projector.get_by_role("button", name="Show the split").click()
        expect(bars).to_contain_text("67%")
        expect(question(ada, POLL)).to_contain_text("67%")
        expect(bars.locator(".right")).to_have_count(0)
        projector.get_by_role("button", name="Call a second vote").click()
        expect(question(ada, POLL)).not_to_contain_text("%")

        # Ada's wifi drops, the server is killed, and Ben reloads.
        vote(ben, "a")
        expect(status(ben)).to_contain_text("(a) is counted")
        students[0].window.set_offline(True)
        vote(ada, "d")
        server.close()
        vote(cy, "d")
        expect(projector.locator("#offline")).to_be_visible()
        server.enter_context(running_room(site, *folder, port=opened.port))
        students[0].window.set_offline(False)
        ben.reload()
        expect(status(ben)).to_contain_text("(a) is counted")
        expect(count).to_have_text("3")

        projector.get_by_role("button", name="Reveal the answer").click()
        expect(bars.locator("tr:has(.right)")).to_contain_text(re.compile(r"33%.*67%", re.DOTALL))
        expect(projector.locator(".say")).to_contain_text("about (a)")
        expect(status(ben)).to_contain_text("The answer is (d)")
        expect(question(ben, POLL).locator(".rm-said")).to_be_visible()
        # Ada was persuaded, but what she hands in still begins with her own first vote.
        expect(question(ada, POLL).locator(".rm-said[data-ok=True]")).to_be_visible()
        with ada.expect_download() as progress:
            ada.get_by_role("button", name="Download my progress").tap()
        entries = map(json.loads, progress.value.path().read_text(encoding="utf-8").splitlines())
        assert [each["ok"] for each in entries if each["activity"] == "prediction"] == [False]
        assert projector.evaluate("document.documentElement.scrollHeight") <= 720
        assert Axe().run(projector).violations_count == 0

        projector.get_by_role("link", name="Task 4").click()
        expect(projector.locator(".statement pre")).to_contain_text("def my_ap")
        projector.locator(".cover input").check()
        projector.get_by_role("link", name="Poll 6").click()
        expect(projector.locator(".cover")).to_be_hidden()
        projector.get_by_role("link", name="Task 6").click()
        text = ada.locator(f"section:has([data-question={TASK}]) > p").first.inner_text()
        expect(projector.locator(".statement")).to_contain_text(text)
        answer(ada, "I am Ada")
        expect(question(ada, TASK).get_by_role("alert")).not_to_be_empty()
        for phone, typed in zip(phones, ["7/18", "(1/2 + 2/3) / 2", "0.58"], strict=True):
            answer(phone, typed)
        expect(count).to_have_text("3")
        expect(bars.or_(projector.locator(".say")).locator("visible=true")).to_have_count(0)
        projector.locator(".cover input").uncheck()
        expect(bars).to_be_visible()
        expect(bars.locator("tr:has(.wrong)")).to_contain_text("67%")
        projector.get_by_role("link", name="Poll 7").click()
        for phone in phones:
            question(phone, "workshop-headline").locator(".room-ballot [value=d]").tap()
        expect(count).to_have_text("3")

        projector.get_by_role("link", name="Summary").click()
        expect(projector.locator(".misconceptions tbody tr").first).to_contain_text("04")
        with projector.expect_download() as download:
            projector.get_by_role("link", name="Export CSV").click()
        table = download.value.path().read_text(encoding="utf-8-sig").splitlines()
        rows = list(csv.DictReader(table))
        assert {row["of"] for row in rows} == {"3"}
        assert (rows[-1]["mistake"], rows[-1]["students"]) == ("divide-by-hits", "3")
        assert {key for body in sent for key in json.loads(body)} == {
            *("device", "question", "answer", "mistakes", "round")
        }
        assert "Ada" not in "".join(sent) and "1/2" not in "".join(sent)

        projector.close()
        alone = question(ada, "workshop-counting")
        alone.locator("[data-option=b]").tap()
        expect(alone.locator(".rm-said")).to_be_visible()


def test_a_bug_hunt_in_the_notebook_sends_its_mistake_and_not_its_code(site, room, tmp_path):
    with running_room(site, "--answers", str(tmp_path)) as opened:
        served = Classroom(room.browser, f"http://{HOST}:{opened.port}/")
        with served.student() as student, served.student() as instructor:
            projector = instructor.visit()
            projector.goto(f"{opened.instructor_address}#workshop-hunt-ap")
            notebook = student.open("notebooks/workshop.ipynb")
            ballot = notebook.page.locator(f"[data-question={POLL}] .room-ballot")
            ballot.locator("[value=a]").click()
            expect(ballot).to_contain_text("(a) is counted")
            expect(notebook.page.locator(".room-notice")).to_be_attached()
            notebook.run(
                "def private_name(retrieved, relevant):\n"
                "    ranks = [r for r, doc in enumerate(retrieved, 1) if doc in relevant]\n"
                "    return sum(n / r for n, r in enumerate(ranks, 1)) / max(len(ranks), 1)\n"
                "check('workshop-hunt-ap', private_name).ok"
            )
            expect(projector.locator("[data-tally] tr:has(.wrong)")).to_contain_text("100%")
    saved = (tmp_path / "class-1.jsonl").read_text(encoding="utf-8")
    assert "divide-by-hits" in saved and "private_name" not in saved


def test_a_static_host_is_sent_nothing(student):
    methods = set()
    student.window.on("request", lambda request: methods.add(request.method))
    page = student.visit("notebooks/workshop.html")
    question(page, POLL).locator("[data-option=a]").click()
    expect(question(page, POLL).locator(".rm-said")).to_be_visible()
    assert methods == {"GET"} and not any("/room/" in address for address in student.requests)


def test_each_printed_task_stays_on_one_page_and_shows_no_answer(student):
    page = student.live("exercises/workshop.html")
    answer(page, "7/18")
    expect(question(page, TASK).locator(".rm-said")).to_be_visible()
    page.set_viewport_size({"width": 720, "height": 1000})  # About A4, less its margins.
    page.emulate_media(media="print")
    tasks = page.locator("main h2").evaluate_all(
        """headings => headings.map(heading => heading.closest("section")).map(
            task => [getComputedStyle(task).breakInside, task.offsetHeight < 1000])"""
    )
    assert tasks == [["avoid", True]] * 8
    expect(page.locator(".rm-said:visible, input:visible, button:visible")).to_have_count(0)
