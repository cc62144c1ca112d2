"""The questions that a lecturer chooses, as they are written, and how points are shared out."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from inspect import signature
from math import floor
from typing import Any

from tracer.exercises.questions import KINDS
from tracer.record.settings import exact_number
from tracer.words.catalogue import TracerError, choose, cut_short, quoted, say
from tracer.worksheets.task_options import checked_value, from_text

SOURCES = ("auto", "own", "counts")
_MOST_POINTS = 10**9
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


def read_tasks(written: Any) -> list[Task]:
    """From "run, lift", from "frequent k=3 points=4; lift", or from a list of such or of dicts.

    >>> read_tasks("rules shape=2,1; lift")[0].options
    {'shape': [2, 1]}
    """
    is_list = isinstance(written, Iterable) and not isinstance(written, str | bytes | Mapping)
    return [task for entry in (written if is_list else [written]) for task in _tasks_in(entry)]


def _tasks_in(entry: object) -> list[Task]:
    match entry:
        case str():
            texts = entry.split(";") if "=" in entry else entry.replace(";", ",").split(",")
            return [_task(_fields(text)) for text in texts if text.strip()]
        case Mapping():
            return [_task({str(name): value for name, value in entry.items()})]
        case list() | tuple() if all(isinstance(each, str | Mapping) for each in entry):
            return read_tasks(entry)
    raise TracerError(say("worksheets.error.question", got=quoted(entry)))


def as_points(written: object) -> Fraction:
    """An amount of points, in hundredths at the finest."""
    points = exact_number("points", written) or Fraction(0)
    is_amount = 0 < points <= _MOST_POINTS and (points / _UNITS[-1]).denominator == 1
    if not is_amount or "%" in str(written):
        got = cut_short(str(written))
        raise TracerError(say("worksheets.error.points", got=got, most=_MOST_POINTS))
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
    asked = choose("of", fields.get("of", "frequent"), tuple(KINDS)) if kind == "choice" else kind
    if source == "counts" and "rule" not in options_of(asked):
        raise TracerError(say("worksheets.error.no_counts", kind=asked))
    known = [*options_of(asked), *("of", "seed") * (kind == "choice"), "points", "source", "lang"]
    for name in fields:
        if name not in known:
            raise TracerError(say("settings.unknown", got=name, options=known))
    options = {name: checked_value(asked, name, value) for name, value in fields.items()}
    return Task(kind, options, points, source)


def _fields(entry: str) -> dict[str, Any]:
    try:
        kind, *words = shlex.split(entry)
    except ValueError:
        raise TracerError(say("worksheets.error.question", got=entry.strip())) from None
    fields: dict[str, Any] = {"kind": kind}
    for word in words:
        name, equals, text = word.partition("=")
        if name in fields:
            raise TracerError(say("worksheets.error.twice", got=entry.strip(), name=name))
        fields[name] = from_text(name, text) if equals else True
    return fields
