"""Harmless stand-ins for what would make a check wait, never end, or close the kernel."""

import builtins
import getpass
import itertools
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from inspect import isfunction
from io import StringIO
from threading import get_ident
from typing import Any, NoReturn

from tracer.exercises.checks.limits import MOST_SECONDS, Guard
from tracer.words.catalogue import Message

Namespace = dict[str, Any]


def _line_by_line(iterator: Any) -> type:
    """The same iterator, but with a line of Python for each step, where the guard can stop it."""
    return type(iterator.__name__, (iterator,), {"__next__": lambda self: iterator.__next__(self)})


# `list(combinations(level, 2))` in a loop would otherwise fill the memory within a single line.
_ITERATORS = {
    name: _line_by_line(getattr(itertools, name))
    for name in (
        *("count", "cycle", "repeat"),
        *("combinations", "combinations_with_replacement", "permutations", "product"),
    )
}


@contextmanager
def stand_ins(guard: Guard, students_globals: Namespace, printed: StringIO) -> Iterator[None]:
    """Inside this block the stand-ins are in place, and what is printed goes to `printed`."""

    def ask(*_: object, **__: object) -> NoReturn:
        guard.stop(Message("checks.stopped.input"))

    def leave(*_: object, **__: object) -> NoReturn:
        raise SystemExit

    def display(*values: object, **_: object) -> None:
        print(*values, sep="\n")

    replacements: list[tuple[object, str, object]] = [
        (sys, "stdout", printed),
        (sys, "stderr", printed),
        (sys, "stdin", StringIO()),
        (builtins, "display", display),
        (builtins, "input", ask),
        (builtins, "breakpoint", ask),
        (getpass, "getpass", ask),
        (builtins, "exit", leave),
        (builtins, "quit", leave),
        (os, "_exit", leave),
        (time, "sleep", _sleep_without_waiting(guard)),
        *((itertools, name, iterator) for name, iterator in _ITERATORS.items()),
    ]
    with ExitStack() as stack:

        def replace(namespace: Namespace, name: str, stand_in: object) -> None:
            stack.callback(namespace.__setitem__, name, namespace[name])
            namespace[name] = stand_in

        by_original = {}
        for module, name, stand_in in replacements:
            if name in vars(module):
                by_original[id(getattr(module, name))] = stand_in
                replace(vars(module), name, stand_in)
        for name, value in list(students_globals.items()):
            if callable(value) and id(value) in by_original:  # as after `from time import sleep`
                replace(students_globals, name, by_original[id(value)])
            elif name in ("exit", "quit") and callable(value) and not isfunction(value):
                replace(students_globals, name, leave)  # a notebook's own, which ends its kernel
        yield


def _sleep_without_waiting(guard: Guard) -> Callable[[float], None]:
    """A `sleep` that only adds up its seconds. The kernel's other threads still get a real one."""
    real_sleep, students_thread, total = time.sleep, get_ident(), 0.0

    def sleep(seconds: float) -> None:
        nonlocal total
        if get_ident() != students_thread:
            real_sleep(seconds)
        elif (total := total + seconds) > MOST_SECONDS:
            guard.stop(Message("checks.stopped.sleep", {"seconds": MOST_SECONDS}))

    return sleep
