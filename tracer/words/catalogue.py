"""Whole sentences by key, in the language in force.

`say("steps.count.frequent", ...)` takes `count.frequent` from `en/steps.toml` or `ko/steps.toml`.
In an entry:

    {n}                  a value; a count gets thousands separators, a list becomes "a, b and c"
    {n:basket|baskets}   the number and its noun
    {n:~is|are}          only the word that agrees with the number
    L_{k}  C_3  L_(k-1)  a table's name, with a real subscript wherever one can be shown
"""

import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from numbers import Integral
from pathlib import Path
from string import Formatter
from typing import Any

from tracer.words.terminal import allow_any_sign
from tracer.words.text import Span, Text, joined, spans_of

LANGUAGES = {"en": "English", "ko": "한국어"}
SYMBOLS = ("L", "F")
LANGUAGE_VARIABLE = "APRIORI_TRACER_LANG"

# From a key, its entry and the values for it, the entry to use instead.
Rewording = Callable[[str, str, Mapping[str, object]], str]

_LONGEST_QUOTE = 60
_rewording: ContextVar[Rewording | None] = ContextVar("rewording", default=None)
_language: ContextVar[str | None] = ContextVar("language", default=None)
_symbol: ContextVar[str] = ContextVar("symbol", default="L")
_TABLE_NAME = re.compile(r"\b([CL])_(\(k[-+]1\)|k|\d+|$)")


class TracerError(ValueError):
    """Something that the user can put right. The message names the cause and the fix."""


@dataclass(frozen=True)
class Message:
    """A sentence kept unsaid until the reader's language is known."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)

    def said(self) -> Text:
        return say(self.key, **self.values)


def say(key: str, /, **values: object) -> Text:
    """The catalogue's sentence, with `values` filled in."""
    topic, _, within = key.partition(".")
    entry = entries(language(), topic)[within]
    if reword := _rewording.get():
        entry = reword(key, entry, values)
    spans: list[Span] = []
    for literal, is_subscript, name, forms in _template(entry):
        spans += [(_symbol.get() if style == "symbol" else part, style) for part, style in literal]
        if name is None:
            continue
        value = values[name]
        if is_subscript:
            spans.append((str(value), "sub"))
        elif forms:
            word = forms.removeprefix("~").split("|")[0 if value == 1 else 1]
            spans.append((word if forms.startswith("~") else f"{_shown(value)} {word}", ""))
        else:
            spans += spans_of(_shown(value))
    return Text(spans)


def language() -> str:
    """The language in force: that of the enclosing `speaking`, or else the user's setting."""
    return _language.get() or _known(os.environ.get(LANGUAGE_VARIABLE) or "en")


def symbol() -> str:
    """The letter in force for L_k."""
    return _symbol.get()


def set_language(lang: str) -> None:
    """Make "en" or "ko" the language of everything that is given no `lang=`."""
    os.environ[LANGUAGE_VARIABLE] = _known(lang)


@contextmanager
def speaking(lang: str | None, symbol: str | None = None) -> Iterator[None]:
    """Inside this block, speak `lang` and write L_k with `symbol`. None changes nothing."""
    allow_any_sign()  # what is said here may be printed next
    language_before = _language.set(_language.get() if lang is None else _known(lang))
    symbol_before = _symbol.set(_symbol.get() if symbol is None else symbol)
    try:
        choose("notation", _symbol.get(), SYMBOLS)
        yield
    finally:
        _language.reset(language_before)
        _symbol.reset(symbol_before)


@contextmanager
def rewording(reword: Rewording | None) -> Iterator[None]:
    """Inside this block, each entry goes through `reword` before its values are filled in."""
    before = _rewording.set(reword)
    try:
        yield
    finally:
        _rewording.reset(before)


def quoted(value: object) -> str:
    """A user's value as Python writes it, for an error. A long one is cut short."""
    try:
        return cut_short(repr(value))
    except (ValueError, RecursionError):  # thousands of digits, or of brackets
        return "…"


def cut_short(text: str, most: int = _LONGEST_QUOTE) -> str:
    """The start of a user's text, if all of it would drown the error that it stands in."""
    return text if len(text) <= most else f"{text[:most]}…"


def choose(option: str, value: object, choices: tuple[str, ...]) -> Any:
    """`value`, if it is one of the `choices` that `option=` allows."""
    if not isinstance(value, str) or value not in choices:
        allowed = ", ".join(f'"{choice}"' for choice in choices)
        got = quoted(value)
        raise TracerError(say("common.bad_choice", option=option, got=got, allowed=allowed))
    return value


@cache
def entries(lang: str, topic: str) -> dict[str, str]:
    """One file of a catalogue, by dotted key."""
    source = (Path(__file__).parent / lang / f"{topic}.toml").read_text(encoding="utf-8")
    return dict(_flattened(tomllib.loads(source)))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flattened(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry


def _known(lang: object) -> str:
    if isinstance(lang, str) and lang in LANGUAGES:
        return lang
    with speaking("en"):
        return str(choose("lang", lang, tuple(LANGUAGES)))


@cache
def _template(entry: str) -> list[tuple[list[Span], bool, str | None, str | None]]:
    """An entry as runs of: fixed spans, whether a subscript follows, a placeholder, its forms."""
    runs = []
    for literal, placeholder, forms, _ in Formatter().parse(entry):
        first, *rest = _TABLE_NAME.split(literal)
        spans: list[Span] = [(first, "")]
        for letter, index, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            spans += [(letter, "symbol" if letter == "L" else ""), (index.strip("()"), "sub")]
            spans.append((after, ""))
        runs.append((spans, bool(rest) and not rest[-2], placeholder, forms))
    return runs


def _shown(value: object) -> str:
    match value:
        case str():
            return value
        case Message():
            return value.said()
        case Integral():
            return f"{value:,}"
        case [*most, last] if most:
            return say("common.list", most=joined(map(_shown, most), ", "), last=last)
        case [only]:
            return _shown(only)
        case []:
            return say("common.none")
    return str(value)
