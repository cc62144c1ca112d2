"""Cutting a typed answer into items, numbers, signs and the words around them."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple
from unicodedata import normalize

from tracer.data.names import Names
from tracer.exercises.reading.signs import NUMBER
from tracer.exercises.reading.vocabulary import Role, phrase_at
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

_SIGNS = set("∅{}()[];/|:=≈,、+&-–—•·∧^.!?'\"‘’“”")
_NUMBER = re.compile(NUMBER, re.IGNORECASE)
_UNIT = re.compile(r"\s*(?:baskets?\b|transactions?\b|times\b|개|건|번|회)", re.IGNORECASE)
_WORD = re.compile(r"(?<![a-z])[a-z]+(?:['’][a-z]+)?|[가-힣]{1,30}", re.IGNORECASE)
_LONGEST_REMARK = 400  # characters from one item to the next
_HANGUL = re.compile("[가-힣]")


class Piece(NamedTuple):
    role: Role | Literal["item", "number", "sign"]
    text: str

    @property
    def is_word(self) -> bool:
        return self.role not in ("item", "number", "sign", "arrow")


def pieces(text: str, names: Names, *, bare_numbers: bool) -> list[Piece]:
    """All of `text`, piece by piece. Raises TracerError at what may be a misspelt item.

    With `bare_numbers`, a number is a count even if no word says so.
    """
    found: list[Piece] = []
    at = last_item = 0
    is_sentence = "{" in text or any(
        phrase_at(text, word.start()) and not _spells_items(word[0], names)
        for word in _WORD.finditer(text)
    )
    while at < len(text):
        item = item_pattern(names).match(text, at)
        number = _NUMBER.match(text, at)
        word = _word(text, at, item.end() if item else at, names, found, is_sentence)
        if word and not (number and len(number[0]) >= len(word.text)):
            piece = word
        elif number and _is_count(number, item, found, bare_numbers):
            piece = Piece("number", number[0])
        elif item:
            _refuse_glued_digits(text, at, names)
            piece = Piece("item", item[0])
        elif (sign := normalize("NFKC", text[at])).isspace() or sign in _SIGNS:
            piece = Piece("sign", sign)
        else:
            raise _unknown(text, at, names)
        found.append(piece)
        last_item = at if piece.role == "item" else last_item
        if at - last_item > _LONGEST_REMARK:
            raise TracerError(say("marking.unread.too_long"))
        at += len(piece.text)
    return found


def _word(
    text: str, at: int, item_end: int, names: Names, before: list[Piece], is_sentence: bool
) -> Piece | None:
    """The word that starts here, unless an item or a run of items does."""
    word, phrase = _WORD.match(text, at), phrase_at(text, at)
    if phrase and at + len(phrase[1]) > item_end:
        # Among the letters a to z, "of" is a word in a sentence and a pair in a bare list.
        is_word = phrase[0] == "and" or not _spells_items(phrase[1], names)
        return Piece(*phrase) if is_word or (is_sentence and phrase[1].islower()) else None
    if word is None or item_end >= word.end() or _spells_items(word[0], names):
        return None
    if not _HANGUL.match(word[0]):
        return Piece("unknown", word[0]) if _is_prose(word, names) else None
    if item_end > at:
        return None
    # A Korean word is taken a syllable at a time, since a known ending may come next.
    if before and before[-1].is_word and _HANGUL.match(text[at - 1]):
        return Piece("unknown" if before[-1].role == "unknown" else "plain", text[at])
    return Piece("unknown", text[at]) if _is_prose(word, names) else None


def _is_prose(word: re.Match[str], names: Names) -> bool:
    """Whether a word that we do not know is surely no attempt at an item or an itemset."""
    before, written = word.string[: word.start()], word[0].casefold()
    spellings = [str(item).casefold() for item in names.items]
    script = _HANGUL if _HANGUL.match(written) else re.compile("[a-z]{2}")
    if before.count("{") > before.count("}") or get_close_matches(written, spellings, n=1):
        return False
    if any(script.search(each) for each in spellings):
        return "{" in word.string  # then the braces tell items from words
    return script is _HANGUL or (len(written) > 3 and len(set(written) - set(spellings)) > 1)


def _spells_items(word: str, names: Names) -> bool:
    """Whether a word is different items written with nothing between them: bce, MilkTea."""
    items = item_pattern(names).findall(word)
    return "".join(items) == word and len(set(items)) == len(items)


def _is_count(
    number: re.Match[str], item: re.Match[str] | None, before: list[Piece], bare_numbers: bool
) -> bool:
    """Whether digits are a number. Where items are digits too, the sign or word by it tells."""
    text = number.string
    if item and item.end() > number.end():
        return False
    between = list(takewhile(lambda each: each.role != "item", reversed(before)))[::-1]
    marks = [each for each in between if not each.text.isspace()]
    said = [each.role for each in marks if each.text not in (":", "=", "(")]
    if said[-1:] == ["amount"] or _UNIT.match(text, number.end()):
        return True
    if len(between) == len(before) or not bare_numbers:  # "There are 3: ..."
        return item is None and any(each.is_word for each in between)
    if item is None:
        return bool(between) or not text[number.start() - 1].isdigit()
    signs = "".join(each.text for each in marks)
    alone_in_brackets = signs in ("(", "}(") and text[number.end() :].lstrip().startswith(")")
    return signs.endswith((":", "=", "≈")) or signs == "}" or alone_in_brackets


def _refuse_glued_digits(text: str, at: int, names: Names) -> None:
    """13 is {1,3} only where no item has two digits."""
    glued = at > 0 and text[at - 1 : at + 1].isdigit()
    if glued and any(str(item).isdigit() and len(str(item)) > 1 for item in names.items):
        digits = next(each[0] for each in re.finditer(r"\w+", text) if each.end() > at)
        raise TracerError(say("marking.unread.digits", got=digits[:60]))


@lru_cache(maxsize=32)
def item_pattern(names: Names) -> re.Pattern[str]:
    """Return a pattern that matches the longest item that is written at a place."""
    forms = (str, notation.name)
    spellings = {normalize("NFC", form(item)).strip() for item in names.items for form in forms}
    longest_first = sorted(filter(None, spellings), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)", re.IGNORECASE)


def _unknown(text: str, at: int, names: Names) -> TracerError:
    word = next(
        (each[0] for each in re.finditer(r"\w+", text) if each.end() > at >= each.start()), ""
    )
    are_letters = all(len(str(item)) == 1 for item in names.items)
    strangers = {letter for letter in word if names.find(letter) is None}
    if word and not word.isdigit() and not (are_letters and len(strangers) > 1):
        try:
            names.code(text[at] if are_letters else word)
        except TracerError as error:
            return error
    return TracerError(say("marking.unread.sign", got=notation.name(word or text[at])[:60]))
