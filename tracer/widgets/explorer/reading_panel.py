"""What stopped a reading, the readings to choose among, and a control for every reading option."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from tracer.data.reading import controls
from tracer.data.reading.options import OPTIONS
from tracer.widgets.explorer.loading import TYPED, Attempt, Choice, Source
from tracer.widgets.explorer.parts import Events, problem, show
from tracer.words.catalogue import say
from tracer.words.text import as_html, joined

_AUTOMATIC = "automatic"  # to a dropdown, None is no selection at all
_HINTS = {
    "basket": "explorer.options.basket_hint",
    "item": "explorer.options.columns_hint",
    "ignore": "explorer.options.columns_hint",
}


class ReadingPanel(w.VBox):  # type: ignore[misc]
    """Calls `read_again` with the source under other options. `.fields` are its controls."""

    def __init__(self, events: Events, read_again: Callable[[Source], None]) -> None:
        self._events, self._read_again = events, read_again
        self._attempt: Attempt | None = None
        self.problem, self.choices, self.summary = w.HTML(), w.VBox(), w.HTML()
        self.opened = w.ToggleButton(description=say("explorer.options.title"), icon="sliders")
        self.clear = w.Button(description=say("explorer.options.clear"))
        self.fields = {option: _field(option) for option in OPTIONS}
        for option, field in self.fields.items():
            events.on_change(field, partial(self._set, option))
        events.on_click(self.clear, self._clear)
        events.on_change(self.opened, lambda _: None)
        self._bar = w.HBox([self.opened, self.clear, self.summary]).add_class("at-bar")
        self._form = w.Box(list(self.fields.values())).add_class("at-options")
        super().__init__([self.problem, self.choices, self._bar, self._form])

    def paint(self, attempt: Attempt | None) -> None:
        show(self, attempt)
        if attempt is None:
            return
        if attempt is not self._attempt:
            self._attempt = attempt
            self._paint_outcome(attempt)
            self._paint_options(attempt.source)
        show(self._bar, attempt.source.takes_options)
        show(self._form, attempt.source.takes_options and self.opened.value)

    def _paint_outcome(self, attempt: Attempt) -> None:
        message = attempt.problem
        if attempt.choices:
            message = say("reading.ask.choose", cause=message)
        if message and attempt.source.name != TYPED:
            message = joined([say("explorer.not_read", source=attempt.source.name), message])
        self.problem.value = problem(message)
        for row in self.choices.children:
            for part in (*row.children, row):
                part.close()
        self.choices.children = list(map(self._offer, attempt.choices))

    def _paint_options(self, source: Source) -> None:
        for option, field in self.fields.items():
            value = source.options.get(option)
            if option in controls.SWITCHES:
                field.value = bool(value)
            elif option in controls.CHOICES:
                if value is not None and value not in dict(field.options).values():
                    field.options = [*field.options, (str(value), value)]
                field.value = _AUTOMATIC if value is None else value
            elif value != controls.from_text(option, field.value):
                field.value = "" if value is None else controls.as_text(option, value)
        settings = [controls.setting(*pair) for pair in source.options.items()]
        self.summary.value = as_html(joined(settings, ", "))
        show(self.clear, settings)

    def _offer(self, choice: Choice) -> w.HBox:
        button = w.Button(description=say("explorer.use"))
        self._events.on_click(button, partial(self._read_again, choice.source))
        text = w.HTML(f"<b>{as_html(choice.label)}</b><br>{as_html(choice.preview)}")
        return w.HBox([button, text]).add_class("at-choice")

    def _set(self, option: str, value: Any) -> None:
        if option in controls.SWITCHES:
            value = value or None
        elif option in controls.CHOICES:
            value = None if value == _AUTOMATIC else value
        else:
            value = controls.from_text(option, value)
        if self._attempt is not None:
            source = self._attempt.source
            self._read_again(source.having({**source.options, option: value}))

    def _clear(self) -> None:
        if self._attempt is not None:
            self._read_again(self._attempt.source.having({}))


def _field(option: str) -> w.Widget:
    label, automatic = controls.label(option), say("explorer.options.automatic")
    if option in controls.SWITCHES:
        return w.Checkbox(description=label, indent=False)
    if option in controls.CHOICES:
        choices = [(say(key), value) for value, key in controls.CHOICES[option].items()]
        field = w.Dropdown(options=[(automatic, _AUTOMATIC), *choices])
    else:
        hint = say(_HINTS[option]) if option in _HINTS else automatic
        field = w.Text(placeholder=hint, continuous_update=False)
    field.description = label
    return field.add_class("at-field")
