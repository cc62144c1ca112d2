"""A form for exam sheets, with a preview of the pages and a download."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from tracer.data.baskets import Baskets
from tracer.exam import MOST_VARIANTS, worksheet
from tracer.record.settings import whole
from tracer.widgets import worksheet_fields
from tracer.widgets.explorer import loading
from tracer.widgets.explorer.advice import naming_controls
from tracer.widgets.explorer.gestures import Gestures
from tracer.widgets.explorer.parts import Events, problem, show, styled
from tracer.widgets.explorer.reading_panel import ReadingPanel
from tracer.widgets.explorer.upload import Upload
from tracer.widgets.worksheet_fields import FILE, GENERATED, kind_choices, kind_in_words
from tracer.words.catalogue import TracerError, say, speaking
from tracer.words.options import checked
from tracer.words.text import as_html, joined
from tracer.worksheets.bundle import Worksheets
from tracer.worksheets.tasks import read_tasks, usual_tasks


@checked
def worksheet_form(*, lang: str | None = None) -> "WorksheetForm":
    """The options of `tracer.worksheet` as a form. It writes nothing to disk."""
    with speaking(lang):
        return WorksheetForm()


class WorksheetForm(w.VBox):  # type: ignore[misc]
    """`.fields` are its inputs by name, and `.made` the exam that is on show."""

    def __init__(self) -> None:
        self._events = events = Events(self._paint)
        self.made: Worksheets | None = None
        self._file: loading.Attempt | None = None
        self._downloads = ""  # links to the files of `made`, once they are made
        self._drawn_seed = ""  # the last that the form chose itself
        self._spent_seed = ""  # the last of those that left its box, after making files
        self.fields = worksheet_fields.new_fields()
        self.upload = Upload(events.handler(self._take_upload))
        self.reading = ReadingPanel(events, lambda source: self._take_file(loading.attempt(source)))
        self.add = w.Dropdown(options=[(say("form.add"), ""), *kind_choices()])
        self.shown = w.ToggleButtons(
            options=[(say("form.sheet"), "sheet"), (say("form.key"), "key")]
        )
        self.file_status, self.asked = w.HTML(), w.HTML().add_class("at-note")
        self.status, self.pages = w.HTML(), w.HTML()
        self.seed_note = w.HTML().add_class("at-note")
        preview = w.Button(description=say("form.preview"))
        make = w.Button(description=say("form.make"), button_style="primary")
        preview.on_click(lambda _: self.preview())
        make.on_click(lambda _: self.make())
        events.on_change(self.add, self._add_question)
        events.on_change(self.shown, lambda _: self._attempt(self._show_pages))
        for field in self.fields.values():
            events.on_change(field, lambda _: self._forget())
        buttons = w.HBox([preview, make, self.status, self.shown]).add_class("at-actions")
        super().__init__(self._rows(buttons))
        styled(self, "at-worksheets", Path(__file__).with_suffix(".css"))
        with events.handling():
            self._forget()

    def preview(self) -> None:
        """Show the first variant. It is the same however many there will be."""
        with self._events.handling():
            self._attempt(self._preview)

    def make(self) -> None:
        """Make every variant's files, and offer them for download."""
        with self._events.handling():
            self._attempt(self._make)

    def _rows(self, buttons: w.HBox) -> list[w.Widget]:
        def row(*names: str) -> w.HBox:
            return w.HBox([self.fields[name] for name in names])

        return [
            row("title", "lang", "paper", "notation"),
            row("variants", "difficulty", "points", "seed"),
            w.HBox([self.fields["data"], self.upload, self.fields["sample"]]),
            self.file_status,
            self.reading,
            row("min_support", "min_count", "min_confidence", "join", "consequents"),
            w.HBox([self.fields["questions"], self.add]),
            self.asked,
            buttons,
            self.seed_note,
            self.pages,
            Gestures(),
        ]

    def _preview(self) -> None:
        if self.made is None:
            self._set_exam(variants=1)
            self._show_pages()

    def _make(self) -> None:
        if not self._downloads:
            made = self._set_exam()
            everything = _link("worksheets.zip", made.zipped(), say("form.download"))
            sheets = _link("all-sheets.pdf", made.files["all-sheets.pdf"], say("form.print"))
            self._show_pages()
            self._downloads = f"{everything} {sheets}"

    def _set_exam(self, **changes: Any) -> Worksheets:
        """Set the exam, and put its seed in the box, so that the files are those of the preview."""
        self.status.value = as_html(say("form.working"))
        options = worksheet_fields.keywords({name: f.value for name, f in self.fields.items()})
        data = self._uploaded() if self.fields["data"].value == FILE else None
        exam = partial(worksheet, data, **options | changes)
        with naming_controls(worksheet_fields.advised_labels(), "form"):
            whole("variants", options.get("variants", 1), most=MOST_VARIANTS)  # even in a preview
            try:
                self.made = exam()
            except TracerError:
                if options["lang"] != self._events.lang:
                    exam(lang=self._events.lang)  # to fail again, in the language of the form
                raise
        if "seed" not in options:
            self.fields["seed"].value = self._drawn_seed = str(self.made.exam.seed)
        return self.made

    def _uploaded(self) -> Baskets:
        if self._file is None:
            raise TracerError(say("form.no_file"))
        if self._file.baskets is None:
            raise TracerError(say("form.unread_file"))
        return self._file.baskets

    def _show_pages(self) -> None:
        if self.made is not None:
            self.pages.value = self.made.preview(f"{self.shown.value}-{self.made.exam.number(0)}")

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except TracerError as error:
            self._forget()
            self.status.value = problem(error.args[0])

    def _forget(self) -> None:
        """Withdraw the exam on show. A seed that the form drew makes only one set of files."""
        if self._has_spent_its_seed():
            self._spent_seed, self.fields["seed"].value = self._drawn_seed, ""
            self._drawn_seed = ""
        self.made, self._downloads, self.status.value, self.pages.value = None, "", "", ""

    def _has_spent_its_seed(self) -> bool:
        return bool(self._downloads) and self.fields["seed"].value == self._drawn_seed

    def _take_upload(self, source: loading.Source) -> None:
        self._take_file(loading.attempt_file(source, self._file))

    def _take_file(self, file: loading.Attempt) -> None:
        self._file, self.fields["data"].value = file, FILE
        self._forget()

    def _add_question(self, kind: str) -> None:
        box = self.fields["questions"]
        box.value, self.add.value = "; ".join(filter(None, [box.value.strip(" ;"), kind])), ""
        self._forget()

    def _paint(self) -> None:
        data, sample = self.fields["data"].value, self.fields["sample"]
        sample.disabled = data in GENERATED
        sample.placeholder = say("form.no_sample" if sample.disabled else "form.sample_hint")
        self.reading.paint(self._file if data == FILE else None)
        self.file_status.value = as_html(self._file_in_use()) if data == FILE else ""
        self.asked.value = as_html(self._questions_in_words())
        show(self.shown, self.made)
        self.seed_note.value = as_html(joined(self._about_the_seed()))
        if self.made is not None:
            self.status.value = self._downloads

    def _about_the_seed(self) -> Iterator[str]:
        if self.made is not None:
            yield say("form.seed.private")
            yield say("form.seed.once" if self._has_spent_its_seed() else "form.seed.stays")
        if self._spent_seed not in ("", self.fields["seed"].value.strip()):
            yield say("form.seed.spent", seed=self._spent_seed)

    def _file_in_use(self) -> str:
        if self._file is None:
            return say("form.no_file")
        if self._file.baskets is None:
            return ""
        name = say("explorer.in_use", source=self._file.source.name)
        return joined([name, loading.described(self._file.baskets)])

    def _questions_in_words(self) -> str:
        """What the box asks for. A question that is half typed is reported by Preview, not here."""
        written = self.fields["questions"].value.strip()
        try:
            tasks = read_tasks(written) if written else usual_tasks(self.fields["difficulty"].value)
        except TracerError:
            return say("form.unread_questions")
        listed = "; ".join(f"{n}. {kind_in_words(task.kind)}" for n, task in enumerate(tasks, 1))
        return listed if written else say("form.usual", questions=listed)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        with speaking(self._events.lang):
            return {**super()._repr_mimebundle_(**kwargs), "text/plain": str(say("form.static"))}


def _link(name: str, content: bytes, label: str) -> str:
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    return f'<a class="at-download" download="{name}" href="{address}">{as_html(label)}</a>'
