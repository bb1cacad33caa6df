"""The board and the predictions, driven in a real JupyterLab."""

import re
from operator import attrgetter

import pytest
from playwright.sync_api import expect

from rankmetrics_edu.mistakes import MISTAKES
from tools.lab_page import PANEL, RUN

MARKUP = "<b id='injected'>bold</b>"
CELLS = [
    f"""from rankmetrics_edu import Ranking
from rankmetrics_edu.widgets import *
one = reorder(Ranking.from_ids(["a", "x", "b", "y", {MARKUP!r}, "c"], set("abcde")))
one""",
    "several = side_by_side([Ranking.from_ranks([r], 1, length=3) for r in (3, 1)]); several",
    "scene = right_and_wrong('divide-by-hits'); scene",
    "question = predict('02-three-hits'); question",
    "graded = Ranking.from_ids(['a', 'b', 'c'], {'a': 1, 'b': 3, 'd': 2})\n"
    "reorder(graded, ['ap', 'ndcg'], ['grades', 'threshold', 'denominator'], k=2)",
    "long = reorder(Ranking.from_ranks([1], length=100)); long",
    "menu = explore(lambda name, k: f'{name} at {k}', name=['ap', 'map', 'rr'], k=(1, 9, 1)); menu",
    """from rankmetrics_edu.figures.scores import plot_lists
import io, IPython.display
ours, theirs = plot_lists({"a": graded}), io.BytesIO()
ours.figure.savefig(theirs)
display(ours, IPython.display.Image(theirs.getvalue()))""",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open_cells(CELLS, touch=True) as notebook:
        yield notebook


@pytest.fixture
def board(notebook):
    board = notebook.output(0)
    board.get_by_role("button", name="Reset").click()
    expect(score(board, "ap")).to_have_text("0.433")
    return board


def score(widget, metric):
    return widget.locator(f".rm:not([data-stale]) [data-metric={metric}]")


def row(widget, doc):
    return widget.locator(f"[data-doc='{doc}']")


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 3, "y": box["y"] + box["height"] / 2}


def test_the_score_moves_during_a_mouse_drag(notebook, board):
    mouse, start, end = notebook.page.mouse, centre(row(board, "c")), centre(row(board, "x"))
    mouse.move(**start)
    mouse.down()
    mouse.move(**end, steps=8)
    expect(score(board, "ap")).to_have_text("0.550")
    mouse.up()
    expect(board.locator(".rm-change").last).to_have_text("▲ up 0.117")
    assert notebook.run("one.ranking.hits()") == "[1, 2, 4]"


def test_a_finger_drags(notebook, board):
    start, end = centre(row(board, "a")), centre(row(board, "x"))
    screen = notebook.page.context.new_cdp_session(notebook.page)
    for gesture, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": gesture, "touchPoints": points})
    expect(score(board, "rr")).to_have_text("0.500")


def test_keys_move_and_judge_a_row_without_firing_lab_s_shortcuts(notebook, board):
    row(board, "a").focus()
    for key in ["ArrowDown", "ArrowDown", "d", "d"]:
        notebook.page.keyboard.press(key)
    expect(score(board, "ap")).to_have_text("0.333")
    expect(board.get_by_role("status")).to_contain_text(re.compile(r"\ba .*3.*RR@6 0.500"))
    notebook.page.keyboard.press("Space")
    expect(score(board, "ap")).to_have_text("0.208")
    expect(notebook.page.locator(".jp-CodeCell")).to_have_count(len(CELLS))


def test_the_tab_key_brings_the_whole_board_onto_the_screen(notebook):
    board = notebook.output(4).locator(".rm-board")
    slider = board.get_by_label("Relevant from grade")
    slider.focus()
    slider.evaluate("slider => slider.scrollIntoView({block: 'end'})")
    expect(board).not_to_be_in_viewport(ratio=0.99)
    notebook.page.keyboard.press("Tab")
    expect(board).to_be_in_viewport(ratio=0.99)


def test_buttons_and_sliders(notebook, board):
    board.get_by_role("button", name="Move up: b").click()
    expect(score(board, "ap")).to_have_text("0.500")
    board.get_by_role("button", name="Change relevance: x").click()
    expect(score(board, "ap")).to_have_text("0.611")
    board.get_by_label("Never retrieved").fill("4")
    expect(board.locator(".rm-ghost")).to_have_count(4)
    board.get_by_label("Cutoff k").fill("2")
    expect(score(board, "ap")).to_have_text("0.250")
    assert notebook.run("one.k, one.ranking.total_relevant") == "(2, 8)"


