"""The workshop notebook, its guide and its worked answers say the same things."""

import re
import subprocess
import sys
from fractions import Fraction
from itertools import accumulate, pairwise

import nbformat

from rankmetrics_edu import Ranking, check, explain
from rankmetrics_edu.classroom.course_questions import installed_listing
from rankmetrics_edu.cli import main
from rankmetrics_edu.content import scenes
from rankmetrics_edu.content.exercises import exercises_of
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.workspace.copying import set_up
from tools import ROOT
from tools.prose import numbers_in, states
from tools.teaching_guide import with_tables


def cells(folder):
    return nbformat.read(ROOT / folder / "workshop.ipynb", as_version=4).cells


CELLS = cells("notebooks")
TEXT = "\n".join(cell.source for cell in CELLS)
GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
SECTIONS = re.split(r"(?m)^## \d\. ", TEXT)[1:]
POLLS = re.findall(r'(?s)### Poll (\d)\n.*?predict\("(.*?)"\)', TEXT)


def table(heading, text=GUIDE):
    """The rows of the first table after a heading."""
    lines = re.search(rf"(?ms)^#+ {heading}.*?^(\|.*?)\n\n", text)[1].splitlines()
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines[2:]]


def score(metric, *queries):
    """A mean over queries, each given as (hits, R)."""
    return explain([Ranking.from_ranks(*query) for query in queries], metric).value


def mrr(*first_hits):
    return score("mrr", *(([rank] if rank else [], 1) for rank in first_hits))


def test_the_plan_has_the_notebooks_minutes():
    starts, minutes, sections, _, short = zip(*table("The plan"), strict=True)
    clock = list(accumulate(map(int, minutes), initial=0))
    assert list(starts) == [f"{start // 60}:{start % 60:02}" for start in clock[:-1]]
    for number, section in enumerate(SECTIONS, start=1):
        planned = sum(int(m) for m, s in zip(minutes, sections, strict=True) if int(s) == number)
        assert re.search(rf"\b{planned} minutes", section)
    assert (clock[-1], sum(map(int, short))) == (90, 45)
    assert clock[-1] + sum(int(row[1]) for row in table("Half a day")) == 3.5 * 60


def test_the_plan_has_every_poll_and_task_and_one_at_least_every_15_minutes():
    planned, times, now = [], [0], 0
    for _, minutes, section, what, _ in table("The plan"):
        now += int(minutes)
        for name in re.findall(r"(?:Poll|Task) \d", what):
            planned.append((int(section), name))
            times.append(now)
    assert planned == [
        (number, name)
        for number, section in enumerate(SECTIONS, start=1)
        for name in re.findall(r"### ((?:Poll|Task) \d)", section)
    ]
    assert max(later - earlier for earlier, later in pairwise([*times, now])) <= 15


def test_the_guide_and_the_instructors_page_have_a_line_for_every_option():
    assert with_tables(GUIDE) == GUIDE
    assert len(POLLS) == TEXT.count("predict(") == 7
    questions = installed_listing().questions
    for number, name in POLLS:
        outcomes = questions[name].outcomes
        for outcome, row in zip(outcomes, table(f"Poll {number}"), strict=True):
            assert outcome.say and row[2].startswith(outcome.say)
            assert outcome.right or (outcome.belief and outcome.lesson)


def test_the_workshops_worksheets_ask_only_what_it_teaches(tmp_path):
    assert main(["worksheet", "--workshop", "--variants", "8", "--out", str(tmp_path)]) == 0
    for name in ("all-worksheets.html", "all-keys.html"):
        text = (tmp_path / name).read_text(encoding="utf-8").partition("</style>")[2]
        assert "MAP" in text and not re.search(r"NDCG|min\(R|AP@|[Rr]ecall|grade", text)


def test_the_exit_tickets_piles_are_what_the_check_diagnoses():
    piles = [check("workshop-exit", row[0].strip("*")) for row in table("Task 6")]
    assert sum(bool(feedback.ok) for feedback in piles) == 1
    named = {mistake for feedback in piles for mistake in feedback.mistakes}
    assert named >= {"divide-by-hits", "divide-by-length", "no-denominator"}
    unexplained = check("workshop-exit", "0.987").paragraphs
    assert not any(set(unexplained) & set(feedback.paragraphs) - {""} for feedback in piles)


