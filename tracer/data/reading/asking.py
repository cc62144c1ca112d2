"""Asking which of several fair readings is meant."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tracer.data.reading.options import Options, written
from tracer.words.catalogue import Message, TracerError, say
from tracer.words.text import joined


@dataclass(frozen=True)
class Reading:
    """`read(data, **options)` gives the reading that `label` describes."""

    label: Message
    options: dict[str, Any]


class Ambiguous(TracerError):
    """The data has several fair readings, and the message gives each as options to paste."""

    def __init__(self, cause: Message, readings: Sequence[Reading]) -> None:
        self.cause, self.readings = cause, tuple(readings)
        lines = [
            say("reading.ask.line", options=written(**each.options), label=each.label)
            for each in readings
        ]
        super().__init__(joined([say("reading.ask.choose", cause=cause), *lines], "\n  "))

    def __reduce__(self) -> tuple[Any, ...]:
        return Ambiguous, (self.cause, self.readings)


def words(key: str, /, **values: object) -> Message:
    """A sentence of the reader's catalogue."""
    return Message(f"reading.{key}", values)


def refusal(key: str, /, **values: object) -> TracerError:
    return TracerError(words(key, **values).said())


def ask(
    cause: Message, options: Options, readings: Iterable[tuple[Message, dict[str, Any]]]
) -> Ambiguous:
    """Each reading is a label, and the options that it adds to those already given."""
    return Ambiguous(cause, [Reading(label, options.given | more) for label, more in readings])
