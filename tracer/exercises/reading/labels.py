"""The label of each node of a lattice, from a dict or from text."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from tracer.exercises.part import Answer, Key, Part, in_order
from tracer.exercises.reading import lists
from tracer.exercises.reading.tokens import tokens
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

_EMPTY_SET = re.compile(r"\s*(?:\{\s*\}|∅|null|)\s*", re.IGNORECASE)


def read_labels(part: Part, given: object) -> Answer:
    """Read a dict, "ab: F, ac: I", "F: {a,b}; I: {a,c}", or the labels in the nodes' order."""
    nodes = in_order(part.right)
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif isinstance(given, Iterable) and not isinstance(given, str):
        pairs = _typed_pairs(part, " ".join(map(str, islice(given, len(nodes) + 1))))
    else:
        pairs = _typed_pairs(part, str(given))
    answer: dict[Key, str] = {}
    for node, written in pairs:
        if (label := str(written).upper()) not in part.options:
            raise TracerError(say("marking.unread.label", labels=", ".join(part.options)))
        is_empty = isinstance(node, str) and _EMPTY_SET.fullmatch(node)
        codes = () if is_empty else part.names.itemset(node)
        if answer.setdefault(codes, label) != label:
            raise TracerError(say("marking.unread.twice", row=part.row_name(codes)))
    answer.setdefault((), part.right[()])  # the question gives it, and many students leave it out
    if left := [part.row_name(node) for node in nodes if node not in answer]:
        raise TracerError(say("marking.unread.unlabelled", rows=notation.some(left[:4], len(left))))
    return answer


def _typed_pairs(part: Part, text: str) -> list[tuple[object, str]]:
    nodes, label = in_order(part.right), "|".join(part.options)
    start, *by_label = re.split(rf"(?:^|[;\n]) *({label})(?:\s*:\s*|\s+)(?=[{{∅])", text)
    if by_label and not start.strip():
        listed = zip(by_label[::2], by_label[1::2], strict=True)
        return [(node, each) for each, written in listed for node in _nodes(part, written)]
    *paired, _ = re.split(rf"[:=]\s*({label})(?![^\s,;.])[,;.]?", text, flags=re.IGNORECASE)
    pairs: list[tuple[object, str]] = [
        (node.strip(), each) for node, each in zip(paired[::2], paired[1::2], strict=True)
    ]
    letters = re.sub(r"[\s,;/]", "", text)
    if pairs or len(letters) not in (len(nodes), len(nodes) - 1):
        return pairs
    named = [[part.items[code] for code in node] for node in nodes[-len(letters) :]]
    return list(zip(named, letters, strict=True))


def _nodes(part: Part, text: str) -> list[list[object]]:
    groups = lists.any_itemsets(tokens(text, part, None), part.right)
    return [[part.items[code] for code in lists.codes(group)] for group in groups]
