"""The search space: labelling a lattice N/F/I, and how many itemsets and rules are possible."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, perm

import numpy as np

from tracer.data.baskets import Codes, from_entries
from tracer.data.names import Names
from tracer.engine.apriori import apriori
from tracer.exercises.givens import run_data
from tracer.exercises.model import Question
from tracer.exercises.part import ONLY, Answer, Own, Part, Slip, in_order, value_part
from tracer.exercises.student import Student
from tracer.explain.evidence import headers
from tracer.explain.why import why_itemset
from tracer.record.fate import fate
from tracer.record.history import History
from tracer.record.run import Run
from tracer.record.settings import whole
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Table
from tracer.words.text import joined

MOST_ITEMS = 5
_MOST_POSSIBLE = 30
_LABELS = {"frequent": "F", "infrequent": "I"}


def lattice(history: History, items: object = None) -> Question:
    """Label every node, then give the pruning ratio and the false-alarm rate."""
    chosen = lattice_items(history.run, items)
    run = restricted(history.run, chosen)
    nodes = lattice_nodes(tuple(range(len(chosen))))
    right = {node: _label(run, node) for node in nodes}

    def why(node: Codes) -> tuple[str, int]:
        reason = why_itemset(history, tuple(chosen[code] for code in node))
        return reason.sentences[0], reason.step

    def working() -> Iterator[Block]:
        rows = [
            (label, joined([labels.row_name(n) for n in nodes if right[n] == label], ", "))
            for label in labels.options
        ]
        yield Table(headers("verdict", "itemset"), rows)

    labels = Part(
        "labels",
        say("questions.label.labels"),
        say("questions.ask.labels"),
        "labels",
        marks=4,
        method=say("questions.method.labels"),
        solve=lambda _: right,
        slips=lambda _: _label_slips(run, right),
        working=working,
        fact=lambda node, _: why(node)[0],
        step=lambda node: why(node)[1],
        items=run.baskets.items,
        options=("F", "I", "N"),
    )
    key = "lattice" if len(chosen) == len(history.run.baskets.items) else "lattice_of"
    lead = say(f"questions.ask.{key}", items=notation.itemset(run.baskets.items))
    ratios = [_ratio("pruning_ratio", "N", right), _ratio("false_alarm_rate", "I", right)]
    small = History(run, history.narrator)
    return Question((labels, *ratios), run_data(history.run), lead=lead, lattice=small)


def possible_itemsets(history: History, k: int | None = None, items: int | None = None) -> Question:
    d = _how_many(history, items)
    slips: list[tuple[str, int]]
    if k is None:
        key, value = "possible_itemsets", 2**d - 1
        slips = [("empty_set", 2**d), ("ordered_items", sum(perm(d, n) for n in range(1, d + 1)))]
    else:
        k = whole("k", k)
        key, value, slips = "possible_of_size", comb(d, k), [("ordered_items", perm(d, k))]
    return _possible(key, value, slips, d=d, k=k)


def possible_rules(history: History, items: int | None = None) -> Question:
    d = _how_many(history, items)
    value = 3**d - 2 ** (d + 1) + 1
    slips = [
        ("empty_sides", 3**d),
        ("empty_sides", 3**d - 2**d),
        ("one_direction", value // 2),
        ("one_itemset", 2**d - 2),
        ("forgot_larger_sides", d * (d - 1)),
        ("forgot_larger_sides", d * (2 ** (d - 1) - 1)),
    ]
    return _possible("possible_rules", value, slips, d=d, above=d + 1)


def _possible(key: str, value: int, slips: list[tuple[str, int]], **values: object) -> Question:
    part = value_part(
        key,
        "count",
        value,
        prompt=say(f"questions.ask.{key}", **values),
        slips=slips,
        working=[
            say(f"questions.formula.{key}"),
            say(f"questions.working.{key}", **values, value=value),
        ],
    )
    return Question((part,))


def _how_many(history: History, items: int | None) -> int:
    d = len(history.run.baskets.items) if items is None else whole("items", items)
    if not 0 < d <= _MOST_POSSIBLE:
        raise TracerError(say("questions.error.possible", d=d, most=_MOST_POSSIBLE))
    return d


def _ratio(name: str, label: str, right: Answer) -> Part:
    """The share of the nodes that have one label, following the student's own labels."""

    def nodes_with(own: Own, *wanted: str) -> int:
        return sum(each in wanted for each in own.get("labels", right).values())

    def slips(own: Own) -> Iterator[Slip]:
        n = nodes_with(own, label)
        yield Slip("no_empty_set", {ONLY: Fraction(n, len(right) - 1)})
        yield Slip("count_for_share", {ONLY: n})
        yield Slip("wrong_nodes", {ONLY: Fraction(nodes_with(own, "N", "I"), len(right))})
        if candidates := nodes_with(own, "F", "I"):
            yield Slip("wrong_nodes", {ONLY: Fraction(n, candidates)})

    def counted(own: Own) -> str:
        return say("questions.working.nodes", n=nodes_with(own, label), total=total, label=label)

    n, total = nodes_with({}, label), len(right)
    share = f"{n}/{total} {notation.equals(Fraction(n, total))}"
    part = value_part(
        name,
        "share",
        Fraction(n, total),
        prompt=say(f"questions.ask.{name}"),
        slips=[],
        working=[counted({}), say("questions.working.ratio", working=share)],
        total=total,
    )
    return replace(
        part,
        solve=lambda own: {ONLY: Fraction(nodes_with(own, label), total)},
        slips=slips,
        fact=lambda _, own: counted(own),
    )


