"""The one number that an answer gives: 3/4, 67%, "about 0.89", "3 out of 5", "0.6입니다".

The key plays no part in finding it. Where a sentence offers two numbers, the student is asked.
"""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Literal
from unicodedata import normalize

from tracer.exercises.reading.calculation import DECIMAL, Amount, last_place, work_out
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

# A "minimum" is a count that may be given as a bound: "at least 2".
Wanted = Literal["count", "minimum", "share", "number"]

_NOUN = r"(?:\s*(?:baskets?|transactions?|nodes?|times|개|건|번|회))?"
_OUT_OF = rf"{_NOUN}\s*(?:out of|of|in)\s+(?:the |all )?"
_AMONG = rf"{_NOUN}\s*중(?:에서|에)?\s*"
# A number as it may stand beside an itemset or a rule.
NUMBER = rf"[0-9]+(?:{_OUT_OF}|{_AMONG})[0-9]+|{DECIMAL}(?:\s*/\s*{DECIMAL})?(?:\s*%)?"

_LONGEST = 600  # characters
_FLOAT_ERROR = Fraction(1, 10**12)
_TERM = rf"(?:[(√]\s*)*-?{DECIMAL}(?:\s*%)?(?:\s*\))*"
_CALCULATION = re.compile(rf"(?<![a-z0-9_.])(?:-(?=[(√]))?{_TERM}(?:\s*[-+*/^]\s*{_TERM})*")
_SPELLINGS = [
    (r"\{[^{}]*\}|[0-9]+-item(?:set)?s?", " "),  # an itemset's items may be digits
    (r"sqrt", "√"),
    (r"(?<=[a-z_])\([^()]*\)", " "),  # conf(1, 2 → 3)
    (r"[-=]+>|[→⇒≈≒]", "="),
    (r"[−–]", "-"),
    (r"^\s*-\s+", "-"),
    (r"[⁄÷]|(?<=[0-9%)])\s+(?:over|divided by|나누기)\s+(?=[0-9(√.])", "/"),
    (r"[×·⋅]|(?<=[0-9%)])\s*(?:x|times|곱하기)\s*(?=[0-9(√.])", "*"),
    (r"\*\*", "^"),
    (r"\s*(?:per ?cent|퍼센트|프로)", "%"),
    (r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])", lambda m: m[0].replace(",", "")),
    (r"(?<![0-9.,])([0-9]+),([0-9]+)(?![0-9]|,[0-9])", r"\1.\2"),
    (r"%\s+of\s+(?:the |all )?(?=[0-9])", "% * "),
    (rf"([0-9]+){_NOUN}의\s*({DECIMAL}\s*%)", r"\1 * \2"),
    (r"([0-9]+)\s*분의\s*([0-9]+)", r"\2/\1"),
    (rf"([0-9]+){_AMONG}([0-9]+)", r"\2 of \1"),
]
_REASON = re.compile(r"^\s*(?:because|since|as)\b.*?,\s|\b(?:because|since)\b.*|왜냐하면.*", re.S)
_CONCLUSION = re.compile(
    r"\b(?:so|therefore|hence|thus|answer)\b|∴|따라서|그래서|므로|때문에|니까|정답|답은"
)
_EQUALS = re.compile(
    rf"{_NOUN}(?:[\s,=~]|which|that|is|are|equals|gives|about|roughly|round(?:s|ed)?|up|down|to"
    r"|i\.e\.|즉|약|은|는|이|을|를|(?:반?올림|내림)하[면여])+"
)
# A number that the answer is compared with, or is said not to be.
_COMPARED = (
    r"(?:\b(?:not|above|below|over|under|than|exceeds|passes|meets|reaches|needs|at most)\b|n't"
    r"|[≠≤<]|>(?!=))(?:\s*(?:or|equal to|the|of|=|min\w*|threshold))*\s*$",
    rf"{_NOUN}\s*(?:보다|미만|초과|이하|[을를] 넘|에 못|[이가]?\s*아[니님닙])",
)
_BOUND = (
    r"(?:at least|≥|>=|(?:threshold|min\w*|최소\s?\w+|기준\w?)(?: \w+)?(?: of| is)?[\s=:]*)\s*$",
    rf"{_NOUN}\s*(?:이상|or more|threshold|minimum)",
)


@dataclass(frozen=True)
class Number:
    """A number as it was written. `forms` has it, and any working that it was rounded from."""

    text: str
    forms: tuple[Amount, ...]
    of: int = 1  # the number of baskets, where a share was written for a count

    @property
    def value(self) -> Fraction:
        return self.forms[0].value

    @property
    def is_decimal(self) -> bool:
        """Whether it is one decimal or percentage, with nothing to work out."""
        return bool(re.fullmatch(rf"-?{DECIMAL}\s*%?", self.text))

    @property
    def is_whole(self) -> bool:
        return self.text.isdigit()

    @property
    def last_place(self) -> Fraction:
        return last_place(self.text) if self.is_decimal else Fraction(0)

    def matches(self, exact: Fraction | int) -> bool:
        """Whether it is `exact`, or was sensibly rounded from it and is within a tenth of it."""
        due = Fraction(exact) / self.of
        return any(
            least - _FLOAT_ERROR <= due <= greatest + _FLOAT_ERROR
            and abs(due - value) <= abs(due) / 10 + _FLOAT_ERROR
            for value, least, greatest in self.forms
        )

    def is_near(self, exact: Fraction | int) -> bool:
        """Whether it is off by less than one in its last decimal place."""
        return abs(exact - self.value) < self.last_place

    def __str__(self) -> str:
        return self.text.replace("*", "×").replace("-", "−")


