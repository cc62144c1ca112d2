"""A replay that stops before each decision and asks for it, giving nothing away first."""

from dataclasses import replace

import numpy as np

from tracer.data.baskets import Codes
from tracer.explain.sentences import rule_name
from tracer.record import steps
from tracer.views.lattice.scene import Scene
from tracer.views.moment import Moment, moment
from tracer.views.player.apriori import AprioriScript
from tracer.views.player.script import Frame, Prediction
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import as_html

_EVERY_COUNT = 10  # up to this many baskets, every count is offered


class PredictScript(AprioriScript):
    predict = True

    def scene(self, at: Moment) -> Scene:
        """What is ruled out would tell the prune's outcome, and a node's presence the join's."""
        scene = super().scene(at)
        unseen = "unseen" if self.lattice.view == "explored" and at.rule is None else "pending"
        legend = {state: name for state, name in scene.legend.items() if state != "doomed"}
        scene = replace(scene, legend=legend, disguise={"pending": unseen, "doomed": unseen})
        if unseen == "unseen":  # the note and the groups count nodes that are still to come
            return replace(scene, note=say("player.predict.unseen"), groups=())
        return scene

    def frame(self, index: int) -> Frame:
        frame, at = super().frame(index), replace(moment(self.history, index), veiled=True)
        match at.step:
            case steps.Join(k=k, parents=(left, right)) if k > 2:
                at, asked = self._pair(at, left, right)
                choices, right_one = _words("join", "no_join"), 0
            case steps.NoJoin(k=k, itemset=left, others=others) if k > 2:
                at, asked = self._pair(at, left, others[len(others) // 2])
                choices, right_one = _words("join", "no_join"), 1
            case steps.Prune(k=k, itemset=items) if k > 2:
                asked = say("player.predict.prune", itemset=notation.itemset(items), below=k - 1)
                choices, right_one = _words("keep", "drop"), int(at.step.pruned)
            case steps.Count(itemset=items, count=count) if at.itemset:
                asked = say("player.predict.count", itemset=notation.itemset(items))
                counts = self._counts(at.itemset, count)
                choices, right_one = [f"{each:,}" for each in counts], counts.index(count)
            case steps.Rule(min_confidence=least) if least is not None:
                named = {"rule": rule_name(at.step), "min_confidence": notation.exact(least)}
                asked = say("player.predict.rule", **named)
                choices, right_one = _words("strong", "weak"), int(not at.step.strong)
            case _:
                return frame
        at = replace(at, marks={k: v for k, v in at.marks.items() if v in ("focus", "parent")})
        replies = [
            as_html(say(f"player.predict.{'right' if i == right_one else 'wrong'}", choice=choice))
            for i, choice in enumerate(choices)
        ]
        veiled = self.frame_of(at, self.scene(at), asked)
        keys = choices if choices[0][0].isdigit() else ["1", "2"]  # a count is its own key
        question = Prediction(veiled, [*map(as_html, choices)], right_one, replies, keys)
        return replace(frame, question=question)

    def _pair(self, at: Moment, *pair: tuple[object, ...]) -> tuple[Moment, str]:
        """A join and a refusal look alike until they are answered."""
        left, right = (tuple(map(self.run.baskets.code_of.__getitem__, each)) for each in pair)
        asked = say(
            "player.predict.join",
            left=notation.itemset(pair[0]),
            right=notation.itemset(pair[1]),
            kind=self.run.settings.join,
        )
        return replace(at, itemset=left, shared=(), marks={left: "parent", right: "parent"}), asked

    def _counts(self, codes: Codes, count: int) -> list[int]:
        """Every possible count, or for large data the right one among near and mistaken ones."""
        baskets = self.run.baskets
        if len(baskets) <= _EVERY_COUNT:
            return list(range(len(baskets) + 1))
        each = [baskets.holding([code]) for code in codes]
        mistaken = {len(np.unique(np.concatenate(each))), min(map(len, each))}
        near = range(max(count - (sum(codes) + count) % 4, 0), len(baskets) + 1)[:4]
        return sorted({count, *mistaken, *near})


def _words(*keys: str) -> list[str]:
    return [say(f"player.predict.choice.{key}") for key in keys]