def test_the_tasks_are_those_whose_answers_are_worked_and_withheld(tmp_path):
    def tasks(notebook):
        return [
            (words.source.partition("\n")[2], code.source)
            for words, code in pairwise(notebook)
            if "check(" in code.source
        ]

    assert tasks(CELLS) == tasks(cells("exercises"))
    assert len(tasks(CELLS)) == len(exercises_of("workshop"))
    set_up(tmp_path, solutions=False)
    handed_out = {path.parent.name for path in tmp_path.rglob("workshop.ipynb")}
    assert handed_out == {"notebooks", "exercises"}


def stored_texts(cell):
    return [o.data["text/plain"] for o in cell.get("outputs", []) if "text/plain" in o.data]


def test_no_stored_output_gives_an_answer_away():
    for cell in CELLS:
        shown = stored_texts(cell)
        if "check(" in cell.source:
            assert len(shown) == 1 and shown[0].startswith(check("workshop-exit", ...).headline)
        if "ash" in cell.source and shown:
            assert "MAP" not in shown[0] and "folded" in cell.metadata.tags
    boards = [t for cell in CELLS if "predict(" not in cell.source for t in stored_texts(cell)]
    for _, name in POLLS:
        right = scenes.question("predict", name).answer
        assert right not in TEXT + "".join(boards)


def test_each_section_runs_after_the_first_cell_alone_and_loads_nothing_heavy():
    sections = [[]]
    for cell in CELLS:
        if cell.source.startswith("## "):
            sections.append([])
        elif cell.cell_type == "code":
            sections[-1].append(cell.source)
    first, *others = ("\n".join(section) for section in sections)
    program = f"""
import sys
for section in {others!r}:
    exec({first!r} + "\\n" + section, {{}})
print(*sys.modules)"""
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", program], encoding="utf-8"
    )
    assert not {"matplotlib", "scipy", "polars"} & set(printed.split())


def test_ash_and_birch():
    rankings = scenes.rankings(scenes.every("predict")["workshop-two-systems"])
    ash, birch = rankings[:3], rankings[3:]
    [worked] = [cell.source for cell in cells("solutions") if "RR: Ash" in cell.source]
    *by_query, means = table("Task 5", f"# Task 5\n{worked}")
    for (letter, *figures), a, b in zip(by_query, ash, birch, strict=True):
        assert figures == [decimal(explain(r, m).value) for m in ("rr", "ap") for r in (a, b)]
        hits = [", ".join(map(str, ranking.hits())) for ranking in (a, b)]
        row = " ".join([letter, a.query, str(a.total_relevant), *hits])
        assert row in " ".join(TEXT.replace("|", "").split())
    written = ", ".join(f'"{ranking.query}": {list(ranking.hits())}' for ranking in ash)
    assert f"ash = {{{written}}}" in TEXT
    values = [explain(system, m).value for m in ("mrr", "map") for system in (ash, birch)]
    assert means[1:] == list(map(decimal, values))
    assert values[0] > values[1] == mrr(2, 1, 2) and values[2] < values[3]
    assert states("workshop/predict.ship-it", decimal(values[0] - values[1]))


def test_the_figures_in_the_explanations():
    gains = [3 * (mrr(*after) - mrr(1, 5, None)) for after in [(1, 2, None), (1, 5, 4)]]
    assert any(numbers_in(2, 4, *gains) <= numbers_in(row[2]) for row in table("Poll 2"))
    reciprocals = Fraction(1 + Fraction(1, 5), 4)
    assert any(numbers_in(row[0]) == {reciprocals} for row in table("Poll 3"))
    queries = ([4], 1), ([1, 2, 5], 4)
    assert states(
        "workshop/22bd4c6e", *(score("map", query) for query in queries), score("map", *queries)
    )
    assert states("workshop/3a0d0c36", "1/2", "2/3", score("map", ([2, 3], 3)))


def test_the_lists_of_the_opening_vote_split_the_metrics():
    rows = [(left[0], right[0]) for _, left, right in table("1. Which search", TEXT)]
    sides = zip(*rows, strict=True)
    left, right = (Ranking.from_labels([mark == "✓" for mark in side], 4) for side in sides)
    assert explain(left, "rr").value > explain(right, "rr").value
    assert explain(left, "ap").value < explain(right, "ap").value
