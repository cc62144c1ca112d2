"""What a long run is doing, on stderr or under a notebook's cell. A short run shows nothing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from tracer.engine.apriori import Phase, Progress
from tracer.words.catalogue import say

QUIET_SECONDS = 1.0
_FORMAT = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A callback for the engine. Its bar is gone when the block ends, even by an interrupt."""
    display = _Display(shown_from=monotonic() + QUIET_SECONDS)
    try:
        yield display.update
    finally:
        if display.bar is not None:
            display.bar.n = 1  # a notebook would keep an unfinished bar, in red
            display.bar.close()


class _Display:
    def __init__(self, shown_from: float) -> None:
        self.shown_from = shown_from
        self.bar: Any = None
        self.stage: tuple[Phase, int] | None = None

    def update(self, phase: Phase, k: int, done: float) -> None:
        if monotonic() < self.shown_from:
            return
        if (phase, k) != self.stage:
            self.stage = phase, k
            self._begin(say(f"limits.progress.{phase}", k=k))
        self.bar.update(done - self.bar.n)

    def _begin(self, stage: str) -> None:
        if self.bar is None:
            from tqdm.auto import tqdm

            # With disable=None, tqdm draws no bar in a pipe or a log file.
            self.bar = tqdm(
                desc=stage, total=1, bar_format=_FORMAT, leave=False, disable=None, miniters=0
            )
        if self.bar.disable:
            print(stage, file=sys.stderr)
        else:
            self.bar.n = 0
            self.bar.set_description_str(stage)