@pytest.mark.parametrize("press", ["mouse.click", "touchscreen.tap"])
def test_presses_on_one_spot_go_on_moving_one_row(notebook, board, press):
    spot = centre(board.get_by_role("button", name="Move up: c"))
    for _ in range(3):
        attrgetter(press)(notebook.page)(**spot)
    expect(row(board, "c").locator(".rm-rank")).to_have_text("3")
    board.get_by_role("button", name="Move down: a").click()
    board.get_by_role("button", name=f"Move up: {MARKUP}").click()
    expect(row(board, MARKUP.replace("'", "\\'")).locator(".rm-rank")).to_have_text("5")
    assert notebook.run("one.ranking.hits()") == "[2, 3, 4]"


def test_a_slider_stays_where_it_is(board):
    slider = board.get_by_label("Never retrieved")
    slider.focus()
    place = centre(slider)
    for key, ghosts in ("End", 5), ("Home", 0):
        slider.press(key)
        expect(board.locator(".rm-ghost")).to_have_count(ghosts)
        assert centre(slider) == place


def test_a_finger_scrolls_the_page_from_the_end_of_a_row(notebook, board):
    touched = "([x, y]) => getComputedStyle(document.elementFromPoint(x, y)).touchAction"
    start, arrow = centre(row(board, "a")), centre(board.get_by_role("button", name="Move up: a"))
    assert notebook.page.evaluate(touched, [start["x"], start["y"]]) == "none"
    assert notebook.page.evaluate(touched, [arrow["x"] - 30, arrow["y"]]) != "none"


def test_a_move_made_in_python_is_drawn(notebook, board):
    notebook.run("one.move(1, 2)")
    expect(board.locator("[data-doc]").first).to_have_attribute("data-doc", "x")


def test_pointing_at_a_row_lights_its_term(board):
    row(board, "b").hover()
    expect(board.locator(".rm-term.rm-lit b")).to_have_text("2/3")


def test_a_title_stays_text(notebook, board):
    expect(board.get_by_text(MARKUP, exact=True)).to_be_visible()
    expect(notebook.page.locator("#injected")).to_have_count(0)


def test_queries_side_by_side(notebook):
    widget = notebook.output(1)
    row(widget, "Result C").first.press("Home")
    expect(score(widget, "mrr")).to_have_text("1.000")
    expect(score(widget, "rr")).to_have_text(["1.000", "1.000"])


def test_a_challenge_notices_when_it_is_met(notebook):
    widget = notebook.output(2)
    expect(widget.locator(".rm-outcome")).to_be_hidden()
    top = widget.locator(".rm-rows").evaluate("list => list.offsetTop")
    row(widget, "Annual membership prices").press("ArrowDown")
    expect(widget.locator(".rm-outcome")).to_be_visible()
    expect(score(widget, "divide-by-hits")).to_have_text("0.833")
    assert widget.locator(".rm-rows").evaluate("list => list.offsetTop") == top


def test_a_prediction_explains_only_what_was_chosen(notebook):
    widget = notebook.output(3)
    widget.get_by_role("button", name="1.500").click()
    expect(widget.locator(".rm-said[data-ok=False]")).to_contain_text(MISTAKES["sum-all-hits"].why)
    expect(widget.locator("[data-ok=True]")).to_have_count(0)
    widget.get_by_role("button", name="1.000").click()
    expect(widget.locator(".rm-said[data-ok=True]")).to_be_visible()
    assert notebook.run("question.right_first_time") == "False"


def test_grades_threshold_and_denominator(notebook):
    widget = notebook.output(4)
    widget.get_by_role("button", name="min(R,k)").click()
    expect(score(widget, "ap")).to_have_text("1.000")
    widget.get_by_label("Relevant from grade").fill("3")
    expect(score(widget, "ap")).to_have_text("0.500")
    widget.get_by_role("button", name="Change relevance: b").click()
    expect(score(widget, "ndcg")).to_have_text("0.380")


def test_a_long_list_scrolls_under_a_drag(notebook):
    widget, mouse = notebook.output(5), notebook.page.mouse
    rows = widget.locator(".rm-rows")
    rows.evaluate("list => list.scrollIntoView({block: 'center'})")
    start = centre(row(widget, "Result A"))
    mouse.move(**start)
    mouse.down()
    mouse.move(
        start["x"], rows.evaluate("list => list.getBoundingClientRect().bottom") + 60, steps=4
    )
    expect(score(widget, "rr")).to_have_text("0.010")
    mouse.up()


