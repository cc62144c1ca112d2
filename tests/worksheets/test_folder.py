from pathlib import Path

import pytest

import tracer


@pytest.fixture(scope="module")
def exams():
    return [tracer.worksheet(variants=n, seed=n, questions="lift", lang="en") for n in (3, 1)]


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_an_earlier_exam_is_not_overwritten_unasked(exams, tmp_path):
    exams[0].save(tmp_path)
    with pytest.raises(tracer.TracerError, match="overwrite=True"):
        exams[1].save(tmp_path)
    assert contents(tmp_path) == exams[0].files


def test_overwriting_removes_stale_sheets_and_nothing_of_the_lecturers(exams, tmp_path):
    exams[0].save(tmp_path)
    (tmp_path / "worksheets.json").rename(tmp_path / "kept.json")
    theirs = {
        "sheet-99.pdf": b"%PDF",
        "source/notes.typ": b"x",
        "old.pdf": exams[0].files["answers.pdf"],
    }
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    exams[1].save(tmp_path, overwrite=True)
    kept = {"kept.json": exams[0].files["worksheets.json"]}
    assert contents(tmp_path) == exams[1].files | theirs | kept


def test_a_file_that_is_not_ours_is_never_replaced(exams, tmp_path):
    (tmp_path / "answers.pdf").write_bytes(b"mine")
    with pytest.raises(tracer.TracerError, match="is in the way"):
        exams[1].save(tmp_path, overwrite=True)
    assert contents(tmp_path) == {"answers.pdf": b"mine"}


def test_a_failure_half_way_leaves_the_earlier_exam_whole(exams, tmp_path, monkeypatch):
    exams[0].save(tmp_path)
    move = Path.replace

    def failing(source, target):
        if source.name == "new3":
            raise PermissionError(13, "Permission denied")
        return move(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    for folder in (tmp_path, tmp_path / "new" / "exam"):
        with pytest.raises(tracer.TracerError, match="Nothing was changed"):
            exams[1].save(folder, overwrite=True)
    assert contents(tmp_path) == exams[0].files and not (tmp_path / "new").exists()
