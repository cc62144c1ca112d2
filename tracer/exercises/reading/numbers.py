"""The one number that an answer gives: 3/4, 67%, "about 0.89", "3 out of 5", "0.6입니다".

The key plays no part in finding it. Where a sentence offers two numbers, the student is asked.
"""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from tracer.exercises.reading.calculation import DECIMAL, Amount, last_place, work_out
from tracer.exercises.reading.signs import NOUN, Wanted, in_signs
from tracer.exercises.reading.working import about_quantity, without_basket_ids
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

_LONGEST = 600  # characters
_FLOAT_ERROR = Fraction(1, 10**12)
_TERM = rf"(?:[(√]\s*)*-?{DECIMAL}(?:\s*%)?(?:\s*\))*"
_CALCULATION = re.compile(rf"(?<![a-z0-9_.])(?:-(?=[(√]))?{_TERM}(?:\s*[-+*/^]\s*{_TERM})*")
# 3 (ids 1, 2, 4), but not 3 (or 4).
_BRACKETED_REMARK = re.compile(r"(?<=[0-9%])\s*\((?!\s*(?:or|maybe) )[^()]*[a-z가-힣,][^()]*\)")
_REASON = re.compile(r"^\s*(?:because|since|as)\b.*?,\s|\b(?:because|since)\b.*|왜냐하면.*", re.S)
_CONCLUSION = re.compile(
    r"\b(?:so|therefore|hence|thus|answer)\b|∴|따라서|그래서|므로|때문에|니까|정답|답은"
)
_COMMA = re.compile(rf"{NOUN}[\s,]*")
_EQUALS = re.compile(
    rf"{NOUN}(?:[\s,=~]|which|that|is|are|equals|gives|about|roughly|round(?:s|ed)?|up|down|to"
    r"|i\.e\.|즉|약|은|는|이|을|를|(?:반?올림|내림)하[면여])+"
)
# A number that the answer is compared with, or is said not to be.
_COMPARED = (
    r"(?:\b(?:not|never|above|below|over|under|than|exceeds|passes|meets|reaches|at most"
    r"|out of|^of|close to|except|anything but)\b|n't|[≠≤<]|>(?!=))"
    r"(?:\s*(?:or|equal to|the|of|=|min\w*|threshold|be|think|it is|it's))*\s*$",
    rf"{NOUN}\s*(?:is wrong|보다|미만|초과|이하|[을를] 넘|에 못|말고"
    r"|[이가은는]?\s*아[니님닙닌])",
)
_BOUND = (
    r"(?:at least|needs|≥|>=|(?:threshold|min\w*|최소\s?\w+|기준\w?)(?: \w+)?"
    r"(?: of| is)?[\s=:]*)\s*$",
    rf"{NOUN}\s*(?:이상|or more|threshold|minimum)",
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


def read_number(written: object, wanted: Wanted = "number", asked: str = "") -> Number:
    """The number that a value, a calculation or a sentence gives as its result.

    Among several, it is the one that is called what is `asked` for, such as "lift".

    >>> str(read_number("The lift is 0.75/0.8 ≈ 0.94, which is below 1."))
    '0.94'
    >>> [str(read_number("5개 중 3개입니다", wanted)) for wanted in ("count", "share")]
    ['3', '3/5']
    """
    return _read(str(written), wanted, asked)


@lru_cache(maxsize=256)  # a table has the same few counts many times
def _read(typed: str, wanted: Wanted, asked: str) -> Number:
    if len(typed) > _LONGEST:
        raise TracerError(say("marking.unread.too_long"))
    got = notation.name(typed)[:60]
    text = _REASON.sub(" ", in_signs(without_basket_ids(typed), wanted))
    try:
        clauses = (_results(clause, wanted, asked) for clause in reversed(_CONCLUSION.split(text)))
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


def _results(clause: str, wanted: Wanted, asked: str) -> list[Number]:
    """What each chain of equals signs in a clause ends in, if it is the sort that is wanted."""
    results = _chain_ends(bare := _BRACKETED_REMARK.sub(" ", clause), wanted)
    if len(results) > 1:
        if re.search(r"\b(?:or|maybe)\b", clause):
            return results
        named = _chain_ends(about_quantity(bare, asked), wanted)
        results = named if any(_is_wanted(each, wanted) for each in named) else results
    # Of "3 (60%)" and "60% (3 baskets)", each question takes its own.
    if fitting := [each for each in results if _is_wanted(each, wanted)]:
        return fitting
    return [each for each in _chain_ends(clause, wanted) if _is_wanted(each, wanted)] or results


def _is_wanted(number: Number, wanted: Wanted) -> bool:
    if wanted == "share":
        return not number.is_whole or number.value <= 1
    return wanted == "number" or number.is_whole


def _chain_ends(clause: str, wanted: Wanted) -> list[Number]:
    found = [each for each in _CALCULATION.finditer(clause) if not _is_aside(each, wanted)]
    chains = [[_number(each[0])] for each in found[:1]]
    for before, after in pairwise(found):
        link = clause[before.end() : after.start()]
        is_share_of_count = wanted == "count" and before[0].isdigit() and after[0].endswith("%")
        if is_share_of_count or _COMMA.fullmatch(link) or not _EQUALS.fullmatch(link):
            chains.append([])
        chains[-1].append(_number(after[0]))
    return [_with_working(chain[-1], chain[:-1]) for chain in chains]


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
