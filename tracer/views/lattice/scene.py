"""A picture at one step: each node's state and mark, and what is said under it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from tracer.record.state import state_at
from tracer.views.lattice.layout import Picture


@dataclass(frozen=True)
class Group:
    """Nodes that are not drawn, counted. Asking for its `key` lists them."""

    key: tuple[str, tuple[int, ...]]
    text: str
    short: str = ""


@dataclass(frozen=True)
class Scene:
    picture: Picture
    now: int  # the last step whose outcome shows
    legend: Mapping[str, str]  # state: its name
    note: str = ""  # what this is, and what it leaves out
    marks: Mapping[Hashable, str] = field(default_factory=dict)
    groups: Sequence[Group] = ()
    disguise: Mapping[str, str] = field(default_factory=dict)  # state: the one to show instead

    def states(self) -> list[str]:
        states = (state_at(box.node.milestones, self.now) for box in self.picture.boxes)
        return [self.disguise.get(state, state) for state in states]

    def figures(self) -> list[tuple[str, str]]:
        """A node's figures show from its last milestone on."""
        return [
            node.figures if all(at <= self.now for at, _ in node.milestones) else node.earlier
            for node in (box.node for box in self.picture.boxes)
        ]

    def node_marks(self) -> list[str]:
        return [self.marks.get(box.node.key, "") for box in self.picture.boxes]

    def edge_marks(self) -> list[str]:
        """An edge between two marked nodes takes the mark of the one that is not the focus."""
        marks = [mark.replace("taken", "missing") for mark in self.node_marks()]
        ends = [(marks[upper], marks[lower]) for upper, lower in self.picture.edges]
        return [
            (lower if upper == "focus" else upper) if upper and lower else ""
            for upper, lower in ends
        ]
