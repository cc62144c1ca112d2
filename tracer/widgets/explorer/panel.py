"""The explorer's panel: data and dials above, and the replay that follows them below."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from tracer.data.baskets import Baskets
from tracer.data.examples import EXAMPLES
from tracer.data.reading import read
from tracer.mining import apriori
from tracer.record.settings import Settings, settle
from tracer.trace import Trace
from tracer.views import support_curve
from tracer.views.change import Results, change
from tracer.views.lattice.palette import stylesheet
from tracer.widgets.explorer.dials import Dials
from tracer.widgets.explorer.sources import Sources, problem
from tracer.widgets.replay import Replay
from tracer.words.catalogue import TracerError, language, say, speaking
from tracer.words.options import refuse_unknown
from tracer.words.text import as_html

LIMIT = 2_000_000  # joins and rule tests: a dial should not keep the user waiting
_STYLE = Path(__file__).with_name("explorer.css")
_THRESHOLDS = {"min_support", "min_count"}


def explore(data: Any = None, *, lang: str | None = None, **options: Any) -> "Explorer":
    """Pick an example, type baskets, tick a grid or upload a file, and move the thresholds.

    `data` is an example's name or whatever `tracer.read` takes. `options` are the starting
    thresholds, `join`, `consequents`, `max_size`, `limit`, and the options of `tracer.read`.
    """
    with speaking(lang):
        refuse_unknown(options, settle, read)
        settings = {key: options.pop(key) for key in Settings.__annotations__ if key in options}
        return Explorer("five-baskets" if data is None else data, settings, options)


class Explorer(w.VBox):  # type: ignore[misc]
    """`.trace` is the run on show, and `.replay` its player."""

    def __init__(self, data: Any, settings: dict[str, Any], reading: dict[str, Any]) -> None:
        self.lang = language()
        self.trace: Trace | None = None
        self.replay: Replay | None = None
        self._asked = settings  # for the first data; after that the dials have the say
        self._fixed = {"max_size": settings.get("max_size"), "limit": settings.get("limit", LIMIT)}
        self._results: Results | None = None
        self._plotted: tuple[object, list[support_curve.Point]] = None, []
        self.sources, self.dials = Sources(self._take), Dials(self._run)
        self.plot, self.message, self._stage = w.HTML(), w.HTML(), w.Box()
        style = w.HTML(f"<style>{stylesheet()}{_STYLE.read_text(encoding='utf-8')}</style>")
        controls = w.HBox([self.dials.add_class("at-dials"), self.plot]).add_class("at-controls")
        parts = [self.sources, controls, self.message.add_class("at-change"), self._stage]
        super().__init__([style.add_class("at-style"), *parts])
        self.add_class("at-explorer").add_class("at-colours").add_class("mathjax_ignore")
        self.add_class("tex2jax_ignore")
        if isinstance(data, str) and data in EXAMPLES:
            self.sources.example.value = data
        else:
            self.sources.use(partial(read, data, **reading))

    def _take(self, baskets: Baskets, settings: Mapping[str, Any]) -> None:
        """New data. It keeps the dials as they are, unless it is of quite another size."""
        before = self.trace.baskets if self.trace else ()
        alike = bool(before) and (abs(len(before) - len(baskets)) <= max(len(before) // 3, 20))
        chosen = dict(settings or (self.dials.values() if alike else {"min_confidence": 0.5}))
        if self._asked.keys() & _THRESHOLDS:
            chosen = {key: value for key, value in chosen.items() if key not in _THRESHOLDS}
        chosen, self._asked = chosen | self._asked, {}
        if not chosen.keys() & _THRESHOLDS:
            chosen["min_support"] = support_curve.telling_support(baskets)
        self.dials.set(settle(len(baskets), **chosen), len(baskets))
        related = self.trace is not None and set(self.trace.baskets.items) & set(baskets.items)
        if settings or not alike or not related:
            self._results = None  # other data altogether: a list of differences would say nothing
        self._run()

    def _run(self) -> None:
        if (baskets := self.sources.baskets) is None:
            return
        with speaking(self.lang):
            try:
                trace = apriori(baskets, lang=self.lang, **self.dials.values(), **self._fixed)
            except TracerError as error:
                stale = as_html(say("explorer.stale")) * (self.trace is not None)
                self.message.value = problem(error.args[0]) + stale
                return
            self._play(trace)
            before, self._results = self._results, Results(trace.run)
            self.message.value = as_html(change(before, self._results))
            now = support_curve.Point(
                self.dials.support.value, len(self._results.itemsets), len(self._results.rules)
            )
            self.plot.value = support_curve.plot(self._curve(baskets, trace.settings), now)

    def _play(self, trace: Trace) -> None:
        """Open at the finished lattice, or stay in the phase that the user was looking at."""
        steps = trace.steps
        step = steps.start("stop", len(trace.run.levels))
        if self.replay is None or self.trace is None:
            self.replay = trace.replay(step)
            self._stage.children = [self.replay]
        else:
            was, offset = self.trace.steps.locate(self.replay.step)
            for chapter, start in zip(steps.chapters, steps.starts, strict=False):
                if (chapter.phase, chapter.k) == (was.phase, was.k) and was.phase != "stop":
                    step = start + min(offset, chapter.length - 1)
            self.replay.show(trace.script(), step)
        self.trace = trace

    def _curve(self, baskets: Baskets, settings: Settings) -> list[support_curve.Point]:
        """Only the data and the rule settings change the curve; the support moves along it."""
        shape = baskets, settings.min_confidence, settings.consequents
        if self._plotted[0] != shape:
            self._plotted = shape, support_curve.curve(baskets, settings)
        return self._plotted[1]

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Where widgets cannot run, the replay's still picture stands in."""
        still = self.replay._repr_mimebundle_()[0] if self.replay else {}
        return still | super()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        return repr(self.trace) if self.trace else self.sources.trouble
