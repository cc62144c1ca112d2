"""A finished exam: its files, a preview of its pages, and the ways of keeping them."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from html import escape
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tracer.views.files import PathLike
from tracer.words.catalogue import TracerError, quoted, say, speaking
from tracer.words.text import as_html
from tracer.worksheets import folder, manifest
from tracer.worksheets.asking import questions
from tracer.worksheets.model import Exam
from tracer.worksheets.notebook import notebook
from tracer.worksheets.paper import press
from tracer.worksheets.paper.classroom import all_sheets, answer_table
from tracer.worksheets.paper.key import key
from tracer.worksheets.paper.sheet import sheet
from tracer.worksheets.paper.short import shortened
from tracer.worksheets.progress import tracked

_LEAST_PPI, _MOST_PPI = 1, 1200
_PAGE = "width:min(100%,430px);margin:0 10px 10px 0;border:1px solid #999;vertical-align:top"


class Worksheets:
    """Shows its first sheet in a notebook. Nothing is on disk until it is saved."""

    def __init__(self, exam: Exam, input_file: Path | None = None) -> None:
        self.exam = exam
        self.input_file = input_file  # what the exam was made from, which `save` never changes
        self.folder: Path | None = None  # where it was last saved

    def __len__(self) -> int:
        return len(self.exam.variants)

    @cached_property
    def sources(self) -> dict[str, str]:
        """The Typst source of each document, by the name of its PDF without the ending."""
        with speaking(self.exam.lang, self.exam.notation):
            return dict(self._documents())

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The content of each file, by its path within the exam's folder."""
        exam, sources, jobs = self.exam, {}, {}
        with speaking(exam.lang, exam.notation), press.opened() as printer:
            for name, source in self._documents():
                sources[name] = source
                printer.add({name: source})
                jobs[name] = printer.start(name)
            files = {f"{name}.pdf": jobs[name].result() for name in tracked([*jobs], "printing")}
            for at, variant in enumerate(exam.variants):
                files[f"notebooks/variant-{exam.number(at)}.ipynb"] = notebook(exam, variant)
        self.sources = sources
        files |= {f"source/{name}": text for name, text in press.source_files(sources).items()}
        return files | {manifest.NAME: manifest.to_json(exam)}

    def _documents(self) -> Iterator[tuple[str, str]]:
        """The sheets come first, so that Typst is at work on them while the keys are solved."""
        exam = replace(self.exam, variants=tuple(map(shortened, self.exam.variants)))
        asked = list(map(questions, exam.variants))
        for at, variant in enumerate(exam.variants):
            yield f"sheet-{exam.number(at)}", sheet(exam, variant, asked[at])
        yield "all-sheets", all_sheets(exam)
        for at in tracked(range(len(self)), "solving"):
            yield f"key-{exam.number(at)}", key(exam, exam.variants[at], asked[at])
        yield "answers", answer_table(exam, asked)

    def save(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write every file into a folder. An earlier exam there is replaced only if asked."""
        with speaking(self.exam.lang):
            folder.earlier_exam(path, overwrite=overwrite)  # before the slow part
            self.folder = folder.write(
                path, self.files, overwrite=overwrite, input_file=self.input_file
            )
        return self.folder

    def zipped(self) -> bytes:
        archive = BytesIO()
        with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
            for name, content in self.files.items():
                zipped.writestr(name, content)
        return archive.getvalue()

    def pages(self, name: str | None = None, ppi: float = 110) -> list[bytes]:
        """A PNG of each page of a document such as "key-01"; left out, of the first sheet."""
        name = name or next(iter(self.sources))
        with speaking(self.exam.lang):
            if not isinstance(name, str) or name not in self.sources:
                raise TracerError(say("worksheets.error.no_document", got=name))
            if not (isinstance(ppi, int | float) and _LEAST_PPI <= ppi <= _MOST_PPI):
                bounds = {"least": _LEAST_PPI, "most": _MOST_PPI}
                raise TracerError(say("worksheets.error.ppi", got=quoted(ppi), **bounds))
            with press.opened() as printer:
                printer.add(self.sources)
                return printer.pictures(name, ppi)

    def preview(self, name: str | None = None) -> str:
        """Those pages as HTML."""
        with speaking(self.exam.lang):
            return "".join(
                f'<img style="{_PAGE}" alt="{escape(say("worksheets.page_picture", n=number))}" '
                f'src="data:image/png;base64,{b64encode(page).decode()}">'
                for number, page in enumerate(self.pages(name), 1)
            )

    def __repr__(self) -> str:
        exam = self.exam
        with speaking(exam.lang):
            lines = [say("worksheets.made", n=len(self), questions=len(exam.variants[0].entries))]
            lines += [say("worksheets.seed", seed=str(exam.seed))] * (exam.seed is not None)
            lines.append(say(f"worksheets.{'' if self.folder else 'un'}saved", folder=self.folder))
        return " ".join(lines)

    def _repr_html_(self) -> str:
        return f"<p>{as_html(repr(self))}</p><div>{self.preview()}</div>"
