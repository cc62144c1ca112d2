"""Writing a file so that a failure leaves whatever was there before whole."""

import os
import shutil
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from tracer.words.catalogue import TracerError, say

PathLike = str | os.PathLike[str]


def form_of(path: PathLike, forms: Collection[str]) -> str:
    """The file's ending, if it is one of `forms`."""
    form = Path(path).suffix.lower().removeprefix(".")
    if form not in forms:
        endings = ", ".join(f".{each}" for each in forms)
        raise TracerError(say("files.ending", path=str(path), endings=endings))
    return form


def write(path: PathLike, content: bytes) -> Path:
    target = Path(path).expanduser().resolve()
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(content)
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise TracerError(say("files.unwritable", path=str(path), cause=error.strerror)) from None
    return Path(path)
