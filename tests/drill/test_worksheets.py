"""`rankmetrics-edu worksheet`: what is on the sheets, how they print, and what is left alone."""

import os
import re
import subprocess
import sys
from fractions import Fraction
from html import unescape
from itertools import chain, islice, pairwise
from math import lcm

import pytest

from rankmetrics_edu import content
from rankmetrics_edu.cli import main
from rankmetrics_edu.practice.drill import LEVELS
from rankmetrics_edu.practice.drill.worksheet import sheets, worksheets
from rankmetrics_edu.practice.kinds import Choice


@pytest.fixture
def out(tmp_path):
    return tmp_path / "Klasse 7 ü" / "sheets"


def write(out, *options):
    return main(["worksheet", "--out", str(out), "--variants", "2", *options])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def problems(level, seed, count):
    return [list(chain(*sides)) for sides in islice(sheets(level, seed), count)]


def work(problem):
    """What there is to do: the task, and the lists and hits that go into it."""
    if problem.name == "workload":
        return next(
            c["level"]
            for c in content.read("drill", "workloads").values()
            if c["text"] == problem.setting
        )
    steps = problem.working[:1] if problem.name == "report" else problem.working
    words = re.findall(r"min\(R,k\)|worst|\b(?:RR|MRR|AP|MAP)\b", " ".join(steps))
    hits = [] if problem.name == "mrr" else [row.marks.count("x") for row in problem.rows]
    terms = sum("is hit number" in step for step in problem.working)
    return (
        problem.name,
        set(words),
        len(problem.rows),
        sum(hits),
        terms,
        len(problem.likely_wrong()),
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", [1, 2])
def test_variants_take_the_same_work_and_neighbours_cannot_copy(level, seed):
    for versions in zip(*problems(level, seed, 15), strict=True):
        assert list(map(work, versions)) == [work(versions[0])] * len(versions)
        for a, b in chain(pairwise(versions), zip(versions, versions[2:], strict=False)):
            assert a.working != b.working
            assert isinstance(a, Choice) or a.answer != b.answer


@pytest.mark.parametrize("level", LEVELS)
def test_no_variant_has_a_free_sum_or_a_long_one(level):
    asked = chain(*problems(level, 3, 10))
    sums = [re.search(r"= \((.+? \+ .+?)\) / \d", problem.working[-1]) for problem in asked]
    common = {lcm(*(Fraction(t).denominator for t in s[1].split(" + "))) for s in sums if s}
    assert 3 <= min(common) < max(common) <= 30


@pytest.mark.parametrize("level", LEVELS)
def test_a_key_has_the_working_and_the_causes_and_a_sheet_has_neither(level):
    pages = {name: unescape(page) for name, page in worksheets(2, 1, level).items()}
    sheet, key = pages["worksheet-02.html"], pages["key-02.html"]
    for problem in problems(level, 1, 2)[1]:
        assert problem.setting in sheet and problem.setting in key
        assert all(step in key and step not in sheet for step in problem.working)
        for answer, wrong in problem.likely_wrong():
            assert isinstance(problem, Choice) or f"<th>{answer}</th>" in key
            assert (wrong.doing or wrong.why)[1:] in key
    assert not re.search(r"src=|href=|url\(|<script|@import", "".join(pages.values()))


def test_the_same_seed_gives_the_same_sheets_in_any_process_and_for_any_class_size(tmp_path):
    def run(name, variants):
        command = ["-m", "rankmetrics_edu", "worksheet", "--out", tmp_path / name, "--seed", "5"]
        environment = os.environ | {"PYTHONHASHSEED": variants}
        subprocess.run(
            [sys.executable, *command, "--variants", variants], env=environment, check=True
        )
        return {n: page for n, page in contents(tmp_path / name).items() if "all-" not in n}

    few, more = run("few", "3"), run("more", "5")
    assert len(few) == 6
    assert few.items() <= more.items()
    assert problems("middle", 5, 1) != problems("middle", 6, 1)


def test_its_own_pages_are_replaced_and_everything_else_is_left(out, capsys):
    write(out, "--variants", "3")
    (out / "notes.html").write_text("mine", encoding="utf-8")
    before = contents(out)
    assert write(out, "--seed", "2") == 0
    changed = {name for name, page in contents(out).items() if page != before[name]}
    assert set(before) - changed == {"notes.html", "worksheet-03.html", "key-03.html"}
    assert "2 files" in capsys.readouterr().out


@pytest.mark.parametrize(
    "edit",
    [
        lambda page, other: b"A teacher's own file",
        lambda page, other: b"",
        lambda page, other: page.replace(b"Likely wrong", b"Common wrong"),
        lambda page, other: page + b"<p>Bring a calculator.</p>",
        lambda page, other: other,
    ],
    ids=["foreign", "empty", "edited", "added to", "copied from another"],
)
def test_nothing_is_written_if_anything_would_be_lost(out, edit, capsys):
    write(out)
    page = out / "key-02.html"
    page.write_bytes(edit(page.read_bytes(), (out / "key-01.html").read_bytes()))
    before = contents(out)
    assert write(out, "--seed", "2", "--variants", "3") == 1
    assert "key-02.html" in capsys.readouterr().err
    assert contents(out) == before


def test_a_linked_backup_keeps_its_content(out, tmp_path):
    write(out)
    backup = tmp_path / "backup.html"
    backup.hardlink_to(out / "key-01.html")
    before = backup.read_bytes()
    assert write(out, "--seed", "2") == 0
    assert backup.read_bytes() == before != (out / "key-01.html").read_bytes()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--variants", "0"], "1 or more"),
        (["--variants", "1001"], "1000"),
        (["--level", "staff"], "staff"),
        (["--out", __file__], __file__),
    ],
)
def test_bad_options_are_refused_before_a_folder_is_made(out, options, cause, capsys):
    assert write(out, *options) == 1
    assert cause in capsys.readouterr().err
    assert not out.parent.exists()


def test_every_sheet_and_key_prints_on_two_sides_of_a4_and_letter(browser):
    variants = 3
    spills = """() => [...document.querySelectorAll("section > div, header")]
        .filter(part => part.scrollWidth > part.clientWidth + 1).length"""
    with browser.new_context() as window:
        page = window.new_page()
        for level in LEVELS:
            pages = worksheets(variants, 1, level)
            for name in ("all-worksheets.html", "all-keys.html"):
                page.set_content(pages[name])
                assert page.evaluate(spills) == 0, (level, name)
                for paper in ("A4", "Letter"):
                    printed = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))
                    assert len(printed) == 2 * variants, (level, name, paper)
