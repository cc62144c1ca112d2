"""Putting an exam in a folder: all of it or none, and never at the cost of someone's own file."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tracer.views.files import PathLike
from tracer.words.catalogue import TracerError, say
from tracer.worksheets.model import MARK

_SUBFOLDERS = ("source", "notebooks")
_OUR_NAME = re.compile(
    r"worksheets\.json|notebooks/variant-\d+\.ipynb|source/exam\.typ"
    r"|((sheet|key)-\d+|all-sheets|answers)\.pdf|source/((sheet|key)-\d+|all-sheets|answers)\.typ"
)


def earlier_exam(folder: PathLike, *, overwrite: bool) -> list[Path]:
    """The files that an earlier exam left: those with both a name of ours and our mark."""
    root = Path(folder).expanduser()
    try:
        found = [path for place in ("", *_SUBFOLDERS) for path in sorted((root / place).glob("*"))]
        named = [path for path in found if _OUR_NAME.fullmatch(path.relative_to(root).as_posix())]
        ours = [path for path in named if path.is_file() and MARK.encode() in path.read_bytes()]
    except OSError as error:
        raise _unwritable(folder, error) from None
    if ours and not overwrite:
        raise TracerError(say("worksheets.error.earlier", folder=str(folder)))
    return ours


def write(folder: PathLike, files: Mapping[str, bytes], *, overwrite: bool) -> Path:
    root, old = Path(folder).expanduser(), earlier_exam(folder, overwrite=overwrite)
    for name in files:
        if os.path.lexists(root / name) and root / name not in old:
            raise TracerError(say("worksheets.error.foreign", path=str(root / name)))
    places = [*reversed(root.parents), root, *(root / each for each in _SUBFOLDERS)]
    new_places = [place for place in places if not os.path.lexists(place)]
    try:
        for place in new_places:
            place.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=root, prefix=".") as spare:
            drafts = [(Path(spare, f"new{at}"), root / name) for at, name in enumerate(files)]
            for (draft, _), content in zip(drafts, files.values(), strict=True):
                draft.write_bytes(content)
            _move_all([(path, Path(spare, f"old{at}")) for at, path in enumerate(old)] + drafts)
    except OSError as error:
        raise _unwritable(folder, error) from None
    finally:
        for place in reversed(new_places):
            with suppress(OSError):  # only an empty one goes
                place.rmdir()
    return root


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """If one move fails, as with a PDF that is open on Windows, the earlier ones are undone."""
    done = []
    try:
        for source, target in moves:
            source.replace(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.replace(source)
        raise


def _unwritable(folder: PathLike, error: OSError) -> TracerError:
    return TracerError(say("worksheets.error.unwritable", folder=str(folder), cause=error.strerror))
