"""Students who work a whole run with several mistakes, or who write as little as they can.

They are written from the definitions, and so is the judge of what they are told.
"""

import random
import re
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import ceil, floor

import pytest

import tracer
from tests import brute_force
from tracer.exercises.sitting import Sitting
from tracer.record.settings import JOINS
from tracer.words.catalogue import entries

SEEDS = range(24)
SLIPS = [
    *("rounds_down", "strict", "any_item", "miscounts", "keeps_all", "forgets_frequent"),
    *("other_join", "forgets_joined", "invents_joined", "skips_prune", "one_subset"),
    *("prunes_by_count", "forgets_candidate", "back_to_key"),
]
SET = r"\{[a-z,]+\}"


class Paper:
    """A run to work by hand, and what is due in each table after some earlier ones."""

    def __init__(self, seed):
        self.join = JOINS[seed % 3]
        problem = tracer.problem(("medium", "hard")[seed % 2], seed, join=self.join)
        self.source = source = tracer.example(join=self.join) if seed < 3 else problem
        self.asked = source.question("run", counts=True)
        self.baskets = [set(basket) for basket in source.run.baskets]
        self.product = source.run.settings.min_support * len(self.baskets)
        self.items = brute_force.items_of(self.baskets)
        self.names = [part.name for part in self.asked.parts]
        self.key = self.sheet(lambda name, due, sheet: due)

    def count(self, itemset):
        return brute_force.count(self.baskets, itemset)

    def joined(self, sheet, k, join=None):
        previous, singles = sorted(sheet[f"L{k - 1}"]), sorted(sheet["L1"])
        pairs = brute_force.joins(previous, singles, join or self.join)
        return {tuple(sorted({*a, *b})) for a, b in pairs}

    def due(self, name, sheet):
        if name == "threshold":
            return ceil(self.product)
        k = int(name[-1])
        if name.startswith("joined"):
            return self.joined(sheet, k)
        if name.startswith("C"):
            joined = sheet[f"joined{k}"] if k > 2 else self.joined(sheet, 2)
            return {each for each in joined if not lacking(each, sheet)}
        counts = {each: self.count(each) for each in self.candidates(sheet, k)}
        return {each: n for each, n in counts.items() if n >= max(sheet["threshold"], 1)}

    def candidates(self, sheet, k):
        return sheet[f"C{k}"] if k > 1 else {(item,) for item in self.items}

    def sheet(self, writes):
        sheet = {}
        for name in self.names:
            sheet[name] = writes(name, self.due(name, sheet), sheet)
        return sheet

    def slipping(self, slips, rng):
        """A sheet on which each slip is made once, in a table where it can be."""
        places = {}
        for slip in slips:
            fitting = [name for name in self.names if self.key[name] and fits(slip, name)]
            places[rng.choice(fitting)] = slip

        def writes(name, due, sheet):
            return self.slip(places[name], name, due, sheet, rng) if name in places else due

        return self.sheet(writes)

    def slip(self, slip, name, due, sheet, rng):
        if slip == "rounds_down":
            return floor(self.product)
        k, one = int(name[-1]), rng.choice(sorted(due)) if due else None
        match slip:
            case "strict":
                return {each: n for each, n in due.items() if n > sheet["threshold"]}
            case "any_item":
                return {
                    each: sum(bool(basket & {*each}) for basket in self.baskets)
                    for each in self.candidates(sheet, k)
                }
            case "miscounts":
                return {each: n + (each == one) for each, n in due.items()}
            case "keeps_all":
                return {each: self.count(each) for each in self.candidates(sheet, k)}
            case "forgets_frequent":
                return {each: n for each, n in due.items() if each != one}
            case "other_join":
                return self.joined(sheet, k, rng.choice([j for j in JOINS if j != self.join]))
            case "invents_joined":
                return due | {tuple(sorted(rng.sample(self.items, k)))}
            case "skips_prune":
                return sheet[f"joined{k}"]
            case "one_subset":
                return {each for each in sheet[f"joined{k}"] if each[1:] in sheet[f"L{k - 1}"]}
            case "prunes_by_count":
                return {each for each in due if self.count(each) >= sheet["threshold"]}
            case "back_to_key":
                return set(sorted(self.key[name])[1:])
        return due - {one}

    def score(self, sheet):
        return self.asked.mark({name: typed(sheet[name]) for name in sheet}).score


paper = cache(Paper)


def fits(slip, name):
    if slip == "rounds_down":
        return name == "threshold"
    if slip in ("strict", "any_item", "miscounts", "keeps_all", "forgets_frequent"):
        return name.startswith("L")
    return name.startswith("joined") if "join" in slip else name.startswith("C") and name != "C2"


def lacking(itemset, sheet):
    return set(combinations(itemset, len(itemset) - 1)) - set(sheet[f"L{len(itemset) - 1}"])


def typed(table):
    if isinstance(table, int):
        return str(table)
    rows = (
        "".join(each) + (f":{table[each]}" if isinstance(table, dict) else "") for each in table
    )
    return ", ".join(sorted(rows)) or "none"


