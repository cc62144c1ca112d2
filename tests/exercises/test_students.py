"""Students who each make one mistake, written from the definitions and not from the marking."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import ceil, floor

import pytest

from tests import brute_force
from tests.brute_force import count, items_of, subsets
from tracer.exercises.problems import problem
from tracer.record.settings import JOINS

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
]
sheet = cache(Sheet)


@pytest.mark.parametrize(("kind", "student"), STUDENTS, ids=[kind for kind, _ in STUDENTS])
def test_a_mistake_that_changes_the_answer_is_named(kind, student):
    named = []
    for seed in SEEDS:
        question, answer = student(sheet(seed))
        feedback = question.mark(answer)
        assert feedback.readable, (seed, feedback.problem)
        if feedback.marks[0].score < 1:
            named.append(kind in [mistake.kind for mistake in feedback.mistakes])
    assert len(named) >= 10
    assert sum(named) >= 0.95 * len(named)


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
