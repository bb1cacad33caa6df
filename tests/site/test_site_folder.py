"""The build replaces only what it wrote. These are quick, and so in the default suite."""

import pytest

from tools.site.folder import MANIFEST, publish


def filled(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


@pytest.fixture
def out(tmp_path):
    first = filled(tmp_path / "first", {"index.html": "1", "solutions/01.html": "answers"})
    publish(first, tmp_path / "out")
    return tmp_path / "out"


@pytest.fixture
def second(tmp_path):
    return filled(tmp_path / "second", {"index.html": "2", "new.html": "new"})


def test_a_rebuild_drops_its_old_files_and_keeps_other_peoples(out, second):
    filled(out, {"CNAME": "mine"})
    publish(second, out)
    assert contents(out) == {"index.html": "2", "new.html": "new", "CNAME": "mine"}
    assert not (out / "solutions").exists()


@pytest.mark.parametrize("name", ["index.html", "solutions/01.html", "new.html", MANIFEST])
def test_nothing_is_written_over_an_edit_or_an_added_file(out, second, name):
    before = contents(filled(out, {name: "mine"}))
    with pytest.raises(ValueError, match="empty" if name == MANIFEST else name):
        publish(second, out)
    assert contents(out) == before


def test_someone_elses_folder_or_file_is_refused(tmp_path, second):
    theirs = filled(tmp_path / "theirs", {"thesis.tex": "mine"})
    with pytest.raises(ValueError, match="theirs.*empty"):
        publish(second, theirs)
    with pytest.raises(ValueError, match=r"thesis.tex.*file\b"):
        publish(second, theirs / "thesis.tex")
    assert contents(theirs) == {"thesis.tex": "mine"}
