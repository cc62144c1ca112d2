"""The answer space of a part as plain data for the card: a box, some options, or a lattice."""

from collections.abc import Mapping
from typing import Any

from tracer.data.baskets import Itemset
from tracer.exercises.part import LETTERS, SINGLE_VALUES, Answer, Key, Part, in_order
from tracer.exercises.reading.answers import how_to_write
from tracer.exercises.sitting import Turn
from tracer.record import closed
from tracer.record.history import History
from tracer.views.lattice.drawing import bare_svg
from tracer.views.lattice.itemsets import ItemsetLattice
from tracer.words.catalogue import say
from tracer.words.text import as_html, joined

_LATTICE_ROOM = (600.0, 350.0)
_STATES = {"F": "frequent", "I": "infrequent", "N": "never"}


def field(turn: Turn) -> dict[str, Any]:
    """The answer space, holding whatever the student last put in it."""
    part, lattice = turn.part, turn.question.lattice
    label, how = as_html(part.label), how_to_write(part)
    if part.shape == "choice":
        options = list(zip(LETTERS, map(as_html, part.options), strict=False))
        shown = {"type": "choice", "options": options, "answer": turn.draft}
    elif part.shape == "labels" and lattice is not None:
        shown, how = labelled_lattice(lattice, part, _labels(turn)), say("practice.brush")
    else:
        is_list = part.shape not in SINGLE_VALUES
        typed = turn.draft if isinstance(turn.draft, str) else ""
        shown = {"type": "list" if is_list else "value", "answer": typed}
        how = joined([how, say("practice.new_line")]) if is_list else how
    return {"label": label, "how": as_html(how), **shown}


def labelled_lattice(run: History, part: Part, labels: Answer) -> dict[str, Any]:
    nodes = in_order(part.right)
    return {
        "type": "lattice",
        "svg": bare_svg(ItemsetLattice(run, _LATTICE_ROOM, "whole").whole),
        "names": [str(part.row_name(node)) for node in nodes],
        "labels": _brushes(part),
        "unlabelled": str(say("practice.no_label")),
        "answer": [labels.get(node, "") for node in nodes],
    }


def labels_given(part: Part, labels: list[str]) -> dict[Itemset, str]:
    """The card sends one label for each node, and "" where there is none yet."""
    nodes = (_named(part, node) for node in in_order(part.right))
    return {node: label for node, label in zip(nodes, labels, strict=False) if label}


def _labels(turn: Turn) -> Answer:
    part = turn.part
    if turn.is_over or (turn.mark and turn.draft == turn.answer):
        return turn.carried_table
    drafted = turn.draft if isinstance(turn.draft, Mapping) else {}
    labels = {node: drafted.get(_named(part, node), "") for node in part.right}
    return labels | {(): labels[()] or part.right[()]}


def _named(part: Part, node: Key) -> Itemset:
    return tuple(part.items[code] for code in node)


def _brushes(part: Part) -> list[tuple[str, str, str]]:
    """Each label's letter, the state whose look it takes, and its meaning."""
    if set(part.options) == set(_STATES):
        return [
            (each, _STATES[each], as_html(say(f"practice.label.{each}"))) for each in part.options
        ]
    return [
        (letter, state, as_html(say(f"closed.label.{state}")))
        for state, letter in closed.LETTERS.items()
    ]
