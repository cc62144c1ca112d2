"""A bar for a stage that has taken more than a moment."""

import sys
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

from tracer.views.progress import QUIET_SECONDS
from tracer.words.catalogue import say

T = TypeVar("T")


def tracked(things: Sequence[T], stage: str) -> Iterator[T]:
    shown_from = monotonic() + QUIET_SECONDS
    for at, thing in enumerate(things):
        if monotonic() > shown_from:
            yield from _with_bar(things, at, say(f"worksheets.progress.{stage}"))
            return
        yield thing


def _with_bar(things: Sequence[T], done: int, stage: str) -> Iterator[T]:
    from tqdm.auto import tqdm

    bar = tqdm(things[done:], stage, len(things), leave=False, disable=None, initial=done)
    if bar.disable:  # in a pipe or a log file
        print(stage, file=sys.stderr)
    yield from bar
