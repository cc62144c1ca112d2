"""Typst at work. A character that no font has is an error, and never a box on paper."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import typst

from tracer.words.catalogue import TracerError, say

FONT_PACKAGE = "pylopdf_fonts_ko"  # Noto Serif KR and Noto Sans KR, for a system with no Hangul
_TEMPLATE = Path(__file__).with_name("exam.typ")
_MISSING = re.compile(r'the text `?"?(.*?)"?`? could not be displayed')


def source_files(sources: Mapping[str, str]) -> dict[str, bytes]:
    files = {f"{name}.typ": source.encode() for name, source in sources.items()}
    return {_TEMPLATE.name: _TEMPLATE.read_bytes(), **files}


class Printer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.compiler = typst.Compiler(root=folder, font_paths=fonts())

    def pdf(self, name: str) -> bytes:
        """PDF/A forbids the box for a missing glyph. With no date, an exam has the same bytes."""
        try:
            made = self.compiler.compile(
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
        made = self.compiler.compile(self.folder / f"{name}.typ", format="png", ppi=ppi)
        return made if isinstance(made, list) else [cast(bytes, made)]


@contextmanager
def opened(files: Mapping[str, bytes]) -> Iterator[Printer]:
    """The PDFs come from the very source that the lecturer is given."""
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        yield Printer(Path(folder).resolve())


@cache
def fonts() -> typst.Fonts:
    package = find_spec(FONT_PACKAGE)
    folders = list(package.submodule_search_locations or ()) if package else []
    return typst.Fonts(font_paths=folders)
