"""Putting an exam in a folder: all of it or none, and never at the cost of someone's own file."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tracer.views.files import PathLike, as_path, check_replaceable, resolved, write_together
from tracer.words.catalogue import TracerError, say
from tracer.words.options import switch
from tracer.worksheets.model import MARK

_SUBFOLDERS = ("source", "notebooks")
_OUR_NAME = re.compile(
    r"worksheets\.json|notebooks/variant-\d+\.ipynb|source/exam\.typ"
    r"|((sheet|key)-\d+|all-sheets|answers)\.pdf|source/((sheet|key)-\d+|all-sheets|answers)\.typ"
)


def earlier_exam(folder: PathLike, *, overwrite: bool) -> list[Path]:
    """The files that an earlier exam left: those with both a name of ours and our mark."""
    root, may_replace = resolved(folder), switch("overwrite", overwrite)
    with _writing(folder):
        found = [path for place in ("", *_SUBFOLDERS) for path in sorted((root / place).glob("*"))]
        named = [path for path in found if _OUR_NAME.fullmatch(path.relative_to(root).as_posix())]
        ours = [path for path in named if path.is_file() and MARK.encode() in path.read_bytes()]
    if ours and not may_replace:
        raise TracerError(say("worksheets.error.earlier", folder=str(folder)))
    return ours


def write(
    folder: PathLike, files: Mapping[str, bytes], *, overwrite: bool, input_file: Path | None = None
) -> Path:
    """Write the `files`, by their paths within the folder, in place of any earlier exam.

    The `input_file` never changes: it may be among them only with the content that it has.
    """
    root, old = resolved(folder), earlier_exam(folder, overwrite=overwrite)
    contents = {root / name: content for name, content in files.items()}
    for path in contents:
        if os.path.lexists(path) and path not in old:
            raise TracerError(say("worksheets.error.foreign", path=str(path)))
    with _writing(folder):
        unchanged = [path for path in old if path.read_bytes() == contents.get(path)]
        stale = [path for path in old if path not in unchanged]
        for path in stale:
            check_replaceable(path, input_file)
        with _made_if_missing([*reversed(root.parents), root, *(root / f for f in _SUBFOLDERS)]):
            write_together({p: new for p, new in contents.items() if p not in unchanged}, stale)
    return as_path(folder)


@contextmanager
def _made_if_missing(folders: list[Path]) -> Iterator[None]:
    """Make those that are missing, and take away any of them that the block leaves empty."""
    missing = [each for each in folders if not os.path.lexists(each)]
    try:
        for each in missing:
            each.mkdir(exist_ok=True)
        yield
    finally:
        for each in reversed(missing):
            with suppress(OSError):
                each.rmdir()


@contextmanager
def _writing(folder: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        values = {"folder": str(folder), "cause": error.strerror}
        raise TracerError(say("worksheets.error.unwritable", **values)) from None
