"""The many ways to write arithmetic, brought to one: "2 over 3" and "3분의 2" are both 2/3."""

import re
from typing import Literal
from unicodedata import normalize

from tracer.exercises.reading.calculation import DECIMAL
from tracer.exercises.reading.number_words import in_digits

# A "minimum" is a count that may be given as a bound: "at least 2".
Wanted = Literal["count", "minimum", "share", "number"]

NOUN = r"(?:\s*(?:baskets?|transactions?|nodes?|times|개|건|번|회))?"
_OUT_OF = rf"{NOUN}\s*(?:out of|of|in)\s+(?:the |all )?"
_AMONG = rf"{NOUN}(?:의? ?(?:장바구니|트랜잭션|거래))?\s*중(?:에서|에)?\s*"
# A number as it may stand beside an itemset or a rule.
NUMBER = rf"[0-9]+(?:{_OUT_OF}|{_AMONG})[0-9]+|{DECIMAL}(?:\s*/\s*{DECIMAL})?(?:\s*%)?"

_SPELLINGS = [
    (r"\{[^{}]*\}|[0-9]+-item(?:set)?s?", " "),  # an itemset's items may be digits
    (r"[0-9]+ (?:items|sides)\b|[0-9]+ ?개의 항목(?! ?집합)", " "),
    (r"sqrt", "√"),
    (r"\[", "("),
    (r"\]", ")"),
    (r"\)\(", ")*("),
    (r"(?<=[a-z_])\([^()]*\)", " "),  # conf(1, 2 → 3)
    (r"[-=]+>|[→⇒≈≒]", "="),
    # A formula that we cannot work out leaves its result: 7C2 = 21.
    (r"[^=,;\n]{0,40}(?:[0-9]![^ ]|[0-9] ?(?:c|choose) ?[0-9]|\^\(?[a-z])[^=,;]*=(?= *[0-9])", "="),
    (r"[0-9]+c[0-9]+", " "),
    (r"[−–]", "-"),
    (r"(?<=[0-9%])\s*~\s*(?=[0-9])|아니면|또는|혹은|거나", " or "),
    (r"^\s*-\s+", "-"),
    (r"[⁄÷]|(?<=[0-9%)])\s+(?:over|divided by|나누기)\s+(?=[0-9(√.])", "/"),
    (r"[×·⋅]|(?<=[0-9%)])\s*(?:x|times|곱하기)\s*(?=[0-9(√.])", "*"),
    (r"\*\*", "^"),
    (r"\s*(?:per ?cent|퍼(?:센트)?|프로)", "%"),
    (r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])", lambda m: m[0].replace(",", "")),
    (r"(?<![0-9.,])([0-9]+),([0-9]+)(?![0-9]|,[0-9])", r"\1.\2"),
    (r"%\s+of\s+(?:the |all )?(?=[0-9])", "% * "),
    (rf"([0-9]+){NOUN}의\s*({DECIMAL}\s*%)", r"\1 * \2"),
    (r"([0-9]+)/([0-9]+)(?= (?:baskets|transactions))", r"\1 of \2"),
    (r"([0-9]+)\s*분의\s*([0-9]+)", r"\2/\1"),
    (rf"([0-9]+){_AMONG}([0-9]+)", r"\2 of \1"),
]
_RANGE = re.compile(rf"(?<![\w.^/*+-])({DECIMAL})-({DECIMAL})(?![0-9/*^])")


def in_signs(typed: str, wanted: Wanted) -> str:
    """The text with one spelling for each sign of arithmetic."""
    # Normalising would glue a raised digit, or a fraction such as ½, to the digits before it.
    text = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", re.sub("[¼-¾⅐-⅞]", r" \g<0>", typed))
    text = in_digits(normalize("NFKC", text).casefold())
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)  # type: ignore[call-overload]
    if wanted != "number":  # which alone can be negative, so for the others 2-3 is a range
        text = _RANGE.sub(
            lambda m: f"{m[1]} or {m[2]}" if float(m[1]) < float(m[2]) else m[0], text
        )
    part_of_whole = r"\1" if wanted in ("count", "minimum") else r"\1/\2"
    return re.sub(rf"({DECIMAL}){_OUT_OF}({DECIMAL})", part_of_whole, text)
