"""The lessons' data, and working by brute force that is written as the prose writes it."""

import csv
from collections import Counter
from itertools import combinations

from tests import brute_force
from tests.brute_force import count
from tests.lessons.course import FOLDER


def baskets_of(text):
    return [basket.split() for basket in text.split("/")]


BEER = baskets_of(
    "Beer Nuts Diaper / Beer Coffee Diaper / Beer Diaper Eggs / Nuts Eggs Milk"
    " / Nuts Coffee Diaper Eggs Milk"
)
FIVE = baskets_of("b c g / a b d e f / a b c g / b c e f / b c e f g")
FOUR_ITEMS = baskets_of("a c d / b c d / a c / b c d / a c d / a b")
GROCER = baskets_of(
    "brie merlot / cheddar riesling / gouda merlot / brie rioja bread / milk bread / milk bread"
    " / milk bread cola / milk cola / cola / cheddar cola"
)
UNDER = {
    "Cheese": {"brie", "cheddar", "gouda"},
    "Wine": {"merlot", "riesling", "rioja"},
    "Dairy": {"brie", "cheddar", "gouda", "milk"},
    "Drinks": {"merlot", "riesling", "rioja", "cola"},
}
OUTFITTER = baskets_of("Shirt / Jacket Boots / Pants Boots / Shoes / Shoes / Jacket")
CUSTOMERS = {
    "Ann": baskets_of("printer / ink paper / ink"),
    "Bo": baskets_of("paper printer / ink"),
    "Cy": baskets_of("ink / printer"),
    "Di": baskets_of("laptop / printer / ink paper"),
    "Ed": baskets_of("laptop / printer"),
}
NUMBERED = [
    baskets_of(each)
    for each in ["30 / 90", "10 20 / 30 / 40 60 70", "30 50 70", "30 / 40 70 / 90", "90"]
]


def titanic():
    rows = csv.DictReader((FOLDER / "data" / "titanic.csv").read_text().splitlines())
    return [[f"{column}={value}" for column, value in row.items()] for row in rows]


def share(baskets, right, given=""):
    """Support, or with `given` confidence, as an unreduced fraction and as a percentage."""
    above, below = count(baskets, f"{given} {right}".split()), count(baskets, given.split())
    return f"{above}/{below}", f"{above / below:.0%}"


def fraction(baskets, right, given=""):
    return share(baskets, right, given)[0]


def percent(baskets, right, given=""):
    return share(baskets, right, given)[1]


def lift(baskets, left, right):
    return (
        len(baskets)
        * count(baskets, [left, right])
        / (count(baskets, [left]) * count(baskets, [right]))
    )


def strong(baskets, min_count, min_confidence):
    rules = brute_force.confidences(baskets, min_count)
    return [rule for rule, confidence in rules.items() if confidence >= min_confidence]


def labels(baskets, min_count):
    """F, I or N for each node of the lattice."""

    def label(node):
        if any(count(baskets, each) < min_count for each in combinations(node, len(node) - 1)):
            return "N"
        return "F" if count(baskets, node) >= min_count else "I"

    nodes = brute_force.subsets(brute_force.items_of(baskets))
    return {"": "F"} | {"".join(node): label(node) for node in nodes}


def tally(baskets, min_count):
    return Counter(labels(baskets, min_count).values())


def bought_later(customers, first, second):
    return sum(
        any(first in early and second in late for early, late in combinations(visits, 2))
        for visits in customers
    )
