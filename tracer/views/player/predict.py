"""A replay that stops before each decision and asks for it, giving nothing away first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from tracer.data.baskets import Array, Codes
from tracer.explain.sentences import rule_name
from tracer.record import steps
from tracer.record.fate import decided_at, fate, find_rule
from tracer.record.history import tested_rule
from tracer.record.timeline import Chapter
from tracer.views.lattice.figure import Figure
from tracer.views.lattice.rules import RunLattice
from tracer.views.lattice.scene import Scene
from tracer.views.moment import Moment, moment
from tracer.views.player.apriori import AprioriScript
from tracer.views.player.baskets import ALL_SHOWN, fit_on_screen
from tracer.views.player.script import Answer, Frame, Prediction
from tracer.views.reports import conventions
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.document import Block, to_html
from tracer.words.text import as_html

_EVERY_COUNT = 10  # up to this many baskets, every count is offered

Asked = tuple[str, list[str], int]  # a question, its choices, and the position of the right one


class ImpartialLattice(RunLattice):
    """Picks what to draw by the order of the items, since "the commonest" would tell a count."""

    def additions(self, centre: Codes) -> list[int]:
        return [code for code in range(len(self.run.baskets.items))[:64] if code not in centre]

    def landmark_among(self, counts: Array) -> int:
        return 0


class PredictScript(AprioriScript):
    lattice_type = ImpartialLattice

    def questions(self) -> Sequence[range]:
        chapters = zip(self.history.chapters, self.history.starts, strict=False)
        return [range(start, start + each.length) for each, start in chapters if _is_asked(each)]

    def scene(self, at: Moment) -> Scene:
        """The scene without what is ruled out, which would tell how a join or a prune ends."""
        scene = super().scene(at)
        unseen = "unseen" if self.lattice.view == "explored" and at.rule is None else "pending"
        return replace(
            scene,
            legend={state: name for state, name in scene.legend.items() if state != "doomed"},
            disguise={"pending": unseen, "doomed": unseen},
            note=say("player.predict.unseen") if unseen == "unseen" else scene.note,
            groups=(),
        )

    def frame(self, index: int) -> Frame:
        frame, at = super().frame(index), self._veiled(index)
        match at.step:
            case _ if not at.veiled:
                return frame
            case steps.Join(parents=(left, right)):
                at, asked = self._pair(at, left, right)
                choices, right_one = _either("join", "no_join"), 0
            case steps.NoJoin(itemset=left, others=others):
                at, asked = self._pair(at, left, others[len(others) // 2])
                choices, right_one = _either("join", "no_join"), 1
            case steps.Prune(k=k, itemset=items):
                asked = say("player.predict.prune", itemset=notation.itemset(items), below=k - 1)
                choices, right_one = _either("keep", "drop"), int(at.step.pruned)
            case steps.Count():
                asked, choices, right_one = self._about_count(at.step)
            case steps.Rule():
                asked, choices, right_one = self._about_rule(at.step)
        replies = [
            as_html(say(f"player.predict.{'right' if i == right_one else 'wrong'}", choice=choice))
            for i, choice in enumerate(choices)
        ]
        veiled = self.frame_of(at, self.scene(at), asked)
        keys = choices if choices[0].isdigit() else ["1", "2"]  # a count is its own key
        question = Prediction(veiled, [*map(as_html, choices)], right_one, replies, keys)
        return replace(frame, question=question)

    def answer_about(self, kind: str, sides: list[Codes]) -> Answer:
        answer = super().answer_about(kind, sides)
        if kind == "set":
            return replace(answer, opens_after=self._settled_at(sides[0]))
        tested = kind == "rule" and find_rule(self.run, *sides) is not None
        last = answer.step if tested or kind == "level" else None
        return replace(answer, opens_after=len(self) - 1 if last is None else last)

    def solution(self) -> Iterable[Block]:
        """The problem alone."""
        return [*conventions(self.run), *self.run.baskets.table(most=ALL_SHOWN)]

    def still(self, index: int) -> str:
        at = replace(moment(self.history, index), veiled=True, marks={})
        return to_html(conventions(self.run)) + Figure(self.scene(at))._repr_html_()

    def _veiled(self, index: int) -> Moment:
        """A step as it stands while it is asked about."""
        at = moment(self.history, index)
        if isinstance(at.step, steps.RuleSkipped) and self.run.rules is not None:
            at = replace(at, step=tested_rule(self.run, self.run.rules, at.offset))
        marks = {key: mark for key, mark in at.marks.items() if mark in ("focus", "parent")}
        return replace(at, veiled=_is_asked(at.chapter), marks=marks)

    def _settled_at(self, codes: Codes) -> int:
        """The last step that an itemset's "why" tells of. "Never made" tells of every join."""
        of = fate(self.run, codes)
        if of.outcome not in ("never", "beyond"):
            return decided_at(self.history, of)
        if len(codes) > len(self.run.levels):
            return self.history.start("stop", len(self.run.levels))
        return self.history.start("candidates", len(codes))

    def _about_count(self, step: steps.Count) -> Asked:
        """The count, if the baskets are all on show. Otherwise it is given, for its verdict."""
        itemset, least = notation.itemset(step.itemset), self.run.settings.min_support
        if fit_on_screen(self.run.baskets):
            counts = self._counts(tuple(map(self.run.baskets.code_of.__getitem__, step.itemset)))
            asked = say("player.predict.count", itemset=itemset)
            return asked, [*map(str, counts)], counts.index(step.count)
        given = {"itemset": itemset, "count": step.count, "total": step.total}
        if least is None:
            asked = say("player.predict.frequent_by_count", **given, min_count=step.min_count)
        else:
            share = notation.exact(least, as_percent=True)
            asked = say("player.predict.frequent_by_share", **given, share=share)
        return asked, _either("frequent", "infrequent"), int(not step.frequent)

    def _about_rule(self, step: steps.Rule) -> Asked:
        """Its verdict. The two counts are given unless the baskets are all on show."""
        assert step.min_confidence is not None
        named = {"rule": rule_name(step), "min_confidence": notation.exact(step.min_confidence)}
        asked = say("player.predict.rule", **named)
        if not fit_on_screen(self.run.baskets):
            counts = {"count": step.count, "antecedent_count": step.antecedent_count}
            asked = say("player.predict.rule_with_counts", **named, **counts)
        return asked, _either("strong", "weak"), int(not step.strong)

    def _pair(self, at: Moment, *pair: tuple[object, ...]) -> tuple[Moment, str]:
        """A join and a refusal look alike until they are answered."""
        left, right = (tuple(map(self.run.baskets.code_of.__getitem__, each)) for each in pair)
        asked = say(
            "player.predict.join",
            left=notation.itemset(pair[0]),
            right=notation.itemset(pair[1]),
            join=say(f"questions.join.{self.run.settings.join}"),
        )
        return replace(at, itemset=left, shared=(), marks={left: "parent", right: "parent"}), asked

    def _counts(self, codes: Codes) -> list[int]:
        """Every possible count, or for many baskets the right one among near and mistaken ones."""
        baskets, count = self.run.baskets, len(self.run.baskets.holding(codes))
        if len(baskets) <= _EVERY_COUNT:
            return list(range(len(baskets) + 1))
        each = [baskets.holding([code]) for code in codes]
        mistaken = {len(np.unique(np.concatenate(each))), min(map(len, each))}
        least = min(max(count - (sum(codes) + count) % 4, 0), len(baskets) - 3)
        return sorted({*mistaken, *range(least, least + 4)})


def _is_asked(chapter: Chapter) -> bool:
    """Whether its steps are questions. Pairs always join and pass, so they are not asked about."""
    joins_or_prunes = chapter.phase in ("join", "prune") and chapter.k > 2
    return joins_or_prunes or chapter.phase in ("count", "rules")


def _either(*keys: str) -> list[str]:
    return [say(f"player.predict.choice.{key}") for key in keys]
