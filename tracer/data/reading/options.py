"""The options of `read`, and how to write them for pasting."""

import json
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any

from tracer.words.catalogue import TracerError, choose, say

LAYOUTS = ("baskets", "long", "onehot", "categorical")
NONE = "none"  # basket="none": no column is an id; item_separator="none": a cell is one item

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_as_flags = ContextVar("as_flags", default=False)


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


OPTIONS = tuple(each.name for each in fields(Options))


def checked(given: Mapping[str, Any]) -> Options:
    """Options from keywords. A command line gives numbers as text, and unused lists as empty."""
    values = {name: _checked(name, value) for name, value in given.items() if value is not None}
    return Options(**{name: value for name, value in values.items() if value is not None})


def _checked(name: str, value: Any) -> Any:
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
            if str(value).isdecimal():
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
    raise TracerError(say("reading.option.bad", name=name, got=repr(value), fix=fix))


def listed(value: Any) -> list[Any]:
    """An option that names no column, one, or several, as a list."""
    if value is None:
        return []
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, str) else [value]


@contextmanager
def as_flags() -> Iterator[None]:
    """Inside this block, messages write options as command-line flags."""
    before = _as_flags.set(True)
    try:
        yield
    finally:
        _as_flags.reset(before)


def written(**options: Any) -> str:
    """Options as the user would type them: `item="Name"`, or `--item Name`."""
    if _as_flags.get():
        return " ".join(_flag(name, each) for name in options for each in listed(options[name]))
    return ", ".join(f"{name}={_literal(value)}" for name, value in options.items())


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