def sets(text):
    return [tuple(each.strip("{}").split(",")) for each in re.findall(SET, text)]


def is_true(sentence, p, name, sheet, said):
    """Whether a sentence about one table is true of the sheet. An unknown sentence is an error."""
    mine, due, named = sheet[name], p.due(name, sheet), sets(sentence)
    first, k = named[0] if named else None, 0 if name == "threshold" else int(name[-1])
    numbers = list(map(int, re.findall(r"(?<!_)\b\d+", sentence)))
    need = max(sheet["threshold"], 1)
    joined = sheet.get(f"joined{k}", p.joined(sheet, k) if k > 1 else ())
    claims = {
        "You left out ": lambda: all(each in due and each not in mine for each in named),
        "You should not have ": lambda: all(each in mine and each not in due for each in named),
        "The count is wrong for ": lambda: all(mine[each] != p.count(each) for each in named),
        rf"{SET} is in \d+ baskets? and needs": lambda: numbers == [p.count(first), need],
        rf"{SET} is not in the C_": lambda: first not in p.candidates(sheet, k),
        rf"{SET} is pruned, because": lambda: (
            first in joined and set(named[1:]) == lacking(first, sheet)
        ),
        rf"{SET} cannot be a candidate": lambda: set(named[1:]) == lacking(first, sheet) != set(),
        rf"{SET} survives the prune": lambda: first in joined and not lacking(first, sheet),
        rf"{SET} is not among the itemsets that you joined": lambda: first not in joined,
        "This join does not make": lambda: first not in p.joined(sheet, k),
        rf"{SET} is joined from": lambda: (
            first in p.joined(sheet, k)
            and {*named[1], *named[2]} == {*first}
            and all(each in sheet[f"L{len(each)}"] for each in named[1:])
        ),
        "(It|Each) has count": lambda: (
            numbers == [need] and all(p.count(each) == need for each in sets(said))
        ),
        "The prune is missing": lambda: any(lacking(each, sheet) for each in mine),
        "That is the result after the prune": lambda: (
            mine == {each for each in due if not lacking(each, sheet)}
        ),
        "That is what comes of the": lambda: (
            mine in (made := p.joined(sheet, k, sentence.split()[6]), prune(made, sheet))
        ),
        "This question uses the": lambda: sentence.split()[4] == p.join,
        "That is every combination": lambda: (
            mine == set(combinations(brute_force.items_of(mine), k))
        ),
        "The two lists are swapped": lambda: mine == joined - due,
        "There is more to find here": lambda: not mine and bool(due),
        "A count and a share have been mixed up": lambda: set(mine) != set(due),
        r"Going by your earlier answers, there (is|are) \d": lambda: numbers == [len(due)],
        "The right answer has": lambda: numbers == [len(due)] == [len(p.key[name])],
        "Look again at": lambda: (first in mine) != (first in due) or mine[first] != due[first],
        "Nothing belongs here": lambda: not due,
        "Right for your own earlier answer": lambda: mine == due != p.key[name],
        "This follows from your earlier answers": lambda: mine == due,
        r"Right\.|An empty table earns": lambda: mine == p.key[name],
        "Partly right, going by|The mark goes by": lambda: mine != due != p.key[name],
        r"Partly right\.|Not right\.": lambda: mine not in (due, p.key[name]),
    }
    (holds,) = [holds for start, holds in claims.items() if re.match(start, sentence)]
    return holds()


def prune(itemsets, sheet):
    return {each for each in itemsets if not lacking(each, sheet)}


def about_this_sheet(text):
    """The sentences of some feedback, but for general rules and for guesses that say they are."""
    for key, entry in entries("en", "marking").items():
        text = text.replace(entry, "") if key.startswith("rule.") else text
    sentences = re.split(r"(?<=\.) +", text.strip())
    return [each for each in sentences if each and not each.startswith("The cause may be")]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_sentence_is_true_of_a_sheet_with_two_or_three_mistakes(seed):
    p, rng, judged = paper(seed), random.Random(seed), 0
    for _ in range(4):
        sheet = p.slipping(rng.sample(SLIPS, rng.choice([2, 3])), rng)
        sitting = Sitting(lambda _: p.asked, 1)
        for name in p.names:
            sitting.check(typed(sheet[name]))
            mark = sitting.turn.mark
            told = [mark.verdict(), *(mistake.message for mistake in mark.mistakes)]
            if mark.mistakes and name != "threshold":
                told += [hint.text for hint in sitting.turn.all_hints()[1:]]
            for said in told:
                for sentence in about_this_sheet(said):
                    assert is_true(sentence, p, name, sheet, said), (name, sheet, said)
                    judged += 1
            sitting.advance()
        assert float(sitting.score()) == pytest.approx(p.score(sheet))
    assert judged > 4 * len(p.names)


