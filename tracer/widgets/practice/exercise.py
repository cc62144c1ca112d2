"""The widget: a card that paints a sitting, and under it the replay that a last hint opens."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from tracer.exercises.coach import Coach
from tracer.exercises.sitting import Sitting, Turn
from tracer.trace import Trace
from tracer.views.player.script import stylesheet
from tracer.widgets.practice.screen import labels_given, screen
from tracer.words.catalogue import Message, say
from tracer.words.document import to_html, to_text

_FOLDER = Path(__file__).parent


class Card(anywidget.AnyWidget):
    _esm = (_FOLDER / "card.js").read_text(encoding="utf-8")
    _css = stylesheet() + (_FOLDER / "card.css").read_text(encoding="utf-8")

    screen = traitlets.Dict().tag(sync=True)


class Exercise(ipywidgets.VBox):  # type: ignore[misc]
    """`.sitting` holds the work so far. `.act` does what a button does."""

    def __init__(self, start: Callable[[], Sitting], title: Message) -> None:
        self._start, self._title, self._rounds = start, title, 0
        self.sitting = start()
        self.card = Card()
        self.card.on_msg(self._receive)
        self._replayed: Turn | None = None
        super().__init__([self.card])
        self._paint()

    def act(self, action: str, answer: object = None) -> None:
        """One of "check" (with an answer), "hint", "reveal", "next" and "restart"."""
        match action:
            case "check":
                self.sitting.check(answer)
            case "hint":
                self.sitting.hint()
            case "reveal":
                self.sitting.reveal()
            case "next":
                self.sitting.advance()
            case "restart":
                if isinstance(self.sitting.setter, Coach):
                    self.sitting.setter.note(self.sitting.turns)
                self.sitting, self._rounds = self._start(), self._rounds + 1
        self._paint()

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        # A second click on Next must not skip a question that nobody has seen.
        if message["id"] == self.card.screen["id"]:
            answer = message.get("answer")
            if isinstance(answer, list):
                answer = labels_given(self.sitting.turn.part, answer)
            self.act(message["action"], answer)

    def _paint(self) -> None:
        sitting = self.sitting
        with sitting.turn.question.voice():
            place = f"{self._rounds} {len(sitting.turns)} {sitting.finished}"
            self.card.screen = {"id": place, **screen(sitting, self._title.said())}
        self._show_replay()

    def _show_replay(self) -> None:
        turn, question = self.sitting.turn, self.sitting.turn.question
        step = turn.hints[-1].step if turn.hints and not self.sitting.finished else None
        if step is not None and self._replayed is turn:
            return
        opened, self._replayed = self.children[1:], None
        self.children: tuple[Any, ...] = (self.card,)
        for replay in opened:
            replay.close()
        if step is not None and question.history is not None:
            trace = Trace(question.history.run, question.lang, question.notation)
            self.children, self._replayed = (self.card, trace.replay(step)), turn

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Where widgets cannot run, the question still shows, with no answer in it."""
        question = self.sitting.turn.question
        with question.voice():
            blocks = [*question.blocks(), say("practice.static")]
        still = {"text/html": to_html(blocks), "text/plain": to_text(blocks)}
        return {**super()._repr_mimebundle_(**kwargs), **still}

    def __repr__(self) -> str:
        return repr(self.sitting.turn.question)
