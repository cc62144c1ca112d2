"""A sequence whose members are made when they are asked for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, overload

T = TypeVar("T")
_SHOWN = 60


class Lazy(Sequence[T]):
    """Reads like a list and equals one, but a million members cost nothing until they are read."""

    def __init__(self, length: int, member: Callable[[int], T]) -> None:
        self._positions = range(length)
        self._member = member

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> "Lazy[T]": ...
    def __getitem__(self, index: int | slice) -> "T | Lazy[T]":
        at = self._positions[index]
        if isinstance(at, range):
            return Lazy(len(at), lambda i: self._member(at[i]))
        return self._member(at)

    def __iter__(self) -> Iterator[T]:
        return map(self._member, self._positions)

    def __add__(self, other: Iterable[T]) -> list[T]:
        return [*self, *other]

    def __radd__(self, other: Iterable[T]) -> list[T]:
        return [*other, *self]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | tuple | Lazy):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        more = [f"… +{len(self) - _SHOWN:,}"] if len(self) > _SHOWN else []
        return f"[{', '.join([*map(repr, self[:_SHOWN]), *more])}]"
