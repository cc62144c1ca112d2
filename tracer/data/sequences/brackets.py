"""Sequences as books print them: (30)(40 70), <{milk} {bread, jam}>, or Han's <a(abc)d>."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracer.words.catalogue import TracerError, quoted, say

_OPENS, _CLOSES = "<⟨\u2329〈‹", ">⟩\u232a〉›"
_BASKET = r"[({](?:[^(){}]|\([^()]*+\))*+[)}]"
_BARE = rf"[^\s,(){{}}{_OPENS}{_CLOSES}]++"
_ELEMENT = re.compile(f"{_BASKET}|{_BARE}")
_TEXT = rf"[^(){{}}{_OPENS}]"
_NAME = rf"(?>{_TEXT}*:|[^(){{}}{_OPENS},;\t]*\s)\s*+"  # not the cells of `Ann,1,Tea (green)`
# Each form gives a customer's name, if there is one, and then their baskets.
_IN_ANGLES = re.compile(
    rf'({_TEXT}*+)[{_OPENS}]((?:[\s,]*+(?:{_ELEMENT.pattern}))*+)[\s,]*+[{_CLOSES}]"?'
)
_IN_BRACKETS = re.compile(rf"({_NAME})?((?:{_BASKET}[\s,]*+)++)")
_RUN_TOGETHER = re.compile(rf"({_NAME})?((?:\(\w++\)|\w)++)", re.ASCII)
_BETWEEN_CUSTOMERS = re.compile(
    rf"[\r\n]+|(?<=[)}}{_CLOSES}])\s*+[/;]|(?<=[{_CLOSES}])[\s,]*+(?=[{_OPENS}])"
)
_TITLE = re.compile(r"\bsequences?\b|시퀀스", re.IGNORECASE)


class Element(NamedTuple):
    """What stands in one pair of brackets, or a run of text between them."""

    text: str
    is_bracketed: bool


class Line(NamedTuple):
    """One customer as written, before it is known where the items part."""

    name: str
    elements: list[Element]
    has_angles: bool

    @property
    def has_brackets(self) -> bool:
        return self.has_angles or any(each.is_bracketed for each in self.elements)

    def loose_words(self) -> list[str]:
        """Text in no brackets of any kind, which is part of a sequence only as letters: ab(cd)."""
        bare = (each.text for each in self.elements if not each.is_bracketed)
        return [] if self.has_angles else [text for text in bare if len(text) > 1]


def line_of(text: str) -> Line | None:
    """One customer's name and elements, or None if the text is no sequence.

    >>> line_of("10 <a(bc)>").elements
    [Element(text='a', is_bracketed=False), Element(text='bc', is_bracketed=True)]
    """
    for form in (_IN_ANGLES, _IN_BRACKETS, _RUN_TOGETHER):
        if found := form.fullmatch(text.strip().rstrip(",;")):
            elements = [
                Element(each[1:-1].strip(), True) if each[0] in "({" else Element(each, False)
                for each in _ELEMENT.findall(found[2])
            ]
            return Line((found[1] or "").strip(' \t:,;=|"'), elements, form is _IN_ANGLES)
    return None


def lines_in(text: str) -> list[Line]:
    """The customers of a text, each on a line or after a slash. Any other text has none."""
    texts = [each.strip() for each in _BETWEEN_CUSTOMERS.split(text) if each.strip()]
    return lines_of(texts[1:] if len(texts) > 1 and _is_title(*texts[:2]) else texts)


def lines_of(texts: Iterable[str]) -> list[Line]:
    """Each text as a customer, or none at all if they are not sequences.

    Once the first has shown that they are, one that is not is a TracerError.
    """
    lines: list[Line] = []
    for text in texts:
        if line := line_of(text):
            lines.append(line)
        elif _shows_a_sequence(lines[0]) if lines else text.startswith(tuple(_OPENS)):
            raise not_a_sequence(text)
        else:
            return []
    bare = [line for line in lines if not line.has_brackets]
    if bare and any(line.has_angles for line in lines):  # a stray word, and no customer
        raise not_a_sequence(bare[0].elements[0].text)
    return lines


def not_a_sequence(text: str) -> TracerError:
    return TracerError(say("sequences.read.brackets", text=quoted(text)))


def _is_title(text: str, following: str) -> bool:
    """Whether a first line, such as `SID Sequence`, only names the columns under it."""
    if re.search(f"[({{{_OPENS}]", text) or not (line := line_of(following)):
        return False
    return bool(_TITLE.search(text) or (line.has_angles and line.name))


def _shows_a_sequence(line: Line) -> bool:
    """Unlike a row of a table that ends in `Tea (green)`, or a title of one word."""
    return line.has_angles or (line.has_brackets and not line.name)
