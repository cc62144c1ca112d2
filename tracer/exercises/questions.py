"""The table of question kinds, and the one call that makes any of them."""

from collections.abc import Callable
from dataclasses import replace
from inspect import signature
from typing import Any

from tracer.exercises.kinds import closed, hash_tree, interest, lattice, levels, measures, rules
from tracer.exercises.kinds.choice import multiple_choice
from tracer.exercises.kinds.counts import FourCounts
from tracer.exercises.model import Question
from tracer.record.hash_tree import Tree
from tracer.record.history import History
from tracer.views.levels import Generation
from tracer.words.catalogue import TracerError, choose, language, say, speaking
from tracer.words.document import Shown
from tracer.words.options import switch

# A function's first annotation says which sources it takes, and its other parameters are options.
KINDS: dict[str, Callable[..., Question]] = {
    "threshold": levels.threshold,
    "count": measures.count,
    "support": measures.support,
    "confidence": measures.confidence,
    "lift": measures.lift,
    "association": measures.association,
    "joined": levels.joined,
    "pruned": levels.pruned,
    "candidates": levels.candidates,
    "generate": levels.generate,
    "frequent": levels.frequent,
    "itemsets": levels.itemsets,
    "run": levels.run,
    "rules": rules.rules,
    "lattice": lattice.lattice,
    "possible_itemsets": lattice.possible_itemsets,
    "possible_rules": lattice.possible_rules,
    "measure": interest.measure,
    "expected": interest.expected,
    "neither": interest.neither,
    "closed": closed.closed,
    "maximal": closed.maximal,
    "closed_lattice": closed.closed_lattice,
    "recover": closed.recover,
    "hash_tree": hash_tree.hash_tree,
    "hash_walk": hash_tree.hash_walk,
}
# These ask about one itemset, rule or tree, so the ancestor prune has no bearing on their answers.
_ACROSS_LEVELS = {
    *("threshold", "count", "support", "confidence", "lift", "association", "rules", "recover"),
    *("possible_itemsets", "possible_rules", "measure", "expected", "neither"),
    *("hash_tree", "hash_walk"),
}


def question(source: object, kind: str, *, lang: str | None = None, **options: Any) -> Question:
    """A question on a trace, a hash tree, what `apriori_gen` returned, or `FourCounts`.

    `kind` is one of `KINDS`, or "choice" with `of=` one of them and a `seed=` for the order.
    An unknown kind or option, or a table too large to work by hand, is a TracerError.

    >>> import tracer
    >>> question(tracer.example(), "confidence", rule="b, c -> g").mark("75%").score
    1.0
    """
    if isinstance(steps := getattr(source, "steps", None), History):
        source = steps
    own_voice = source.voice() if isinstance(source, Shown) else speaking(None)
    if isinstance(tree := getattr(source, "record", None), Tree):
        source = tree
    with own_voice, speaking(lang):
        if choose("kind", kind, (*KINDS, "choice")) == "choice":
            seed, of = options.pop("seed", 0), options.pop("of", "frequent")
            asked = multiple_choice(_made(source, choose("of", of, tuple(KINDS)), options), seed)
        else:
            asked = _made(source, kind, options)
        history = source if isinstance(source, History) else None
        symbol = say("common.table.L", k=1)[0]
        return replace(asked, kind=kind, history=history, lang=language(), notation=symbol)


def _made(source: object, kind: str, options: dict[str, Any]) -> Question:
    if not isinstance(source, History | Generation | FourCounts | Tree):
        raise TracerError(say("questions.error.source", got=type(source).__name__))
    first, *others = signature(KINDS[kind]).parameters.values()
    if not isinstance(source, first.annotation):
        raise TracerError(say("questions.error.needs_baskets", kind=kind))
    searches = kind not in _ACROSS_LEVELS or options.get("shape") is not None
    if searches and isinstance(source, History) and source.run.related is not None:
        raise TracerError(say("questions.error.across_levels"))
    known = [*(parameter.name for parameter in others), "lang"]
    flags = [parameter.name for parameter in others if parameter.annotation is bool]
    for option, value in options.items():
        if option not in known:
            raise TracerError(say("settings.unknown", got=option, options=known))
        if option in flags:
            switch(option, value)
    return KINDS[kind](source, **options)