def lazy_sheets(p):
    """Each does as little as it can, and follows its own earlier answers to the letter."""

    def changing(**changes):
        return p.sheet(lambda name, due, _: changes[name](due) if name in changes else due)

    def first_row(due):
        return (
            {each: due[each] for each in sorted(due)[:1]}
            if isinstance(due, dict)
            else set(sorted(due)[:1])
        )

    for threshold in (40, 99, len(p.baskets), max(map(p.count, p.items))):
        yield changing(threshold=lambda _, n=threshold: n)
    for name in ("L1", "C2", "L2"):
        yield changing(**{name: lambda due: type(due)()})
        yield changing(**{name: first_row})
    yield changing(**dict.fromkeys(p.names[1:], first_row))
    yield changing(L1=lambda due: {each: n + 1 for each, n in due.items()}, L2=first_row)
    yield {"threshold": p.key["threshold"]}
    yield dict.fromkeys(p.names, ()) | {"threshold": 1}


@pytest.mark.parametrize("seed", SEEDS)
def test_no_lazy_sheet_outscores_honest_work_with_one_slip(seed):
    p, rng = paper(seed), random.Random(seed)
    honest = [p.slipping([slip], rng) for slip in SLIPS]
    working = [sheet for sheet in honest if sheet["C3"]]  # or else the slip has emptied the tables
    assert len(working) > len(SLIPS) / 2
    assert max(map(p.score, lazy_sheets(p))) < min(map(p.score, working))


def without_counts(sheet):
    return {name: set(each) if isinstance(each, dict) else each for name, each in sheet.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_listing_every_combination_never_outscores_honest_work_with_one_slip(seed):
    p, rng = paper(seed), random.Random(seed)
    asked = p.source.question("run")

    def score(sheet):
        return asked.mark({name: typed(sheet[name]) for name in sheet}).score

    def listing(items, threshold):
        tables = {name: set(combinations(items, int(name[-1]))) for name in p.names[1:]}
        return {"threshold": threshold, **tables}

    frequent, right = brute_force.items_of(p.key["L1"]), p.key["threshold"]
    lazy = [listing(p.items, 1), listing(p.items, right), listing(frequent, right)]
    honest = [without_counts(p.slipping([slip], rng)) for slip in SLIPS]
    # A sheet whose slip is to list every pair, or to empty the tables, has skipped the work too.
    working = [each for each in honest if each["C3"] and each["L2"] != each["C2"]]
    assert max(map(score, lazy)) < min(map(score, working))


def test_a_threshold_of_1_with_right_counts_costs_once():
    p = paper(4)
    sheet = p.sheet(lambda name, due, _: 1 if name == "threshold" else due)
    assert set(sheet["L2"]) == set(combinations(p.items, 2))
    assert p.score(sheet) == pytest.approx(1 - 1 / p.asked.marks)


def test_a_threshold_of_1_earns_nothing_for_listing_pairs_that_no_basket_holds():
    trace = tracer.example("beer-diapers")
    pairs = list(combinations(brute_force.items_of(trace.baskets), 2))
    sheet = {
        "threshold": 1,
        "L1": [{item} for item in trace.baskets.items],
        "C2": pairs,
        "L2": pairs,
    }
    marks = {mark.part.name: mark for mark in trace.question("run").mark(sheet).marks}
    assert marks["L2"].score == Fraction(1, 15)  # {Beer, Diaper} alone is frequent


def test_a_threshold_of_40_and_none_for_every_table_earns_nothing():
    asked = tracer.example().question("run")
    feedback = asked.mark(["40", *["none"] * (len(asked.parts) - 1)])
    assert feedback.score == 0
    assert "too little to work out" in feedback.marks[1].verdict()


def test_blank_tables_at_the_end_earn_marks_only_after_work():
    asked = tracer.example("beer-diapers").question("run", levels=4)
    worked = {name: asked.answer[name] for name in ("threshold", "L1", "C2", "L2")}
    assert asked.mark(worked).score == 1
    assert [mark.score for mark in asked.mark({"threshold": 3}).marks] == [1] + [0] * 9


def test_a_skipped_prune_is_named_on_the_students_own_tables():
    joined = "bce bcf bcg bef beg bfg"
    sheet = {"L2": "bc be bf bg cg ef", "joined3": joined, "C3": joined}
    marks = {mark.part.name: mark for mark in tracer.example().question("run").mark(sheet).marks}
    (mistake,) = marks["C3"].mistakes
    assert mistake.kind == "skipped_prune"
    assert sets(mistake.message) == [tuple(each) for each in ("bce", "bcf", "beg", "bfg")]


def test_a_wrong_prune_costs_once():
    given = tracer.apriori_gen([{1, 2, 3}, {1, 2, 4}, {1, 3, 4}, {1, 3, 5}, {2, 3, 4}])
    marks = tracer.question(given, "generate").mark(["1234 1345", "none", "1234 1345"]).marks
    assert [mark.score for mark in marks] == [1, 0, 1]


@pytest.mark.parametrize("label", "FIN")
def test_one_label_for_every_node_earns_nothing_for_the_ratios(label):
    asked = tracer.example("tan-lattice").question("lattice")
    ratios = [f"{31 * (label == each)}/32" for each in "NI"]
    assert [mark.score for mark in asked.mark([label * 31, *ratios]).marks[1:]] == [0, 0]
