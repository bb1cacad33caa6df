"""What must hold for every exercise, so that an author writes no test of their own."""

import linecache
import re
from collections import Counter
from contextlib import chdir
from fractions import Fraction
from functools import cache
from unittest.mock import patch

import nbformat
import pytest

from rankmetrics_edu import check
from rankmetrics_edu.content.exercises import exercises_of, notebooks
from rankmetrics_edu.content.questions import find
from rankmetrics_edu.diagnosis.own_work import is_starter
from rankmetrics_edu.mistakes import MISTAKES, outcome
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.kinds import (
    Calculation,
    Choice,
    Construction,
    Function,
    Metric,
    Number,
)
from tools import ROOT
from tools.exercises import generated_files, learner_copy, tags

SOLUTIONS = {p.stem.partition("-")[0]: p for p in sorted((ROOT / "solutions").glob("*.ipynb"))}
EXERCISES = [exercise for notebook in notebooks() for exercise in exercises_of(notebook)]
every_notebook = pytest.mark.parametrize("path", SOLUTIONS.values(), ids=lambda path: path.stem)


def every(*kinds):
    chosen = [e for e in EXERCISES if not kinds or isinstance(e, kinds)]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.name)


def run(cells):
    """Run code cells as a kernel would, and return {exercise name: (answer, feedback)}."""
    results, namespace = {}, {"__name__": "__main__"}

    def recording(name, answer):
        assert name not in results, f"{name} is checked twice"
        results[name] = answer, check(name, answer)

    with patch("rankmetrics_edu.check", recording), chdir(ROOT / "solutions"):
        for cell in (cell for cell in cells if cell.cell_type == "code"):
            file = f"cell-{hash(cell.source)}"
            linecache.cache[file] = (0, None, f"{cell.source}\n".splitlines(True), file)
            exec(compile(cell.source, file, "exec"), namespace)
    return results


@cache
def read(notebook):
    return nbformat.read(SOLUTIONS[notebook], as_version=4)


@cache
def solved(notebook):
    return run(read(notebook).cells)


@cache
def untouched(notebook):
    return run(learner_copy(read(notebook)).cells)


def place_of(exercise, cells):
    return next(n for n, cell in enumerate(cells) if f'check("{exercise.name}"' in cell.source)


def text_of(why):
    return why if isinstance(why, str) else why[1]


@every_notebook
def test_the_generated_files_have_not_drifted(path):
    for file, text in generated_files(path).items():
        assert file.read_text(encoding="utf-8") == text, "run python -m tools.exercises"


@pytest.mark.parametrize("notebook", SOLUTIONS)
def test_the_notebook_checks_exactly_its_definitions_in_their_order(notebook):
    assert list(solved(notebook)) == [e.name for e in exercises_of(notebook)]


def test_the_folders_and_definitions_cover_the_same_notebooks():
    copies = sorted(path.name for path in (ROOT / "exercises").glob("*.ipynb"))
    assert copies == [path.name for path in SOLUTIONS.values()]
    assert notebooks() == list(SOLUTIONS)


@every()
def test_the_solution_passes(exercise):
    _, feedback = solved(exercise.notebook)[exercise.name]
    assert feedback.ok, feedback


@every()
def test_the_solution_stands_alone_and_is_explained(exercise):
    cells = read(exercise.notebook).cells
    place = place_of(exercise, cells)
    given = [c for c in cells[:place] if not {"answer", "solution"} & set(tags(c))]
    assert run([*given, cells[place]])[exercise.name][1].ok
    before_the_next = []
    for cell in cells[place + 1 :]:
        if "answer" in tags(cell):
            break
        before_the_next.append(cell)
    assert any(c.cell_type == "markdown" and "solution" in tags(c) for c in before_the_next)


@every()
def test_untouched_it_is_not_attempted(exercise):
    _, feedback = untouched(exercise.notebook)[exercise.name]
    assert (feedback.status, feedback.mistakes) == ("not attempted", [])


@every()
def test_it_has_graded_hints_and_only_catalogued_ids(exercise):
    assert len(set(exercise.hints)) == len(exercise.hints) >= 2
    wrong = getattr(exercise, "wrong", {})
    whys = wrong if isinstance(exercise, Metric | Function) else wrong.values()
    assert {why[0] for why in whys if not isinstance(why, str)} <= set(MISTAKES)


