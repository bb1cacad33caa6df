import errno
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from rankmetrics_edu.workspace import MARKER, VARIABLE, find_workspace, launch, solutions_withheld

LESSON = "notebooks/04-average-precision.ipynb"
SOLUTION = "solutions/04-average-precision.ipynb"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_copies_notebooks_and_their_data(mine, release):
    copied = contents(mine)
    del copied[MARKER], copied[".gitignore"]
    assert copied == contents(release)


def test_leaves_checkpoints_behind(command, here, release):
    (release / "notebooks/.ipynb_checkpoints").mkdir()
    (release / "notebooks/.ipynb_checkpoints/00-checkpoint.ipynb").touch()
    command("start", "--no-launch")
    assert not list(here.rglob("*checkpoint*"))


def test_again_adds_what_is_missing_and_keeps_work(mine, command):
    (mine / LESSON).write_bytes(b"my work")
    (mine / SOLUTION).unlink()
    said = command("start", "--no-launch")
    assert (mine / LESSON).read_bytes() == b"my work"
    assert (mine / SOLUTION).exists()
    assert "1 file" in said and LESSON not in said


def test_names_a_newer_edition_until_it_is_fetched(mine, command, release):
    (mine / LESSON).write_bytes(b"my work")
    (release / LESSON).write_bytes(b"second edition")
    for _ in range(2):
        said = command("start", "--no-launch")
        assert LESSON in said and said.count(".ipynb") == 1
    assert (mine / LESSON).read_bytes() == b"my work"
    command("reset", LESSON)
    assert (mine / LESSON).read_bytes() == b"second edition"
    (mine / LESSON).write_bytes(b"more work")
    assert LESSON not in command("start", "--no-launch")


@pytest.mark.parametrize("name", ["rankmetrics-course", "Mes cours/été 数学 [1]"])
def test_git_ignores_the_workspace_in_any_checkout(command, here, name):
    subprocess.run(["git", "init", "-q"], check=True)
    command("start", name, "--no-launch")
    assert (here / name / LESSON).exists()
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b""


def test_a_folder_in_use_keeps_its_files_and_stays_visible_to_git(command, here):
    (here / "notebooks").mkdir()
    (here / LESSON).write_bytes(b"mine already")
    command("start", ".", "--no-launch")
    assert (here / LESSON).read_bytes() == b"mine already"
    assert (here / SOLUTION).exists()
    assert not (here / ".gitignore").exists()


def test_refuses_a_file(command, here):
    (here / "notes").write_bytes(b"notes")
    assert "is a file" in command("start", "notes", refused=True)
    assert str(here / "notes/course") in command("start", "notes/course", refused=True)
    assert contents(here) == {"notes": b"notes"}


@pytest.mark.parametrize("place", [".", "notebooks", "solutions/mine"])
def test_refuses_the_originals(command, release, place):
    assert "course's originals" in command("start", release / place, refused=True)


def test_a_full_disk_leaves_no_half_notebook(command, here, release, monkeypatch):
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        if content == LESSON.encode():
            write_bytes(path, content[:5])
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        assert "No space left" in command("start", "ws", "--no-solutions", refused=True)
    command("start", "--no-launch")
    assert (here / "ws" / LESSON).read_bytes() == LESSON.encode()
    assert not (here / "ws/solutions").exists()
    assert not list(here.rglob("*.part"))


def test_does_not_nest(mine, command, monkeypatch):
    before = contents(mine)
    monkeypatch.chdir(mine / "notebooks")
    assert str(mine) in command("start", "--no-launch")
    assert "inside the workspace" in command("start", "another", refused=True)
    assert contents(mine) == before


def test_found_from_inside_or_above_but_never_guessed(command, here, monkeypatch):
    assert find_workspace() is None
    command("start", "first", "--no-launch")
    assert find_workspace() == here / "first"
    command("start", "second", "--no-launch")
    assert find_workspace() is None
    command("start", "--no-launch")
    assert find_workspace() == here / "rankmetrics-course"
    monkeypatch.chdir("second/notebooks/data")
    assert find_workspace() == here / "second"
    monkeypatch.setenv(VARIABLE, str(here / "first"))
    assert find_workspace() == here / "first"
    monkeypatch.setenv(VARIABLE, "none")
    assert find_workspace() is None


def test_withheld_solutions_stay_withheld_until_asked_for(command, here):
    command("start", "class", "--no-solutions", "--no-launch")
    assert "are withheld" in command("start", "--no-launch")
    assert "without solutions" in command("reset", SOLUTION, refused=True)
    assert solutions_withheld()
    assert not (here / "class/solutions").exists()
    command("start", "--solutions", "--no-launch")
    assert not solutions_withheld()
    assert (here / "class" / SOLUTION).exists()


def test_withholding_later_removes_untouched_solutions(mine, command):
    command("start", "--no-solutions", "--no-launch")
    assert not (mine / "solutions").exists()


def test_withholding_later_keeps_changed_solutions_and_says_so(mine, command):
    (mine / SOLUTION).write_bytes(b"my notes")
    assert "changed files" in command("start", "--no-solutions", "--no-launch")
    assert contents(mine / "solutions") == {"04-average-precision.ipynb": b"my notes"}


@pytest.mark.parametrize("linked", ["solutions", SOLUTION])
def test_withholding_deletes_nothing_through_a_link(mine, command, tmp_path, linked):
    shared = tmp_path / "shared"
    shared.mkdir()
    target = (mine / linked).rename(shared / "target")
    (mine / linked).symlink_to(target, target_is_directory=target.is_dir())
    before = contents(shared)
    assert "link" in command("start", "--no-solutions", "--no-launch")
    assert contents(shared) == before


@pytest.mark.parametrize(
    "damage", [b"", b'{"format": 1, "sol', b"[]", b"\xff\x00\xfe", b'{"format": 1}']
)
@pytest.mark.parametrize("solutions", [True, False])
def test_a_damaged_marker_is_kept_and_rebuilt(command, here, damage, solutions):
    command("start", "ws", "--no-launch", "--solutions" if solutions else "--no-solutions")
    (here / "ws" / LESSON).write_bytes(b"my work")
    (here / "ws" / MARKER).write_bytes(damage)
    assert "`start`" in command("reset", "04", refused=True)
    assert "backups" in command("start", "--no-launch")
    assert (here / "ws" / LESSON).read_bytes() == b"my work"
    assert (here / "ws/solutions").exists() == solutions
    assert list(contents(here / "ws/backups").values()) == [damage]
    assert "backups" not in command("start", "--no-launch")


def test_a_later_format_is_left_alone(mine, command):
    (mine / MARKER).write_text(json.dumps({"format": 2}), encoding="utf-8")
    before = contents(mine)
    assert "later release" in command("start", refused=True)
    assert contents(mine) == before


@pytest.mark.parametrize(
    ("words", "folder", "passed"),
    [
        ("", "rankmetrics-course", []),
        ("-- --port 9000", "rankmetrics-course", ["--port", "9000"]),
        ("ws --no-solutions -- --no-browser", "ws", ["--no-browser"]),
        ("--solutions ws -- --no-launch", "ws", ["--no-launch"]),
    ],
)
def test_words_after_two_dashes_go_to_jupyter(command, here, monkeypatch, words, folder, passed):
    launches = []
    monkeypatch.setattr(launch, "launch", lambda *arguments: launches.append(arguments))
    command("start", *words.split())
    assert launches == [(here / folder, passed)]


def test_a_moved_workspace_still_opens(mine, command, here):
    shutil.move(mine, here / "moved")
    assert command("start", "--no-launch").endswith(f" {here / 'moved'}\n")
