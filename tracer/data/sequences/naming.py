"""From the way that a user writes one sequence to its tokens."""

from collections.abc import Iterable

from tracer.data.baskets import Codes
from tracer.data.names import ARROW, Names
from tracer.data.sequences import flattened
from tracer.data.sequences.brackets import Element, line_of, not_a_sequence
from tracer.words.catalogue import TracerError, say


def sequence_sides(names: Names, written: object) -> list[Codes]:
    """A sequence as a list of one, or "(a) -> (b c)" as its two sides."""
    if isinstance(written, str) and names.find(written) is None:
        return [sequence_of(names, side) for side in ARROW.split(written, maxsplit=1)]
    return [sequence_of(names, written)]


def sequence_of(names: Names, written: object) -> Codes:
    """The tokens of "(a)(b c)", "<a(bc)>" or ["a", ["b", "c"]]. A set, or "b, c", is one basket."""
    if isinstance(written, str) and names.find(written) is None:
        return flattened(_baskets_in(names, written.strip()))
    if isinstance(written, Iterable) and not isinstance(written, str | set | frozenset):
        return flattened(map(names.itemset, written))
    return flattened([names.itemset(written)])


def _baskets_in(names: Names, text: str) -> list[Codes]:
    line = line_of(text)
    if line and line.has_brackets and not line.name:
        return [basket for each in line.elements for basket in _baskets_of(names, each)]
    if text.startswith(("<", "(")):
        raise not_a_sequence(text)
    basket = names.itemset(text)
    if text.isalnum():  # a run of letters, since it is no item's name
        raise TracerError(say("sequences.why.together_or_in_turn", text=text))
    return [basket]


def _baskets_of(names: Names, element: Element) -> list[Codes]:
    """Outside brackets, a run that is no item's name is a basket for each of its letters."""
    if element.is_bracketed:
        return [names.itemset(element.text)]
    run = element.text
    are_letters = run.isalpha() or all(len(str(item)) == 1 for item in names.items)
    if names.find(run) is None and are_letters and None not in map(names.find, run):
        return [(names.code(letter),) for letter in run]
    return [(names.code(run),)]
