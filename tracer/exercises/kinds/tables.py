"""The tables of one level as parts: what the join makes, what is pruned, C_k and L_k."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

from tracer.data.baskets import Codes, Itemset
from tracer.exercises.part import Answer, Key, Own, Part, Shape, Slip
from tracer.exercises.student import MOST_ROWS, Student, refuse_if_large
from tracer.record.fate import decided_at, fate, joined_at, tested_at
from tracer.record.history import History
from tracer.record.settings import JOINS
from tracer.words import notation
from tracer.words.catalogue import Message, TracerError, say
from tracer.words.document import Block

Work = Callable[[Student], Answer]


@dataclass(frozen=True)
class Desk:
    """What the tables of level k are worked from."""

    k: int
    student: Student
    items: Itemset
    working: Callable[[str], Iterable[Block]]  # of "joined", "pruned", "candidates", "frequent"
    history: History | None = None
    shows_baskets: bool = True
    shows_previous: bool = False  # whether the question prints L_(k-1)
    as_written: Codes = ()  # the order of items in it, where that is not the sorted one

    def name(self, codes: Codes) -> str:
        return notation.itemset(self.items[code] for code in codes)


def joined_part(desk: Desk) -> Part:
    k = desk.k

    def slips(student: Student) -> Iterator[Slip]:
        yield Slip("pruned_early", dict.fromkeys(student.candidates(k)))
        yield from _other_joins(desk, student)

    return _part(desk, "joined", "itemsets", lambda each: dict.fromkeys(each.joined(k)), slips)


def pruned_part(desk: Desk, *, subsets: bool) -> Part:
    k = desk.k

    def work(student: Student) -> Answer:
        kept = set(student.candidates(k))
        return student.missing([each for each in student.joined(k) if each not in kept], k)

    def slips(student: Student) -> Iterator[Slip]:
        yield Slip("skipped_prune", {})
        missing = student.missing(student.joined(k), k)
        yield Slip("one_subset", {key: lack for key, lack in missing.items() if key[1:] in lack})
        for slip in _other_joins(desk, student):
            lacks = student.missing(list(slip.answer), k)
            yield replace(slip, answer={key: lack for key, lack in lacks.items() if lack})
        if subsets:  # nobody could name a missing subset for what the next two would prune
            return
        yield Slip("kept_for_pruned", student.missing(student.candidates(k), k))
        if desk.shows_baskets:
            frequent = student.frequent(k)
            yield Slip("prune_by_count", {c: v for c, v in missing.items() if c not in frequent})

    return replace(
        _part(desk, "pruned", "pruned", work, slips, subsets), step=_stepper(desk, "test")
    )


def candidates_part(desk: Desk) -> Part:
    k = desk.k

    def slips(student: Student) -> Iterator[Slip]:
        if k > 1:
            yield Slip("skipped_prune", dict.fromkeys(student.joined(k)))
            missing = student.missing(student.joined(k), k)
            yield Slip("one_subset", {c: None for c, lack in missing.items() if c[1:] not in lack})
            if lacking := [codes for codes, lack in missing.items() if lack]:
                yield Slip("kept_for_pruned", dict.fromkeys(lacking))
            for slip in _other_joins(desk, student):
                yield replace(slip, unlikely=slip.kind != "all_combinations")
                yield Slip("skipped_prune", slip.answer, unlikely=slip.kind != "wrong_join")
        if desk.shows_baskets:
            yield Slip("prune_by_count", dict.fromkeys(student.frequent(k)))

    def work(student: Student) -> Answer:
        return dict.fromkeys(student.candidates(k))

    return _part(desk, "candidates", "itemsets", work, slips)


def frequent_part(desk: Desk, *, counts: bool) -> Part:
    k = desk.k

    def slips(student: Student) -> Iterator[Slip]:
        here = student.knowing({f"C{k}": dict.fromkeys(student.candidates(k))})
        for kind, hasty in here.habits():
            exactly = Message("marking.why.strict", {"min_count": student.min_count})
            yield Slip(kind, hasty.frequent(k), exactly if kind == "strict" else None)
        yield Slip("skipped_count", student.counts(k))

    return _part(desk, "frequent", "counted", lambda each: each.frequent(k), slips, counts)


def _part(
    desk: Desk,
    table: str,
    shape: Shape,
    work: Work,
    slips: Callable[[Student], Iterator[Slip]],
    needs_details: bool = False,
) -> Part:
    k, run = desk.k, desk.student.run

    def all_slips(own: Own) -> Iterator[Slip]:
        student = desk.student.knowing(own)
        with suppress(TracerError):
            yield from slips(student)
        if k > 1 and table != "pruned":
            yield Slip("stopped_early", {})
        # A habit may have been at work on every level, and not only on this one.
        for kind, hasty in student.habits() if desk.shows_baskets else ():
            with suppress(TracerError):  # nobody would have written out so large a table
                yield Slip(kind, work(hasty), unlikely=desk.shows_previous)

    values = {"k": k, "below": k - 1, "join": join_name(desk.student.join)}
    prompt = f"{table}_details" if needs_details else table
    method = f"join.{desk.student.join}" if table == "joined" else table
    if table == "candidates" and k < 3:
        prompt = method = f"candidates{k}"
    part = Part(
        {"candidates": "C", "frequent": "L"}.get(table, table) + str(k),
        say(f"questions.label.{table}", **values),
        say(f"questions.ask.{prompt}", **values),
        shape,
        marks=2 + needs_details,
        method=say(f"questions.method.{method}", **values),
        solve=lambda own: work(desk.student.knowing(own)),
        slips=all_slips,
        working=lambda: desk.working(table),
        fact=lambda key, own: _fact(desk, table, key, own),
        step=_stepper(desk, {"joined": "join", "candidates": "test"}.get(table, "count")),
        items=desk.items,
        size=k,
        total=len(run.baskets) if run else 0,
        needs_details=needs_details,
    )
    refuse_if_large(len(part.right))
    return part


def join_name(kind: str) -> str:
    """The join's name, with the pairs that it allows."""
    return say(f"questions.join.{kind}")


