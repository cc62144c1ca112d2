from pathlib import Path

import pytest

import tracer


@pytest.fixture(scope="module")
def exams():
    return [tracer.worksheet(variants=n, seed=n, questions="lift", lang="en") for n in (3, 1)]


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize("way", [".", "missing/.."])
def test_an_earlier_exam_is_not_overwritten_unasked(exams, tmp_path, way):
    exams[0].save(tmp_path)
    with pytest.raises(tracer.TracerError, match="overwrite=True"):
        exams[1].save(tmp_path / way)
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


@pytest.mark.parametrize("way", [".", "missing/.."])
def test_a_file_that_is_not_ours_is_never_replaced(exams, tmp_path, way):
    (tmp_path / "answers.pdf").write_bytes(b"mine")
    with pytest.raises(tracer.TracerError, match="is in the way"):
        exams[1].save(tmp_path / way, overwrite=True)
    assert contents(tmp_path) == {"answers.pdf": b"mine"}


def test_a_failure_half_way_leaves_the_earlier_exam_whole(exams, tmp_path, monkeypatch):
    exams[0].save(tmp_path)
    move = Path.replace

    def failing(source, target):
        if target.name == "answers.pdf" and source.read_bytes() == exams[1].files["answers.pdf"]:
            raise PermissionError(13, "Permission denied")
        return move(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    for folder in (tmp_path, tmp_path / "new" / "exam"):
        with pytest.raises(tracer.TracerError, match="Nothing was changed"):
            exams[1].save(folder, overwrite=True)
    assert contents(tmp_path) == exams[0].files and not (tmp_path / "new").exists()


def test_a_read_only_file_of_an_earlier_exam_is_not_replaced(exams, tmp_path):
    exams[0].save(tmp_path)
    (tmp_path / "key-03.pdf").chmod(0o444)
    with pytest.raises(tracer.TracerError, match="read-only"):
        exams[1].save(tmp_path, overwrite=True)
    assert contents(tmp_path) == exams[0].files


def test_overwrite_no_does_not_mean_yes(exams, tmp_path):
    exams[0].save(tmp_path)
    with pytest.raises(tracer.TracerError, match="True or False"):
        exams[1].save(tmp_path, overwrite="no")
    assert contents(tmp_path) == exams[0].files


def test_an_exam_made_again_in_its_own_folder_never_changes_its_manifest(exams, tmp_path):
    exams[1].save(tmp_path / "exam")
    (tmp_path / "link").symlink_to(tmp_path / "exam")
    (tmp_path / "exam/key-01.pdf").unlink()
    in_place = {"from_file": tmp_path / "link", "output": tmp_path / "exam", "overwrite": True}
    tracer.worksheet(**in_place)
    assert contents(tmp_path / "exam") == exams[1].files
    with pytest.raises(tracer.TracerError, match="file that was read"):
        tracer.worksheet(**in_place, title="Another")
    assert contents(tmp_path / "exam") == exams[1].files
