"""3/4, 0.75, 75%, 0.6/0.8, -1/100, and a sensibly rounded 0.67."""

import re
from dataclasses import dataclass
from fractions import Fraction
from unicodedata import normalize

from tracer.words import notation
from tracer.words.catalogue import TracerError, say

_DECIMAL = r"(?:[0-9]{1,40}(?:\.[0-9]{1,40})?|\.[0-9]{1,40})"
NUMBER = rf"{_DECIMAL}(?:\s*/\s*{_DECIMAL})?(?:\s*%)?"
_UNIT = re.compile(r"(?:baskets?|transactions?|itemsets?|rules?|leaves|개|건|가지|배)?\.*$")
_FLOAT_ERROR = Fraction(1, 10**12)


@dataclass(frozen=True)
class Number:
    value: Fraction
    last_place: Fraction  # 1/100 for 0.67 and for 67%; 0 for a fraction or a whole number
    of: int = 1  # the number of baskets, where a share was written for a count

    def matches(self, exact: Fraction | int) -> bool:
        """Equal, or rounded to two places or more, or cut off after three or more."""
        share = abs(Fraction(exact)) / self.of
        short = share - (-self.value if exact < 0 else self.value)
        if abs(short) < _FLOAT_ERROR:
            return True
        rounded = self.last_place * 100 <= 1 and abs(short) <= self.last_place / 2
        cut_off = self.last_place * 1000 <= 1 and 0 < short < self.last_place
        return (rounded or cut_off) and abs(short) <= share / 10

    def is_near(self, exact: Fraction | int) -> bool:
        return abs(exact - self.value) < self.last_place


def read_number(written: object) -> Number:
    """One number. Of a calculation such as "3/4 = 0.75", the result."""
    if isinstance(written, Fraction):
        return Number(written, Fraction(0))
    text = normalize("NFKC", str(written)).replace("⁄", "/").replace("÷", "/").casefold()
    text = re.sub(r"(?<=[0-9%])\s+\(([^()]*)\)\s*$", r"= \1", text)  # 4/5 (0.8)
    text = re.sub(r"\s*(?:per ?cent|퍼센트)", "%", re.split("[-=]+>|[=≈~≒≥→⇒]", text)[-1])
    text = _UNIT.sub("", text.strip()).strip()
    sign = -1 if text.startswith(tuple("-−–")) else 1
    text = text[sign < 0 :].strip()
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", text):
        text = text.replace(",", "")
    text = re.sub(r"\s+(?:out )?of\s+", "/", text.replace(",", "."))
    if isinstance(written, float) and re.fullmatch(r"[0-9.]+e-[0-9]+", text):
        return Number(sign * Fraction(text), Fraction(0))
    if not re.fullmatch(NUMBER, text) or re.search(r"/\s*[0.]+\s*%?$", text):
        raise TracerError(say("marking.unread.number", got=notation.name(written)[:60]))
    scale = Fraction(1, 100) if text.endswith("%") else Fraction(1)
    above, _, below = (each.strip() for each in text.removesuffix("%").partition("/"))
    if below:
        return Number(sign * Fraction(above) / Fraction(below) * scale, Fraction(0))
    last_place = scale / 10 ** len(above.partition(".")[2])
    return Number(sign * Fraction(above) * scale, last_place if last_place < 1 else Fraction(0))


def read_count(written: object, baskets: int) -> Number:
    """The count beside an itemset: 2, or the same thing as a share, 2/5 or 40% or 0.4."""
    number = read_number(written)
    is_share = number.value.denominator > 1 or bool({"%", "/"} & set(str(written)))
    return Number(number.value, number.last_place, baskets if is_share else 1)
