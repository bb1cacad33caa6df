"""The course's cards, a teacher's own file, and the order in which cards come."""

import re
import subprocess
import sys
from collections import Counter

import pytest

from rankmetrics_edu.course import originals
from rankmetrics_edu.practice.drill import LEVELS
from rankmetrics_edu.practice.interview.cards import LARGEST_FILE, copy_cards, load_cards
from rankmetrics_edu.practice.interview.deck import Deck, standings
from rankmetrics_edu.widgets import all_cards, cards
from tools import ROOT
from tools.pressing import press

COURSE = load_cards()
OURS = '''
[ours]
level = "junior"
lessons = [2]
question = "What is RR, café?"
short = "One over the rank."
full = """
One over the rank
of the first hit.
"""
strong = ["First hit"]
loses = ["All hits"]
follow_up = "And a miss?"
follow_up_answer = "Zero."
'''


def write(folder, text, encoding="utf-8"):
    (folder / "ours.toml").write_bytes(text.encode(encoding))
    return "ours.toml"


def play(deck, *ratings):
    deck.start()
    asked = []
    while not deck.finished:
        asked.append(COURSE.index(deck.question))
        deck.answer(ratings[len(asked) - 1] if len(asked) <= len(ratings) else "solid")
        deck.advance()
    return asked


def test_the_course_covers_every_level_and_lesson():
    levels = Counter(card.level for card in COURSE)
    assert min(levels[level] for level in LEVELS) >= 8
    assert {lesson for card in COURSE for lesson in card.lessons} >= set(range(1, 14))
    notebook = originals()["notebooks/interview-cards.ipynb"].read_text(encoding="utf-8")
    assert f"There are {len(COURSE)}," in notebook


def test_answers_take_as_long_to_say_as_they_claim():
    words_a_second = 2.5
    for card in COURSE:
        # Said aloud, a figure such as 0.511 is about a word a character.
        short = re.sub(r"\d[\d./]*\d", lambda figure: " ".join(figure[0]), card.short)
        assert 15 <= len(short.split()) / words_a_second <= 20, card.name
        assert 50 <= len(card.full.split()) / words_a_second <= 65, card.name


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + OURS.replace("\n", "\r\n"),
        "format = 1\n" + OURS,
        OURS.replace('level = "junior"', 'Level = " Junior"'),
        OURS.replace("[2]", "2").replace('["First hit"]', '"First hit"'),
    ],
)
def test_a_file_as_people_save_it(folder, text):
    clean = load_cards(write(folder, OURS))
    assert clean[0].full == "One over the rank of the first hit."
    assert load_cards(write(folder, text)) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no cards"),
        (OURS + OURS, "TOML.*line 16"),
        (OURS.replace('"Zero."', "Zero."), "TOML.*line 14"),
        (OURS.replace("[ours]", "[[card]]"), "'card'.*id"),
        (OURS.replace("[ours]", ""), "'level'.*id"),
        (OURS.replace("short", "shrot"), "ours.*'shrot'"),
        (OURS.replace("loses", "# loses"), r"\[ours\].*loses"),
        (OURS + 'Short = "Again"', "given twice"),
        (OURS.replace("junior", "staff"), "junior.*staff"),
        (OURS.replace("[2]", "[99]"), "lessons.*99"),
        (OURS.replace("[2]", "[true]"), "lessons.*True"),
        (OURS.replace('"Zero."', "0"), "follow_up_answer.*text"),
        (OURS.replace('["All hits"]', "[]"), "loses.*text"),
        (OURS.replace('"Zero."', r'"\frac{1}{2}"'), "follow_up_answer .*backslash"),
        ("format = 2\n" + OURS, "format.*1.*2"),
        ("a = " + "[" * 5000, "TOML"),
        ("#" * (LARGEST_FILE + 1), "5,000,000"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_bad_file_is_refused_with_its_cause(folder, text, message):
    with pytest.raises(ValueError, match=f"^ours.toml.*{message}"):
        cards(file=write(folder, text))


def test_other_refusals(folder):
    with pytest.raises(ValueError, match="UTF-8"):
        cards(file=write(folder, OURS, "cp1252"))
    with pytest.raises(ValueError, match="theirs.toml"):
        cards(file="theirs.toml")
    with pytest.raises(ValueError, match="senior"):
        cards("senior", file=write(folder, OURS))
    with pytest.raises(ValueError, match="cards.*1.*0"):
        cards(count=0)


def test_a_file_at_the_top_of_the_workspace_is_found_from_a_notebook(folder, monkeypatch):
    (folder / "notebooks").mkdir()
    monkeypatch.chdir(folder / "notebooks")
    assert [card.name for card in load_cards(write(folder, OURS))] == ["ours"]


def test_a_copy_can_be_edited_and_is_never_overwritten(folder):
    copy_cards("ours.toml")
    write(folder, (folder / "ours.toml").read_text(encoding="utf-8") + OURS)
    with pytest.raises(ValueError, match="already exists"):
        copy_cards("ours.toml")
    assert load_cards("ours.toml")[:-1] == COURSE


def test_the_card_in_the_manual_can_be_dealt(folder):
    manual = (ROOT / "docs" / "interview.md").read_text(encoding="utf-8")
    file = write(folder, manual.partition("```toml")[2].partition("```")[0])
    assert cards("junior", file=file).sitting.question.name == "rank-two"


def test_a_teachers_text_stays_text(folder):
    file = write(folder, OURS.replace("What is RR", "Is <b>k</b> < R"))
    deck = cards("junior", file=file)
    for html in deck.view["body"], deck.picture(), all_cards(file)._repr_html_():
        assert "Is &lt;b&gt;k&lt;/b&gt; &lt; R" in html


def test_a_missed_card_returns_sooner_than_a_shaky_one():
    assert play(Deck(COURSE[:6]), "missed") == [0, 1, 2, 0, 3, 4, 5]
    assert play(Deck(COURSE[6:12]), "shaky") == [6, 7, 8, 9, 10, 6, 11]
    assert play(Deck(COURSE[12:13]), "missed", "shaky") == [12, 12, 12]


def test_a_weak_card_leads_later_rounds_until_it_is_solid_twice_running():
    pile = COURSE[:5]
    assert play(Deck(pile, 3), "solid", "missed") == [0, 1, 2, 1]
    assert play(Deck(pile, 2)) == [1, 3]
    assert standings(pile)["weak"] == []
    assert play(Deck(pile, 3)) == [4, 0, 2]


def test_an_unfinished_round_continues_after_a_restart_unless_it_was_stopped():
    widget = cards(count=3)
    press(widget, "start senior", "answer solid", "answer missed", "answer shaky")
    resumed = cards(count=3)
    assert (resumed.sitting.questions, resumed.sitting.place) == (widget.sitting.questions, 3)
    assert resumed.view["body"] == widget.view["body"]
    assert cards("junior", count=3).sitting.attempts == []
    press(resumed, "finish")
    assert cards(count=3).sitting is None


def test_a_weak_card_comes_back_in_another_process():
    play(Deck(COURSE, 3), "solid", "solid", "shaky")
    code = (
        "from rankmetrics_edu.practice.interview import cards, deck;"
        "print(deck.Deck(cards.load_cards()).question.name)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True).strip() == COURSE[2].name
    )