def test_a_long_list_follows_a_row_moved_by_keys(notebook):
    moved = row(notebook.output(5), "Result B")
    moved.press("Home")
    for _ in range(20):
        notebook.page.keyboard.press("ArrowDown")
    expect(moved.locator(".rm-rank")).to_have_text("21")
    expect(moved).to_be_focused()
    expect(moved).to_be_in_viewport(ratio=0.9)


def active_cell(notebook):
    return notebook.page.evaluate(f"{PANEL}.content.activeCellIndex")


def test_keys_in_a_menu_only_choose(notebook):
    widget = notebook.output(6)
    widget.get_by_label("name").focus()
    for key, shown in ("m", "map at 5"), ("ArrowUp", "ap at 5"), ("End", "rr at 5"):
        notebook.page.keyboard.press(key)
        expect(widget.locator("pre")).to_have_text(shown)
    widget.get_by_label("k").press("ArrowUp")
    expect(widget.locator("pre")).to_have_text("rr at 6")
    expect(notebook.page.locator(".jp-CodeCell")).to_have_count(len(CELLS))
    assert active_cell(notebook) == 6


@pytest.mark.parametrize(
    ("cell", "inside"),
    [(0, "button.rm-mark"), (0, ".rm-figure"), (3, ".rm button"), (6, "pre"), (6, "[type=range]")],
)
def test_shift_enter_moves_on_and_runs_nothing(notebook, cell, inside):
    prompts = notebook.page.locator(".jp-InputPrompt")
    before = prompts.all_text_contents()
    notebook.output(cell).locator(inside).first.click()
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.page.locator(".jp-CodeCell").nth(cell + 1)).to_be_focused()
    assert (active_cell(notebook), prompts.all_text_contents()) == (cell + 1, before)


def test_ctrl_s_saves_after_keys_have_been_pressed_around_the_focus(notebook, board):
    board.locator(".rm-figure").first.click()
    notebook.page.keyboard.press("a")
    row(board, "a").press("ArrowDown")
    with notebook.page.expect_request(lambda r: r.method == "PUT" and "/contents/" in r.url):
        notebook.page.keyboard.press("ControlOrMeta+s")


@pytest.mark.parametrize("dark", [True, False])
def test_axe_finds_nothing(notebook, dark):
    notebook.set_theme(dark=dark)
    assert notebook.axe(".rm") == []


def test_the_course_s_figures_follow_the_theme_and_other_images_do_not(notebook):
    images = notebook.output(7).locator("img")
    expect(images).to_have_count(2)
    inverted = "images => images.map(image => getComputedStyle(image).filter.includes('invert'))"
    for dark in True, False:
        notebook.set_theme(dark=dark)
        assert images.evaluate_all(inverted) == [dark, False]


def test_a_busy_kernel_leaves_the_score_stale_until_it_answers(notebook, board, tmp_path):
    release = tmp_path / "release"
    wait = f"import os, time\nwhile not os.path.exists({str(release)!r}): time.sleep(0.02)"
    notebook.page.evaluate(f"code => {{ ({RUN})(code) }}", wait)
    row(board, "a").press("End")
    expect(board.locator(".rm-offline p")).to_be_visible()
    expect(board.locator(".rm-headline .rm-scored").first).to_have_css("opacity", "0")
    release.touch()
    expect(score(board, "rr")).to_have_text("0.500")
    expect(board.locator(".rm-offline p")).to_be_hidden()


def test_after_a_restart_every_widget_says_so_and_no_result_passes_for_fresh(notebook, board):
    explorer = notebook.output(6)
    notebook.restart_kernel()
    for widget in board, explorer:
        expect(widget.locator(".rm-offline p")).to_be_visible()
    row(board, "a").press("End")
    expect(board.locator(".rm-headline .rm-scored").first).to_have_css("opacity", "0")
    explorer.get_by_label("k").fill("2")
    expect(explorer.locator(".rm-explored")).to_have_css("opacity", "0.2")
    notebook.run_all()
    expect(score(board, "ap")).to_have_text("0.433")
    expect(board.locator(".rm-offline p")).to_be_hidden()
    expect(notebook.output(2).locator(".rm-outcome")).to_be_visible()


def test_a_kernel_that_was_shut_down_is_noticed_at_the_next_move(notebook):
    explorer = notebook.output(6)
    expect(explorer.locator("pre")).to_have_text("ap at 5")
    notebook.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")
    explorer.get_by_label("k").fill("2")
    expect(explorer.locator(".rm-offline p")).to_be_visible()
