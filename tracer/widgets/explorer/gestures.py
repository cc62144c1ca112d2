"""An unseen widget that reports spells of typing, and tames keys and double clicks."""

from collections.abc import Callable
from pathlib import Path

import anywidget

from tracer.views.player.script import sources


class Gestures(anywidget.AnyWidget):
    _esm = sources("keys.js") + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    def __init__(self, typing_begins: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self.on_msg(lambda *_: typing_begins())
        self.add_class("at-unseen")
