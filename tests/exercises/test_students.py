"""Students who each make one mistake, written from the definitions and not from the marking."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import ceil, floor

import pytest

import tracer
from tests import brute_force
from tests.brute_force import count, items_of, subsets
from tracer.exercises.problems import problem
from tracer.record.settings import JOINS
from tracer.words.catalogue import entries

SEEDS = range(200)


class Sheet:
    """A problem as plain Python values."""

    def __init__(self, seed):
        self.join = JOINS[seed % 3]
        self.problem = problem(("medium", "hard")[seed % 2], seed, join=self.join)
        self.ask = cache(self.problem.question)
        settings = self.problem.run.settings
        self.baskets = [set(basket) for basket in self.problem.run.baskets]
        self.items, self.n = items_of(self.baskets), len(self.baskets)
        self.share, self.confidence = settings.min_support, settings.min_confidence
        self.need = ceil(self.share * self.n)
        self.found = brute_force.frequent(self.baskets, self.need)
        self.pairs = [each for each in self.found if len(each) == 2]
        self.joined, self.pruned, self.candidates, self.triples = brute_force.level(
            self.baskets, self.need, self.join, 3
        )
        rng = random.Random(seed)
        self.triple, self.k = rng.choice(self.triples), rng.choice([1, 2, 3])
        self.x, self.y = self.triple[:2], self.triple[2:]
        self.nxy, self.nx, self.ny = map(self.count, (self.triple, self.x, self.y))

    def count(self, itemset):
        return count(self.baskets, itemset)

    def level(self, passes, counter=None):
        """L_k, by a student who counts and tests in their own way at every level."""
        counter, kept = counter or self.count, {(): self.n}
        for size in range(1, self.k + 1):
            tried = subsets(self.items, [size])
            tried = [each for each in tried if set(combinations(each, size - 1)) <= set(kept)]
            kept = {each: counter(each) for each in tried if passes(counter(each))}
        return self.ask("frequent", k=self.k), kept

    def joining(self, kind):
        singles = [each for each in self.found if len(each) == 1]
        return {tuple(sorted({*a, *b})) for a, b in brute_force.joins(self.pairs, singles, kind)}

    def rules(self, passes):
        splits = [(x, tuple(sorted({*self.triple} - {*x}))) for x in subsets(self.triple, [1, 2])]
        return self.ask("rules", itemset=self.triple), [rule for rule in splits if passes(*rule)]

    def measure(self, name, value):
        return self.ask(name, rule=(self.x, self.y)), f"{float(value):.3f}"

    def conf(self, x, y):
        return Fraction(self.count(x + y), self.count(x))

    def as_written(self):
        """The baskets as the question prints them, with any item that is there twice."""
        return [items.strip("{}").split(",") for _, items in self.ask("threshold").data[0].rows]

    def labels(self, never):
        question = self.ask("lattice", items=tuple(self.items[:5]))
        labels = {
            node: "F" if node in self.found else never(node) for node in subsets(self.items[:5])
        }
        return question, {"labels": labels}


def any_of(s):
    return lambda itemset: sum(bool(basket & set(itemset)) for basket in s.baskets)


def exactly(s):
    return lambda itemset: s.baskets.count(set(itemset))


def counts_repeats(s):
    counts = {(item,): sum(row.count(item) for row in s.as_written()) for item in s.items}
    return s.ask("frequent", k=1), {key: n for key, n in counts.items() if n >= s.need}


def joins_unsorted(s):
    question = s.ask("joined", unsorted=True)
    listed = next(each for each in question.givens if each.startswith("L_2"))
    written = [each.strip("{}").split(",") for each in listed.removeprefix("L_2: ").split(", ")]
    made = {frozenset(a + b) for a, b in combinations(written, 2) if a[0] == b[0]}
    return (question, made) if s.join == "prefix" else (question, s.joined)


def divides_by_one_cell(s):
    x_only, y_only = s.nx - s.nxy + 1, s.ny - s.nxy
    table = tracer.FourCounts(s.nxy, x_only, y_only, s.n)
    return tracer.question(table, "confidence"), f"{s.nxy}/{x_only}"


def ignores_support(s):
    rules = [(x, (y,)) for x in subsets(s.items, [2]) for y in s.items if y not in x]
    passing = [(x, y) for x, y in rules if s.count(x) and s.conf(x, y) >= s.confidence]
    return s.ask("rules", shape=(2, 1)), passing


def takes_ratio(s, above, below):
    """Labels the lattice rightly, and divides the nodes with some labels by those with others."""

    def label(node):
        is_counted = all(each in s.found for each in subsets(node, [len(node) - 1]) if each)
        return "I" if is_counted else "N"

    question, answer = s.labels(label)
    labels = [*answer["labels"].values(), "∅"]
    top, bottom = (sum(each in wanted for each in labels) for wanted in (above, below))
    return question, answer | {"pruning_ratio": f"{top}/{bottom}"}


def counts_rules(s, counts):
    """Puts each item on the left, on the right or nowhere, and counts some of the cases."""
    d = 2 + s.k
    return s.ask("possible_rules", items=d), sum(map(counts, product("XY-", repeat=d)))


def has_both(case):
    return {"X", "Y"} <= set(case)


def lists(s, kind, belongs):
    return s.ask(kind), [each for each in s.found if belongs(each)]


def above(s, itemset):
    return [each for each in s.found if set(each) > set(itemset)]


def is_closed(s, itemset):
    return all(s.found[each] < s.found[itemset] for each in above(s, itemset))


def differs_from_subsets(s, itemset):
    below = [each for each in s.found if set(each) < set(itemset)]
    return not above(s, itemset) or all(s.found[each] > s.found[itemset] for each in below)


def recovers(s, combine, related=lambda closed, itemset: closed >= itemset):
    itemset = next((e for e in s.found if not is_closed(s, e) and len(e) >= s.k - 1), s.triple)
    closed = [each for each in s.found if is_closed(s, each) and related({*each}, {*itemset})]
    counts = [s.found[each] for each in closed] or [s.found[itemset]]
    return s.ask("recover", itemset=itemset), combine(counts)


def other_measure(s, name, value):
    return s.ask("measure", name=name, rule=(s.x, s.y)), f"{float(value):.4f}"


def turns_conviction_round(s):
    table = tracer.FourCounts(s.nxy, s.nx, s.ny, s.n)
    value = (1 - (s.nxy + s.nx) / (s.nxy + s.nx + s.ny + s.n)) / (1 - s.nxy / (s.nxy + s.ny))
    return tracer.question(table, "measure", name="conviction"), f"{value:.4f}"


def triples(s):
    return random.Random(str(s.baskets)).sample(subsets(range(1, 10), [3]), 12)


def leaves(candidates, size, path=()):
    """The leaves of a tree that hashes an item by its remainder from 3, by their paths."""
    if len(candidates) <= size or len(path) == 3:
        return {path: candidates} if candidates else {}
    branches = {h: [each for each in candidates if each[len(path)] % 3 == h] for h in range(3)}
    return {p: c for h in range(3) for p, c in leaves(branches[h], size, (*path, h)).items()}


def builds_tree(s, size):
    question = tracer.hash_tree(triples(s), hash=lambda p: p % 3, leaf_size=3).question("hash_tree")
    return question, {"leaves": len(leaves(triples(s), size))}


def walks_tree(s, counted):
    basket = sorted({*triples(s)[0], *triples(s)[1]})
    reached = sum(counted(basket, *leaf) for leaf in leaves(triples(s), 3).items())
    tree = tracer.hash_tree(triples(s), hash=lambda p: p % 3, leaf_size=3)
    return tree.question("hash_walk", basket=basket), {"reached": reached}


def any_items_lead_to(basket, path, _):
    return any(tuple(i % 3 for i in items) == path for items in subsets(basket, [len(path)]))


STUDENTS = [
    ("strict", lambda s: s.level(lambda n: n > s.need)),
    ("strict", lambda s: s.rules(lambda x, y: s.conf(x, y) > s.confidence)),
    ("rounded_down", lambda s: s.level(lambda n: n >= floor(s.share * s.n))),
    ("rounded_down", lambda s: (s.ask("threshold"), floor(s.share * s.n))),
    ("not_rounded", lambda s: (s.ask("threshold"), float(s.share * s.n))),
    ("count_for_share", lambda s: s.level(lambda n: n >= s.share)),
    ("count_for_share", lambda s: (s.ask("support", itemset=s.triple), s.nxy)),
    ("any_item", lambda s: s.level(lambda n: n >= s.need, any_of(s))),
    ("any_item", lambda s: (s.ask("count", itemset=s.triple), any_of(s)(s.triple))),
    ("exact_basket", lambda s: s.level(lambda n: n >= s.need, exactly(s))),
    ("repeated_item", counts_repeats),
    ("stopped_early", lambda s: (s.ask("itemsets"), [e for e in s.found if len(e) < 3])),
    ("skipped_count", lambda s: (s.ask("frequent", k=3), s.candidates)),
    ("skipped_prune", lambda s: (s.ask("candidates", k=3), s.joined)),
    ("skipped_prune", lambda s: (s.ask("pruned", k=3), "none")),
    ("prune_by_count", lambda s: (s.ask("candidates", k=3), s.triples)),
    ("prune_by_count", lambda s: (s.ask("pruned", k=3), set(s.joined) - set(s.triples))),
    ("one_subset", lambda s: (s.ask("candidates"), [e for e in s.joined if e[1:] in s.pairs])),
    ("pruned_early", lambda s: (s.ask("joined", k=3), s.candidates)),
    ("wrong_join", lambda s: (s.ask("joined", k=3), s.joining("overlap"))),
    ("any_pair", lambda s: (s.ask("joined"), [{*a, *b} for a, b in combinations(s.pairs, 2)])),
    ("all_combinations", lambda s: (s.ask("candidates"), subsets(items_of(s.pairs), [3]))),
    ("unsorted", joins_unsorted),
    ("divided_by_consequent", lambda s: s.measure("confidence", s.nxy / s.ny)),
    ("divided_by_consequent", lambda s: s.rules(lambda x, y: s.conf(y, x) >= s.confidence)),
    ("divided_by_total", lambda s: s.measure("confidence", s.nxy / s.n)),
    ("upside_down", lambda s: s.measure("confidence", s.nx / s.nxy)),
    ("lift_without_total", lambda s: s.measure("lift", s.nxy / (s.nx * s.ny))),
    ("lift_by_antecedent", lambda s: s.measure("lift", s.nxy / s.nx / (s.nx / s.n))),
    ("untested_rules", lambda s: s.rules(lambda x, y: True)),
    (
        "forgot_larger_sides",
        lambda s: s.rules(lambda x, y: len(y) == 1 and s.conf(x, y) >= s.confidence),
    ),
    (
        "confidence_as_association",
        lambda s: (s.ask("association", rule=(s.x, s.y)), "A" if s.nxy * 2 >= s.nx else "C"),
    ),
    ("uncounted_as_infrequent", lambda s: s.labels(lambda node: "I")),
    ("kept_for_pruned", lambda s: (s.ask("pruned", k=3), s.candidates)),
    ("wrong_measure", lambda s: s.measure("lift", s.nxy / s.nx)),
    ("one_side", lambda s: s.measure("support", s.nx / s.n)),
    ("cell_for_total", divides_by_one_cell),
    ("infrequent_rules", ignores_support),
    ("no_empty_set", lambda s: takes_ratio(s, "N", "FIN")),
    ("wrong_nodes", lambda s: takes_ratio(s, "NI", "FIN∅")),
    ("empty_set", lambda s: (s.ask("possible_itemsets"), len(subsets(s.items)) + 1)),
    (
        "ordered_items",
        lambda s: (s.ask("possible_itemsets", k=s.k), len(list(permutations(s.items, s.k)))),
    ),
    ("empty_sides", lambda s: counts_rules(s, lambda case: "Y" in case)),
    (
        "one_direction",
        lambda s: counts_rules(s, lambda c: has_both(c) and c.index("X") < c.index("Y")),
    ),
    ("one_itemset", lambda s: counts_rules(s, lambda case: has_both(case) and "-" not in case)),
    ("rule_reversed", turns_conviction_round),
    ("overlap_twice", lambda s: other_measure(s, "jaccard", s.nxy / (s.nx + s.ny))),
    ("unfinished_formula", lambda s: other_measure(s, "cosine", s.nxy / (s.nx * s.ny))),
    ("observed_for_expected", lambda s: (s.ask("expected", rule=(s.x, s.y)), s.nxy)),
    ("null_invariance", lambda s: (s.ask("neither", name="lift", rule=(s.x, s.y)), "B")),
    ("maximal_as_largest", lambda s: lists(s, "maximal", lambda e: len(e) == len([*s.found][-1]))),
    ("closed_for_maximal", lambda s: lists(s, "maximal", lambda e: is_closed(s, e))),
    ("maximal_not_closed", lambda s: lists(s, "closed", lambda e: is_closed(s, e) and above(s, e))),
    ("compared_subsets", lambda s: lists(s, "closed", lambda e: differs_from_subsets(s, e))),
    ("smallest_superset", lambda s: recovers(s, min)),
    ("added_supersets", lambda s: recovers(s, sum)),
    ("closed_subset", lambda s: recovers(s, min, lambda closed, itemset: closed < itemset)),
    ("split_early", lambda s: builds_tree(s, 2)),
    ("no_leaf_size", lambda s: builds_tree(s, 0)),
    ("every_item_hashed", lambda s: walks_tree(s, any_items_lead_to)),
    (
        "reached_as_matched",
        lambda s: walks_tree(s, lambda basket, _, leaf: any({*c} <= {*basket} for c in leaf)),
    ),
]
sheet = cache(Sheet)


@pytest.mark.parametrize(("kind", "student"), STUDENTS, ids=[kind for kind, _ in STUDENTS])
def test_a_mistake_that_changes_the_answer_is_named(kind, student):
    named = []
    for seed in SEEDS:
        question, answer = student(sheet(seed))
        feedback = question.mark(answer)
        assert feedback.readable, (seed, feedback.problem)
        if any(mark.score < 1 for mark in feedback.marks if mark.answer is not None):
            named.append(kind in [mistake.kind for mistake in feedback.mistakes])
    assert len(named) >= 10
    assert sum(named) >= 0.95 * len(named)


def test_every_known_mistake_has_a_student():
    known = {key.removeprefix("name.") for key in entries("en", "marking") if key[:5] == "name."}
    assert known == {kind for kind, _ in STUDENTS}


def spellings(itemsets, rng):
    sets = [rng.sample(each, len(each)) for each in rng.sample(itemsets, len(itemsets))]
    yield ", ".join("{" + ",".join(each) + "}" for each in sets)
    yield "{" + ", ".join("{" + ", ".join(each) + "}" for each in sets) + "}"
    yield " ".join("(" + " ".join(each) + ")" for each in sets)
    for within, between in [
        ("", " "),
        ("", ","),
        (" ", ", "),
        (",", " "),
        (", ", "; "),
        (",", "\n"),
    ]:
        yield between.join(within.join(each) for each in sets).upper()
    yield [set(each) for each in sets]
    yield ["".join(each) for each in sets]


def test_a_right_answer_gets_full_marks_in_any_spelling():
    for seed in SEEDS:
        s, rng = sheet(seed), random.Random(seed)
        level = [each for each in s.found if len(each) == s.k]
        asked = [(s.ask("frequent", k=s.k), level), (s.ask("joined", k=3), s.joined)]
        asked += [(s.ask("pruned", k=3), s.pruned), (s.ask("candidates", k=3), s.candidates)]
        for question, right in asked:
            for text in spellings(right, rng):
                assert question.mark(text).score == 1, (seed, text)
        for form in ("{}:{}", "{}({})", "{} {}", "{}{}", "{} = {}"):
            text = ", ".join(form.format("".join(each), s.found[each]) for each in level)
            assert s.ask("frequent", k=s.k, counts=True).mark(text).score == 1, text

        question, strong = s.rules(lambda x, y, s=s: s.conf(x, y) >= s.confidence)
        for within, arrow, between in [("", "->", " "), (",", " ⇒ ", ", "), (", ", " => ", ", ")]:
            text = between.join(within.join(x) + arrow + within.join(y) for x, y in strong)
            assert question.mark(text or "none").score == 1, text
        value = s.conf(s.x, s.y)
        rounded = f"{floor(value * 100 + Fraction(1, 2)) / 100:.2f}"
        for text in (f"{s.nxy}/{s.nx}", rounded, f"{float(value):.1%}", value, float(value)):
            assert s.ask("confidence", rule=(s.x, s.y)).mark(text).score == 1, text


def test_a_stray_slip_is_seldom_blamed_on_a_known_mistake():
    blamed = 0
    for seed in SEEDS:
        s = sheet(seed)
        answer = random.Random(seed).sample(s.pairs, len(s.pairs) - 1)
        mistakes = s.ask("frequent", k=2).mark(answer).mistakes
        (left_out,) = set(s.pairs) - set(answer)
        if mistakes[0].kind != "missing":
            blamed += 1
            assert s.found[left_out] == s.need
    assert blamed < len(SEEDS) / 10
