"""A button that takes a file of any size that the reader takes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from tracer.data.reading.files import MOST_BYTES
from tracer.widgets.explorer.loading import Source, uploaded
from tracer.words.catalogue import say


class Upload(anywidget.AnyWidget):
    """Calls `arrived` with each file, once all of it has come."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    description = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(MOST_BYTES).tag(sync=True)

    def __init__(self, arrived: Callable[[Source], None]) -> None:
        super().__init__(description=str(say("explorer.upload")))
        self.arrived = arrived
        self._pieces: list[bytes] = []
        self.on_msg(self._receive)
        self.add_class("at-upload")

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message["first"]:
            self._pieces = []
        self._pieces += map(bytes, buffers)
        if message["last"]:
            content, self._pieces = b"".join(self._pieces), []
            self.arrived(uploaded(message["name"], content, message["size"]))
