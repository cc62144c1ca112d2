"""One call of a student's function, which may be a stub, raise, print, or never end."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from io import StringIO
from traceback import walk_tb
from typing import Any

from tracer.words.catalogue import say

Function = Callable[..., Any]
_MOST_LINES, _MOST_SHOWN = 200_000, 400


class _Endless(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it through."""


@dataclass(frozen=True)
class Call:
    given: tuple[Any, ...]
    result: Any = None
    error: str = ""
    is_stub: bool = False
    changed_arguments: bool = False

    @property
    def arguments(self) -> str:
        return ", ".join(map(_as_code, self.given))

    @property
    def shown_result(self) -> str:
        text = _as_code(self.result)
        return text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "…"


def call(f: Function, arguments: tuple[Any, ...]) -> Call:
    passed = deepcopy(arguments)
    try:
        with redirect_stdout(StringIO()), _line_limit():
            result = f(*passed)
            result = [each for each in result] if isinstance(result, Iterator) else result  # noqa: C416
    except _Endless:
        return Call(arguments, error=say("checks.endless", lines=_MOST_LINES))
    except Exception as error:
        return Call(
            arguments, error=_described(f, error), is_stub=type(error) is NotImplementedError
        )
    is_stub = result is None or result is ...
    changed = any(_members(a) != _members(b) for a, b in zip(passed, arguments, strict=True))
    return Call(arguments, result, is_stub=is_stub, changed_arguments=changed)


def takes_two(f: Function) -> bool:
    """Whether `f` cannot be called with one argument."""
    try:
        signature(f).bind(None)
    except TypeError:
        return True
    except ValueError:  # a built-in with no signature
        pass
    return False


@contextmanager
def _line_limit() -> Iterator[None]:
    lines = 0

    def count(*_: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > _MOST_LINES:
            raise _Endless
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def _described(f: Function, error: Exception) -> str:
    values = {"error": type(error).__name__, "cause": str(error)[:_MOST_SHOWN]}
    code = getattr(f, "__code__", None)
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code is code]
    return (
        say("checks.raised_at", **values, line=lines[-1])
        if lines
        else say("checks.raised", **values)
    )


def _members(argument: object) -> object:
    """Sorting a list in place does no harm."""
    return sorted(map(_as_code, argument)) if isinstance(argument, list) else argument


def _as_code(value: object) -> str:
    """`repr`, but with sets in order."""
    match value:
        case set() | frozenset() if value:
            members = "{" + ", ".join(sorted(map(_as_code, value))) + "}"
            return members if isinstance(value, set) else f"frozenset({members})"
        case list():
            return f"[{', '.join(map(_as_code, value))}]"
        case dict():
            return "{" + ", ".join(f"{_as_code(k)}: {_as_code(v)}" for k, v in value.items()) + "}"
    return repr(value)
