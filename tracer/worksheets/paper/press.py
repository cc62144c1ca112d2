"""Typst at work. A character that no font has is an error, and never a box on paper."""

import os
import re
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import typst

from tracer.views.fonts import font_folders
from tracer.words.catalogue import TracerError, say

_TEMPLATE = Path(__file__).with_name("exam.typ")
_MISSING = re.compile(r'the text `?"?(.*?)"?`? could not be displayed')


def source_files(sources: Mapping[str, str]) -> dict[str, bytes]:
    files = {f"{name}.typ": source.encode() for name, source in sources.items()}
    return {_TEMPLATE.name: _TEMPLATE.read_bytes(), **files}


class Printer:
    """The PDFs come from the very source that the lecturer is given."""

    def __init__(self, folder: Path, pool: ThreadPoolExecutor) -> None:
        self.folder, self.pool = folder, pool
        self.fonts, self._local = fonts(), threading.local()

    def add(self, sources: Mapping[str, str]) -> None:
        for name, content in source_files(sources).items():
            if not (self.folder / name).exists():
                (self.folder / name).write_bytes(content)

    def start(self, name: str) -> Future[bytes]:
        """In the background, since Typst lets go of Python's lock while it works."""
        return self.pool.submit(copy_context().run, self.pdf, name)

    def pdf(self, name: str) -> bytes:
        """PDF/A forbids the box for a missing glyph. With no date, an exam has the same bytes."""
        try:
            made = self._compiler().compile(
                self.folder / f"{name}.typ", format="pdf", pdf_standards=["a-2b"], timestamp=0
            )
        except typst.TypstError as error:
            if not (missing := _MISSING.search(error.message)):
                raise TracerError(say("worksheets.error.typst", cause=error.message)) from None
            key = "hangul" if re.search("[가-힣]", missing[1]) else "glyph"
            raise TracerError(say(f"worksheets.error.{key}", text=missing[1])) from None
        return cast(bytes, made)

    def pictures(self, name: str, ppi: float) -> list[bytes]:
        self.pdf(name)  # only this can find a missing glyph
        made = self._compiler().compile(self.folder / f"{name}.typ", format="png", ppi=ppi)
        return made if isinstance(made, list) else [cast(bytes, made)]

    def _compiler(self) -> typst.Compiler:
        if not hasattr(self._local, "compiler"):
            self._local.compiler = typst.Compiler(root=self.folder, font_paths=self.fonts)
        return cast(typst.Compiler, self._local.compiler)


@contextmanager
def opened() -> Iterator[Printer]:
    """A printer that works in a temporary folder. A full disk there is a TracerError."""
    try:
        with TemporaryDirectory() as folder:
            pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
            try:
                yield Printer(Path(folder).resolve(), pool)
            finally:
                pool.shutdown(cancel_futures=True)
    except OSError as error:
        raise TracerError(say("worksheets.error.no_scratch", cause=error.strerror)) from None


@cache
def fonts() -> typst.Fonts:
    return typst.Fonts(font_paths=font_folders())
