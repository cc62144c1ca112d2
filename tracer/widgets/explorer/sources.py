"""The tabs that show and change the baskets: an example, typed text, a grid and a file."""

import ipywidgets as w

from tracer.data.baskets import Baskets
from tracer.data.examples import EXAMPLES
from tracer.data.reading.files import MOST_BYTES
from tracer.widgets.explorer.data import Data
from tracer.widgets.explorer.grid import MOST_BASKETS, MOST_ITEMS, Grid
from tracer.widgets.explorer.loading import Attempt, Source
from tracer.widgets.explorer.parts import Events, show
from tracer.widgets.explorer.reading_panel import ReadingPanel
from tracer.widgets.explorer.upload import Upload
from tracer.words.catalogue import say
from tracer.words.text import as_html, joined

_TABS = {
    "example": "explorer.tab.example",
    "text": "explorer.tab.text",
    "grid": "explorer.tab.grid",
    "file": "explorer.tab.file",
}
_NO_EXAMPLE = ""


class Sources(w.VBox):  # type: ignore[misc]
    """Whichever tab is open shows `data`, and a line below says which baskets are in use."""

    def __init__(self, data: Data, events: Events) -> None:
        self.data = data
        self._in_grid: Baskets | None = None
        self.tabs = w.ToggleButtons(options=[(say(key), tab) for tab, key in _TABS.items()])
        names = [(say("explorer.pick"), _NO_EXAMPLE), *((name, name) for name in EXAMPLES)]
        self.example, self._credit = w.Dropdown(options=names), w.HTML()
        self.text = w.Textarea(rows=5)
        self.bring_back = w.Button(description=say("explorer.bring_back"), icon="undo")
        self.grid = Grid(events, self._tick)
        self.upload = Upload(events.handler(data.upload))
        self.reading = ReadingPanel(events, self._read_again)
        self.status = w.HTML().add_class("at-status")
        events.on_change(self.tabs, lambda _: None)
        events.on_change(self.example, self._pick_example)
        events.on_change(self.text, data.type)
        events.on_click(self.bring_back, self._bring_back)
        hint = say("explorer.upload_hint", megabytes=MOST_BYTES // 10**6)
        too_large = say("explorer.grid.too_large", baskets=MOST_BASKETS, items=MOST_ITEMS)
        self._bodies = {
            "example": w.HBox([self.example, self._credit]).add_class("at-bar"),
            "text": self.text,
            "grid": self.grid,
            "no grid": w.HTML(as_html(too_large)),
            "file": w.HBox([self.upload, w.HTML(as_html(hint))]).add_class("at-bar"),
        }
        top = w.HBox([self.tabs, self.bring_back]).add_class("at-tabs")
        super().__init__([top, *self._bodies.values(), self.reading, self.status])

    @property
    def attempt(self) -> Attempt | None:
        """The reading that the open tab is about."""
        if self.tabs.value == "text":
            return self.data.text
        return self.data.file if self.tabs.value == "file" else None

    def paint(self) -> None:
        data, body, attempt = self.data, self.tabs.value, self.attempt
        self.example.value = data.example or _NO_EXAMPLE
        self._credit.value = as_html(EXAMPLES[data.example].source) if data.example else ""
        if body == "text":
            self.text.value = data.text.source.text
            is_left_out = not self.text.value and not data.text.problem and data.baskets
            self.text.placeholder = say(
                "explorer.too_long" if is_left_out else "explorer.typing_hint"
            )
        if body == "grid" and data.baskets is not None and data.baskets is not self._in_grid:
            if self.grid.take(data.baskets):
                self._in_grid = data.baskets
            else:
                body = "no grid"
        for name, each in self._bodies.items():
            show(each, name == body)
        show(self.bring_back, data.set_aside)
        self.reading.paint(attempt)
        self.status.value = as_html(self._in_use(attempt))

    def _in_use(self, attempt: Attempt | None) -> str:
        if self.data.baskets is None:
            return say("explorer.no_data")
        key = "explorer.still_in_use" if attempt and attempt.problem else "explorer.in_use"
        return joined([say(key, source=self.data.origin), self.data.description(attempt)])

    def _pick_example(self, name: str) -> None:
        if name != _NO_EXAMPLE:
            self.data.pick_example(name)

    def _tick(self, baskets: Baskets) -> None:
        self._in_grid = baskets
        self.data.tick(baskets)

    def _read_again(self, source: Source) -> None:
        if self.tabs.value == "text":
            self.data.read_text(source)
        else:
            self.data.read_file(source)

    def _bring_back(self) -> None:
        self.data.bring_back()
        self.tabs.value = "text"
