"""An unseen widget that reports where gestures begin and end, and tames double clicks."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import anywidget

# The pointer takes hold of a slider, or lets it go; its keys are tapped from now on, or one is
# held down; the text box is entered.
Gesture = Literal["grab", "release", "tap", "repeat", "type"]


class Gestures(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    def __init__(self, noticed: Callable[[Gesture], None] = lambda _: None) -> None:
        super().__init__()
        self.on_msg(lambda _, message, buffers: noticed(message["gesture"]))
        self.add_class("at-unseen")
