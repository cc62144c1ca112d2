"""Closed and maximal itemsets: listing them, labelling a lattice, and recovering a support."""

from collections.abc import Iterator
from fractions import Fraction

from tracer.data.baskets import Codes
from tracer.data.names import Names
from tracer.engine.closed import find_witnesses
from tracer.exercises.givens import run_data
from tracer.exercises.kinds.lattice import lattice_items, lattice_nodes, restricted
from tracer.exercises.model import Question
from tracer.exercises.part import Answer, Part, Slip, value_part
from tracer.explain.closed import counts_table, recovery, verdict_table, why_label
from tracer.record.closed import LETTERS, Witnesses
from tracer.record.history import History
from tracer.record.run import Run, without
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

MOST_FREQUENT = 200


def closed(history: History) -> Question:
    return _listing(history.run, "closed")


def maximal(history: History) -> Question:
    return _listing(history.run, "maximal")


def closed_lattice(history: History, items: object = None) -> Question:
    """Label every node M, C, N or I."""
    chosen = lattice_items(history.run, items)
    small = History(restricted(history.run, chosen), history.narrator)
    found = _witnesses(small.run)
    right = {node: LETTERS[found.label(node)] for node in lattice_nodes(tuple(range(len(chosen))))}
    labels = _labels(found)
    part = Part(
        "labels",
        say("questions.label.labels"),
        say("closed.ask.labels", empty=right[()]),
        "labels",
        marks=4,
        method=say("closed.method.labels"),
        solve=lambda _: right,
        slips=lambda _: [Slip(kind, right | wrong) for kind, wrong in _mislabelled(found, labels)],
        working=lambda: verdict_table(found, MOST_FREQUENT),
        fact=lambda node, _: why_label(found, node).sentences[0],
        items=found.run.baskets.items,
        options=tuple(LETTERS.values()),
    )
    key = "lattice" if len(chosen) == len(history.run.baskets.items) else "lattice_of"
    givens = (say(f"questions.ask.{key}", items=notation.itemset(found.run.baskets.items)),)
    return Question((part,), run_data(history.run), givens, lattice=small)


def recover(history: History, itemset: object = None) -> Question:
    """A support count from the closed itemsets, with the baskets hidden."""
    found = _witnesses(history.run)
    if not len(found.closed):
        raise TracerError(say("closed.nothing"))
    codes = _telling(found) if itemset is None else Names(found.run.baskets.items).itemset(itemset)
    worked = recovery(found, codes)
    lines = [line for line in worked.blocks() if isinstance(line, str)]
    if worked.count is None:
        raise TracerError(lines[0])
    counts, labels = [count for _, count in worked.supersets], _labels(found)
    subsets = (each for each in labels if labels[each] != "N" and {*each} < {*codes})
    below = [found.one_more(each)[0] for each in subsets]
    part = value_part(
        "recover",
        "count",
        Fraction(worked.count),
        prompt=say("closed.ask.recover", itemset=notation.itemset(worked.itemset)),
        slips=[
            ("smallest_superset", min(counts)),
            ("added_supersets", sum(counts)),
            ("closed_subset", min(below, default=None)),
        ],
        working=[lines[0], lines[-1]],
        total=worked.total,
    )
    table = counts_table(say("closed.closed_itemset"), found.counted(found.closed), MOST_FREQUENT)
    return Question((part,), givens=(say("closed.ask.given"), *table))


def _listing(run: Run, kind: str) -> Question:
    found = _witnesses(run)
    labels = _labels(found)
    count = dict(zip(labels, run.counts.tolist(), strict=True))

    def listed(labels: Answer, wanted: str = "MC" if kind == "closed" else "M") -> Answer:
        return {codes: count[codes] for codes, label in labels.items() if label in wanted}

    def slips(_: object) -> Iterator[Slip]:
        yield Slip("closed_for_maximal", listed(labels, "M" if kind == "closed" else "MC"))
        if kind == "closed":
            yield Slip("maximal_not_closed", listed(labels, "C"))
        for name, wrong in _mislabelled(found, labels):
            if name != "closed_for_maximal":
                yield Slip(name, listed(wrong))

    part = Part(
        kind,
        say(f"closed.ask.{kind}_label"),
        say(f"closed.ask.{kind}"),
        "counted",
        marks=2,
        method=say(f"closed.method.{kind}"),
        solve=lambda _: listed(labels),
        slips=slips,
        working=lambda: [say(f"closed.method.{kind}"), *verdict_table(found, MOST_FREQUENT)],
        fact=lambda codes, _: why_label(found, codes).sentences[0],
        items=run.baskets.items,
        total=len(run.baskets),
    )
    return Question((part,), run_data(run))


def _mislabelled(
    found: Witnesses, labels: dict[Codes, str]
) -> Iterator[tuple[str, dict[Codes, str]]]:
    """The frequent itemsets' labels, as each known mistake would give them."""
    count = dict(zip(labels, found.run.counts.tolist(), strict=True))
    largest = max(map(len, labels), default=0)

    def unlike_its_subsets(codes: Codes) -> bool:
        return all(count.get(without(codes, at)) != count[codes] for at in range(len(codes)))

    smaller = [codes for codes in labels if labels[codes] == "M" and len(codes) < largest]
    yield "maximal_as_largest", labels | dict.fromkeys(smaller, "C")
    swapped = {"M": "C", "C": "M", "N": "N"}
    yield "closed_for_maximal", {codes: swapped[label] for codes, label in labels.items()}
    others = (codes for codes in labels if labels[codes] != "M")
    yield "compared_subsets", labels | {codes: "NC"[unlike_its_subsets(codes)] for codes in others}


def _labels(found: Witnesses) -> dict[Codes, str]:
    return {found.run.codes(n): LETTERS[found.label_of(n)] for n in range(len(found.superset))}


def _telling(found: Witnesses) -> Codes:
    """An itemset that is not closed, and whose closed supersets differ most in their counts."""
    labels = _labels(found)

    def interest(codes: Codes) -> tuple[bool, int, int]:
        counts = found.run.counts[found.closed_supersets(codes)]
        return labels[codes] == "N", len(set(counts.tolist())), len(codes)

    return max(labels, key=interest)


def _witnesses(run: Run) -> Witnesses:
    if run.starts[-1] > MOST_FREQUENT:
        raise TracerError(say("questions.error.too_large", rows=run.starts[-1], most=MOST_FREQUENT))
    found = find_witnesses(run)
    if found.max_size is not None:
        raise TracerError(say("closed.error.cut_question", max_size=found.max_size))
    return found
