"""Where the items of a written sequence part: whether (ab) is two items, and (jam) one."""

from collections.abc import Sequence
from itertools import pairwise

from tracer.data.reading.asking import ask
from tracer.data.reading.options import NONE, Options
from tracer.data.sequences.brackets import Element, Line
from tracer.words.catalogue import Message

LETTERS = "letters"
_FIRST_LETTERS = set("abcdefgh")
_GAPS = 2  # letters that a stretch of the alphabet may skip


def item_separator(lines: Sequence[Line], options: Options) -> str:
    """What parts the items: as told, or a comma, a space or LETTERS. It asks if that is unsure.

    Three signs speak for letters, and a letter that is twice in a basket speaks against.
    """
    if options.item_separator:
        return options.item_separator
    elements = {each for line in lines for each in line.elements}
    texts = {each.text for each in elements if each.text}
    if any("," in text for text in texts):  # which shows that a space is part of a name
        return ","
    if not all(map(_is_letter_run, texts)) or all(len(text) == 1 for text in texts):
        return " "
    baskets = [each.text for each in elements if each.is_bracketed and len(each.text) > 1]
    is_in_order, alone = _is_in_order(lines, baskets), sum(len(text) == 1 for text in texts)
    # Half the letters should also turn up on their own, but beside sorted baskets one will do.
    enough = 1 if baskets and is_in_order else len(set("".join(texts))) / 2
    signs = is_in_order + _is_a_stretch(texts) + (alone >= enough)
    has_repeats = any(len(set(basket)) < len(basket) for basket in baskets)
    match signs - has_repeats:
        case 2 | 3:
            return LETTERS
        case 1:
            example = {"text": max(sorted(texts), key=len)}
            readings = [
                (Message("sequences.read.as_letters"), {"item_separator": LETTERS}),
                (Message("sequences.read.as_names"), {"item_separator": NONE}),
            ]
            raise ask(Message("sequences.read.letters_or_names", example), options, readings)
    return " "


def baskets_in(element: Element, separator: str) -> list[list[str]]:
    """The basket in a pair of brackets. Outside them, each item is a basket of its own."""
    items = items_in(element.text, separator)
    return [items] if element.is_bracketed else [[item] for item in items]


def items_in(text: str, separator: str) -> list[str]:
    """The items of one basket."""
    if separator == LETTERS:
        return list("".join(text.replace(",", " ").split()))
    if separator == NONE:
        return [text]
    return [item.strip() for item in text.split(None if separator == " " else separator)]


def _is_letter_run(text: str) -> bool:
    return text.isascii() and text.isalpha() and (text.islower() or text.isupper())


def _is_in_order(lines: Sequence[Line], baskets: Sequence[str]) -> bool:
    """Books sort a basket's letters, and put no spaces between runs as there are in <tea jam>."""
    neighbours = (pair for line in lines for pair in pairwise(line.elements))
    has_words = any(not (a.is_bracketed or b.is_bracketed) for a, b in neighbours)
    return not has_words and all(a < b for basket in baskets for a, b in pairwise(basket))


def _is_a_stretch(texts: set[str]) -> bool:
    """Books name their items a, b, c, ... or x, y, z, and words take letters from all over."""
    letters = set("".join(texts).lower())
    span = ord(max(letters)) - ord(min(letters)) + 1
    return letters <= _FIRST_LETTERS or span <= len(letters) + _GAPS
