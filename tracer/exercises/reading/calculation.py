"""Working out a typed calculation, such as (2/3)/(3/4) or 0.667/0.75, with exact fractions."""

import ast
import operator
import re
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

DECIMAL = r"(?:[0-9]{1,60}(?:\.[0-9]{1,60})?|\.[0-9]{1,60})(?:e[-+]?[0-9]{1,2})?"
_OPERAND = re.compile(rf"{DECIMAL}(?:\s*%)?")
_SIGNS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_LARGEST_POWER = 10**40
_ROOT_PRECISION = 10**20


class Amount(NamedTuple):
    """A value, and the least and greatest exact values that could have been rounded to it."""

    value: Fraction
    least: Fraction
    greatest: Fraction


def last_place(decimal: str) -> Fraction:
    """The unit of the last digit: 1/100 for 0.67 and for 67%, and 0 for a whole number."""
    digits, _, power = decimal.rstrip("% ").partition("e")
    places = len(digits.partition(".")[2]) - int(power or 0) + 2 * decimal.endswith("%")
    return Fraction(1, 10**places) if places > 0 else Fraction(0)


def work_out(text: str) -> Amount:
    """The result of decimals and percentages joined by + - * / ^ √ and brackets.

    Raises SyntaxError or ArithmeticError if it has none. The text is parsed, and never run.

    >>> work_out("(2000/3000)/(3750/5000)").value
    Fraction(8, 9)
    """
    operands = iter([_operand(each) for each in _OPERAND.findall(text)])
    # Python's parser sees only the form. Its ~ stands in for √, since both go before one operand.
    form = _OPERAND.sub(" x ", text).replace("^", "**").replace("√", "~").strip()

    def amount(node: ast.expr) -> Amount:
        match node:
            case ast.Name():
                return next(operands)
            case ast.UnaryOp(ast.USub(), inner):
                value, least, greatest = amount(inner)
                return Amount(-value, -greatest, -least)
            case ast.UnaryOp(ast.Invert(), inner):
                return Amount(*map(_root, amount(inner)))
            case ast.BinOp(left, sign, right):
                return _combined(amount(left), sign, amount(right))
        raise SyntaxError(text)

    return amount(ast.parse(form, mode="eval").body)


def _operand(decimal: str) -> Amount:
    """Two places or more may have been rounded, and three or more cut off."""
    value = Fraction(decimal.rstrip("% ")) / (100 if decimal.endswith("%") else 1)
    unit = last_place(decimal)
    below = unit / 2 if unit * 100 <= 1 else Fraction(0)
    above = unit * Fraction(999, 1000) if unit * 1000 <= 1 else below
    return Amount(value, value - below, value + above)


def _combined(left: Amount, sign: ast.operator, right: Amount) -> Amount:
    if isinstance(sign, ast.Pow):
        return Amount(*[_power(left.value, right.value)] * 3)
    apply = operator.truediv if isinstance(sign, ast.Div) else _SIGNS[type(sign)]
    extremes = [apply(a, b) for a in left[1:] for b in right[1:]]
    return Amount(apply(left.value, right.value), min(extremes), max(extremes))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    size = max(abs(base.numerator), base.denominator)
    if exponent.denominator > 1 or float(size) ** abs(int(exponent)) > _LARGEST_POWER:
        raise OverflowError
    return base ** int(exponent)


def _root(value: Fraction) -> Fraction:
    if value < 0:
        raise ArithmeticError
    return Fraction(isqrt(int(value * _ROOT_PRECISION**2)), _ROOT_PRECISION)