@every(Number)
def test_neither_the_question_nor_its_feedback_holds_the_number(exercise):
    right = Fraction(exercise.value)
    cells = learner_copy(read(exercise.notebook)).cells
    place = place_of(exercise, cells)
    start = max((n for n in range(place) if "check(" in cells[n].source), default=-1) + 1
    seen = [cell.source for cell in cells[start : place + 1]]
    seen += [*exercise.hints, *map(text_of, exercise.wrong.values())]
    # Small whole numbers and fractions such as 1/2 turn up innocently in any question.
    forms = [decimal(right)] + [str(right)] * (right.denominator > 10)
    for form in forms:
        assert not re.search(rf"(?<![\d.]){re.escape(form)}(?!\d)", "\n".join(seen))


@every(Number)
def test_the_right_number_passes_however_it_is_typed(exercise):
    right = Fraction(exercise.value)
    forms = [right, float(right), decimal(right, 2), decimal(right).replace(".", ",")]
    for form in [*forms, f"{decimal(100 * right, 1)}%"]:
        assert check(exercise.name, form).ok, form


@every(Number)
def test_each_wrong_number_fails_with_its_own_reason(exercise):
    for value, why in exercise.wrong.items():
        assert abs(exercise.value - value) > 0.01
        assert text_of(why) in repr(check(exercise.name, decimal(value, 2)))


@every(Calculation)
def test_each_targeted_mistake_fails_with_the_right_diagnosis(exercise):
    values = [
        (mistake, outcome(recipe, exercise.rankings, exercise.k))
        for mistake in exercise.targets
        for recipe in MISTAKES[mistake].recipes(exercise.metric, exercise.denominator)
    ]
    targeted = [(mistake, v) for mistake, v in values if v not in (None, exercise.value)]
    assert {mistake for mistake, _ in targeted} == set(exercise.targets)
    for mistake, value in targeted:
        assert abs(exercise.value - value) > 0.01, mistake
        for form in (value, decimal(value, 2)):
            assert mistake in check(exercise.name, form).mistakes


@every(Choice)
def test_each_wrong_option_fails_with_its_own_reason(exercise):
    assert exercise.wrong
    for option, why in exercise.wrong.items():
        feedback = check(exercise.name, option.upper())
        assert feedback.status == "wrong" and text_of(why) in repr(feedback)


@every(Construction)
def test_a_construction_survives_any_answer_and_is_not_trivial(exercise):
    nonsense = [[], [[]], [[], []], [[[]], [[]]], [0], [-1], [1.5], ["a"], "a", 3, {1: 2}, len]
    for answer in nonsense:
        feedback = check(exercise.name, answer)
        assert not feedback.ok and "Ranking." not in repr(feedback), answer


@every(Metric, Function)
def test_each_wrong_variant_fails_with_its_own_reason(exercise):
    assert not any(call.error for call in getattr(exercise, "expected", []))
    for why, variant in exercise.wrong.items():
        # A variant is often written as the reference with a twist, which a learner may not do.
        with patch(f"{type(exercise).__module__}.reaches", return_value=False):
            feedback = exercise.examine(variant)
        assert feedback.status == "wrong" and text_of(why) in repr(feedback)


@every(Metric, Function)
def test_the_starter_is_a_blank_of_its_own_or_has_the_planted_bug(exercise):
    starter, _ = untouched(exercise.notebook)[exercise.name]
    if not is_starter(starter, exercise.notebook):
        assert starter.__name__.startswith("my_") and starter.__doc__ and not exercise.planted
        return
    found = exercise.examine(starter)
    assert found.status == "wrong"
    assert set(found.mistakes) >= set(exercise.planted)
    assert isinstance(exercise, Function) or set(found.mistakes) == set(exercise.planted)


def test_lessons_one_to_eight_have_enough_of_every_kind():
    def kind(exercise):
        if isinstance(exercise, Metric | Function):
            hunt = is_starter(untouched(exercise.notebook)[exercise.name][0], exercise.notebook)
            return "bug hunt" if hunt else "from nothing"
        return "by hand" if isinstance(exercise, Number) else type(exercise).__name__

    core = [exercise for exercise in EXERCISES if exercise.notebook <= "08"]
    counts = Counter(map(kind, core))
    assert {exercise.notebook for exercise in core} == {f"0{n}" for n in range(1, 9)}
    assert len(core) >= 48
    assert all(counts[k] >= 6 for k in ("by hand", "from nothing", "bug hunt", "Construction"))


def test_every_name_finds_its_own_definition():
    assert all(find(exercise.name) is exercise for exercise in EXERCISES)
