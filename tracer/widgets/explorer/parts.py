"""What the explorer's and the worksheet form's widgets have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ParamSpec

import ipywidgets as w

from tracer.views.lattice.palette import stylesheet
from tracer.words.catalogue import language, speaking
from tracer.words.text import as_html

P = ParamSpec("P")


class Events:
    """Runs a widget's handlers in its language, and has it painted again after each.

    Painting sets the values of controls. Those changes are not the user's, and are not handled.
    """

    def __init__(self, paint: Callable[[], None]) -> None:
        self.lang = language()
        self._paint, self._is_busy = paint, False

    @contextmanager
    def handling(self) -> Iterator[None]:
        self._is_busy = True
        try:
            with speaking(self.lang):
                yield
                self._paint()
        finally:
            self._is_busy = False

    def handler(self, action: Callable[P, object]) -> Callable[P, None]:
        def handle(*args: P.args, **kwargs: P.kwargs) -> None:
            if not self._is_busy:
                with self.handling():
                    action(*args, **kwargs)

        return handle

    def on_change(self, control: w.Widget, action: Callable[[Any], object]) -> None:
        """Call `action` with each value that the user gives the control."""
        control.observe(self.handler(lambda change: action(change["new"])), "value")

    def on_click(self, button: w.Button, action: Callable[[], object]) -> None:
        button.on_click(self.handler(lambda _: action()))


def show(widget: w.DOMWidget, is_shown: object) -> None:
    widget.layout.display = None if is_shown else "none"


def problem(message: str) -> str:
    """An error as HTML, or nothing if there is no message."""
    return f'<p class="at-problem" role="alert">{as_html(message)}</p>' if message else ""


def styled(box: w.Box, name: str, css: Path) -> None:
    """Give the box a class, and the shared styles and its own."""
    files = Path(__file__).with_suffix(".css"), css
    rules = stylesheet() + "".join(file.read_text(encoding="utf-8") for file in files)
    box.children = [w.HTML(f"<style>{rules}</style>").add_class("at-unseen"), *box.children]
    for each in (name, "at-controlled", "at-colours", "mathjax_ignore", "tex2jax_ignore"):
        box.add_class(each)
