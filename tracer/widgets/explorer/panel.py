"""The explorer's panel: data and dials above, and the replay that follows them below."""

from pathlib import Path
from typing import Any

import ipywidgets as w

from tracer.data.baskets import Baskets
from tracer.data.examples import EXAMPLES
from tracer.data.reading import read
from tracer.data.reading.options import OPTIONS, checked
from tracer.mining import refuse_reading_options
from tracer.record.settings import Settings, settle
from tracer.trace import Trace
from tracer.views.files import file_behind
from tracer.views.player.script import Script
from tracer.widgets.explorer import loading
from tracer.widgets.explorer.advice import naming_controls
from tracer.widgets.explorer.dials import Dials
from tracer.widgets.explorer.gestures import Gestures
from tracer.widgets.explorer.parts import Events, problem, show, styled
from tracer.widgets.explorer.session import Session, dial_labels
from tracer.widgets.explorer.sources import Sources
from tracer.widgets.replay import Replay
from tracer.words.catalogue import speaking
from tracer.words.options import refuse_unknown
from tracer.words.text import as_html


def explore(data: Any = None, *, lang: str | None = None, **options: Any) -> "Explorer":
    """Pick an example, type baskets, tick a grid or upload a file, and move the thresholds.

    `data` is an example's name or whatever `tracer.read` takes. `options` are the starting
    thresholds, `join`, `consequents`, `max_size`, `limit`, and the options of `tracer.read`.
    """
    with speaking(lang):
        refuse_unknown(options, settle, read)
        settings = {name: options[name] for name in Settings.__annotations__ if name in options}
        reading = checked({name: options[name] for name in OPTIONS if name in options}).given
        data = "five-baskets" if data is None else data
        if _is_example(data) or isinstance(data, Baskets):
            refuse_reading_options(reading)
        return Explorer(data, settings, reading)


def _is_example(data: object) -> bool:
    return isinstance(data, str) and data in EXAMPLES


class Explorer(w.VBox):  # type: ignore[misc]
    """`.trace` is the run on show, and `.replay` its player."""

    def __init__(self, data: Any, settings: dict[str, Any], reading: dict[str, Any]) -> None:
        self.session, events = Session(settings, file_behind(data)), Events(self._paint)
        self.trace: Trace | None = None
        self.replay: Replay | None = None
        self.sources, self.dials = Sources(self.session.data, events), Dials(self.session, events)
        self.plot, self.message, self._stage = w.HTML(), w.HTML(), w.Box()
        controls = w.HBox([self.dials.add_class("at-dials"), self.plot]).add_class("at-controls")
        parts = [self.sources, controls, self.message.add_class("at-change"), self._stage]
        super().__init__([Gestures(self.session.begin_typing), *parts])
        styled(self, "at-explorer", Path(__file__).with_name("explorer.css"))
        with events.handling():
            self._open(data, reading)

    def _open(self, data: Any, reading: dict[str, Any]) -> None:
        """Take the first data, and open the tab where it can be changed."""
        if _is_example(data):
            self.session.data.pick_example(data)
        elif (source := loading.given(data).having(reading)).name == loading.TYPED:
            self.session.data.read_text(source)
            self.sources.tabs.value = "text"
        else:
            self.session.data.read_file(source)
            self.sources.tabs.value = "file"

    def _paint(self) -> None:
        session = self.session
        is_new = session.trace is not self.trace
        if is_new and session.trace is not None:
            self._play(session.trace)
        self.dials.paint()
        self.message.value = problem(session.refusal) or as_html(session.change)
        show(self.message, self.message.value)
        self.sources.paint()
        (self.add_class if session.refusal else self.remove_class)("at-stale")
        if is_new:
            self.plot.value = session.plot()

    def _play(self, trace: Trace) -> None:
        """Open at the finished lattice, or stay in the phase that the user was looking at."""
        steps = trace.steps
        step = steps.start("stop", len(trace.run.levels))
        if self.replay is None or self.trace is None:
            self.replay = Replay(self._script(trace), step)
            self._stage.children = [self.replay]
        else:
            was, offset = self.trace.steps.locate(self.replay.step)
            for chapter, start in zip(steps.chapters, steps.starts, strict=False):
                if (chapter.phase, chapter.k) == (was.phase, was.k) and was.phase != "stop":
                    step = start + min(offset, chapter.length - 1)
            self.replay.show(self._script(trace), step)
        self.trace = trace

    def _script(self, trace: Trace) -> Script:
        """The trace's script, whose advice names the dials where it would name keywords."""
        script, reworded = trace.script(), naming_controls(dial_labels())
        for method in ("frame", "answer"):
            setattr(script, method, reworded(getattr(script, method)))
        return script

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Where widgets cannot run, the replay's still picture stands in."""
        still = self.replay._repr_mimebundle_()[0] if self.replay else {}
        return still | super()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        if self.trace is not None:
            return repr(self.trace)
        attempt = self.sources.attempt
        return str(self.session.refusal or (attempt.problem if attempt else ""))
