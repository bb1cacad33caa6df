"""The mock interview, played through the messages that its panels receive."""

import json
import re
from html import escape, unescape

import pytest

from rankmetrics_edu import Ranking, average_precision
from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.practice import progress, sitting
from rankmetrics_edu.practice.drill import LEVELS
from rankmetrics_edu.practice.interview.cards import load_cards
from rankmetrics_edu.practice.interview.deck import standings
from rankmetrics_edu.practice.progress_log import FILE_NAME, ask_afresh, history, record
from rankmetrics_edu.widgets import cards, mock_interview
from rankmetrics_edu.widgets.question import mock
from tools.pressing import come_into_view, press

PARTS = ["explain", "calculate", "code", "review", "design"]


@pytest.fixture(autouse=True)
def restart():
    """Call it to forget all that a kernel holds in memory."""
    mock._shown.clear()
    return mock._shown.clear


def solution(interview):
    namespace = {}
    exec(interview.code.sitting.question.working[0], namespace)
    return namespace["my_metric"]


def by_hits(retrieved, relevant, k):
    ranks = sorted(retrieved.index(doc) + 1 for doc in relevant if doc in retrieved[:k])
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / max(len(ranks), 1)


def scorecard(interview):
    return " ".join(unescape(re.sub("<.*?>", " ", interview.scorecard.view["body"])).split())


def questions(interview):
    return {name: getattr(interview, name).sitting.questions for name in PARTS}


def sit(interview):
    press(interview.explain, "start", "reveal", "answer missed", "reveal", "answer solid")
    press(interview.calculate, "start")
    for problem in interview.calculate.sitting.questions:
        press(interview.calculate, "answer", "next", typed=[str(problem.answer)])
    press(interview.code, "start")
    assert interview.submit(solution(interview)).ok
    review = interview.review.sitting.question
    press(interview.review, "start", "answer", ticked=[review.letters[o] for o in review.answer])
    press(interview.design, "start", "reveal", "answer shaky")
    return interview


@pytest.mark.parametrize("level", LEVELS)
def test_checked_results_and_self_ratings_are_kept_apart_and_outlive_the_kernel(level, restart):
    interview = sit(mock_interview(level, seed=1))
    checked, rated = scorecard(interview).split("Self-rated: ")
    assert checked.startswith("Checked: 4 of 4 right") and "Rated" not in checked
    assert rated.startswith("1 of 3 solid") and not re.search("Correct|Not finished|Not ans", rated)
    assert standings(load_cards())["weak"] == interview.explain.sitting.questions[:1]
    assert "1 mock interview" in repr(progress())
    restart()
    recorded = history()
    assert scorecard(mock_interview(level, seed=1)) == scorecard(interview)
    assert history() == recorded


def test_an_unfinished_interview_resumes_with_its_questions_tries_and_clock(restart, monkeypatch):
    now = 1000
    monkeypatch.setattr(sitting, "monotonic", lambda: now)
    interview = mock_interview()
    press(interview.calculate, "start")
    press(interview.code, "start")
    now += 70
    wrong = interview.calculate.sitting.question.likely_wrong()[0][0]
    told = press(interview.calculate, "answer", typed=[wrong])
    interview.submit(by_hits)
    assert mock_interview().calculate.sitting.running  # Run All, in the same kernel
    restart()
    now += 86_400
    resumed = mock_interview()
    assert questions(resumed) == questions(interview) and resumed.calculate.view["body"] == told
    now += 500
    come_into_view(resumed.calculate)
    now += 5
    assert resumed.calculate.sitting.seconds == 75
    resumed.submit(by_hits)  # Run All again
    assert "1 try" in scorecard(resumed)


def test_another_level_takes_over_every_panel_and_the_first_can_be_resumed():
    junior = mock_interview("junior")
    panel, asked = junior.explain, questions(junior)
    press(panel, "start", "reveal", "answer solid")
    assert mock_interview("senior").explain is panel
    assert "senior" in panel.view["heading"] and not panel.sitting.started
    assert questions(mock_interview("junior")) == asked and panel.sitting.place == 1


def test_a_new_interview_asks_other_questions_and_keeps_the_old_scorecard(restart):
    interview = sit(mock_interview("junior"))
    first = questions(interview)
    press(interview.scorecard, "again")
    restart()
    second = mock_interview("junior")
    for name in "explain", "calculate", "review", "design":
        assert not [q for q in questions(second)[name] if q in first[name]]
    assert re.search("^Checked: 0 of 4.*Earlier interviews.*Checked: 4 of 4", scorecard(second))


def test_a_reset_starts_afresh_and_a_seed_asks_the_same():
    interview = mock_interview(seed=5)
    asked = questions(interview)
    press(interview.explain, "start", "reveal", "answer solid")
    ask_afresh(["mock-interview"])
    assert not mock_interview(seed=5).explain.sitting.started
    assert questions(interview) == asked


