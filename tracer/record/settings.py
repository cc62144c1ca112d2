"""The choices that a run was made with, checked and made exact."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from numbers import Rational, Real
from typing import Literal, get_args

from tracer.words.catalogue import TracerError, choose, cut_short, quoted, say

JoinKind = Literal["prefix", "overlap", "extend"]
Consequents = Literal["all", "pruned", "single"]
Share = float | str | Fraction

JOINS: tuple[JoinKind, ...] = get_args(JoinKind)
CONSEQUENTS: tuple[Consequents, ...] = get_args(Consequents)
THRESHOLDS = {"min_support", "min_count"}  # the two ways to give one setting
LIMIT = 10_000_000
MOST_DIGITS = 350  # enough for any float, where 1e999999999 would take hours to write out


@dataclass(frozen=True)
class Settings:
    min_count: int
    min_support: Fraction | None = None  # None when the threshold was given as a count
    min_confidence: Fraction | None = None  # None when there is no rule phase
    join: JoinKind = "prefix"
    consequents: Consequents = "all"
    max_size: int | None = None
    limit: int = LIMIT  # of recorded joins and rule tests together


def settle(
    baskets: int,
    *,
    min_support: Share | None = None,
    min_count: int | None = None,
    min_confidence: Share | None = None,
    join: str = "prefix",
    consequents: str = "all",
    max_size: int | None = None,
    limit: int = LIMIT,
) -> Settings:
    """Settings for this many baskets, from what a user wrote."""
    support = None
    if min_support is not None and min_count is not None:
        raise TracerError(say("settings.both_thresholds"))
    if min_support is not None:
        support = share("min_support", min_support, baskets)
        min_count = ceil(support * baskets)
    if min_count is None:
        raise TracerError(say("settings.no_threshold"))
    return Settings(
        whole("min_count", min_count),
        support,
        None if min_confidence is None else share("min_confidence", min_confidence, baskets),
        choose("join", join, JOINS),
        choose("consequents", consequents, CONSEQUENTS),
        None if max_size is None else whole("max_size", max_size),
        whole("limit", limit),
    )


def share(option: str, written: object, baskets: int) -> Fraction:
    """The exact share that 0.4, "40%", "2/5" or Fraction(2, 5) means."""
    if (value := exact_number(option, written)) is None:
        raise TracerError(say("settings.not_a_share", option=option, got=cut_short(str(written))))
    text = str(written).strip()
    if "/" not in text and not isinstance(written, Rational) and 0 < value < 1:
        # The float nearest to 21/303 stands for 21/303.
        ratio = value.limit_denominator(max(baskets, 1000))
        value = ratio if ratio and float(ratio) == float(value) else value
    if value > 1:
        raise TracerError(_above_one(option, text, value))
    if value < 0 or (value == 0 and option == "min_support"):
        raise TracerError(say(f"settings.too_low.{option}", got=text))
    return value


def exact_number(option: str, written: object) -> Fraction | None:
    """The number that 0.28, "1e-3", "40%" or "2/5" means, or None if it is no number.

    A float is read from its digits, so 0.28 is 28/100 and not the binary number near it.
    A number with too many digits to work with is a TracerError.
    """
    if not _is_too_long(written):
        text = str(written).strip()
        try:
            value = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except (ValueError, ZeroDivisionError):
            return None
        if not _is_too_long(value):
            return value
    got = cut_short(written) if isinstance(written, str) else quoted(written)
    raise TracerError(say("settings.too_long", option=option, got=got, most=MOST_DIGITS))


def whole(option: str, written: object, least: int = 1, most: int | None = None) -> int:
    """A whole number of at least `least`, and of at most `most` if that is given."""
    is_number = isinstance(written, Real) and not isinstance(written, bool)
    value = exact_number(option, written) if is_number else None
    if value is not None and option == "min_count" and 0 < value < 1:
        raise TracerError(say("settings.count_is_share", got=str(written)))
    if value is None or value.denominator > 1 or value < least:
        raise TracerError(
            say("settings.not_whole", option=option, got=quoted(written), least=least)
        )
    if most is not None and value > most:
        raise TracerError(say("settings.too_high", option=option, got=quoted(written), most=most))
    return int(value)


def _is_too_long(number: object) -> bool:
    """Whether it has too many digits. Text is judged by its look, before any arithmetic."""
    if isinstance(number, int | Fraction):
        return bool(max(abs(number.numerator), number.denominator) > 10**MOST_DIGITS)
    text = str(number).replace("_", "")
    exponent = re.search(r"\d\.?e[-+]?(\d+)", text, re.IGNORECASE)
    return len(text) > 3 * MOST_DIGITS or bool(exponent and int(exponent[1]) > 3 * MOST_DIGITS)


def _above_one(option: str, text: str, value: Fraction) -> str:
    could_be_count = option == "min_support" and value.denominator == 1 and "%" not in text
    could_be_percent = value <= 100 and not {"%", "/"} & set(text)
    fixes = [f"min_count={value}"] * could_be_count + [f'{option}="{text}%"'] * could_be_percent
    key = ("plain", "one_fix", "two_fixes")[len(fixes)]
    named = dict(zip(("first_fix", "second_fix"), fixes, strict=False))
    return say(f"settings.above_one.{key}", option=option, got=text, **named)
