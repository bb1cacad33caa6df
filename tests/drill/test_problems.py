"""Every kind at every level, solved afresh from nothing but what the learner is shown."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from statistics import mean

import pytest

from rankmetrics_edu import content
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.drill import KINDS, LEVELS, generate, kinds_at, mark
from rankmetrics_edu.practice.kinds import Choice

ASKED = [(kind, level) for level in LEVELS for kind in kinds_at(level)]
every_kind = pytest.mark.parametrize(("kind", "level"), ASKED)


@cache
def samples(kind, level):
    drilled = [generate(kind, level, seed) for seed in range(40)]
    return drilled + [generate(kind, level, seed, variant=1) for seed in range(15)]


def rr(marks):
    return Fraction(1, marks.index("x") + 1) if "x" in marks else Fraction(0)


def ap(marks, total):
    hits = [rank for rank, mark in enumerate(marks, start=1) if mark == "x"]
    return sum(Fraction(marks[:rank].count("x"), rank) for rank in hits) / Fraction(total)


def total_of(row):
    return int(row.note.removeprefix("R = "))


def mean_score(metric, rows):
    return mean(rr(r.marks) if metric == "MRR" else ap(r.marks, total_of(r)) for r in rows)


def solve(problem):
    text = f"{problem.setting} {problem.prompt}"
    numbers = [int(n) for n in re.findall(r"\d+", problem.setting)]
    cutoff = re.search(r"@(\d+)", text)
    k = int(cutoff[1]) if cutoff else None
    row = problem.rows[0] if problem.rows else None

    def number(pattern):
        return Fraction(next(filter(None, re.search(pattern, text).groups())))

    match problem.name:
        case "rr" | "mrr":
            return mean(rr(row.marks[:k]) for row in problem.rows)
        case "ap" | "ap-at-k":
            return ap(row.marks[:k], min(numbers[0], k) if "min(R,k)" in text else numbers[0])
        case "interpolated":
            precisions = [Fraction(row.marks[:n].count("x"), n) for n in range(1, 9)]
            hits = [place for place, mark in enumerate(row.marks) if mark == "x"]
            return sum(max(precisions[place:]) for place in hits) / total_of(row)
        case "map":
            return mean_score("MAP", problem.rows)
        case "swap":
            new, (a, b) = list(row.marks), (rank - 1 for rank in numbers)
            new[a], new[b] = new[b], new[a]
            if "RR" in text:
                return rr(new) - rr(row.marks)
            return ap(new, total_of(row)) - ap(row.marks, total_of(row))
        case "bounds":
            total, length, found = numbers if "reranker" in text else numbers[2:] + numbers[:2]
            orders = combinations(range(length), found)
            scores = (
                ap(["x" if n in hits else "." for n in range(length)], total) for hits in orders
            )
            return max(scores) if "best" in text else min(scores)
        case "winner":
            half = len(problem.rows) // 2
            systems = {"Keyword": problem.rows[:half], "Vector": problem.rows[half:]}
            verdicts = []
            for metric in re.findall("MRR|MAP", text):
                _, name = max((mean_score(metric, rows), name) for name, rows in systems.items())
                verdicts.append(f"{name} wins by {metric}")
            return ", ".join(verdicts)
        case "zeros":
            queries, reported = number(r"(\d+) (?:test )?queries"), number(r"(0\.\d+)")
            if "footnote" in text:
                return reported * (1 - number(r"that (\d+) of") / queries)
            return reported * number(r"(\d+) have") / queries
        case "noise":
            step = 1 / number(r"to rank (\d)") - 1 / number(r"from rank (\d)")
            return step * number(r"(\d+) of the") / number(r"(\d+) (?:test )?queries")
        case "ties":
            tied = [place for place, mark in enumerate(row.marks) if mark == "="]
            orders = [f"{row.marks[:place]}x{row.marks[place + 1 :]}" for place in tied]
            return mean(rr(order) if "RR" in text else ap(order, total_of(row)) for order in orders)
        case "filtered":
            return Fraction(1, row.marks[: int(number(r"at rank (\d+)"))].count(".") + 1)
        case "tied-rank":
            target, *rivals = map(Fraction, re.findall(r"0\.\d", text))
            ordered = sorted([target, *rivals], reverse=True)
            ranks = [Fraction(rank) for rank, s in enumerate(ordered, start=1) if s == target]
            return 1 / mean(ranks) if "realistic" in text else mean(1 / rank for rank in ranks)
        case "repeats":
            return ap(row.marks, total_of(row))
        case "judgments":
            return ap(row.marks.replace("?", "x"), total_of(row) + 1)
        case "grades":
            least = number(r"at least (\d)")
            marks = ["x" if int(grade) >= least else "." for grade in row.marks]
            return ap(marks, marks.count("x") + sum(grade >= least for grade in numbers[2:4]))
        case "blend":
            share, (gain, loss) = (
                number(r"(\d+)%") / 100,
                map(Fraction, re.findall(r"0\.\d+", text)),
            )
            return share * gain - (1 - share) * loss


@pytest.mark.parametrize(
    ("kind", "level"), [p for p in ASKED if p[0] not in ("report", "workload")]
)
def test_the_answer_follows_from_the_question(kind, level):
    for problem in samples(kind, level):
        assert solve(problem) == problem.answer, problem


@pytest.mark.parametrize("level", LEVELS)
def test_only_the_guilty_mistake_gives_the_reported_number(level):
    for problem in samples("report", level):
        metric, reported = re.search(r"(\w+) = (\d+\.\d+)", problem.setting).groups()
        right = decimal(mean_score(metric, problem.rows))
        assert right != reported
        assert problem.working[0].endswith(right)
        claim, _, cause = problem.working[1].partition(", from ")
        assert decimal(Fraction(claim.split(" = ")[-1])) == reported
        assert cause.lower() == f"{problem.answer}.".lower()
        for _, wrong in problem.likely_wrong():
            gives = re.search(r"([\d.]+), not", wrong.why)[1]
            assert abs(float(gives) - float(reported)) > 0.01


def ways_to_type(problem, answer):
    if isinstance(problem, Choice):
        return [problem.letters[answer], f"({problem.letters[answer].upper()})"]
    exact = Fraction(str(answer).partition(" ")[0])
    return [str(answer), decimal(exact, 2), decimal(exact), f"{decimal(exact * 100, 1)}%"]


@every_kind
def test_the_answer_and_each_target_are_told_apart_however_they_are_typed(kind, level):
    for problem in samples(kind, level)[::5]:
        assert problem.likely_wrong()
        for typed in ways_to_type(problem, problem.answer):
            assert mark(problem, typed).ok, (typed, problem)
        for answer, cause in problem.likely_wrong():
            for typed in ways_to_type(problem, answer):
                feedback = mark(problem, typed)
                assert (feedback.ok, feedback.causes[0]) == (False, cause), (typed, problem)
                assert cause.why in repr(feedback)


@every_kind
def test_problems_are_small_varied_and_fully_worded(kind, level):
    problems = samples(kind, level)
    assert len({tuple(problem.working) for problem in problems}) >= 12
    assert max(Counter(problem.answer for problem in problems).values()) < 0.7 * len(problems)
    for problem in problems:
        assert len(problem.rows) <= 6
        assert all(len(row.marks) <= 10 for row in problem.rows)
        if not isinstance(problem, Choice):
            assert problem.answer.denominator <= 120 or 1000 % problem.answer.denominator == 0
            assert str(problem.answer) in " ".join(problem.working)
        words = " ".join(
            [problem.setting, problem.prompt, *problem.working, *getattr(problem, "options", [])]
        )
        words += " ".join(wrong.doing + wrong.why for _, wrong in problem.likely_wrong())
        assert words.isascii()
        assert not re.search(r"[{}]|None|Fraction|  ", words), words


def test_every_kind_is_asked_and_a_kind_from_another_level_still_works():
    assert {kind for kind, _ in ASKED} == set(KINDS)
    assert generate("ties", "junior", 1) == generate("ties", "senior", 1)


def test_a_junior_is_never_sent_to_a_lesson_on_ap():
    for kind in kinds_at("junior"):
        for problem in samples(kind, "junior"):
            assert {*problem.lessons, *(w.lesson for _, w in problem.likely_wrong())} <= {
                2,
                3,
                None,
            }


def test_a_cutoff_does_not_give_rr_away():
    problems = (generate("rr", "junior", seed) for seed in range(100))
    assert {bool(problem.answer) for problem in problems if "@" in problem.prompt} == {
        True,
        False,
    }


def test_each_metric_is_best_for_several_workloads_with_a_reason_for_every_option():
    cases = content.read("drill", "workloads").values()
    assert len({case["text"] for case in cases if case["level"] == "middle"}) >= 20
    for level in LEVELS[1:]:
        best = Counter(case["best"] for case in cases if case["level"] == level)
        assert min(best[name] for name in ("MRR", "MAP", "NDCG", "Recall")) >= 1
    assert all(len({c["MRR"], c["MAP"], c["NDCG"], c["Recall"]}) == 4 for c in cases)


def test_an_option_may_be_named_but_not_vaguely():
    problem = generate("workload", "middle", 1)
    assert [mark(problem, name).answer for name in ("mrr", "MAP", "ndcg", "Recall")] == [*"abcd"]
    for vague in ("m", "e", "1", ""):
        with pytest.raises(ValueError, match="a, b, c.* d"):
            mark(problem, vague)
