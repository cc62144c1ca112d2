"""The questions that a lecturer chooses, as they are written, and how points are shared out."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from inspect import signature
from math import floor
from typing import Any

from tracer.exercises.questions import KINDS
from tracer.words.catalogue import TracerError, choose, say

SOURCES = ("auto", "own", "counts")
_UNITS = tuple(Fraction(1, parts) for parts in (1, 2, 4, 10, 100))


@dataclass(frozen=True)
class Task:
    """A kind of question with its options. Without `points` it is worth its usual marks."""

    kind: str
    options: Mapping[str, Any] = field(default_factory=dict)
    points: Fraction | None = None
    source: str = "auto"  # "own" is data for this question alone, and "counts" a 2×2 table

    @property
    def inner_kind(self) -> str:
        """What is asked, even where it is asked as multiple choice."""
        return str(self.options.get("of", "frequent")) if self.kind == "choice" else self.kind

    def having(self, **options: Any) -> "Task":
        """With these options, wherever the lecturer gave none."""
        return replace(self, options={**options, **self.options})


def kinds() -> tuple[str, ...]:
    return (*KINDS, "choice")


def options_of(kind: str) -> list[str]:
    return ["of"] if kind == "choice" else list(signature(KINDS[kind]).parameters)[1:]


def usual_tasks(difficulty: str, *, has_triples: bool = True) -> list[Task]:
    """An exam that fits the two sides of one sheet."""
    rules = f"rules shape={2 if has_triples and difficulty != 'easy' else 1},1"
    written = {
        "easy": f"run; confidence; lift; {rules}; lattice",
        "medium": f"run; {rules}; lift; lattice; generate",
        "hard": f"run; {rules}; lift; lattice; generate unsorted",
    }
    return read_tasks(written[difficulty])


def read_tasks(written: object) -> list[Task]:
    """From "run, lift", from "frequent k=3 points=4; lift", or from a list of such or of dicts.

    >>> read_tasks("rules shape=2,1; lift")[0].options
    {'shape': [2, 1]}
    """
    match written:
        case str():
            entries = written.split(";") if "=" in written else written.replace(";", ",").split(",")
            return [_task(_fields(entry)) for entry in entries if entry.strip()]
        case Mapping():
            return [_task(dict(written))]
        case Iterable():
            return [task for entry in written for task in read_tasks(entry)]
    raise TracerError(say("worksheets.error.question", got=repr(written)))


def as_points(written: object) -> Fraction:
    try:
        points = Fraction(str(written))
    except (ValueError, ZeroDivisionError):
        points = Fraction(0)
    if points <= 0 or (points / _UNITS[-1]).denominator > 1:
        raise TracerError(say("worksheets.error.points", got=str(written)))
    return points


def shared_out(points: Fraction, weights: Sequence[Fraction | int]) -> list[Fraction]:
    """In proportion to `weights`, in the roundest amounts that leave nobody with nothing.

    >>> [float(each) for each in shared_out(Fraction(10), [4, 1, 1])]
    [6.0, 2.0, 2.0]
    """
    due = [points * weight / sum(weights) for weight in weights]
    for unit in _UNITS:
        if (points / unit).denominator == 1 and min(due) >= unit:
            shares = [floor(each / unit) * unit for each in due]
            # The remainder goes to the most short-changed, and among equals to the smallest.
            by_loss = sorted(range(len(due)), key=lambda at: (shares[at] - due[at], due[at]))
            for at in by_loss[: int((points - sum(shares)) / unit)]:
                shares[at] += unit
            return shares
    raise TracerError(say("worksheets.error.few_points", points=plain(points), n=len(weights)))


def plain(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)


def _task(fields: dict[str, Any]) -> Task:
    kind = choose("question", fields.pop("kind", None), kinds())
    points = as_points(fields.pop("points")) if "points" in fields else None
    source = choose("source", fields.pop("source", "auto"), SOURCES)
    task = Task(kind, {name: _storable(value) for name, value in fields.items()}, points, source)
    choose("of", task.inner_kind, tuple(KINDS))
    if source == "counts" and "rule" not in options_of(task.inner_kind):
        raise TracerError(say("worksheets.error.no_counts", kind=task.inner_kind))
    return task


def _fields(entry: str) -> dict[str, Any]:
    try:
        kind, *words = shlex.split(entry)
    except ValueError:
        raise TracerError(say("worksheets.error.question", got=entry.strip())) from None
    fields: dict[str, Any] = {"kind": kind}
    for word in words:
        name, equals, text = word.partition("=")
        fields[name] = _value(name, text) if equals else True
    return fields


def _value(name: str, text: str) -> object:
    if name == "shape":
        return [_value("side", side) for side in text.strip("()").split(",")]
    is_number = text.isdecimal() and text == str(int(text))
    return int(text) if is_number else {"true": True, "false": False}.get(text.lower(), text)


def _storable(value: object) -> object:
    """As JSON can hold it. Sets are sorted, so that every process writes the same file."""
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if isinstance(value, list | tuple):
        return list(map(_storable, value))
    return value if isinstance(value, int | str | None) else str(value)
