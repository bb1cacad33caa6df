"""Polls and the drill in a real JupyterLab."""

import nbformat
from playwright.sync_api import expect

from rankmetrics_edu.content import scenes
from rankmetrics_edu.practice.drill import Drill
from rankmetrics_edu.practice.progress_log import ask_afresh, forget
from rankmetrics_edu.widgets import predict
from tools.pressing import press

# Draws each screen in a live poll's place, and returns those that do not fit the window.
TOO_LARGE = """(poll, screens) => {
    const room = poll.closest(".jp-WindowedPanel-outer").clientHeight;
    const body = poll.querySelector(".rm-body");
    return screens.filter(([, html]) => {
        body.innerHTML = html;
        return poll.offsetHeight > room || poll.scrollWidth > poll.clientWidth;
    }).map(([name]) => name);
}"""


def every_answered_prediction():
    for name in scenes.every("predict"):
        widget = predict(name)
        for letter in widget.question.letters.values():
            yield f"{name} {letter}", press(widget, f"answer {letter}")
    forget()


def test_polls_fit_the_screen_leave_a_trace_and_come_back_until_a_reset(lab):
    with lab.open("notebooks/workshop.ipynb") as notebook:
        page, polls = notebook.page, notebook.page.locator(".rm-ask")
        expect(polls).to_have_count(7)
        names = [poll.get_attribute("data-question") for poll in polls.all()]
        for poll in polls.all():
            expect(poll.locator("[data-ok]")).to_have_count(0)
            poll.locator("[data-option=a]").click()
            expect(poll.locator(".rm-said")).to_be_visible()
        assert notebook.axe(".rm-ask") == []

        expect(page.locator(".rm-trace")).to_have_count(7)
        expect(page.locator(".rm-trace:visible")).to_have_count(0)
        notebook.save()
        assert notebook.file.read_text(encoding="utf-8").count("You answered") == 7
        nbformat.validate(nbformat.read(notebook.file, as_version=4))

        ask_afresh(names[:2], lab.workspace)
        notebook.restart_kernel()
        expect(page.locator(".rm-ask [data-option=a][data-ok]")).to_have_count(5)
        expect(polls.first.locator("[data-ok]")).to_have_count(0)

        screens = list(every_answered_prediction())
        notebook.command("application:set-mode", mode="single-document")
        for width, height in (390, 844), (1280, 720), (1024, 768):
            if width == 1280:
                notebook.command("application:toggle-presentation-mode")
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(f"() => document.querySelector('#main').offsetWidth == {width}")
            page.evaluate("() => new Promise(r => requestAnimationFrame(() => setTimeout(r)))")
            assert polls.first.evaluate(TOO_LARGE, screens) == [], width
        notebook.command("application:toggle-presentation-mode")


def test_a_round_of_the_drill_by_keyboard(lab):
    twin = Drill(kinds=["ap", "workload"], count=3, seed=5)
    twin.advance()
    calculation, choice = twin.questions
    assert (calculation.name, choice.name) == ("ap", "workload")
    cell = f"from rankmetrics_edu.widgets import drill\ndrill(kinds={twin.kinds}, count=3, seed=5)"
    with lab.open_cells([cell], width=420) as notebook:
        widget, keys = notebook.output(0).locator(".rm-ask"), notebook.page.keyboard
        said = widget.locator(".rm-said")

        widget.locator("input").click()
        keys.type("<b>dd</b>\n")
        expect(widget.locator(".rm-error")).to_contain_text("'<b>dd</b>'")
        assert notebook.axe(".rm-ask") == []
        wrong, cause = calculation.likely_wrong()[0]
        keys.type(f"{wrong}\n")
        expect(said).to_contain_text(cause.doing)
        expect(said.get_by_text(calculation.working[-1])).to_be_visible()
        assert widget.evaluate("root => root.scrollWidth <= root.clientWidth")
        assert notebook.axe(".rm-ask") == []
        notebook.page.set_viewport_size({"width": 1024, "height": 768})

        keys.press("Enter")
        expect(widget).to_contain_text(choice.title)
        with notebook.page.expect_request(
            lambda request: request.method == "PUT" and "contents" in request.url
        ):
            keys.press("Control+s")
        # The widget offers its letter keys only while they would reach it.
        notebook.page.locator(".jp-Cell").focus()
        expect(widget.locator(".rm-keys")).to_be_hidden()
        widget.get_by_text(choice.setting).click()
        expect(widget.locator(".rm-keys")).to_be_visible()
        keys.press(choice.letters[choice.answer])
        expect(said).to_have_attribute("data-ok", "True")

        notebook.set_theme(dark=True)
        widget.get_by_role("button", name="senior").click()
        expect(widget).to_contain_text("1 of 2 right")
        assert notebook.axe(".rm-ask") == []
        widget.get_by_role("button", name="Go back").click()
        onward = widget.get_by_role("button", name="Next")
        onward.dispatch_event("click", {"detail": 2})
        assert notebook.run("_.sitting.place") == "1"
        assert notebook.page.locator(".jp-Cell").count() == 1

        notebook.restart_kernel()
        onward.click()
        expect(notebook.output(0).locator(".rm-offline p")).to_be_visible()
