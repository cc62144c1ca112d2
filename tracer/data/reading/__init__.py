"""Baskets from files, typed text and Python values."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from tracer.data.baskets import Baskets, from_lists
from tracer.words.catalogue import Message, TracerError, say, speaking


class Ambiguous(TracerError):
    """The data has more than one fair reading."""

    cause: Message
    readings: Sequence[Any]


@contextmanager
def as_flags() -> Iterator[None]:
    yield


def read(data: Any, *, lang: str | None = None, **options: Any) -> Baskets:
    with speaking(lang):
        if isinstance(data, Baskets):
            return data
        if isinstance(data, os.PathLike) or (isinstance(data, str) and os.path.isfile(data)):
            return read_text(Path(data).read_text(encoding="utf-8-sig"), lang=lang)
        if isinstance(data, str):
            if re.fullmatch(r".*\.[a-zA-Z]{3,4}", data):
                raise TracerError(say("reading.missing", path=data))
            return read_text(data, lang=lang)
        if isinstance(data, Mapping):
            return replace(from_lists(list(data.values()), list(data)), lang=lang)
        return replace(from_lists(list(data)), lang=lang)


def read_text(text: str, *, lang: str | None = None, **options: Any) -> Baskets:
    lines = text.strip().splitlines() if "\n" in text.strip() else text.split("/")
    rows = [line.split("," if "," in text else None) for line in lines if line.strip()]
    with speaking(lang):
        return replace(from_lists([[cell.strip() for cell in row] for row in rows]), lang=lang)
