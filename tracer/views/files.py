"""Writing files so that a failure leaves whatever was there before whole."""

import os
import shutil
import stat
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from traceback import clear_frames

from tracer.data.reading.files import can_be_path, real_path
from tracer.words.catalogue import TracerError, quoted, say
from tracer.words.document import Shown

PathLike = str | os.PathLike[str]


def as_path(path: object) -> Path:
    """The path that a user wrote, with `~` spelt out. Anything but a path is a TracerError."""
    if not can_be_path(path) or not os.fspath(path):
        raise TracerError(say("files.not_a_path", got=quoted(path)))
    return Path(os.path.expanduser(path))


def resolved(path: PathLike) -> Path:
    """Where a write to `path` lands: past every link, and every `..` after a missing folder."""
    return Path(os.path.realpath(as_path(path)))


def file_behind(data: object) -> Path | None:
    """The file that `data` names or has open, or that baskets or a trace were read from."""
    known = getattr(data, "input_file", None) if isinstance(data, Shown) else None
    return known or real_path(data)


def form_of(path: PathLike, forms: Collection[str]) -> str:
    """The file's ending in lower case, if it is one of `forms`."""
    form = as_path(path).suffix.lower().removeprefix(".")
    if form not in forms:
        endings = ", ".join(f".{each}" for each in forms)
        raise TracerError(say("files.ending", path=str(path), endings=endings))
    return form


def check_replaceable(path: PathLike, *input_files: Path | None) -> None:
    """Refuse a path that leads to one of the `input_files`, to a read-only file or to no file."""
    target = resolved(path)
    if not os.path.exists(target):
        return
    if any(each and os.path.exists(each) and target.samefile(each) for each in input_files):
        raise TracerError(say("files.is_input", path=str(path)))
    if not target.is_file():
        raise TracerError(say("files.not_a_file", path=str(path)))
    # Moving a draft over a file asks nothing of that file's permissions, so they are read here.
    if not (target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP) and os.access(target, os.W_OK)):
        raise TracerError(say("files.read_only", path=str(path)))


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Inside this block, a full disk or the like is a TracerError about `path`."""
    try:
        yield
    except OSError as error:
        clear_frames(error.__traceback__)  # a half-made zip complains if it is closed any later
        cause = error.strerror or str(error)
        raise TracerError(say("files.unwritable", path=str(path), cause=cause)) from None


def write(path: PathLike, content: bytes) -> Path:
    """Write one file, or the file that a link leads to. A failure is a TracerError."""
    check_replaceable(path)
    with writing(path):
        write_together({resolved(path): content})
    return as_path(path)


def write_together(contents: Mapping[Path, bytes], remove: Iterable[Path] = ()) -> None:
    """Write all these files and `remove` those. After an OSError, none of them has changed.

    Each is drafted beside its place, so that it gets the permissions usual in that folder, or
    those of the file that it replaces.
    """
    drafts = {path: _spare_name(path) for path in contents}
    set_aside = {path: _spare_name(path) for path in remove}
    try:
        for path, draft in drafts.items():
            draft.touch(exist_ok=False)
            if path.exists():
                shutil.copymode(path, draft)
            draft.write_bytes(contents[path])
        _move_all([*set_aside.items(), *((draft, path) for path, draft in drafts.items())])
    finally:
        _delete(drafts.values())
    _delete(set_aside.values())


def _spare_name(path: Path) -> Path:
    return path.parent / f".{token_hex(8)}.tmp"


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


def _delete(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