def _label(run: Run, node: Codes) -> str:
    return _LABELS.get(fate(run, node).outcome, "N")


def _label_slips(run: Run, right: Answer) -> Iterator[Slip]:
    def relabelled(old: str, new: str, among: list[Codes]) -> Answer:
        return {**right, **{node: new for node in among if right[node] == old}}

    nodes = in_order(right)
    pruned = [node for node in nodes if fate(run, node).outcome == "pruned"]
    yield Slip("skipped_prune", relabelled("N", "I", pruned))
    yield Slip("uncounted_as_infrequent", relabelled("N", "I", nodes))
    yield Slip("prune_by_count", relabelled("I", "N", nodes))
    yield Slip("prune_by_count", relabelled("I", "N", [node for node in nodes if len(node) > 1]))
    for kind, student in Student(run, run.settings.join).habits():
        labels = dict.fromkeys(nodes, "N") | {(): "F"}
        for k in range(1, min(len(run.baskets.items), run.settings.max_size or MOST_ITEMS) + 1):
            frequent = student.frequent(k)
            labels |= dict.fromkeys(student.candidates(k), "I") | dict.fromkeys(frequent, "F")
            student = student.knowing({f"L{k}": frequent})
        yield Slip(kind, labels)


def lattice_nodes(codes: Codes) -> list[Codes]:
    return [each for size in range(len(codes) + 1) for each in combinations(codes, size)]


def lattice_items(run: Run, items: object) -> Codes:
    """The items asked for, or else five common ones whose lattice has plenty of each label."""
    if items is None:
        label = cache(lambda node: _label(run, node))
        common = sorted(np.argsort(-run.levels[0].counts, kind="stable")[:7].tolist())

        def balance(codes: Codes) -> list[int]:
            labels = list(map(label, lattice_nodes(codes)))
            return sorted(labels.count(each) for each in "FIN")

        chosen = max(combinations(common, min(len(common), MOST_ITEMS)), key=balance)
    else:
        chosen = Names(run.baskets.items).itemset(items)
    if not 0 < len(chosen) <= MOST_ITEMS:
        raise TracerError(say("questions.error.lattice", n=len(chosen), most=MOST_ITEMS))
    return chosen


def restricted(run: Run, chosen: Codes) -> Run:
    """The same run on these items only. No other item bears on the fate of their itemsets."""
    baskets = run.baskets
    kept = np.isin(baskets.codes, chosen)
    few = from_entries(baskets.owners[kept], baskets.codes[kept], baskets.items, baskets.ids)
    few = few.in_order([few.code_of[item] for item in baskets.named(chosen)])
    return apriori(few, replace(run.settings, min_confidence=None))