def read_number(written: object, wanted: Wanted = "number") -> Number:
    """The number that a value, a calculation or a sentence gives as its result.

    >>> str(read_number("The lift is 0.75/0.8 ≈ 0.94, which is below 1."))
    '0.94'
    >>> [str(read_number("5개 중 3개입니다", wanted)) for wanted in ("count", "share")]
    ['3', '3/5']
    """
    return _read(str(written), wanted)


@lru_cache(maxsize=256)  # a table has the same few counts many times
def _read(typed: str, wanted: Wanted) -> Number:
    if len(typed) > _LONGEST:
        raise TracerError(say("marking.unread.too_long"))
    got, text = notation.name(typed)[:60], _REASON.sub(" ", _in_signs(typed, wanted))
    try:
        clauses = (_results(clause, wanted) for clause in reversed(_CONCLUSION.split(text)))
        first, *others = next(filter(None, clauses))
    except (StopIteration, SyntaxError, ArithmeticError):
        raise TracerError(say("marking.unread.number", got=got)) from None
    for other in others:
        if not _agree(first, other):
            raise TracerError(say("marking.unread.numbers", first=str(first), other=str(other)))
    return _with_working(first, others)


def read_count(written: object, baskets: int) -> Number:
    """The count beside an itemset: 2, or the same thing as a share, 2/5 or 40% or 0.4."""
    number = read_number(written, "count")
    is_share = number.value.denominator > 1 or bool({"%", "/"} & set(number.text))
    return replace(number, of=baskets) if is_share else number


def _in_signs(typed: str, wanted: Wanted) -> str:
    """The text with one spelling for each sign of arithmetic."""
    # Normalising would glue a raised digit, or a fraction such as ½, to the digits before it.
    text = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", re.sub("[¼-¾⅐-⅞]", r" \g<0>", typed))
    text = normalize("NFKC", text).casefold()
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)  # type: ignore[call-overload]
    part_of_whole = r"\1" if wanted in ("count", "minimum") else r"\1/\2"
    return re.sub(rf"({DECIMAL}){_OUT_OF}({DECIMAL})", part_of_whole, text)


def _results(clause: str, wanted: Wanted) -> list[Number]:
    """What each chain of equals signs in a clause ends in, if it is the sort that is wanted."""
    clause = re.sub(r"(?<=[0-9%])\s*\([^()]*[a-z가-힣,][^()]*\)", " ", clause)  # 3 (ids 1, 2, 4)
    found = [each for each in _CALCULATION.finditer(clause) if not _is_aside(each, wanted)]
    chains = [[_number(each[0])] for each in found[:1]]
    for before, after in pairwise(found):
        link = clause[before.end() : after.start()]
        if not (link.strip(", \n") and _EQUALS.fullmatch(link)):
            chains.append([])
        chains[-1].append(_number(after[0]))
    results = [_with_working(chain[-1], chain[:-1]) for chain in chains]
    if wanted == "number" or re.search(r"\bor\b|또는|혹은|거나", clause):
        return results
    if wanted == "share":  # of "3 (60%)", each question takes its own
        return [each for each in results if not each.is_whole or each.value <= 1] or results
    return [each for each in results if each.is_whole] or results


def _is_aside(found: re.Match[str], wanted: Wanted) -> bool:
    before, after = found.string[: found.start()], found.string[found.end() :]
    asides = [_COMPARED] if wanted == "minimum" else [_COMPARED, _BOUND]
    return any(re.search(lead, before) or re.match(tail, after) for lead, tail in asides)


def _number(calculation: str) -> Number:
    """One calculation, without the brackets that belong to the sentence around it."""
    text = calculation
    while text.startswith("(") and text.count("(") > text.count(")"):
        text = text[1:].strip()
    while text.endswith(")") and text.count(")") > text.count("("):
        text = text[:-1].strip()
    text = re.sub(r"^\(([^()]*)\)$", r"\1", text).strip()
    return Number(text, (work_out(text),))


def _agree(one: Number, other: Number) -> bool:
    return one.matches(other.value) or one.is_near(other.value) or other.is_near(one.value)


def _with_working(result: Number, working: list[Number]) -> Number:
    """In "2/3 = 0.7" the rounding is coarse, but the answer is there."""
    forms = [form for each in working if result.is_near(each.value) for form in each.forms]
    return replace(result, forms=(*result.forms, *forms))
