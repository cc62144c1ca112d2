"""How items, itemsets, rules and numbers are written."""

from collections.abc import Iterable, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction

from tracer.words.catalogue import say
from tracer.words.text import Text, joined

# A control character would steer a terminal or spoil XML, so it shows as its picture: ␊.
_PICTURES = {code: 0x2400 + code for code in range(32)} | dict.fromkeys(range(127, 160), 0x2421)
_PICTURES |= dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)  # half a character fits in no file
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def name(item: object) -> str:
    """A user's item or basket id, as typed."""
    return str(item).translate(_PICTURES)


def itemset(items: Iterable[object]) -> Text:
    """{a,b}, or {Beer, Diaper} when the names are words."""
    written, between = names(items)
    return Text([("{" + between.join(written) + "}", "name")])


def names(items: Iterable[object]) -> tuple[list[str], str]:
    """The items of a set as they are written there, and what stands between them."""
    written = [f'"{each}"' if "," in each else each for each in map(name, items)]
    return written, "," if all(len(each) <= 2 and each.isascii() for each in written) else ", "


def rule(antecedent: Iterable[object], consequent: Iterable[object]) -> Text:
    return Text([(f"{itemset(antecedent)} ⇒ {itemset(consequent)}", "name")])


def table(letter: str, k: int) -> Text:
    """C_k or L_k."""
    return say(f"common.table.{letter}", k=k)


def some(first: Sequence[str], total: int) -> Text:
    """The `first` few of `total` things, and how many more there are."""
    if total > len(first):
        return say("common.some", first=joined(first, ", "), more=total - len(first))
    return say("common.all", things=list(first))


def decimal(value: Fraction, apart_from: Fraction | None = None, places: int = 3) -> str:
    """0.75, or ≈0.667 where it is rounded. Rounding never carries it onto or past `apart_from`."""
    while value and abs(value) * 10**places < 100:
        places += 1
    if (value * 10 ** (places + 1)).denominator == 1:
        places += 1
    if apart_from is not None and value != apart_from:
        while (_rounded(value, places) - apart_from) * (value - apart_from) <= 0:
            places += 1
    shown = _rounded(value, places)
    digits = f"{Decimal(f'{shown * 10**places}e-{places}'):f}".rstrip("0").rstrip(".")
    return digits if shown == value else f"≈{digits}"


def equals(value: Fraction, apart_from: Fraction | None = None) -> str:
    """The end of a calculation: "= 0.75" or "≈ 0.667"."""
    shown = decimal(value, apart_from)
    return f"≈ {shown[1:]}" if shown.startswith("≈") else f"= {shown}"


def percent(value: Fraction, apart_from: Fraction | None = None) -> str:
    """40%, or ≈66.7%. Only a whole is 100%."""
    return decimal(value * 100, (apart_from or Fraction(1)) * 100, places=1) + "%"


def exact(value: Fraction, *, as_percent: bool = False) -> str:
    """A threshold, never rounded: 0.7 or 70% where the digits end, and otherwise 5/6."""
    scaled = value * 100 if as_percent else value
    if pow(10, scaled.denominator.bit_length(), scaled.denominator):
        return f"{value.numerator}/{value.denominator}"
    with localcontext(prec=scaled.numerator.bit_length() + scaled.denominator.bit_length()):
        return f"{Decimal(scaled.numerator) / scaled.denominator:f}" + "%" * as_percent


def large(count: int) -> str:
    """A count that may be astronomical: 1,023, or ≈7.48 × 10⁵⁰."""
    if count < 10**15:
        return f"{count:,}"
    digits, _, power = f"{Decimal(count):.2e}".partition("e+")
    return f"≈{digits} × 10{power.translate(_RAISED)}"


def _rounded(value: Fraction, places: int) -> Fraction:
    """Halves go away from zero, as they do by hand."""
    size = Fraction(int(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return size if value >= 0 else -size
