"""The thresholds and the choices of a run, as controls."""

from fractions import Fraction
from functools import partial
from math import ceil
from typing import Any

import ipywidgets as w

from tracer.record.settings import CONSEQUENTS, JOINS
from tracer.views.change import share_as_percent, support_share
from tracer.views.support_curve import stops
from tracer.widgets.explorer.parts import Events, problem, show
from tracer.widgets.explorer.session import Session, dial_labels
from tracer.widgets.explorer.slider import Move, Slider
from tracer.widgets.explorer.text_box import TextBox
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

_OFF = Fraction(-1)  # the stop for no rule phase
_CONFIDENCES = [_OFF, *(Fraction(each, 20) for each in range(21))]
_FOLLOWS_A_DRAG = 100  # baskets. With more, a run at every stop passed would lag behind the hand


class Dials(w.VBox):  # type: ignore[misc]
    """Sliders, lists and `.boxes` to type in, which all show and set the session's settings."""

    def __init__(self, session: Session, events: Events) -> None:
        self._session = session
        self._waiting: dict[str, Any] = {}  # where a drag has taken a slider, with no run yet
        self._mistyped: dict[str, str] = {}  # what is wrong, by the option whose box holds it
        labels = dial_labels()
        self.support, self.confidence = (
            Slider(labels[option], events.handler(partial(self._slide, option)))
            for option in ("min_support", "min_confidence")
        )
        self.join = w.Dropdown(options=join_choices(), description=labels["join"])
        self.consequents = w.Dropdown(
            options=consequent_choices(), description=labels["consequents"]
        )
        self.boxes = {
            option: TextBox(description=labels[option])
            for option in ("min_support", "min_count", "min_confidence", "max_size")
        }
        self.boxes["min_confidence"].placeholder = say("explorer.no_rules")
        self.boxes["max_size"].placeholder = say("explorer.any_size")
        self.problem = w.HTML()
        events.on_change(self.join, partial(self._choose, "join"))
        events.on_change(self.consequents, partial(self._choose, "consequents"))
        for option, box in self.boxes.items():
            events.on_change(box, partial(self._enter, option))
            box.add_class("at-readout").add_class(f"at-{option}")
        support, count, confidence, size = self.boxes.values()
        cells = [self.support, support, count, self.confidence, confidence, size]
        grid = w.Box([*cells, self.join, self.consequents]).add_class("at-dial-grid")
        super().__init__([grid, self.problem])

    def paint(self) -> None:
        settings, baskets = self._session.settings, self._session.data.baskets
        show(self, baskets)
        if baskets is None:
            return
        support = self._waiting.get("min_support", support_share(settings, len(baskets)))
        confidence = self._waiting.get("min_confidence", settings.min_confidence)
        self.join.value, self.consequents.value = settings.join, settings.consequents
        texts = {
            "min_support": share_as_percent(support),
            "min_count": str(ceil(support * len(baskets))),
            "min_confidence": "" if confidence is None else notation.exact(confidence),
            "max_size": str(settings.max_size or ""),
        }
        self.support.stand_at(support, stops(len(baskets)), texts["min_support"])
        self.confidence.stand_at(
            _OFF if confidence is None else confidence,
            _CONFIDENCES,
            texts["min_confidence"] or say("explorer.no_rules"),
        )
        # A mistyped value stays in its box, beside its error, until anything else happens.
        mistyped, self._mistyped = self._mistyped, {}
        for option in texts.keys() - mistyped.keys():
            self.boxes[option].value = texts[option]
        self.problem.value = "".join(map(problem, mistyped.values()))

    def _slide(self, option: str, move: Move) -> None:
        change = {option: None if move.to == _OFF else move.to}
        must_wait = move.is_held and len(self._session.data.baskets or ()) > _FOLLOWS_A_DRAG
        self._waiting = change if must_wait else {}
        if not must_wait:
            self._session.adjust(change, move.gesture)

    def _choose(self, option: str, choice: str) -> None:
        self._session.adjust({option: choice})

    def _enter(self, option: str, text: str) -> None:
        try:
            self._session.enter(option, text)
        except TracerError as error:
            self._mistyped[option] = say("explorer.not_used", cause=error.args[0])


def join_choices() -> list[tuple[str, str]]:
    return [(say(f"explorer.join.{join}"), join) for join in JOINS]


def consequent_choices() -> list[tuple[str, str]]:
    return [(say(f"explorer.consequents.{each}"), each) for each in CONSEQUENTS]
