"""A slider over exact shares, whose stops can change without disturbing a drag."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from tracer.views.player.script import sources


@dataclass(frozen=True)
class Move:
    to: Fraction
    gesture: float  # the same for all the moves of one drag, or of one held key
    is_held: bool  # whether the pointer still has hold of the slider


class Slider(anywidget.AnyWidget):
    """Calls `moved` with each of the user's moves. `.value` is where it was last told to stand."""

    _esm = sources("keys.js") + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    description = traitlets.Unicode().tag(sync=True)
    shown = traitlets.Dict().tag(sync=True)  # only the kernel sets this
    move = traitlets.Dict().tag(sync=True)  # and only the browser this

    def __init__(self, description: str, moved: Callable[[Move], None]) -> None:
        super().__init__(description=str(description))
        self.value: Fraction | None = None
        self._moved = moved
        self.observe(self._report, "move")
        self.add_class("at-dial")

    def stand_at(self, value: Fraction, usual: list[Fraction], text: str) -> None:
        """Show `value`, with a stop of its own if it lies between the `usual` ones."""
        self.value, stops = value, sorted({*usual, value})
        self.shown = {
            "stops": list(map(str, stops)),
            "at": stops.index(value),
            "text": str(text),  # for a screen reader
            "after": self.move.get("id", 0),
        }

    def _report(self, _: Any) -> None:
        self._moved(Move(Fraction(self.move["to"]), self.move["gesture"], self.move["held"]))
