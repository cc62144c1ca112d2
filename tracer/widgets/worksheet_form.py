"""A form for exam sheets, with a preview of the pages and a download."""

from base64 import b64encode
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from secrets import randbelow
from typing import Any

import ipywidgets as w

from tracer.exam import worksheet
from tracer.exercises.problems import RECIPES
from tracer.mining import examples
from tracer.record.settings import JOINS
from tracer.views.lattice.palette import stylesheet
from tracer.widgets.explorer.sources import problem
from tracer.words.catalogue import LANGUAGES, SYMBOLS, TracerError, language, say, speaking
from tracer.words.options import checked
from tracer.words.text import as_html
from tracer.worksheets.bundle import Worksheets
from tracer.worksheets.tasks import kinds

_STYLE = Path(__file__).with_suffix(".css")
_GENERATED = ("letters", "goods")
_ROWS = (
    ("title", "lang", "paper"),
    ("variants", "difficulty", "seed"),
    ("data", "sample", "points"),
    ("min_support", "min_confidence", "join", "notation"),
)


@checked
def worksheet_form(*, lang: str | None = None) -> "WorksheetForm":
    """The options of `tracer.worksheet` as a form. It writes nothing to disk."""
    with speaking(lang):
        return WorksheetForm()


class WorksheetForm(w.VBox):  # type: ignore[misc]
    """`.fields` are its inputs by name, and `.made` the exam that is on show."""

    def __init__(self) -> None:
        self.lang = language()
        self.made: Worksheets | None = None
        self.fields = _fields()
        self.upload = w.FileUpload(description=_word("upload"))
        self.add = w.Dropdown(options=[(_word("add"), ""), *((kind, kind) for kind in kinds())])
        self.shown = w.ToggleButtons(options=[(_word(each), each) for each in ("sheet", "key")])
        self.status, self.pages = w.HTML(), w.HTML()
        preview = w.Button(description=_word("preview"))
        make = w.Button(description=_word("make"), button_style="primary")
        preview.on_click(lambda _: self.preview())
        make.on_click(lambda _: self.make())
        self.add.observe(self._add_question, "value")
        self.upload.observe(self._take_file, "value")
        self.shown.observe(lambda _: self._attempt(self._show) if self.made else None, "value")
        for field in (*self.fields.values(), self.upload):
            field.observe(self._forget, "value")
        rows = [[self.fields[name] for name in row] for row in _ROWS]
        rows[2].insert(1, self.upload)
        rows += [[self.fields["questions"], self.add], [preview, make, self.shown]]
        style = w.HTML(f"<style>{stylesheet()}{_STYLE.read_text(encoding='utf-8')}</style>")
        super().__init__([style.add_class("at-style"), *map(w.HBox, rows), self.status, self.pages])
        for name in ("at-worksheets", "at-colours", "mathjax_ignore", "tex2jax_ignore"):
            self.add_class(name)

    def preview(self) -> None:
        """The first variant alone. It is the same however many there will be."""

        def show() -> None:
            self._set(variants=1)
            self._show()
            self.status.value = ""

        self._attempt(show)

    def make(self) -> None:
        def offer() -> None:
            made = self._set()
            everything = _link("worksheets.zip", made.zipped(), "download")
            sheets = _link("all-sheets.pdf", made.files["all-sheets.pdf"], "download_sheets")
            self._show()
            self.status.value = f"{everything} {sheets}"

        self._attempt(offer)

    def _set(self, **changes: Any) -> Worksheets:
        self.status.value = as_html(_word("working"))
        self.made = worksheet(**self._options() | changes)
        return self.made

    def _show(self) -> None:
        if self.made is not None:
            self.pages.value = self.made.preview(f"{self.shown.value}-{self.made.exam.number(0)}")

    def _attempt(self, action: Callable[[], object]) -> None:
        with speaking(self.lang):
            try:
                action()
            except TracerError as error:
                self._forget()
                self.status.value = problem(error.args[0])

    def _options(self) -> dict[str, Any]:
        options = {name: field.value for name, field in self.fields.items()}
        options = {name: each for name, each in options.items() if str(each).strip()}
        data = options.pop("data")
        if "sample" in options and options["sample"].strip().isdecimal():
            options["sample"] = int(options["sample"])
        if data in _GENERATED:
            return options | {"items": data}
        if data != "file":
            return options | {"example": data}
        if not self.upload.value:
            raise TracerError(_word("no_file"))
        file = BytesIO(bytes(self.upload.value[0].content))
        file.name = self.upload.value[0].name
        return options | {"data": file}

    def _forget(self, _: object = None) -> None:
        """A download of the settings as they were must not pass for one of these."""
        self.made, self.status.value, self.pages.value = None, "", ""

    def _take_file(self, _: object) -> None:
        for upload in self.upload.value:
            self.fields["data"].value, self.upload.description = "file", upload.name

    def _add_question(self, _: object) -> None:
        if self.add.value:
            box = self.fields["questions"]
            box.value = "; ".join(filter(None, [box.value.strip(" ;"), self.add.value]))
            self.add.value = ""

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        with speaking(self.lang):
            return {**super()._repr_mimebundle_(**kwargs), "text/plain": _word("static")}


def _fields() -> dict[str, Any]:
    def named(*values: str) -> list[tuple[str, str]]:
        return [(_word(value), value) for value in values]

    automatic = {"placeholder": _word("automatic")}
    sources = [*named(*_GENERATED, "file"), *((name, name) for name in examples())]
    fields = {
        "title": w.Text(placeholder=str(say("worksheets.title"))),
        "lang": w.Dropdown(options=[(v, k) for k, v in LANGUAGES.items()], value=language()),
        "paper": w.Dropdown(options=[("A4", "a4"), ("Letter", "letter")]),
        "variants": w.BoundedIntText(1, min=1, max=999),
        "difficulty": w.Dropdown(options=named(*RECIPES), value="medium"),
        "seed": w.IntText(randbelow(10**9)),
        "data": w.Dropdown(options=sources),
        "sample": w.Text(placeholder=_word("sample_hint")),
        "points": w.Text(**automatic),
        "min_support": w.Text(**automatic),
        "min_confidence": w.Text(**automatic),
        "join": w.Dropdown(options=[(_word("automatic"), ""), *((each, each) for each in JOINS)]),
        "notation": w.Dropdown(options=[(f"{letter}ₖ", letter) for letter in SYMBOLS]),
        "questions": w.Text(placeholder=_word("questions_hint")),
    }
    for name, field in fields.items():
        field.description = _word(name)
        field.add_class(f"at-field-{name}")
    return fields


def _word(key: str) -> str:
    return str(say(f"worksheets.form.{key}"))


def _link(name: str, content: bytes, label: str) -> str:
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    return f'<a class="at-download" download="{name}" href="{address}">{as_html(_word(label))}</a>'
