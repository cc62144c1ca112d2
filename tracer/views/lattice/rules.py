"""The lattice of one itemset's rules: a row for each size of consequent."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations

from tracer.data.baskets import Codes
from tracer.record.fate import fate, find_rule
from tracer.record.history import History, tested_rule
from tracer.record.run import Verdict, without
from tracer.record.state import rule_milestones
from tracer.record.steps import Rule
from tracer.views.lattice.itemsets import SUPERSETS_SHOWN, ItemsetLattice, legend, pieces
from tracer.views.lattice.layout import Node, Picture, Size, arrange
from tracer.views.lattice.scene import Scene
from tracer.views.moment import Moment, Split
from tracer.words import notation
from tracer.words.catalogue import say


class RunLattice(ItemsetLattice):
    """The itemset lattice, which gives way to an itemset's rules while they are tested."""

    def __init__(self, history: History, room: Size, view: str = "auto") -> None:
        super().__init__(history, room, view)
        self._all_rules = lru_cache(maxsize=8)(partial(_all_rules, self))

    def scene(self, at: Moment) -> Scene:
        if at.rule is None or at.itemset is None:
            return super().scene(at)
        picture, note = self._all_rules(at.itemset), "lattice.rules"
        if picture is None:
            picture, note = _rules_around(self, at.itemset, at.rule[1]), "lattice.rules_around"
        pruning = ("doomed", "skipped") * (self.run.settings.consequents == "pruned")
        name = notation.itemset(self.run.baskets.named(at.itemset))
        said = say(note, itemset=name, drawn=len(picture.boxes) - 1)
        states = legend(("pending", *pruning, "weak", "strong"))
        return Scene(picture, at.now, states, said, dict(at.marks.items()))


def _all_rules(lattice: ItemsetLattice, itemset: Codes) -> Picture | None:
    """Every rule of the itemset, if they can be read in the room there is."""
    largest = 1 if lattice.run.settings.consequents == "single" else len(itemset) - 1
    if largest > 4:
        return None
    rows = [list(combinations(itemset, size))[::-1] for size in range(1, largest + 1)]
    pictures = (_picture(lattice, itemset, rows, full) for full in (True, False))
    return next((each for each in pictures if each.scale_in(lattice.room) >= 0.85), None)


def _rules_around(lattice: ItemsetLattice, itemset: Codes, consequent: Codes) -> Picture:
    smaller = [without(consequent, at) for at in range(len(consequent)) if len(consequent) > 1]
    larger = [tuple(sorted({*consequent, code})) for code in itemset if code not in consequent]
    if len(larger) == 1 or lattice.run.settings.consequents == "single":
        larger = []
    return _picture(lattice, itemset, [smaller, [consequent], larger[:SUPERSETS_SHOWN]], False)


def _picture(
    lattice: ItemsetLattice, itemset: Codes, rows: Sequence[Sequence[Codes]], full: bool
) -> Picture:
    def split(consequent: Codes) -> Split:
        return tuple(code for code in itemset if code not in consequent), consequent

    nodes = [[_node(lattice, split(consequent), full) for consequent in row] for row in rows]
    edges = [
        (split(without(consequent, at)) if len(consequent) > 1 else itemset, split(consequent))
        for row in rows
        for consequent in row
        for at in range(len(consequent))
    ]
    return arrange([[lattice.node(fate(lattice.run, itemset))], *nodes], edges, lattice.room)


def _node(lattice: ItemsetLattice, rule: Split, full: bool) -> Node:
    run, test = lattice.run, find_rule(lattice.run, *rule)
    assert run.rules is not None and test is not None
    step = tested_rule(run, run.rules, test)
    first, *rest = pieces(step.consequent, lattice.letters)
    words = [*pieces(step.antecedent, lattice.letters) * full, f"⇒ {first}", *rest]
    name = notation.rule(step.antecedent, step.consequent)
    return Node(rule, words, rule_milestones(lattice.history, test), rule_figures(step), name)


def rule_figures(rule: Rule) -> tuple[str, str]:
    """Its confidence as counts and as a share, unless it was skipped."""
    if rule.verdict == Verdict.SKIPPED:
        return "", ""
    share = notation.percent(rule.confidence, apart_from=rule.min_confidence)
    return f"{rule.count}/{rule.antecedent_count}", share
