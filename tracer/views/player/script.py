"""What the player plays. Any traced algorithm that gives a Script can be replayed and saved."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from tracer.data.names import Names
from tracer.views.lattice import palette
from tracer.words.document import Block

_FOLDER = Path(__file__).parent
LATTICE_ROOM = (576.0, 340.0)  # in a 1366 × 768 JupyterLab window


@dataclass(frozen=True)
class Stage:
    """A button of the timeline. Stepping by level goes to the first stage of each `level`."""

    label: str
    start: int
    level: int


@dataclass(frozen=True)
class Frame:
    """One whole screen, so that any step can be painted alone. Strings are escaped HTML."""

    number: int
    sentence: str
    code: str
    baskets: str
    tables: str
    svg: str
    nodes: Sequence[tuple[str, str, str, str]]  # classes, count, share, query
    edges: Sequence[str]  # classes
    under: str  # the note and the groups under the picture
    legend: str
    question: "Prediction | None" = None


@dataclass(frozen=True)
class Prediction:
    """Asked before a frame is shown: `veiled` is painted until a choice is made."""

    veiled: Frame
    choices: Sequence[str]
    right: int
    replies: Sequence[str]  # one for each choice
    keys: Sequence[str]  # the key that makes each choice


@dataclass(frozen=True)
class Answer:
    """What opens when a node, a row or a group is clicked."""

    html: str
    step: int | None = None  # the step that decided it
    opens_after: int = 0  # it stays shut while a question up to this step awaits its answer


class Script(Protocol):
    """Each method speaks the language in force."""

    of_sequences: bool  # whether what is searched for has several baskets, in order

    def __len__(self) -> int: ...

    def stages(self) -> Sequence[Stage]: ...

    def frame(self, index: int) -> Frame: ...

    def questions(self) -> Sequence[range]:
        """The steps whose frames have a question, in order. Nothing past an open one may show."""

    def solution(self) -> Iterable[Block]:
        """The working, for a reader of a saved page whose browser does not run the player."""

    def still(self, index: int) -> str:
        """Plain HTML that stands in for the player, opened at `index`, where it cannot run."""

    def answer(self, query: str) -> Answer:
        """A query comes from a frame, or is "?" and what was typed in the search box."""

    def searchable(self) -> Iterable[str]:
        """Queries that a page with no Python behind it should answer, beyond its frames' own."""

    def name(self, query: str) -> str:
        """What a user would type to find the query's subject, or "" if nothing would."""

    def item_names(self) -> Names:
        """The items that those names are made of. There are none if each is a name in itself."""


def packed(frames: Mapping[int, Frame]) -> dict[str, Any]:
    """Frames whose fields are positions in `parts`, so that what they share is sent once."""
    position: dict[Hashable, int] = {}

    def pack(value: Any) -> Any:
        if isinstance(value, Frame):
            return {name: pack(part) for name, part in vars(value).items() if part is not None}
        if isinstance(value, Prediction):
            return {**vars(value), "veiled": pack(value.veiled)}
        return position.setdefault(
            tuple(value) if isinstance(value, list) else value, len(position)
        )

    return {"frames": {str(at): pack(each) for at, each in frames.items()}, "parts": list(position)}


def stylesheet() -> str:
    return palette.stylesheet() + sources("player.css")


def module() -> str:
    """The source of the ES module that exports `mount`."""
    return sources("zoom.js", "keys.js", "predictions.js", "player.js")


def sources(*names: str) -> str:
    """The text of these files of the player, one after another."""
    return "".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)
