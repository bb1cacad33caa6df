import ipywidgets
import pytest

from rankmetrics_edu.widgets import explore


def test_it_follows_its_controls_and_never_leaves_an_old_result():
    explorer = explore(lambda rank=4: 1 / rank, rank=(0, 9, 1))
    assert "rank: 4" in explorer.picture() and "0.25" in explorer.picture()
    explorer.positions = {"rank": 2}
    assert explorer.result == 0.5
    explorer.positions = {"rank": 0}
    assert "ZeroDivisionError" in explorer.picture() and "0.5" not in explorer.picture()


@pytest.mark.parametrize(
    "control",
    [
        *[(1, 3, 1), (100, 1000, 50), (10, 160, 5), (0.0, 3.0, 0.25), (1, 10), (0.0, 1.0), 5, 2.5],
        *[True, "text", ["a", "b"], [("one", 1), ("two", 2)], {"one": 1}, range(3, 6)],
        ipywidgets.IntSlider(7, max=9),
        ipywidgets.Dropdown(options={"one": 1, "two": 2}, value=2),
    ],
    ids=repr,
)
def test_a_control_starts_where_interact_would_start_it(control):
    given = list(control.items()) if isinstance(control, dict) else control
    expected = ipywidgets.interactive.widget_from_abbrev(given).value
    value = explore(lambda x: x, x=control).result
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize("control", [None, [], (3, 1, 1), (1, 3, 0), ipywidgets.IntRangeSlider()])
def test_a_control_that_cannot_be_drawn_is_refused(control):
    with pytest.raises(ValueError):
        explore(lambda x: x, x=control)


def test_text_stays_text():
    picture = explore(lambda x: x, x=["<i>"]).picture()
    assert "<i>" not in picture and "&lt;i&gt;" in picture
