"""The options of `read`, and how advice names them in Python, in a shell and in a widget."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any, Literal

from tracer.data.reading import controls
from tracer.words.catalogue import Message, TracerError, choose, quoted, say

LAYOUTS = ("baskets", "long", "onehot", "categorical")
NONE = "none"  # basket="none": no column is an id; item_separator="none": a cell is one item

_MOST_DIGITS = 100  # a column's title may be a long number, such as a bar code
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}

Front = Literal["python", "command", "widget"]
front: ContextVar[Front] = ContextVar("front", default="python")  # where messages will be read


@dataclass(frozen=True)
class Options:
    """What the user has settled. The rules decide whatever is left unset."""

    layout: str | None = None
    basket: Any = None
    item: Any = None
    ignore: Any = None
    quantity: Any = None
    header: bool | None = None
    skip: int | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    item_separator: str | None = None
    keep_case: bool = False
    keep_blank_rows: bool = False
    fill_down: bool = False

    @property
    def given(self) -> dict[str, Any]:
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value is not each.default}

    def unused(self, *names: str) -> list[Message]:
        """A note on those of these options that were given, for data that has no use for them."""
        given = {name: value for name, value in self.given.items() if name in names}
        return [Message("files.unused_option", {"given": Advice(**given)})] if given else []


OPTIONS = tuple(each.name for each in fields(Options))


def checked(given: Mapping[str, Any]) -> Options:
    """Options from keywords. A command line gives numbers as text, and unused lists as empty."""
    values = {name: _checked(name, value) for name, value in given.items() if value is not None}
    return Options(**{name: value for name, value in values.items() if value is not None})


def _checked(name: str, value: Any) -> Any:
    value = listed(value) if isinstance(value, Iterator) else value
    if any(isinstance(each, int) and abs(each) >= 10**_MOST_DIGITS for each in listed(value)):
        raise TracerError(say("settings.too_long", option=name, got="…", most=_MOST_DIGITS))
    match name:
        case "layout":
            return choose(name, value, LAYOUTS)
        case "basket" | "item" | "ignore" | "quantity":
            columns = listed(value)
            return columns[0] if len(columns) == 1 else columns or None
        case "header" | "keep_case" | "keep_blank_rows" | "fill_down":
            if isinstance(value, bool):
                return value
            example: object = True
        case "skip":
            if re.fullmatch(r"\d{1,12}", str(value)):
                return int(value)
            example = 2
        case "separator" | "item_separator":
            sign = _SEPARATOR_NAMES.get(value, value) if isinstance(value, str) else ""
            is_word = name == "item_separator" and sign in (NONE, "letters")
            if is_word or (len(sign) == 1 and sign not in '"\r\n'):
                return sign
            example = ";"
        case _:
            if isinstance(value, str) or (name == "sheet" and isinstance(value, Integral)):
                return value
            example = 1 if name == "sheet" else "cp949"
    fix = written(**{name: example})
    if front.get() == "widget":
        name = say("reading.quoted.control", control=controls.label(name))
    raise TracerError(say("reading.option.bad", name=name, got=quoted(value), fix=fix))


def listed(value: Any) -> list[Any]:
    """An option that names no column, one, or several, as a list."""
    if value is None:
        return []
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, str) else [value]


def as_flags() -> AbstractContextManager[None]:
    """Inside this block, messages write options as command-line flags."""
    return _advising("command")


def as_controls() -> AbstractContextManager[None]:
    """Inside this block, messages write options as the labels of a widget's controls."""
    return _advising("widget")


@contextmanager
def _advising(where: Front) -> Iterator[None]:
    before = front.set(where)
    try:
        yield
    finally:
        front.reset(before)


def written(**options: Any) -> str:
    """Options as the user would give them: `item="Name"`, `--item Name`, or a control's label."""
    match front.get():
        case "python":
            return ", ".join(f"{name}={_literal(value)}" for name, value in options.items())
        case "command":
            return " ".join(_flag(name, each) for name in options for each in listed(options[name]))
        case "widget":
            settings = [controls.setting(name, value) for name, value in options.items()]
            return say("reading.quoted.place", settings=settings)


class Advice:
    """Options that a note suggests. They are written out when and where the note is shown."""

    def __init__(self, **options: Any) -> None:
        self.options = options

    def __str__(self) -> str:
        return written(**self.options)


def _flag(name: str, value: object) -> str:
    flag = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    text = "tab" if value == "\t" else str(value)
    return f"--{flag}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
