"""The progress file, and what `progress` makes of it."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

from rankmetrics_edu import check, workspace
from rankmetrics_edu.practice import progress
from rankmetrics_edu.practice.progress_log import FILE_NAME, forget, history, record

WRITER = """
import sys
from rankmetrics_edu.practice.progress_log import record
print("ready", flush=True)
sys.stdin.readline()
for number in range(int(sys.argv[2])):
    record("drill", f"{sys.argv[1]} {number}", True, padding="x" * 5000)
    print(number, flush=True)
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv(workspace.VARIABLE, str(tmp_path))
    forget()
    yield tmp_path / FILE_NAME
    forget()


def writers(*names, count):
    """Processes that start to record at the same moment."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    started = [subprocess.Popen([sys.executable, "-c", WRITER, n, count], **pipes) for n in names]
    for process in started:
        process.stdout.readline()
    for process in started:
        process.stdin.write(b"\n")
        process.stdin.flush()
    return started


def items():
    return [entry.item for entry in history()]


def test_only_real_attempts_are_written_each_with_the_format(file):
    for answer in (..., "what?", 0.51, 0.385):
        check("04-refund", answer)
    lines = [json.loads(line) for line in file.read_bytes().splitlines()]
    told = [(line["format"], line["ok"], line["mistakes"]) for line in lines]
    assert told == [(1, False, ["divide-by-hits"]), (1, True, [])]


def test_running_a_worked_solution_solves_nothing(file, monkeypatch):
    (file.parent / "solutions").mkdir()
    monkeypatch.chdir(file.parent / "solutions")
    assert check("04-refund", 0.385).ok and not history()


def test_a_mistake_recurs_only_if_it_is_made_in_another_question(file):
    check("04-refund", 0.51)
    check("04-refund", 0.51)
    assert progress().recurring == {}
    check("06-echoes", 2 / 3)
    assert progress().recurring == {"divide-by-hits": 2}
    assert "Reread lesson 4" in repr(progress())


def test_an_exercise_stays_solved(file):
    for answer in (0.385, 0.385, 0.51):
        check("04-refund", answer)
    assert progress().done["04"][0] == 1
    assert " 1 of" in progress()._repr_html_()
    assert "04-all-found" in repr(progress())


def test_two_writers_at_once_lose_nothing(file):
    for process in writers("a", "b", count="300"):
        process.communicate()
    assert sorted(items()) == sorted(f"{name} {number}" for name in "ab" for number in range(300))


def test_a_killed_writer_loses_nothing_that_it_had_finished(file):
    (process,) = writers("a", count="100000")
    for _ in range(50):
        process.stdout.readline()
    process.kill()
    process.communicate()
    record("drill", "later")
    *earlier, last = items()
    assert len(earlier) >= 50 and last == "later"
    assert earlier == [f"a {number}" for number in range(len(earlier))]


def test_a_line_cut_off_at_any_byte_costs_only_itself(file):
    record("drill", "earlier")
    whole = file.read_bytes()
    for length in range(len(whole) - 1):
        file.write_bytes(whole + whole[:length])
        record("drill", "later")
        assert items() == ["earlier", "later"]


@pytest.mark.parametrize(
    "damage",
    [b"\xff\xfe", b"\0" * 64, b"[]", b'{"format": 1}', b'{"format": 2, "new": 1}', b"[" * 10**5],
    ids=lambda damage: repr(damage[:14]),
)
def test_a_damaged_or_newer_line_is_passed_over_and_kept(file, damage):
    record("drill", "earlier")
    file.write_bytes(file.read_bytes() + damage + b"\n")
    record("drill", "later")
    assert items() == ["earlier", "later"] and damage in file.read_bytes()


def test_a_read_only_workspace_keeps_old_results_and_says_so(file, monkeypatch):
    check("04-refund", 0.385)
    before, real_open = file.read_bytes(), Path.open

    # Permissions would not do: they bind neither root nor a folder on Windows.
    def read_only(path, mode="r", *args, **kwargs):
        if mode not in ("r", "rb"):
            raise OSError(errno.EROFS, "Read-only file system")
        return real_open(path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", read_only)
    assert check("04-all-found", 0.7).ok
    assert progress().done["04"][0] == 2 and file.read_bytes() == before
    assert "written" in repr(progress())


def test_without_a_workspace_results_last_as_long_as_the_kernel(file, monkeypatch):
    monkeypatch.setenv(workspace.VARIABLE, "none")
    check("04-refund", 0.385)
    assert "no workspace" in repr(progress()) and not file.exists()
