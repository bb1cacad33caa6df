import errno
import json
from pathlib import Path

import pytest

from rankmetrics_edu.practice.progress_log import history, record, since_reset

LESSON = "notebooks/04-average-precision.ipynb"
EXERCISES = "exercises/04-average-precision.ipynb"


@pytest.mark.parametrize(
    ("standing_in", "typed", "meant"),
    [
        (".", "04", LESSON),
        (".", "4", LESSON),
        (".", "04-Average-Precision", LESSON),
        (".", "04-average-precision.ipynb", LESSON),
        (".", "exercises/04", EXERCISES),
        (".", r".\exercises\04-average-precision.ipynb", EXERCISES),
        (".", "drill", "notebooks/interview-drill.ipynb"),
        (".", "notebooks/data/run.csv", "notebooks/data/run.csv"),
        ("..", "04", LESSON),
        ("..", "rankmetrics-course/04", LESSON),
        ("..", EXERCISES, EXERCISES),
        ("../..", f"here/rankmetrics-course/{EXERCISES}", EXERCISES),
        ("exercises", "04", EXERCISES),
        ("exercises", "../notebooks/04", LESSON),
        ("notebooks", "exercises/04", EXERCISES),
    ],
)
def test_restores_the_one_meant_and_no_other(mine, command, monkeypatch, standing_in, typed, meant):
    files = [path for path in mine.glob("*/**/*") if path.is_file()]
    for path in files:
        path.write_bytes(b"my work")
    monkeypatch.chdir(mine / standing_in)
    command("reset", typed)
    assert [path for path in files if path.read_bytes() != b"my work"] == [mine / meant]
    assert (mine / meant).read_bytes() == meant.encode()


def test_no_backup_is_ever_overwritten(mine, command):
    for attempt in (b"first", b"second", b"third"):
        (mine / LESSON).write_bytes(attempt)
        assert "backups" in command("reset", "04")
    assert "no changes" in command("reset", "04")
    backups = sorted((mine / "backups/notebooks").iterdir())
    assert [path.read_bytes() for path in backups] == [b"first", b"second", b"third"]
    assert backups[0].name == "04-average-precision.1.ipynb"


def test_work_stays_put_if_it_cannot_be_backed_up(mine, command):
    (mine / LESSON).write_bytes(b"my work")
    (mine / "backups").touch()
    command("reset", "04", refused=True)
    assert (mine / LESSON).read_bytes() == b"my work"


def test_brings_back_a_deleted_notebook(mine, command):
    (mine / LESSON).unlink()
    command("reset", "04")
    assert (mine / LESSON).exists()


@pytest.mark.parametrize("typed", ["interview", "average-precision"])
def test_refuses_to_guess_and_lists_the_candidates(mine, command, typed):
    assert command("reset", typed, refused=True).count(".ipynb") == 2


@pytest.mark.parametrize("typed", ["99", "", ".", "exercises/00", "../elsewhere/04"])
def test_refuses_what_the_course_does_not_have(mine, command, typed):
    assert repr(typed or ".") in command("reset", typed, refused=True)


def test_someone_who_never_ran_start_gets_a_fresh_notebook(command, here):
    command("reset", "99", refused=True)
    assert not list(here.iterdir())
    assert str(here / "rankmetrics-course" / LESSON) in command("reset", "04")
    assert (here / "rankmetrics-course" / LESSON).read_bytes() == LESSON.encode()


def test_does_not_guess_between_workspaces(command, here):
    for name in ("first", "second"):
        command("start", name, "--no-launch")
    command("reset", "04", refused=True)
    assert not (here / "rankmetrics-course").exists()


@pytest.mark.parametrize("failing", [b"my work", LESSON.encode()], ids=["backup", "notebook"])
def test_a_full_disk_leaves_no_partial_file(mine, command, monkeypatch, failing):
    (mine / LESSON).write_bytes(b"my work")
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        write_bytes(path, content[:3] if content == failing else content)
        if content == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert "No space left" in command("reset", "04", refused=True)
    assert (mine / LESSON).read_bytes() == b"my work"
    assert {path.read_bytes() for path in mine.glob("backups/*/*")} <= {b"my work"}


def test_asks_afresh_the_questions_of_that_notebook_only(mine, command, release):
    cell = 'predict("04-a")\nchallenge(\'04-b\')\ncheck("04-c", 1)\nright_and_wrong("last-hit")'
    (release / LESSON).write_text(json.dumps({"source": cell}), encoding="utf-8")
    (mine / LESSON).write_text('predict("04-older")\nmock_interview()', encoding="utf-8")
    afresh = ["04-a", "04-b", "04-older", "mistake-last-hit", "mock-interview"]
    names = [*afresh, "04-c", "05-a"]
    for name in names:
        record("prediction", name, ok=True)
    command("reset", "04")
    answered = [name for name in names if any(e.item == name for e in since_reset(name))]
    assert answered == ["04-c", "05-a"]
    assert len(history("prediction")) == len(names)
