"""Steps in order, grouped into chapters. Step 400,000 costs what step 4 does."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from numbers import Integral

from tracer.record.lazy import Lazy
from tracer.record.steps import Narrator, Step
from tracer.words.catalogue import TracerError, quoted, say
from tracer.words.document import Block, Shown, Table

_SHOWN = 12


@dataclass(frozen=True)
class Chapter:
    """One phase of one level."""

    phase: str
    k: int
    length: int
    step: Callable[[int], Step]


class Timeline(Shown, Lazy[Step]):
    """A lazy sequence of steps."""

    def __init__(self, chapters: Iterable[Chapter], narrator: Narrator) -> None:
        self.chapters = [chapter for chapter in chapters if chapter.length]
        self.starts = [0, *accumulate(chapter.length for chapter in self.chapters)]
        self.narrator = narrator
        self.voice = narrator.voice  # type: ignore[method-assign]
        self._start_of = {
            (c.phase, c.k): at for c, at in zip(self.chapters, self.starts, strict=False)
        }
        super().__init__(self.starts[-1], self._step)

    def locate(self, index: int) -> tuple[Chapter, int]:
        """A step's chapter, and its place there."""
        at = bisect_right(self.starts, index) - 1
        return self.chapters[at], index - self.starts[at]

    def start(self, phase: str, k: int = 0) -> int:
        """The index of a chapter's first step."""
        if (phase, k) not in self._start_of:
            with self.voice():
                known = [f'("{c.phase}", {c.k})' for c in self.chapters]
                raise TracerError(say("lattice.no_phase", got=quoted((phase, k)), known=known))
        return self._start_of[phase, k]

    def index_of(self, step: object) -> int:
        """The index that a user means: -1 is the last step."""
        if not isinstance(step, Integral) or not -len(self) <= int(step) < len(self):
            raise TracerError(say("lattice.no_step", step=quoted(step), last=len(self) - 1))
        return int(step) % len(self)

    def narrated(self, step: Step) -> Step:
        object.__setattr__(step, "narrator", self.narrator)
        return step

    def blocks(self) -> Iterator[Block]:
        rows = [(str(i), self.narrator.sentence(step)) for i, step in enumerate(self[:_SHOWN])]
        yield Table((say("tables.step"), say("tables.what_happens")), rows)
        if len(self) > _SHOWN:
            yield say("tables.more_steps", more=len(self) - _SHOWN)

    def _step(self, index: int) -> Step:
        chapter, offset = self.locate(index)
        return self.narrated(chapter.step(offset))
