from fractions import Fraction

import pytest

from tracer.words import notation


@pytest.mark.parametrize(
    ("value", "apart_from", "shown"),
    [
        (Fraction(3, 4), None, "0.75"),
        (Fraction(15, 16), None, "0.9375"),
        (Fraction(2, 3), None, "≈0.667"),
        (Fraction(-2, 3), None, "≈-0.667"),
        (Fraction(0), None, "0"),
        (Fraction(100), None, "100"),
        (Fraction(1, 30000), None, "≈0.0000333"),
        (Fraction(69996, 100001), Fraction(7, 10), "≈0.69995"),
        (Fraction(30001, 30000), Fraction(1), "≈1.00003"),
    ],
)
def test_a_decimal_says_when_it_is_rounded_and_stays_on_its_side(value, apart_from, shown):
    assert notation.decimal(value, apart_from) == shown


def test_a_threshold_is_never_rounded():
    assert notation.exact(Fraction(5, 6)) == "5/6"
    assert notation.exact(Fraction(123456, 10**6), as_percent=True) == "12.3456%"
    assert notation.exact(Fraction(1), as_percent=True) == "100%"


def test_names_cannot_be_mistaken_for_punctuation():
    assert notation.itemset("ab") == "{a,b}"
    assert notation.itemset(["salt, fine", "a\n"]) == '{"salt, fine", a␊}'


def test_a_count_of_thousands_of_digits_can_be_shown():
    assert notation.large(3 * 10**5000) == "≈3.00 × 10⁵⁰⁰⁰"
