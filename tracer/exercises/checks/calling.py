"""One call of a student's function, which may be a stub, raise, print, or never end."""

import linecache
import reprlib
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from inspect import signature, unwrap
from io import StringIO
from traceback import format_exception_only, walk_tb
from typing import Any

from tracer.exercises.checks.limits import Guard
from tracer.exercises.checks.stand_ins import Namespace, stand_ins
from tracer.words.catalogue import Message

Function = Callable[..., Any]
MOST_CHARACTERS = 500  # of a result, an error or printed text that a report shows


class Yielded(list[Any]):
    """The values of a generator, or of any other iterator, that the function returned."""


@dataclass(frozen=True)
class Call:
    """What came of a call: a result, or else an `error` and the `place` where it arose."""

    printed: str
    result: Any = None
    shown_result: str = ""  # as it was then, for a later call may change the result
    is_stub: bool = False
    changed_arguments: bool = False
    error: Message | None = None
    place: Message | None = None
    raised: type[BaseException] | None = None

    @property
    def was_stopped(self) -> bool:
        return self.error is not None and self.raised is None


def call(f: Function, arguments: tuple[Any, ...]) -> Call:
    """Call `f` on a copy of `arguments`, under guard. Only the user's interrupt is raised."""
    passed = [list(map(copy, each)) if isinstance(each, list) else each for each in arguments]
    output, students_globals = StringIO(), _globals_of(f)
    guard = Guard(partial(stand_ins, students_globals=students_globals, printed=output))
    result = error = place = raised = None
    try:
        result = guard.run(lambda: _drained(f(*passed)))
    except KeyboardInterrupt:
        raise
    except BaseException as exception:
        error, place = _described(exception), _place(exception, students_globals)
        raised = type(exception)
    printed = "" if output.closed else output.getvalue()[:MOST_CHARACTERS]
    if guard.reason:
        return Call(printed, error=guard.reason, place=place)
    if error:
        is_stub = raised is NotImplementedError
        return Call(printed, is_stub=is_stub, error=error, place=place, raised=raised)
    is_stub = result is None or result is ...
    return Call(printed, result, as_code(result), is_stub, any(map(_is_changed, passed, arguments)))


def needs_two_arguments(f: Function) -> bool:
    """Whether `f` cannot be called with one argument."""
    try:
        signature(f).bind(None)
    except TypeError:
        return True
    except ValueError:  # a built-in with no signature
        pass
    return False


class _Code(reprlib.Repr):
    """`repr` with sets and dicts in order, and bounded even for a list that holds itself."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxother = 3, MOST_CHARACTERS
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdict = 40

    def repr_Yielded(self, values: Yielded, level: int) -> str:
        return f"iter({self.repr_list(values, level)})"

    def repr_int(self, number: int, level: int) -> str:
        return "..." if number.bit_length() > 1_000 else super().repr_int(number, level)


as_code = _Code().repr


def _globals_of(f: Function) -> Namespace:
    return getattr(unwrap(f.func if isinstance(f, partial) else f), "__globals__", {})


def _drained(result: Any) -> Any:
    """Run an iterator to its end, one value to a line, so that the guard can stop it."""
    if not isinstance(result, Iterator):
        return result
    return Yielded(each for each in result)


def _described(exception: BaseException) -> Message:
    if isinstance(exception, SystemExit):
        return Message("checks.exited")
    text = "".join(format_exception_only(exception)).strip()
    return Message("checks.raised", {"error": text[:MOST_CHARACTERS]})


def _place(exception: BaseException, students_globals: Namespace) -> Message | None:
    """The last line of the student's own code that ran, if its text can be found."""
    for frame, line in reversed(list(walk_tb(exception.__traceback__))):
        if frame.f_globals is students_globals:
            code = linecache.getline(frame.f_code.co_filename, line or 0).strip()
            values = {"line": line, "code": code[:MOST_CHARACTERS]}
            return Message("checks.place", values) if code else None
    return None


def _is_changed(passed: Any, original: Any) -> bool:
    """Whether a list no longer holds what it did. Sorting it in place does no harm."""
    return isinstance(original, list) and (
        len(passed) != len(original)
        or sorted(map(as_code, passed)) != sorted(map(as_code, original))
    )
