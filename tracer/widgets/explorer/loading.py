"""Reading baskets for a widget: from what, under which options, and what came of it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, Self

from tracer.data.baskets import Baskets
from tracer.data.reading import Ambiguous, Reading, read, read_text
from tracer.data.reading.files import check_size, is_path
from tracer.widgets.explorer.advice import naming_controls
from tracer.words import notation
from tracer.words.catalogue import Message, TracerError, language, say
from tracer.words.text import Text, joined

TYPED = Message("explorer.source.typed")
_FEW_BASKETS = 20  # more than these are not all in view, so a description quotes the first


@dataclass(frozen=True)
class Source:
    """`reader(**options)` gives the baskets, as often as it is called."""

    name: Message
    reader: Callable[..., Baskets]
    options: Mapping[str, Any] = field(default_factory=dict)
    text: str = ""  # what was typed, if anything
    takes_options: bool = True  # baskets that were read elsewhere do not

    def having(self, options: Mapping[str, Any]) -> Self:
        """The same data under these options. An option that is None is left to the reader."""
        return replace(self, options={k: v for k, v in options.items() if v is not None})


@dataclass(frozen=True)
class Choice:
    """One of several fair readings, and the first baskets that it would give."""

    label: str
    preview: str
    source: Source


@dataclass(frozen=True)
class Attempt:
    """A source with its baskets, or else with a problem and any readings to choose among."""

    source: Source
    baskets: Baskets | None = None
    problem: str = ""
    choices: tuple[Choice, ...] = ()


def typed(text: str) -> Source:
    return Source(TYPED, partial(read_text, text), text=text)


def uploaded(name: str, content: bytes, size: int) -> Source:
    """A file from the browser, which sends only the `size` of one that is too large."""

    def reader(**options: Any) -> Baskets:
        check_size(size)
        file = BytesIO(content)
        file.name = name
        return read(file, **options)

    return Source(_file_called(name), reader)


def given(data: Any) -> Source:
    """Whatever `tracer.read` takes."""
    if isinstance(data, str) and not is_path(data):
        return typed(data)
    if isinstance(data, str | PathLike):
        return Source(_file_called(Path(data).name), partial(read, data))
    if isinstance(data, Iterator) and not hasattr(data, "read"):
        data = list(data)  # a generator could be read only once
    name = Message("explorer.source.given")
    return Source(name, partial(read, data), takes_options=not isinstance(data, Baskets))


def attempt(source: Source) -> Attempt:
    """Read the source. What goes wrong is kept, worded for a widget, and never raised."""
    with naming_controls({}):
        try:
            return Attempt(source, replace(source.reader(**source.options), lang=language()))
        except Ambiguous as error:
            choices = tuple(_choice(source, reading) for reading in error.readings)
            return Attempt(source, None, error.cause.said(), choices)
        except TracerError as error:
            return Attempt(source, None, error.args[0])


def attempt_file(source: Source, last: Attempt | None) -> Attempt:
    """Read a new upload. A file that is sent again, perhaps mended, keeps its options."""
    is_again = last is not None and last.source.name == source.name
    return attempt(source.having(last.source.options) if last and is_again else source)


def described(baskets: Baskets, *, notes: bool = True) -> Text:
    """Their size, how they were read and tidied, and the first few of many."""
    with naming_controls({}):
        size, *how = baskets.description()
    first = [_preview(baskets)] if len(baskets) > _FEW_BASKETS else []
    return joined([size, *(how if notes else []), *first])


def _file_called(name: str) -> Message:
    return Message("explorer.source.file", {"name": Text([(notation.name(name), "name")])})


def _choice(source: Source, reading: Reading) -> Choice:
    settled = source.having(reading.options)
    preview: str
    try:
        preview = _preview(settled.reader(**settled.options))
    except Ambiguous as error:  # this reading leads to another question
        preview = error.cause.said()
    except TracerError as error:
        preview = error.args[0]
    return Choice(reading.label.said(), preview, settled)


def _preview(baskets: Baskets) -> Text:
    first = [notation.itemset([*each[:5], "…"] if len(each) > 5 else each) for each in baskets[:3]]
    return say("explorer.preview", baskets=notation.some(first, len(baskets)))
