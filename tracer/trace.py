"""The object that users hold: a thin front on the record, its words and its views."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from tracer.data.baskets import Baskets, Codes
from tracer.data.names import Names
from tracer.explain.evidence import narrator
from tracer.explain.why import Why, why_itemset, why_rule
from tracer.record.history import History
from tracer.record.run import Run
from tracer.record.settings import Settings, whole
from tracer.traced import Traced
from tracer.views import dataframes, reports
from tracer.views.levels import LevelView
from tracer.views.moment import moment
from tracer.words.catalogue import language, speaking
from tracer.words.document import Block
from tracer.words.options import checked, switch

if TYPE_CHECKING:
    from ipywidgets import Widget
    from pandas import DataFrame

    from tracer.exercises.model import Question
    from tracer.topics.closed import ClosedAndMaximal
    from tracer.topics.hash_tree import HashTree
    from tracer.topics.measures import Measures
    from tracer.topics.rule_list import RuleList
    from tracer.views.lattice.figure import Drawing, Figure
    from tracer.views.measures.listing import StrongRules
    from tracer.views.player.script import Script


class Trace(Traced):
    """Everything that one run decided. `tracer.apriori` and `tracer.example` make one."""

    def __init__(
        self, run: Run, lang: str | None = None, notation: str = "L", source: str | None = None
    ) -> None:
        self.run, self.lang, self.notation, self.source = run, lang, notation, source
        self.made_from(run.baskets)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle or a copy leaves out the views that have been made since."""
        arguments = (self.run, self.lang, self.notation, self.source)
        return Trace, arguments, {"input_file": self.input_file}

    @property
    def baskets(self) -> Baskets:
        return self.run.baskets

    @property
    def settings(self) -> Settings:
        return self.run.settings

    @cached_property
    def steps(self) -> History:
        return History(self.run, narrator(self))

    def level(self, k: int) -> LevelView:
        """The four sets of level k. Past the end of the run they are empty.

        >>> import tracer
        >>> tracer.example().level(4).pruned
        [('b', 'c', 'e', 'g'), ('b', 'c', 'f', 'g')]
        """
        with self.voice():
            return LevelView(self.steps, whole("k", k))

    def why(self, itemset: object, consequent: object = None) -> Why:
        """What became of an itemset, or of the rule `itemset` ⇒ `consequent`, and why.

        Each may be a set of items or text, and so may a whole rule: "b, c -> g".
        An item that is in no basket is a TracerError.

        >>> import tracer
        >>> tracer.example().why({"a", "b", "c"}).sentences[0]
        '{a,b,c} was pruned: {a,c} is not in L_2; it is in 1 of 5 baskets and needs 2.'
        """
        with self.voice():
            sides = self._sides(itemset, consequent)
            return (why_rule if len(sides) == 2 else why_itemset)(self.steps, *sides)

    def itemsets(self) -> "DataFrame":
        """The frequent itemsets: `support`, `itemsets` and `count`."""
        with self.voice():
            return dataframes.itemsets_frame(self.run)

    @checked
    def rules(self, *, weak: bool = False) -> "DataFrame":
        """The strong rules and their measures; with `weak=True`, every rule that was tested.

        A run without `min_confidence` has no rule phase, and this is a TracerError.
        """
        with self.voice():
            return dataframes.rules_frame(self.run, switch("weak", weak))

    def closed(self) -> "DataFrame":
        """The rows of `itemsets()` that have no superset of the same count."""
        return self.closed_and_maximal().closed()

    def maximal(self) -> "DataFrame":
        """The rows of `itemsets()` that have no frequent superset."""
        return self.closed_and_maximal().maximal()

    def closed_and_maximal(self) -> "ClosedAndMaximal":
        """Each verdict with its witness, the labelled lattice, and the recovery of a support."""
        from tracer.topics.closed import ClosedAndMaximal

        return ClosedAndMaximal(self.run, self.lang, self.notation).made_from(self)

    @checked
    def hash_tree(self, k: int, *, hash: object = 3, leaf_size: int = 3) -> "HashTree":
        """The hash tree of C_k, to `.walk` a basket through. See `tracer.hash_tree` for `hash`."""
        from tracer.engine.hash_tree import level_tree
        from tracer.topics.hash_tree import HashTree

        with self.voice():
            tree = level_tree(self.run, k, hash, leaf_size)
        return HashTree(tree, self.lang, knows_every_item=True).made_from(self)

    @checked
    def measures(self, antecedent: object, consequent: object = None) -> "Measures":
        """Any rule's 2×2 table and measures. The rule is written as for `why`.

        >>> import tracer
        >>> tracer.example().measures("b, c -> g")["lift"]
        Fraction(5, 4)
        """
        from tracer.topics.measures import Measures
        from tracer.views.measures.rule import judgement

        with self.voice():
            left, right, *_ = [*self._sides(antecedent, consequent), ()]
            return Measures(judgement(self.run, left, right), self.lang).made_from(self)

    def rule_list(self, *, lang: str | None = None, **options: Any) -> "RuleList":
        """The strong rules, with remarks on those that say little.

        `sort` is a measure, highest first unless `ascending`. `show` is "all", "useful", "low_lift"
        or "redundant". `items`, `antecedent`, `consequent` and `min_lift` filter them further.
        """
        from tracer.topics.rule_list import RuleList
        from tracer.views.measures.listing import select

        with self.voice(), speaking(lang):
            return RuleList(checked(select)(self._strong_rules, **options), lang or self.lang)

    def rule_plot(self, **options: Any) -> "Drawing":
        """Support against confidence, coloured by lift. The `options` are those of `rule_list`."""
        return self.rule_list(**options).plot()

    def rule_graph(self, top: int = 12, **options: Any) -> "Drawing":
        """The first `top` rules of `rule_list(**options)`, with arrows from and to their items."""
        return self.rule_list(**options).graph(top)

    def explore_rules(self, *, lang: str | None = None, **controls: Any) -> "Widget":
        """A widget that sorts, filters, plots and opens the rules. `controls` say how it starts."""
        from tracer.widgets.measures import RuleExplorer

        with self.voice(), speaking(lang):
            return checked(RuleExplorer)(self._strong_rules, **controls)

    def script(self, *, predict: bool = False, view: str = "auto") -> "Script":
        """With `predict=True` the player asks before each decision. `view` is as in `lattice`."""
        from tracer.views.player.apriori import AprioriScript
        from tracer.views.player.predict import PredictScript

        return (PredictScript if switch("predict", predict) else AprioriScript)(self.steps, view)

    @checked
    def lattice(
        self,
        step: int = -1,
        *,
        view: str = "auto",
        around: object = None,
        numbers: str = "counts",
        lang: str | None = None,
    ) -> "Figure":
        """The lattice as it stands after `step`, to show or to save as SVG, PNG, PDF or DOT.

        `view` is "whole", "explored" or "neighbourhood"; left out, it is the fullest legible one.
        `around` picks an itemset's neighbourhood. `numbers` is "counts", "shares" or "both".
        """
        from tracer.views.lattice.figure import SLIDE, Figure
        from tracer.views.lattice.rules import RunLattice

        with self.voice(), speaking(lang):
            at = moment(self.steps, self.steps.index_of(step))
            if around is not None:
                centre = self._names.itemset(around)
                at = replace(at, itemset=centre, rule=None, marks={centre: "focus"})
                view = "neighbourhood"
            lattice = RunLattice(self.steps, SLIDE, view)
            return Figure(lattice.scene(at), numbers)

    def question(self, kind: str, **options: Any) -> "Question":
        """A question on this run, such as ("frequent", k=2). Its `.mark(answer)` names mistakes."""
        from tracer.exercises.questions import question

        return question(self.steps, kind, **options)

    def ask(self, kind: str, **options: Any) -> "Widget":
        """One question as a widget, with an answer box, hints and a hidden solution."""
        from tracer.widgets.practice import ask

        return ask(self, kind, **options)

    def quiz(self, **options: Any) -> "Widget":
        """The whole run to work by hand, marked table by table."""
        from tracer.widgets.practice import quiz

        return quiz(self, **options)

    def blocks(self) -> Iterable[Block]:
        return reports.summary(self.steps, self.source)

    def solution(self) -> Iterable[Block]:
        return reports.solution(self.steps, self.source)

    def _writers(self) -> dict[str, Callable[..., bytes]]:
        from tracer.views.lattice.figure import FORMS

        pictures = {form: partial(self._picture, form) for form in FORMS}
        return super()._writers() | {"xlsx": self._workbook, "json": self._json} | pictures

    def _workbook(self) -> bytes:
        from tracer.views.workbook import to_workbook

        return to_workbook(self.steps, self.source)

    def _json(self) -> bytes:
        from tracer.views.saved import to_json

        return to_json(
            self.run, {key: getattr(self, key) for key in ("lang", "notation", "source")}
        )

    def _picture(self, form: str, /, **options: Any) -> bytes:
        return self.lattice(**options, lang=language()).rendered(form)

    def _sides(self, first: object, second: object) -> list[Codes]:
        """An itemset as a list of one, or a rule as its two sides."""
        if second is None:
            return self._names.sides(first)
        return [self._names.itemset(first), self._names.itemset(second)]

    @cached_property
    def _strong_rules(self) -> "StrongRules":
        from tracer.views.measures.listing import StrongRules

        return StrongRules(self.run)

    @cached_property
    def _names(self) -> Names:
        return Names(self.baskets.items)
