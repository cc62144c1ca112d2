"""One level as its four sets and as a worked table, with baskets or from an L_k alone."""

from collections.abc import Iterator, Sequence

from tracer.data.baskets import Itemset
from tracer.explain.evidence import ROWS_SHOWN, first_rows, headers, narrator
from tracer.explain.sentences import basket_ids, kin, sentence
from tracer.record.generation import JoinSteps, Namer, candidate_chapters, itemsets, prune_step
from tracer.record.history import History, count_step
from tracer.record.lazy import Lazy
from tracer.record.run import Candidates
from tracer.record.timeline import Timeline
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.document import Block, Heading, Shown
from tracer.words.text import joined


class Generation(Shown):
    """The join and the prune that make C_k: `.joined`, `.pruned`, `.candidates` and `.steps`."""

    joined: Sequence[Itemset] = Lazy(0, tuple)  # type: ignore[arg-type]
    pruned = candidates = joined

    def __init__(self, named: Namer, record: Candidates | None, lang: str | None = None) -> None:
        self.lang = lang
        self.named, self.record = named, record
        self._joins = JoinSteps(named, record.joins) if record and record.joins else None
        if record is not None:
            self.joined = itemsets(named, record.joined)
            self.pruned = itemsets(named, record.joined, record.pruned)
            self.candidates = itemsets(named, record.joined, record.kept)

    @property
    def steps(self) -> Timeline:
        record = self.record
        chapters = candidate_chapters(self.named, record, self._joins) if record else []
        return Timeline(chapters, narrator(self))

    def blocks(self) -> Iterator[Block]:
        if self._joins is None:
            yield say("common.none")
            return
        yield say(f"tables.summary.join.{self._joins.joins.kind}")
        yield from self.join_table(ROWS_SHOWN)
        yield sentence(self.steps[-1])

    def join_table(self, most: int) -> Iterator[Block]:
        record, joins = self.record, self._joins
        if record is None or joins is None:
            return

        def row(at: int) -> list[str]:
            parents = joins.join(int(joins.joins.first[at])).parents
            made_from = joined(map(notation.itemset, parents), " + ")
            test = prune_step(self.named, record, at)
            found = [notation.itemset(each) for each in test.subsets if each not in test.missing]
            if joins.joins.kind == "overlap" and len(found) > 2:  # every pair of them makes it
                made_from = say("tables.any_two", parents=joined(found, " "))
            verdict = "tables.state.pruned" if test.pruned else "tables.state.candidate"
            return [
                notation.itemset(test.itemset),
                made_from,
                joined(map(notation.itemset, test.missing), " "),
                say("tables.related", **kin(test.related)) if test.related else say(verdict),
            ]

        missing = say("tables.missing", k=record.k - 1)
        header = [*headers("itemset", "joined_from"), missing, say("tables.verdict")]
        yield from first_rows(header, Lazy(len(record.joined), row), most)


class LevelView(Shown):
    """Level k: `.joined`, `.pruned`, `.candidates` (C_k), `.frequent` (L_k), and `.counts`."""

    def __init__(self, history: History, k: int) -> None:
        self.k, self._history = k, history
        self.voice = history.voice  # type: ignore[method-assign]
        named, levels = history.run.baskets.named, history.run.levels
        self._level = levels[k - 1] if k <= len(levels) else None
        self._made = Generation(named, self._level.candidates if self._level else None)
        self.joined, self.pruned = self._made.joined, self._made.pruned
        self.candidates = self._made.candidates
        self.frequent = itemsets(named, self._level.frequent.rows) if self._level else self.joined

    @property
    def counts(self) -> dict[Itemset, int]:
        """The count of each candidate in C_k."""
        counts = self._level.counts.tolist() if self._level else []
        return dict(zip(self.candidates, counts, strict=True))

    def blocks(self, most: int = ROWS_SHOWN) -> Iterator[Block]:
        history, k = self._history, self.k
        yield Heading(say("tables.summary.level", k=k))
        if self._level is None:
            yield say("tables.summary.past_end", k=k)
            return
        if k > 2 or self.pruned:  # if every pair of L_1 is kept, its table would say nothing
            yield from self._made.join_table(most)
        yield sentence(history[history.start("candidates", k)])
        if self.candidates:
            header = headers("itemset", "baskets", "count", "support", "verdict")
            yield from first_rows(header, Lazy(len(self.candidates), self._count_row), most)
            yield sentence(history[history.start("frequent", k)])

    def _count_row(self, at: int) -> list[str]:
        step = count_step(self._history.run, self.k, at)
        return [
            notation.itemset(step.itemset),
            basket_ids(step.baskets, most=20 if step.total <= 30 else 3),
            f"{step.count:,}",
            notation.percent(step.support),
            say("tables.state.frequent" if step.frequent else "tables.state.infrequent"),
        ]
