"""Short codes for the things that can be clicked: "set:0,2", "rule:0,2>5", "level:3"."""

from collections.abc import Hashable

from tracer.data.baskets import Codes


def query_for(key: Hashable) -> str:
    """The query of an itemset, a rule, or a (kind, itemset) pair."""
    match key:
        case (str(kind), tuple(codes)):
            return f"{kind}:{_written(codes)}"
        case (tuple(antecedent), tuple(consequent)):
            return f"rule:{_written(antecedent)}>{_written(consequent)}"
        case tuple(codes):
            return f"set:{_written(codes)}"
    return ""


def parsed(query: str) -> tuple[str, list[Codes]]:
    """Its kind, and the numbers on each side."""
    kind, _, rest = query.partition(":")
    return kind, [tuple(int(each) for each in side.split(",") if each) for side in rest.split(">")]


def _written(codes: Codes) -> str:
    return ",".join(map(str, codes))
