"""An unseen widget that reports when the text box is entered, and tames double clicks."""

from collections.abc import Callable
from pathlib import Path

import anywidget


class Gestures(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    def __init__(self, typing_begins: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self.on_msg(lambda *_: typing_begins())
        self.add_class("at-unseen")
