"""The ways people write an answer, made from its plain values and apart from the reading code."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

ARROWS = ["->", " -> ", "=>", " ⇒ ", "→", " --> ", " ==> ", " ⟹ ", " ➔ ", " –> "]
NOTHING = ["none", "None.", "∅", "{}", "없음", "empty", "set()", "L4 = ∅", [], set(), {}, ()]


def spellings(part, answer, rng):
    """`answer` is a table as in `tracer.exercises.part`."""
    if part.shape == "choice":
        letter = answer[()]
        return [letter, letter.lower(), f"({letter})", part.options[ord(letter) - ord("A")]]
    if part.shape in ("count", "share", "number"):
        return numbers(Fraction(answer[()]), part.shape)
    if not answer:
        return NOTHING
    rows = rng.sample(list(answer.items()), len(answer))

    def named(codes):
        return [part.items[code] for code in rng.sample(codes, len(codes))]

    if part.shape == "rules":
        return rules(part, [(named(x), named(y), value) for (x, y), value in rows], rng)
    rows = [(named(codes), detail) for codes, detail in rows]
    if part.shape == "labels":
        return labels(
            part, rows, [answer[key] for key in sorted(answer, key=lambda k: (len(k), k))]
        )
    found = [] if part.needs_details else itemsets(part, [items for items, _ in rows])
    if part.shape == "counted":
        found += counted(part, rows)
    if part.shape == "pruned":
        found += pruned(part, [(items, named(min(lack))) for items, lack in rows])
    return found


def numbers(value, shape):
    if shape == "count":
        n = int(value)
        return [n, float(n), f"{n}", f" {n} ", f"{n:,}", f"{n} baskets", f"{n}개", f"x = {n}"]
    exact = Decimal(value.numerator) / value.denominator
    places = "0.01" if abs(value) >= 0.1 else "0.000001"
    rounded = exact.quantize(Decimal(places), ROUND_HALF_UP)
    written = [
        f"{rounded}",
        f"≈ {rounded}",
        f"{rounded.scaleb(2):f}%",
        f"{exact:.6f}".replace("-", "−"),
    ]
    by_hand = [f"{value}"] * (value.denominator < 10**9)  # a square root has no such fraction
    return [*written, *by_hand, value, float(value), f"{value} = {rounded}"]


def writers(part):
    """How one itemset is written, beside what may stand between two."""
    names = list(map(str, part.items))

    def writer(within, form="{}", case=str):
        return lambda items: form.format(within.join(case(str(item)) for item in items))

    anything = [", ", " ", ",", "\n", "; "]
    found = [(writer(",", "{{{}}}"), anything), (writer(", ", "{{ {} }}"), anything)]
    found += [(writer(", ", "({})"), anything), (writer(" ", "[{}]", str.upper), anything)]
    found += [(writer(", "), ["\n", "; "]), (writer(" "), [", ", "\n"]), (writer(","), [" ", "\n"])]
    if all(len(name) == 1 for name in names):
        found += [(writer(""), anything), (writer("", case=str.upper), ["; "])]
    return found


def is_plain(part):
    return all(re.fullmatch(r"[\w ]+", str(item)) for item in part.items)


def has_digits(part):
    return any(str(item).isdigit() for item in part.items)


def itemsets(part, rows):
    found = [gap.join(map(write, rows)) for write, gaps in writers(part) for gap in gaps]
    braced = writers(part)[0][0]
    found += [f"L{part.size or ''} = ".removeprefix("L = ") + "{" + found[0] + "}"]
    values = [list(map(set, rows)), set(map(frozenset, rows)), rows, tuple(map(tuple, rows))]
    found += [*values, list(map(braced, rows))] + list(map(repr, values)) * is_plain(part)
    if part.size is None:
        sizes = sorted(set(map(len, rows)))
        levels = {k: ", ".join(braced(row) for row in rows if len(row) == k) for k in sizes}
        found += ["\n".join(f"L{k} = {{{level}}}" for k, level in levels.items())]
    return found + [[row[0] for row in rows]] * (part.size == 1)


def counted(part, rows):
    found = []
    for write, gaps in writers(part):
        forms = ["{}:{}", "{}: {}", "{} = {}"]
        forms += ["{} {}", "{}({})", "{} ({})"] * (not has_digits(part))
        for form in forms:
            found += [gap.join(form.format(write(x), n) for x, n in rows) for gap in gaps[:2]]
    braced = writers(part)[0][0]
    found += [", ".join(f"{braced(x)} {n}" for x, n in rows)]
    found += [", ".join(f"{braced(x)}: {n}/{part.total}" for x, n in rows)]
    found += [", ".join(f"{braced(x)} ({n / part.total:.1%})" for x, n in rows)]
    values = [{frozenset(x): n for x, n in rows}, {tuple(x): n / part.total for x, n in rows}]
    found += list(map(repr, values)) * is_plain(part)
    return [*found, *values, [(set(x), n) for x, n in rows], {braced(x): n for x, n in rows}]


def pruned(part, rows):
    found = [
        gaps[0].join(form.format(write(x), write(lack)) for x, lack in rows)
        for write, gaps in writers(part)
        for form in ("{} ({})", "{}: {}", "{} because {} is not in L2")
    ]
    return [*found, {tuple(x): set(lack) for x, lack in rows}, rows]


def rules(part, rows, rng):
    found = []
    for write, _ in writers(part):
        for form in ("{}{}{}", "{}{}{} ({})", "{}{}{}: {}"):
            if "(" in form and has_digits(part):
                continue
            arrow, gap = rng.choice(ARROWS), rng.choice(["; ", "\n"])
            found += [gap.join(form.format(write(x), arrow, write(y), c) for x, y, c in rows)]
    braced = writers(part)[0][0]
    found += [", ".join(f"{braced(x)}{arrow}{braced(y)}" for x, y, _ in rows) for arrow in ARROWS]
    found += [", ".join(f"{braced(x)} ⇒ {braced(y)} ({float(c):.1%})" for x, y, c in rows)]
    found += [[(set(x), set(y)) for x, y, _ in rows], [(x, y, float(c)) for x, y, c in rows]]
    return [*found, {(frozenset(x), frozenset(y)): float(c) for x, y, c in rows}]


def labels(part, rows, in_order):
    found = [
        gap.join(form.format(write(x) if x else "∅", label) for x, label in rows)
        for write, _ in writers(part)[:2] + writers(part)[7:]
        for form, gap in (("{}: {}", ", "), ("{}={}", "\n"))
    ]
    by_letter = {frozenset(x): label.lower() for x, label in rows}
    return [*found, by_letter, in_order, " ".join(in_order), "".join(in_order[1:])]
