"""The thresholds and the choices of a run, as controls."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil
from typing import Any

import ipywidgets as w

from tracer.record.settings import CONSEQUENTS, JOINS, Settings
from tracer.views.support_curve import stops
from tracer.words import notation
from tracer.words.catalogue import say

_CONFIDENCES = [Fraction(each, 20) for each in range(21)]
_OFF = "no rule phase"  # a slider cannot stand at None


class Dials(w.VBox):  # type: ignore[misc]
    """Calls `moved` when the user moves one."""

    def __init__(self, moved: Callable[[], None]) -> None:
        self._moved, self._setting = moved, False
        self.support = w.SelectionSlider(options=[("", Fraction(1))])
        self.confidence = w.SelectionSlider(options=[("", _OFF)])
        self.join = w.Dropdown(options=_named("join", JOINS))
        self.consequents = w.Dropdown(options=_named("consequents", CONSEQUENTS))
        dials = {n: getattr(self, n) for n in ("support", "confidence", "join", "consequents")}
        for name, dial in dials.items():
            dial.description = say(f"explorer.dial.{name}")
            dial.observe(lambda _: self._setting or self._moved(), "value")
        super().__init__(list(dials.values()))

    def values(self) -> dict[str, Any]:
        return {
            "min_support": self.support.value,
            "min_confidence": None if self.confidence.value is _OFF else self.confidence.value,
            "join": self.join.value,
            "consequents": self.consequents.value,
        }

    def set(self, settings: Settings, baskets: int) -> None:
        """Show these settings, adding a stop to a slider that lacks theirs."""
        support = settings.min_support or min(Fraction(settings.min_count, baskets), Fraction(1))
        supports = sorted({*stops(baskets), support})
        confidence = settings.min_confidence
        confidences = sorted({*_CONFIDENCES, confidence or Fraction(0)})
        self._setting = True
        try:
            self.support.options = [(_support_label(each, baskets), each) for each in supports]
            self.confidence.options = [
                (say("explorer.no_rules"), _OFF),
                *((notation.exact(each), each) for each in confidences),
            ]
            self.support.value = support
            self.confidence.value = _OFF if confidence is None else confidence
            self.join.value, self.consequents.value = settings.join, settings.consequents
        finally:
            self._setting = False
        # Small data keeps up with a drag. Large data would queue a run for every stop passed.
        self.support.continuous_update = self.confidence.continuous_update = baskets <= 100


def _support_label(share: Fraction, baskets: int) -> str:
    return say("explorer.support", share=notation.percent(share), count=ceil(share * baskets))


def _named(option: str, choices: Iterable[str]) -> list[tuple[str, str]]:
    return [(say(f"explorer.{option}.{choice}"), choice) for choice in choices]
