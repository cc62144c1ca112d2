"""A climb's steps and its "why" in words."""

from collections.abc import Iterator

from tracer.data.baskets import Item
from tracer.explain.evidence import first_rows
from tracer.explain.sentences import basket_ids, item_name, listed
from tracer.explain.why import Why
from tracer.record.climb import Choice, ClimbDone, ClimbHistory, ClimbRun, ClimbStart
from tracer.record.steps import Step
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.document import Block
from tracer.words.text import Text, joined


def sentence(step: Step) -> Text:
    match step:
        case ClimbStart(items, (least, most), rare, min_count, is_average):
            spread = say("hierarchy.start.spread", items=items, least=least, most=most)
            key = "average" if is_average else "given"
            return joined([spread, say(f"hierarchy.start.{key}", min_count=min_count, rare=rare)])
        case Choice():
            values = vars(step) | {
                "item": item_name(label(step.item, step.others_stayed)),
                "members": listed(step.members, 60, item_name),
                "baskets": basket_ids(step.baskets, 5),
                "parent": item_name(step.parent),
            }
            pooled = "rest" if step.others_stayed else "pooled"
            key = "own" if step.members == (step.item,) else pooled
            return joined([say(f"hierarchy.choice.{each}", **values) for each in (key, step.move)])
        case ClimbDone((items, left), before, after, rare):
            spans = {"before": written_span(before), "after": written_span(after)}
            done = say("hierarchy.done.result", items=items, left=left, **spans)
            return joined([done, say(f"hierarchy.done.{'rare' if rare else 'alike'}", rare=rare)])
    raise TypeError(f"no sentence for a {type(step).__name__}")


def evidence(step: Step) -> Iterator[Block]:
    if isinstance(step, Choice) and len(step.members) > 1:
        rows = [[notation.name(each)] for each in step.members]
        yield from first_rows([say("hierarchy.column.members")], rows)


def label(category: Item, others_stayed: bool) -> Item:
    """Part of a category must not pass for the whole, whose count is larger."""
    return str(say("hierarchy.other", category=str(category))) if others_stayed else category


def labels(run: ClimbRun) -> list[Item]:
    """What each node is called in the baskets after the climb."""
    return [label(name, node in run.partial) for node, name in enumerate(run.placed.tree.names)]


def node_named(run: ClimbRun, name: Item) -> int:
    """By its name in the hierarchy, or by that in the baskets after the climb."""
    tree = run.placed.tree
    renamed = {label(tree.names[node], True): node for node in run.partial}
    return renamed[name] if isinstance(name, str) and name in renamed else tree.node(name)


def written_span(counts: tuple[int, int]) -> str:
    """1–4, or just 2 where all are alike."""
    return "–".join(f"{each:,}" for each in dict.fromkeys(counts))


def why_node(history: ClimbHistory, node: int) -> Why:
    """Its own choice, and each one above it for as long as it kept climbing."""
    run, tree = history.run, history.run.placed.tree
    if node not in history.step_of:
        below = (tree.lifted(run.placed.nodes, int(tree.levels[node])) == node).any()
        said = say(
            f"hierarchy.why.{'unused' if below else 'absent'}", item=item_name(tree.names[node])
        )
        return Why("unused", len(history) - 1, (said,))
    sentences = []
    for each in tree.path(node):
        sentences.append(sentence(history.choice(each)))
        if run.move(each) != "climbs":
            break
    return Why(run.move(node), history.step_of[node], tuple(sentences))