def test_lines_of_the_first_release_and_damaged_plans_stop_nothing():
    record("mock-answer", "faq-bot", True, level="junior", part="review", rating="")
    record("mock-begun", "junior", plan={"level": "junior"})
    assert mock_interview("junior").review.sitting.question.name != "faq-bot"


def test_neither_notes_nor_code_nor_stray_words_reach_the_progress_file(folder):
    interview = mock_interview()
    press(interview.design, "start", "reveal", "answer solid", notes=["secret plan"])
    press(interview.calculate, "start", "answer", typed=["secret guess = 1/3"])
    press(interview.code, "start")
    interview.submit(by_hits)
    assert interview.interview.answered == 3
    assert not re.search("secret|retrieved", (folder / FILE_NAME).read_text(encoding="utf-8"))


def test_code_is_diagnosed_and_only_real_tries_count():
    interview = mock_interview("middle")
    assert interview.submit(by_hits).ok is None
    press(interview.code, "start")
    assert interview.submit(lambda retrieved, relevant, k: ...).ok is None
    borrowed = interview.submit(lambda a, b, k: average_precision(Ranking.from_ids(a, b), k))
    assert borrowed.ok is None
    assert interview.submit(by_hits).mistakes == ["divide-by-hits"]
    assert "1 try" in scorecard(interview)
    assert interview.submit(solution(interview)).ok
    interview.submit(by_hits)  # too late to count
    assert "2 tries" in scorecard(interview)


def test_only_the_principal_may_skip_or_refuse_a_query_with_nothing_relevant():
    def skipping(retrieved, relevant, k):
        kept = [pair for pair in zip(retrieved, relevant, strict=True) if pair[1]]
        return plain(*zip(*kept, strict=True), k) if kept else 0

    def refusing(retrieved, relevant, k):
        if not all(relevant):
            raise ValueError("A query has no relevant document.")
        return plain(retrieved, relevant, k)

    for level, ok in ("principal", True), ("senior", False):
        interview = mock_interview(level)
        plain, task = solution(interview), interview.code.sitting.question
        assert [task.mark(skipping).ok, task.mark(refusing).ok] == [ok, ok]


def test_giving_up_on_the_code_shows_a_solution_and_names_its_lessons():
    interview = mock_interview("junior")
    assert "def my_metric" not in press(interview.code, "start")
    assert "def my_metric" in press(interview.code, "skip")
    assert re.search("Reread: 02 .* 06 ", scorecard(interview))


def test_a_calculation_is_diagnosed_and_the_first_readable_answer_counts():
    interview = mock_interview("middle", seed=2)
    problem = interview.calculate.sitting.question
    press(interview.calculate, "start", "answer", typed=["<dunno>"])
    assert "<dunno>" in interview.calculate.view["error"]
    press(interview.calculate, "answer", typed=[problem.likely_wrong()[0][0]])
    press(interview.calculate, "answer", typed=[str(problem.answer)])
    assert re.search(f"{MISTAKES['divide-by-hits'].doing}.*04", scorecard(interview))


@pytest.mark.parametrize("ticks_all", [False, True])
def test_ticking_nothing_or_everything_fails_the_review(ticks_all):
    for level in LEVELS:
        review = mock_interview(level).review
        question = review.sitting.question
        body = press(review, "start", "answer", ticked=[*question.letters.values()] * ticks_all)
        assert review.sitting.attempt.feedback.ok is False
        assert all(escape(question.reason(line).why) in body for line in question.options)


def test_each_part_is_timed_from_its_start_to_its_last_answer(monkeypatch):
    now = 1000
    monkeypatch.setattr(sitting, "monotonic", lambda: now)
    interview = mock_interview()
    now += 500
    press(interview.review, "start")
    now += 4 * 60 + 15
    press(interview.review, "answer")
    now += 500
    press(interview.review, "next")
    assert "Part 4: Review 4:00 4:15, over by 0:15" in scorecard(interview)


def test_a_card_is_timed_on_its_own_and_a_double_press_counts_once(monkeypatch):
    now = 1000
    monkeypatch.setattr(sitting, "monotonic", lambda: now)
    deck = cards("junior")
    now += 500
    come_into_view(deck)
    now += 25
    press(deck, "reveal")
    assert deck.view["clock"] == {"seconds": 25, "running": False, "limit": 0}
    now += 60
    press(deck, "answer solid", "answer solid", turn=deck.view["turn"])
    assert (deck.view["clock"]["seconds"], len(deck.sitting.attempts)) == (0, 1)


def test_nothing_is_given_away_or_recorded_early(restart):
    def shown(interview):
        panels = [getattr(interview, name) for name in [*PARTS, "scorecard"]]
        return json.dumps([(p.picture(), repr(p), p.view) for p in panels])

    other = shown(mock_interview("senior", seed=2))
    restart()
    interview = mock_interview("senior", seed=1)
    assert shown(interview) == other and history() == []
    card = interview.explain.sitting.question
    front = press(interview.explain, "start")
    assert escape(card.prompt) in front and escape(card.short) not in front
    assert escape(card.short) in press(interview.explain, "reveal")


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="junior.*staff"):
        mock_interview("staff")
