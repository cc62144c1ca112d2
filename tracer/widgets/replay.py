"""The player in a notebook. The kernel keeps the browser a few frames ahead of the reader."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from tracer.views.lattice.figure import NUMBERS
from tracer.views.player.controls import outline
from tracer.views.player.script import Frame, Script, module, packed, stylesheet
from tracer.words.catalogue import LANGUAGES, SYMBOLS, TracerError, choose, language, say, speaking
from tracer.words.text import as_html

_BEHIND, _AHEAD = 2, 6
_CHOICES = {"lang": tuple(LANGUAGES), "numbers": NUMBERS, "notation": SYMBOLS}


class Replay(anywidget.AnyWidget):
    """`step`, `lang`, `numbers` and `notation` are traits that Python can set, observe and link."""

    _esm = module() + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = stylesheet()

    step = traitlets.Int(0).tag(sync=True)
    lang = traitlets.Unicode("en").tag(sync=True)
    numbers = traitlets.Unicode("counts").tag(sync=True)
    notation = traitlets.Unicode("L").tag(sync=True)
    _window = traitlets.Dict().tag(sync=True)

    def __init__(self, script: Script, step: int = 0, **settings: str) -> None:
        self._script, self._scripts = script, 0
        super().__init__(**{"lang": language(), **settings})
        self.show(script, step)
        self.observe(self._feed, "step")
        self.observe(self._start_edition, "lang")
        self.observe(self._feed, "lang")
        self.on_msg(self._answer)

    def show(self, script: Script, step: int = 0) -> None:
        """Play another script in the same place."""
        self._script, self._scripts = script, self._scripts + 1
        self._sent: set[int] = set()  # until the edition starts there is nothing to feed
        with self.hold_sync():
            self.step = step
            self._start_edition()
        self._feed()

    def _start_edition(self, _: object = None) -> None:
        """An edition is one script in one language. The browser forgets the frames of the last."""
        with speaking(self.lang):
            self._outline = outline(self._script)
        self._frame: Callable[[int], Frame] = lru_cache(maxsize=256)(self._script.frame)
        self._push({self.step})

    def _feed(self, _: object = None) -> None:
        if not self._sent:
            return
        if self.step not in self._sent:  # a jump: its frame should not wait for its neighbours
            self._push({self.step})
        if not all(step in self._sent for step in self._near(_BEHIND // 2, _AHEAD // 2)):
            self._push(self._near(_BEHIND, _AHEAD))

    def _near(self, behind: int, ahead: int) -> set[int]:
        """The steps that the next few key presses can reach."""
        near = {*range(len(self._script))[max(self.step - behind, 0) : self.step + ahead + 1]}
        for starts in (self._outline["phases"], self._outline["levels"]):
            at = bisect_right(starts, self.step)
            near.update(starts[max(at - 2, 0) : at + 2])
        return near

    def _push(self, steps: set[int]) -> None:
        """The trait holds every frame that we count on, so a second view of it lacks none."""
        with speaking(self.lang):
            frames = packed({at: self._frame(at) for at in sorted(steps)})
        names = {"script": self._scripts, "edition": f"{self._scripts} {self.lang}"}
        self._sent, self._window = steps, {**frames, **names, "outline": self._outline}

    def _answer(self, _: object, message: dict[str, str], buffers: object) -> None:
        with speaking(self.lang):
            self.send({**message, **vars(self._script.answer(message["query"]))})

    @traitlets.validate("step")
    def _within_the_script(self, proposal: Any) -> int:
        step, length = int(proposal.value), len(self._script)
        if not -length <= step < length:
            with speaking(self.lang):
                raise TracerError(say("lattice.no_step", step=step, last=length - 1))
        return step % length

    @traitlets.validate(*_CHOICES)
    def _a_choice(self, proposal: Any) -> str:
        return str(choose(proposal.trait.name, proposal.value, _CHOICES[proposal.trait.name]))

    def __repr__(self) -> str:
        with speaking(self.lang):
            return say("player.static")

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        with speaking(self.lang, self.notation):
            still = f"{self._script.still(self.step)}<p>{as_html(repr(self))}</p>"
        return {**data, "text/html": still}, metadata
