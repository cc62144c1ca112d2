"""The thresholds and the choices of a run, as controls."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Any

import ipywidgets as w

from tracer.record.settings import CONSEQUENTS, JOINS
from tracer.views.change import support_share
from tracer.views.support_curve import stops
from tracer.widgets.explorer.gestures import Gesture
from tracer.widgets.explorer.parts import Events, problem, show
from tracer.widgets.explorer.session import Session, dial_labels
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

_OFF = Fraction(-1)  # no rule phase: a slider cannot stand at None
_CONFIDENCES = [_OFF, *(Fraction(each, 20) for each in range(21))]
_FOLLOWS_A_DRAG = 100  # baskets. With more, a run at every stop passed would lag behind the hand


class Dials(w.VBox):  # type: ignore[misc]
    """Sliders, lists and `.boxes` to type in, which all show and set the session's settings."""

    def __init__(self, session: Session, events: Events) -> None:
        self._session, self._events = session, events
        self._is_held = False  # whether the pointer has hold of a slider
        self._waiting: dict[str, Any] = {}  # where it has taken that slider, with no run yet
        self._mistyped: dict[str, str] = {}  # what is wrong, by the option whose box holds it
        labels = dial_labels()
        self._support = _Slider(events, labels["min_support"], partial(self._slide, "min_support"))
        self._confidence = _Slider(
            events, labels["min_confidence"], partial(self._slide, "min_confidence")
        )
        self.join = w.Dropdown(options=join_choices(), description=labels["join"])
        self.consequents = w.Dropdown(
            options=consequent_choices(), description=labels["consequents"]
        )
        self.boxes = {
            option: w.Text(description=labels[option], continuous_update=False)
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
        cells = [self._support, support, count, self._confidence, confidence, size]
        grid = w.Box([*cells, self.join, self.consequents]).add_class("at-dial-grid")
        super().__init__([grid, self.problem])

    @property
    def support(self) -> w.SelectionSlider:
        return self._support.slider

    @property
    def confidence(self) -> w.SelectionSlider:
        return self._confidence.slider

    def notice(self, gesture: Gesture) -> None:
        """Tell the session which changes belong together, and run any that was waiting."""
        self._is_held = gesture == "grab"
        if self._waiting:
            self._events.handler(self._catch_up)()
        match gesture:  # a release ends nothing: the drag's last value may come after it
            case "grab" | "type":
                self._session.begin_gesture()
            case "repeat":
                self._session.prolong_gesture()
            case "tap":
                self._session.end_gesture()

    def paint(self) -> None:
        settings, baskets = self._session.settings, self._session.data.baskets
        show(self, baskets)
        if baskets is None:
            return
        support = self._waiting.get("min_support", support_share(settings, len(baskets)))
        confidence = self._waiting.get("min_confidence", settings.min_confidence)
        self._support.stand_at(support, stops(len(baskets)))
        self._confidence.stand_at(_OFF if confidence is None else confidence, _CONFIDENCES)
        self.join.value, self.consequents.value = settings.join, settings.consequents
        texts = {
            "min_support": notation.percent(support),
            "min_count": str(ceil(support * len(baskets))),
            "min_confidence": "" if confidence is None else notation.exact(confidence),
            "max_size": str(settings.max_size or ""),
        }
        # A mistyped value stays in its box, beside its error, until anything else happens.
        mistyped, self._mistyped = self._mistyped, {}
        for option in texts.keys() - mistyped.keys():
            self.boxes[option].value = texts[option]
        self.problem.value = "".join(map(problem, mistyped.values()))

    def _slide(self, option: str, value: Fraction) -> None:
        self._waiting[option] = None if value == _OFF else value
        if not self._is_held or len(self._session.data.baskets or ()) <= _FOLLOWS_A_DRAG:
            self._catch_up()

    def _catch_up(self) -> None:
        changes, self._waiting = self._waiting, {}
        self._session.adjust(changes, gradual=True)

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


class _Slider(w.Box):  # type: ignore[misc]
    """Holds a slider with no readout: that looks as if it took typing, and ignores it."""

    def __init__(self, events: Events, label: str, moved: Callable[[Fraction], None]) -> None:
        super().__init__()
        self._events, self._label, self._moved = events, label, moved
        self._usual: list[Fraction] = []
        self.slider = w.SelectionSlider(options=[_OFF])

    def stand_at(self, value: Fraction, usual: list[Fraction]) -> None:
        """Move to `value`, among the `usual` stops. The stops never change during a drag."""
        if usual == self._usual and value in self.slider.options:
            self.slider.value = value
            return
        # A browser's slider whose stops change reports a move that nobody made, so take a new one.
        old, self._usual = self.slider, usual
        self.slider = w.SelectionSlider(
            options=sorted({*usual, value}), value=value, description=self._label, readout=False
        )
        self._events.on_change(self.slider, self._moved)
        self.children = [self.slider]
        old.close()
