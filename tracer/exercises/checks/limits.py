"""Stop a student's code when it runs too long, takes too much memory or recurses too deeply.

Python's trace hook looks in before every line. That needs no second process, thread or timer, so
it is the same on every system, and a busy machine changes nothing.
"""

import signal
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from opcode import opmap
from time import perf_counter, process_time
from types import FrameType
from typing import Any, NoReturn, TypeVar

from tracer.words.catalogue import Message

MOST_LINES = 1_000_000
MOST_MEGABYTES = 50
MOST_SECONDS = 10  # of processor time, for a loop whose few lines are each very slow
MOST_DEPTH = 200

_MEGABYTE = 1_000_000
_LINES_TO_CLEAN_UP = 1_000
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, which starts no line

Result = TypeVar("Result")


class Stopped(BaseException):
    """Raised inside the student's code. It is no Exception, so `except Exception` lets it by."""


class Guard:
    """Runs one piece of work within the limits. `reason` says why it was stopped, if it was."""

    def __init__(self, surroundings: Callable[["Guard"], AbstractContextManager[object]]) -> None:
        self.reason: Message | None = None
        self._surroundings = surroundings
        self._in_force = ExitStack()
        self._lines_left, self._depth = MOST_LINES, 0
        self._importing = self._interrupted = False

    def run(self, work: Callable[[], Result]) -> Result:
        """Return what `work` returns. The user's interrupt is raised even if `work` caught it."""
        before = sys.gettrace()
        with self._noting_interrupts(), self._in_force:
            self._start()
            sys.settrace(self._on_event)
            try:
                return work()
            finally:
                sys.settrace(before)

    def stop(self, reason: Message) -> NoReturn:
        """Raise `Stopped`. Code that carries on after a brief clean-up gets it on every line."""
        if self.reason is None:
            self.reason, self._lines_left = reason, _LINES_TO_CLEAN_UP
            self._allow(megabytes=1, seconds=0.1)
        else:
            self._lines_left = 0
        raise Stopped

    def _start(self) -> None:
        self._in_force.enter_context(self._surroundings(self))
        if not tracemalloc.is_tracing():
            tracemalloc.start()
            self._in_force.callback(tracemalloc.stop)
        self._allow(MOST_MEGABYTES, MOST_SECONDS)

    def _allow(self, megabytes: int, seconds: float) -> None:
        self._most_memory = tracemalloc.get_traced_memory()[0] + megabytes * _MEGABYTE
        self._deadline, self._earliest_deadline = process_time() + seconds, perf_counter() + seconds

    def _on_event(self, frame: FrameType, event: str, _: object) -> Any:
        """The trace hook. It returns the hook for the frame's next event."""
        if event == "call":
            return self._on_call(frame)
        if event == "return" and self._importing:
            self._importing = False
            self._start()
        elif event == "return":
            self._depth -= 1
        elif event != "exception" and not self._importing and (reason := self._overrun()):
            frame.f_trace = _HookRestorer(frame, self._on_event)
            self.stop(reason)
        return self._on_event

    def _on_call(self, frame: FrameType) -> Any:
        if self._importing or frame.f_globals is globals():
            return None
        # An import that is cut short leaves its module broken, so it runs free of everything.
        if frame.f_code.co_name == "_find_and_load":
            self._importing = True
            self._in_force.close()
        else:
            self._depth += 1
            frame.f_trace = self._on_event
            if _JUMP_TO_ITSELF in frame.f_code.co_code:
                frame.f_trace_opcodes = True
        return self._on_event

    def _overrun(self) -> Message | None:
        """Count one more line, and return the limit that has been passed, if any has."""
        self._lines_left -= 1
        if self._lines_left < 0:
            return Message("checks.stopped.lines", {"lines": MOST_LINES})
        if self._depth > MOST_DEPTH:
            return Message("checks.stopped.depth", {"depth": MOST_DEPTH})
        if tracemalloc.get_traced_memory()[0] > self._most_memory:
            return Message("checks.stopped.memory", {"megabytes": MOST_MEGABYTES})
        # The wall clock is asked first only because it is far quicker to read.
        if perf_counter() > self._earliest_deadline and process_time() > self._deadline:
            return Message("checks.stopped.seconds", {"seconds": MOST_SECONDS})
        return None

    @contextmanager
    def _noting_interrupts(self) -> Iterator[None]:
        try:
            with ExitStack() as stack:
                with suppress(ValueError):  # no other thread than the main one is interrupted
                    before = signal.signal(signal.SIGINT, self._on_interrupt)
                    stack.callback(signal.signal, signal.SIGINT, before)
                yield
        finally:
            if self._interrupted:
                raise KeyboardInterrupt from None

    def _on_interrupt(self, _: int, frame: FrameType | None) -> None:
        """Note the interrupt, and raise it now unless it would land in the guard's own code."""
        self._interrupted, self._lines_left = True, 0
        if sys.gettrace() != self._on_event or frame is None or frame.f_globals is globals():
            return
        while frame and frame.f_globals is not globals():
            frame = frame.f_back
        if frame and frame.f_code is Guard.run.__code__:
            raise KeyboardInterrupt


class _HookRestorer:
    """Puts the trace hook back, so that a bare `except:` cannot make a loop unstoppable.

    When a hook raises, Python switches tracing off and then drops the frame's `f_trace`. Left in
    that place, this object is deleted at just that moment.
    """

    def __init__(self, frame: FrameType, hook: Callable[[FrameType, str, Any], Any]) -> None:
        self._frame, self._hook = frame, hook

    def __call__(self, *_: object) -> None:
        """An `f_trace` has to be callable."""

    def __del__(self) -> None:
        self._frame.f_trace = self._hook
        sys.settrace(self._hook)
