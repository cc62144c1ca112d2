"""A one-line box in which a late answer from the kernel never replaces what is being typed."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from tracer.views.player.script import sources


class TextBox(anywidget.AnyWidget):
    """`value` changes on Enter, or when the box is left."""

    _esm = sources("keys.js") + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    value = traitlets.Unicode().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    placeholder = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool(False).tag(sync=True)
    empties = traitlets.Bool(False).tag(sync=True)  # at once, for one entry after another

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        # As messages, because the browser sends only the last of a trait's quick changes.
        self.on_msg(lambda _, message, buffers: self.set_trait("value", message["text"]))
        self.add_class("widget-text").add_class("at-text-box")
