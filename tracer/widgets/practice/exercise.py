"""The widget: a card that paints a sitting, and under it the replay that a last hint opens."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from tracer.exercises.coach import Coach
from tracer.exercises.sitting import Sitting, Turn
from tracer.trace import Trace
from tracer.views.player.script import sources, stylesheet
from tracer.widgets.practice.fields import labels_given
from tracer.widgets.practice.screen import screen
from tracer.words.catalogue import Message, say
from tracer.words.document import to_html, to_text

_FOLDER = Path(__file__).parent


class Card(anywidget.AnyWidget):
    _esm = sources("keys.js") + (_FOLDER / "card.js").read_text(encoding="utf-8")
    _css = stylesheet() + (_FOLDER / "card.css").read_text(encoding="utf-8")

    screen = traitlets.Dict().tag(sync=True)


class Exercise(ipywidgets.VBox):  # type: ignore[misc]
    """`.sitting` holds the work so far. `.act` does what a button does."""

    def __init__(self, sitting: Sitting, title: Message) -> None:
        self.sitting, self._title, self._rounds = sitting, title, 0
        self.card = Card()
        self.card.on_msg(self._receive)
        self._replayed: tuple[Turn, int] | None = None  # whose hint opened it, and at what step
        super().__init__([self.card])
        self._paint()

    def act(self, action: str, answer: object = None) -> None:
        """One of "check" (with an answer), "hint", "reveal", "next", "back" and "restart"."""
        match action:
            case "check":
                self.sitting.check(answer)
            case "hint":
                self.sitting.hint()
            case "reveal":
                self.sitting.reveal()
            case "next":
                self.sitting.advance()
            case "back":
                self.sitting.back()
            case "restart":
                self.sitting, self._rounds = self._afresh(), self._rounds + 1
        self._paint()

    def _afresh(self) -> Sitting:
        if isinstance(coach := self.sitting.extras, Coach):
            return coach.more(self.sitting)
        return Sitting(self.sitting.setter, self.sitting.length)

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message["id"] != self.card.screen["id"]:  # sent from a screen that has since gone
            return
        turn, answer = self.sitting.turn, message.get("answer")
        if isinstance(answer, list):
            answer = labels_given(turn.part, answer)
        if not self.sitting.finished:
            turn.draft = answer
        if message["action"] == "open":
            self.sitting.open(message["at"])
        self.act(message["action"], answer)

    def _paint(self) -> None:
        sitting = self.sitting
        with sitting.turn.question.voice():
            place = f"{self._rounds} {sitting.at} {sitting.finished}"
            self.card.screen = {"id": place, **screen(sitting, self._title.said())}
        self._show_replay()

    def _show_replay(self) -> None:
        turn, question = self.sitting.turn, self.sitting.turn.question
        step = turn.hints[-1].step if turn.hints and not self.sitting.finished else None
        if self._replayed == (turn, step):
            return
        opened, self._replayed = self.children[1:], None
        self.children: tuple[Any, ...] = (self.card,)
        for replay in opened:
            replay.close()
        if step is not None and question.history is not None:
            trace = Trace(question.history.run, question.lang, question.notation)
            self.children, self._replayed = (self.card, trace.replay(step)), (turn, step)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Where widgets cannot run, the question still shows, with no answer in it."""
        question = self.sitting.turn.question
        with question.voice():
            blocks = [*question.blocks(), say("practice.static")]
        still = {"text/html": to_html(blocks), "text/plain": to_text(blocks)}
        return {**super()._repr_mimebundle_(**kwargs), **still}

    def __repr__(self) -> str:
        return repr(self.sitting.turn.question)
