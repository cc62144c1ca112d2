"""Where the baskets come from: an example, typed text, a grid or a file."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import Any

import ipywidgets as w

from tracer.data.baskets import Baskets
from tracer.data.examples import EXAMPLES
from tracer.data.reading import Ambiguous, Reading, read, read_text
from tracer.widgets.explorer.grid import MOST_BASKETS, MOST_ITEMS, Grid
from tracer.words import notation
from tracer.words.catalogue import TracerError, language, say, speaking
from tracer.words.document import to_html
from tracer.words.text import as_html, joined

TABS = ("example", "text", "grid", "file")
Reader = Callable[..., Baskets]


class Sources(w.VBox):  # type: ignore[misc]
    """Calls `chosen(baskets, settings)` with new data. Only an example brings settings.

    Data that cannot be read leaves the last good baskets in use, and what was typed in its box.
    """

    def __init__(self, chosen: Callable[[Baskets, Mapping[str, Any]], None]) -> None:
        self.chosen, self.lang = chosen, language()
        self.baskets: Baskets | None = None
        self.trouble = ""  # the last error, in full
        self._in_grid: object = None  # the codes of the baskets that the grid last gave
        self._offered = ""  # the text that we put in the box; any other is the user's
        self.tabs = w.ToggleButtons(options=[(say(f"explorer.tab.{tab}"), tab) for tab in TABS])
        self.example = w.Dropdown(options=list(EXAMPLES), value=None)
        self.text = w.Textarea(placeholder=say("explorer.typing_hint"), rows=5)
        self.grid = Grid(lambda: self.use(self._from_grid), self.lang)
        self.upload = w.FileUpload(description=say("explorer.upload"))
        self._file_name = w.HTML(as_html(say("explorer.upload_hint")))  # until there is a file
        upload = w.HBox([self.upload, self._file_name])
        self._bodies = dict(zip(TABS, (self.example, self.text, self.grid, upload), strict=True))
        self.body, self.choices, self.status = w.Box(), w.VBox(), w.HTML()
        self.tabs.observe(self._open_tab, "value")
        self.example.observe(self._take_example, "value")
        self.text.observe(self._take_text, "value")
        self.upload.observe(self._take_file, "value")
        super().__init__([self.tabs, self.body, self.status, self.choices])
        self._open_tab()

    def use(self, reader: Reader, settings: Mapping[str, Any] | None = None) -> None:
        """Read, and report in place: how it was read, what is wrong, or the readings to pick."""
        self.choices.children = ()
        with speaking(self.lang):
            try:
                self.baskets = replace(reader(), lang=self.lang)
            except Ambiguous as error:
                self.trouble, self.status.value = str(error), problem(error.cause.said())
                self.choices.children = [self._choice(reader, each) for each in error.readings]
            except TracerError as error:
                self.trouble, self.status.value = str(error), problem(error.args[0])
            else:
                self.status.value = _described(self.baskets)
                if settings is None:
                    self.example.value = None
                self.chosen(self.baskets, settings or {})

    def _choice(self, reader: Reader, reading: Reading) -> w.HBox:
        settled = partial(reader, **reading.options)
        try:
            preview = _first_baskets(settled())
        except Ambiguous as error:  # this reading leads to another question
            preview = as_html(error.cause.said())
        except TracerError as error:
            preview = problem(error.args[0])
        button = w.Button(description=say("explorer.use"))
        button.on_click(lambda _: self.use(settled))
        text = w.HTML(f"<b>{as_html(reading.label.said())}</b><br>{preview}")
        return w.HBox([button, text]).add_class("at-choice")

    def _open_tab(self, _: object = None) -> None:
        """The text box and the grid open on the data in use, but never over the user's own text."""
        tab, baskets = self.tabs.value, self.baskets
        self.body.children = [self._bodies[tab]]
        if baskets is None:
            return
        if tab == "text" and self.text.value in ("", self._offered):
            self._offered = _as_text(baskets)
            self.text.unobserve(self._take_text, "value")
            self.text.value = self._offered
            self.text.observe(self._take_text, "value")
        if tab == "grid" and self._in_grid is not baskets.codes and not self.grid.show(baskets):
            with speaking(self.lang):
                limits = {"baskets": MOST_BASKETS, "items": MOST_ITEMS}
                self.body.children = [w.HTML(as_html(say("explorer.grid.too_large", **limits)))]

    def _from_grid(self) -> Baskets:
        baskets = self.grid.baskets()
        self._in_grid = baskets.codes
        return baskets

    def _take_example(self, _: object) -> None:
        if self.example.value is not None:
            example = EXAMPLES[self.example.value]
            self.use(example.baskets, example.settings)

    def _take_text(self, _: object) -> None:
        self.use(partial(read_text, self.text.value))

    def _take_file(self, _: object) -> None:
        for upload in self.upload.value:
            self._file_name.value = f"<b>{as_html(notation.name(upload.name))}</b>"
            self.use(partial(_read_upload, upload.name, bytes(upload.content)))
        self.upload.value = ()  # so that the same file can be sent again once it is mended


def problem(message: str) -> str:
    return f'<p class="at-problem" role="alert">{as_html(message)}</p>'


def _read_upload(name: str, content: bytes, **options: Any) -> Baskets:
    file = BytesIO(content)
    file.name = name
    return read(file, **options)


def _described(baskets: Baskets) -> str:
    sample = [] if len(baskets) <= MOST_BASKETS else [f"<p>{_first_baskets(baskets)}</p>"]
    return "".join([to_html([joined(baskets.description())]), *sample])


def _first_baskets(baskets: Baskets) -> str:
    first = [notation.itemset(each[:5]) + "…" * (len(each) > 5) for each in baskets[:3]]
    return as_html(say("explorer.preview", baskets=notation.some(first, len(baskets))))


def _as_text(baskets: Baskets) -> str:
    """Small data as it could be typed, if that reads back as the same baskets."""
    if len(baskets) > 2 * MOST_BASKETS:
        return ""
    pairs = zip(baskets.ids, baskets, strict=True)
    text = "\n".join(f"{label}: {', '.join(map(str, items))}" for label, items in pairs)
    try:
        return text * (list(read_text(text)) == [tuple(map(str, each)) for each in baskets])
    except TracerError:
        return ""