def _other_joins(desk: Desk, student: Student) -> Iterator[Slip]:
    """What L_(k-1) gives when it is joined in some other way."""
    k, previous = desk.k, student.frequent(desk.k - 1)
    for kind in JOINS:
        if kind != student.join:
            made = replace(student.without(f"joined{k}"), join=kind).joined(k)
            joins = {"used": join_name(kind), "asked": join_name(student.join)}
            yield Slip("wrong_join", dict.fromkeys(made), Message("marking.why.wrong_join", joins))
    unions = {tuple(sorted({*a, *b})) for a, b in combinations(previous, 2)}
    yield Slip("any_pair", dict.fromkeys(sorted(unions)))
    in_previous = sorted({code for codes in previous for code in codes})
    for items in (in_previous, range(len(desk.items))):
        if comb(len(items), k) <= MOST_ROWS:
            yield Slip("all_combinations", dict.fromkeys(combinations(items, k)))
    if order := desk.as_written:
        places = {tuple(sorted(map(order.index, codes))): None for codes in previous}
        made = Student(None, student.join, {f"L{k - 1}": places}).joined(k)
        yield Slip("unsorted", {tuple(sorted(order[at] for at in each)): None for each in made})


def _fact(desk: Desk, table: str, codes: Key, own: Own) -> str:
    """Why a row is in a table or not, going by the student's own earlier tables."""
    k, student = desk.k, desk.student.knowing(own)
    values: dict[str, object] = {"itemset": desk.name(codes), "k": k, "below": k - 1}
    if len(codes) != k:
        return say("marking.fact.size", **values, n=len(codes))
    if table == "frequent":
        values |= {"count": student.count(codes), "min_count": student.min_count}
        uncounted = student.count(codes) >= student.min_count and codes not in student.frequent(k)
        return say("marking.fact.not_candidate" if uncounted else "marking.fact.count", **values)
    if k == 1:
        return say("marking.fact.item", **values)
    missing = sorted(student.missing([codes], k)[codes])
    values |= {"missing": list(map(desk.name, missing)), "n": len(missing)}
    if codes not in student.joined(k):
        if table == "candidates" and missing:
            return say("marking.fact.ruled_out", **values)
        left_out = codes in student.without(f"joined{k}").joined(k)
        return say("marking.fact.not_in_join" if left_out else "marking.fact.not_joined", **values)
    if table == "joined":
        parents = [each for each in combinations(codes, k - 1) if each not in missing][:2]
        parents = [codes[:-1], codes[-1:]] if student.join == "extend" else parents
        return say("marking.fact.joined", **values, parents=list(map(desk.name, parents)))
    if (pruned := own.get(f"pruned{k}")) is not None and (codes in pruned) != bool(missing):
        return say("marking.fact.you_kept" if missing else "marking.fact.you_pruned", **values)
    return say("marking.fact.lacks" if missing else "marking.fact.survives", **values)


def _stepper(desk: Desk, wanted: str) -> Callable[[Key], int | None]:
    def step(codes: Key) -> int | None:
        if (history := desk.history) is None:
            return None
        if not codes:
            return history.start("candidates", min(desk.k, len(history.run.levels)))
        of = fate(history.run, codes)
        at = {"join": joined_at, "test": tested_at, "count": decided_at}[wanted](history, of)
        return decided_at(history, of) if at is None else at

    return step
