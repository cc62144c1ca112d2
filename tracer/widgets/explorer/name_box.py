"""A box for one name after another. If the kernel emptied it, that would wipe the next name."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets


class NameBox(anywidget.AnyWidget):
    """Calls `entered` with each name that is typed in it."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    placeholder = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool(False).tag(sync=True)

    def __init__(self, placeholder: str, entered: Callable[[str], None]) -> None:
        super().__init__(placeholder=str(placeholder))
        self.entered = entered
        self.on_msg(lambda _, message, buffers: entered(message["name"].strip()))
        self.add_class("widget-text").add_class("at-name-box")
