"""The explorer without its widgets: the data, the settings, the run, and what last changed."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import Any

from tracer.data.baskets import Baskets
from tracer.data.examples import EXAMPLES
from tracer.mining import apriori
from tracer.record.settings import THRESHOLDS, Settings, settle
from tracer.trace import Trace
from tracer.views import support_curve
from tracer.views.change import Results, change, support_share, support_words
from tracer.widgets.explorer.advice import naming_controls, typed_number
from tracer.widgets.explorer.data import Data
from tracer.widgets.explorer.loading import TYPED
from tracer.words.catalogue import TracerError, language, say
from tracer.words.text import joined

LIMIT = 2_000_000  # joins and rule tests: a dial should not keep the user waiting


def dial_labels() -> dict[str, str]:
    return {
        "min_support": say("explorer.dial.min_support"),
        "min_count": say("explorer.dial.min_count"),
        "min_confidence": say("explorer.dial.min_confidence"),
        "join": say("explorer.dial.join"),
        "consequents": say("explorer.dial.consequents"),
        "max_size": say("explorer.dial.max_size"),
    }


class Session:
    """A front calls its methods, or those of `data`, and then shows its attributes.

    Its sentences are in the language that is in force at each call.
    """

    def __init__(self, asked: Mapping[str, Any], input_file: Path | None = None) -> None:
        """`asked` are keywords of `settle`, which hold for the first baskets. Bad ones raise.

        No trace can be saved over `input_file`.
        """
        self.data = Data(self._take)
        self.settings = settle(1, **_merged({"min_support": 1, "limit": LIMIT}, asked))
        self.trace: Trace | None = None  # the last run that worked
        self.change = ""  # its totals, and how they differ from those before
        self.refusal = ""  # why there is no run for the present data and settings
        self._asked, self._input_file = dict(asked), input_file
        self._trace_origin = self.data.origin
        self._size = 0  # how many baskets the settings were made for
        self._results: Results | None = None
        self._baseline: Results | None = None  # what the steps of a gesture are compared with
        self._gesture: object = None  # the one that the last run was a step of, if any
        self._typing: object = None  # the gesture that edits to the text belong to
        self._curve: tuple[object, list[support_curve.Point]] = None, []

    def begin_typing(self) -> None:
        """Count all the edits to the text from now on as one gesture."""
        self._typing = object()

    def adjust(self, changes: Mapping[str, object], gesture: object = None) -> None:
        """Change some settings and run again.

        Changes in a row with the same `gesture` are all compared with the run before the first.
        """
        if self.data.baskets is not None:
            with naming_controls(dial_labels()):
                self.settings = settle(self._size, **_merged(_keywords(self.settings), changes))
            self._run(self.data.baskets, gesture)

    def enter(self, option: str, text: str) -> None:
        """Take what was typed for a setting. Text that is no such setting is a TracerError.

        A blank means no rules, or any size. There is always a threshold, so that one stays.
        """
        text = text.strip().removeprefix("≈")
        value = typed_number(text) if option in ("min_count", "max_size") else text
        self.adjust({option: value if text else None})

    def plot(self) -> str:
        """The support curve of the last run that worked, as SVG."""
        if self._results is None:
            return ""
        run = self._results.run
        # The support only moves along the curve, and no join changes it.
        shape = (
            run.baskets,
            run.settings.min_confidence,
            run.settings.consequents,
            run.settings.max_size,
        )
        if self._curve[0] != shape:
            self._curve = shape, support_curve.curve(run.baskets, run.settings)
        share = support_share(run.settings, run.total)
        now = support_curve.Point(share, len(self._results.itemsets), len(self._results.rules))
        return support_curve.plot(self._curve[1], now, has_rules=run.rules is not None)

    def _take(self, baskets: Baskets) -> None:
        """An example brings its settings. Other data keeps the dials, unless its size is unlike."""
        chosen = _keywords(self.settings)
        if self.data.example is not None:
            chosen = {"limit": self.settings.limit, **EXAMPLES[self.data.example].settings}
            self._results = None
        elif not _alike(self._size, len(baskets)):
            chosen = {name: chosen[name] for name in chosen.keys() - THRESHOLDS}
            chosen["min_confidence"] = Fraction(1, 2)
        chosen, self._asked = _merged(chosen, self._asked), {}
        if not chosen.keys() & THRESHOLDS:
            chosen["min_support"] = support_curve.telling_support(baskets)
        self.settings, self._size = settle(len(baskets), **chosen), len(baskets)
        self._run(baskets, self._typing if self.data.origin == TYPED else None)

    def _run(self, baskets: Baskets, gesture: object) -> None:
        if gesture is None or gesture != self._gesture:
            self._gesture, self._baseline = gesture, self._results
        before = self._baseline
        try:
            with naming_controls(dial_labels()):
                trace = apriori(baskets, lang=language(), **_keywords(self.settings))
                results = Results(trace.run)
        except TracerError as error:
            self.refusal = self._refusal(error)
            return
        trace.input_file = self._input_file
        if self.data.example is not None:
            trace.source = EXAMPLES[self.data.example].source
        self.trace, self._trace_origin, self.refusal = trace, self.data.origin, ""
        self.change = change(before if before and _related(before, results) else None, results)
        self._results = results

    def _refusal(self, error: TracerError) -> str:
        cause = str(error).strip()
        if self.trace is None:
            return cause
        support = support_words(self.trace.settings, len(self.trace.baskets))
        return joined([cause, say("explorer.stale", source=self._trace_origin, support=support)])


def _keywords(settings: Settings) -> dict[str, Any]:
    """What to give `settle` for these settings: the threshold as it was chosen, not both ways."""
    keywords = asdict(settings)
    del keywords["min_support" if settings.min_support is None else "min_count"]
    return keywords


def _merged(keywords: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`keywords` with the `changes`, where a threshold of either kind replaces one of either."""
    changes = {k: v for k, v in changes.items() if v is not None or k not in THRESHOLDS}
    replaced = THRESHOLDS if changes.keys() & THRESHOLDS else set()
    return {name: keywords[name] for name in keywords.keys() - replaced} | changes


def _alike(size: int, other_size: int) -> bool:
    """Whether a threshold that suits so many baskets may suit the other number too."""
    return size > 0 and abs(size - other_size) <= max(size // 3, 20)


def _related(before: Results, after: Results) -> bool:
    """Whether the differences are worth listing, as they are not for other data altogether."""
    old, new = before.run.baskets, after.run.baskets
    shares_items = not old.code_of.keys().isdisjoint(new.items)
    return old is new or (_alike(len(old), len(new)) and shares_items)
