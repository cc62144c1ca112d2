"""Where one itemset or rule ends and the next begins: `ab bc`, `a b, b c`, `{a,b} {b,c}`."""

from collections.abc import Container
from itertools import combinations

from tracer.data.baskets import Codes
from tracer.exercises.reading.tokens import Gap, Token
from tracer.words.catalogue import TracerError, say

Group = list[Token]
_WEAK: tuple[Gap, ...] = ("list", "and", "comma", "space", "glued")


def itemsets(found: list[Token], sizes: tuple[int, ...]) -> list[Group]:
    """Try each sort of gap as the divider, and keep the reading with itemsets of the right size."""
    _refuse_arrows(found)
    if len(groups := _cut(found, ())) > 1 and all(map(_is_enclosed, groups)):
        return groups
    unglued = _WEAK[:-1]
    dividers = [each for n in range(len(_WEAK)) for each in combinations(unglued, n)]
    readings = [_cut(found, each) for each in (*dividers, _WEAK)]
    readings = [each for each in readings if all(len(codes(group)) == len(group) for group in each)]
    if 1 not in sizes:
        readings = [each for each in readings if len(each) < len(found)] or readings[:1]
        if len(readings[0]) == len(found) > len(_cut(found, ())):
            raise TracerError(say("marking.unread.dividers"))
    return max(readings, key=lambda each: _fit(each, sizes)) if found else []


def any_itemsets(found: list[Token], expected: Container[Codes]) -> list[Group]:
    """Where sizes are free, the weakest sort of gap binds items, and every stronger one divides.

    A bare "a, b" or "a,b c" has two fair readings, so it gets the benefit of the doubt.
    """
    _refuse_arrows(found)
    groups = _cut(found, ())
    gaps = {token.gap for group in groups for token in group[1:]}
    if len(groups) == len(gaps) == 1 and "glued" not in gaps and not _is_enclosed(found):
        return max(groups, _cut(found, _WEAK), key=lambda each: _hits(each, expected))
    if "glued" in gaps or any(map(_is_enclosed, groups)):
        return _bound_by("glued", groups)
    readings = [_bound_by(gap, groups) for gap in ("comma", "space") if gap in gaps]
    if "and" in gaps and not readings:
        readings = [_cut(found, _WEAK), _bound_by("and", groups)]
    return max(readings or [groups], key=lambda each: _hits(each, expected) / max(len(each), 1))


def rules(found: list[Token], size: int | None) -> list[tuple[Group, Group]]:
    """Between two arrows stand the end of one rule and the start of the next."""
    if not found:
        return []
    stretches: list[Group] = [[]]
    for token in found:
        stretches += [[]] * (token.gap == "arrow")
        stretches[-1].append(token)
    if len(stretches) == 1 or not stretches[0]:
        raise TracerError(say("marking.unread.no_arrow"))
    left, *middles, last = stretches
    pairs = []
    for stretch in middles:
        cut = _end_of_rule(stretch, size and size - len(left))
        pairs.append((left, stretch[:cut]))
        left = stretch[cut:]
    return [*pairs, (left, last)]


def codes(group: Group) -> Codes:
    return tuple(sorted({token.code for token in group}))


def numbers(groups: list[Group]) -> list[list[str]]:
    """The numbers after each itemset. One that is said of "each" goes to the bare ones before."""
    found: list[list[str]] = []
    shared: list[str] = []
    for *_, last in reversed(groups):
        if last.numbers:
            shared = last.numbers if last.said_of_each else []
        found.append(last.numbers or shared)
    return found[::-1]


def _hits(groups: list[Group], expected: Container[Codes]) -> int:
    return sum(codes(group) in expected for group in groups)


def _refuse_arrows(found: list[Token]) -> None:
    if any(token.gap == "arrow" for token in found):
        raise TracerError(say("marking.unread.arrow"))


def _is_enclosed(group: Group) -> bool:
    """{a,b} is one itemset, but {ab, bc} is a list of two."""
    gaps = {"list" if token.gap in ("comma", "and") else token.gap for token in group[1:]}
    return group[0].opens and group[-1].closes and len(gaps) <= 1


def _bound_by(binding: Gap, groups: list[Group]) -> list[Group]:
    dividers = tuple(gap for gap in _WEAK if gap != binding)
    cuts = ([group] if _is_enclosed(group) else _cut(group, dividers) for group in groups)
    return [each for cut in cuts for each in cut]


def _cut(found: list[Token], dividers: tuple[Gap, ...]) -> list[Group]:
    groups: list[Group] = []
    for token in found:
        if not groups or token.gap == "break" or token.gap in dividers:
            groups.append([])
        groups[-1].append(token)
    return groups


def _fit(groups: list[Group], sizes: tuple[int, ...]) -> tuple[float, ...]:
    no_repeats = len(set(map(codes, groups))) == len(groups)
    if sizes == (1,):
        return no_repeats, len(groups)
    misfit = sum(min(abs(len(group) - size) for size in sizes) for group in groups)
    return sum(len(group) in sizes for group in groups) / len(groups), -misfit


def _end_of_rule(stretch: Group, expected: int | None) -> int:
    gaps = {at: token.gap for at, token in enumerate(stretch) if at and token.gap != "glued"}
    for strongest in (("break",), ("list", "and"), ("comma", "space")):
        cuts = [at for at, gap in gaps.items() if gap in strongest]
        if len(cuts) == 1:
            return cuts[0]
        if expected in cuts:
            return expected
        if cuts:
            break
    raise TracerError(say("marking.unread.rule_dividers"))
