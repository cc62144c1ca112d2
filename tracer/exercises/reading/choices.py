"""The option that an answer chooses: by its letter, its place, or its words."""

import re
from unicodedata import normalize

from tracer.exercises.part import LETTERS, ONLY, Part
from tracer.words.catalogue import TracerError, say

_AROUND = re.compile(
    r"\b(?:so|the|my|answer|option|choice|is|it's|it|i(?:'d)? (?:choose|think|say)|they are"
    r"|a(?= \w)|associat\w+|correlat\w+)\b"
    r"|따라서|정?답[은:]?|상관 ?관계|(?:번|입니다|이다|이에요|예요|임|요|같아요)+\W*$"
)
_REASON = re.compile(
    r"\b(?:because|since)\b.*|왜냐하면.*|(?<=\w) \((?!or\b|maybe|아니면|또는).*\)\W*$"
    r"|^.*(?:\bso |므로 )|, lift\b.*",
    re.DOTALL,
)
_TERMS = {"independent": "not at all", "독립": "연관 없음"}  # as the options put them


def read_choice(part: Part, given: object) -> str:
    """The letter of the one option that is meant."""
    text, letters = str(given).strip().casefold(), LETTERS[: len(part.options)]
    bare = _AROUND.sub(" ", _REASON.sub("", normalize("NFKC", text)).strip()).strip(" ().,:")
    numeric = any(option[0].isdigit() for option in part.options)  # then 2 is no option's place
    for place, (letter, option) in enumerate(zip(letters, part.options, strict=True), 1):
        spellings = [letter, part.written({ONLY: letter}), option, option.rstrip(".")]
        spellings += re.split(" [=≈] ", option) if numeric else [str(place)]
        if {text, text.strip("()."), bare} & {each.casefold() for each in spellings}:
            return letter
    lettered = (part.written({ONLY: letter}) for letter in letters)  # "C - negative"
    words = _TERMS.get(bare, bare)
    worded = [at for at, option in enumerate(lettered) if _is_in_words_of(words, option)]
    if len(worded) != 1:
        raise TracerError(say("marking.unread.choice", letters=", ".join(letters)))
    return letters[worded[0]]


def _is_in_words_of(text: str, option: str) -> bool:
    """Whether the option is a sentence with every word of the text: "positive", "the same"."""
    words = re.findall(r"\w+", option.casefold().replace("ly:", ""))
    given = [each.removesuffix("ly") for each in re.findall(r"\w+", text)]
    known = {form for word in words for form in (word, word.removesuffix("입니다"))}
    return option.endswith(".") and bool(given) and known.issuperset(given)
