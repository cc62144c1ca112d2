"""Opening our own JSON files, which may have been cut short or edited since they were written."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tracer.words.catalogue import Message, TracerError, rewording, say
from tracer.words.text import joined

# What a field may hold: a type, a tuple of choices, a list of one shape, or a dict of shapes.
Shape = Any

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # JSON can spell one, and nothing can print it


def read_json(path: Path) -> Any:
    """What the file holds, or None if it is not JSON."""
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise TracerError(say("files.unreadable", path=str(path), cause=error.strerror)) from None
    except (ValueError, RecursionError):
        return None


def check_format(stored: Any, name: str, newest: int, damaged: Message) -> None:
    """Refuse what is not in the format of this `name`, or is in a version after the `newest`."""
    if not isinstance(stored, Mapping) or stored.get("format") != name:
        raise TracerError(damaged.said())
    with reporting_damage(damaged):
        check_shape(stored, {"version": int})
        check_field(stored["version"] >= 1, "version")
    if stored["version"] > newest:
        versions = {"version": stored["version"], "known": newest}
        raise TracerError(say("files.newer", **damaged.values, **versions))


@contextmanager
def reporting_damage(damaged: Message) -> Iterator[None]:
    """Inside this block, every fault is the file's: `damaged` is said, and then the cause."""
    try:
        with rewording(None):  # a cause names the file's fields, even on the command line
            yield
    except TracerError as error:
        raise TracerError(joined([damaged.said(), str(error)])) from None
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        raise TracerError(damaged.said()) from None


def check_shape(value: Any, shape: Shape, field: str = "") -> None:
    """Refuse a value that lacks the `shape`, and name the innermost field that is at fault.

    >>> check_shape({"ids": [1, 2], "lang": "ko"}, {"ids": [int], "lang": ("en", "ko")})
    """
    match shape:
        case dict():
            check_field(isinstance(value, Mapping), field)
            for name, inner in shape.items():
                check_field(name in value, name)
                check_shape(value[name], inner, name)
        case [inner] if isinstance(shape, list):
            check_field(isinstance(value, list), field)
            for each in value:
                check_shape(each, inner, field)
        case tuple():
            check_field(value in shape, field)
        case _:
            check_field(isinstance(value, shape) and not isinstance(value, bool), field)
            check_field(not (isinstance(value, str) and _HALF_CHARACTER.search(value)), field)


def check_field(is_sound: bool, field: str) -> None:
    if not is_sound:
        raise TracerError(say("files.bad_field", field=field))
