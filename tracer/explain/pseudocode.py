"""The pseudocode, and the line of it that each step carries out."""

from tracer.record import steps
from tracer.record.settings import Consequents
from tracer.words.catalogue import say

_ITEMSETS = ("first", "loop", "join", "prune", "count", "keep", "return")
_LINE_OF_PHASE = {"join": "join", "prune": "prune", "candidates": "prune", "count": "count"}
_LINE_OF_PHASE |= {
    "frequent": "keep",
    "stop": "return",
    "rules_start": "each",
    "rules_done": "rules",
}


def pseudocode(phase: str, step: steps.Step, consequents: Consequents) -> tuple[list[str], int]:
    """The lines for this part of the run, and the position of the current one."""
    current = _LINE_OF_PHASE.get(phase)
    if phase.startswith("rules"):
        split = "split_single" if consequents == "single" else "split"
        skip = ("skip",) * (consequents == "pruned")
        keys: tuple[str, ...] = ("each", split, *skip, "confidence", "strong", "rules")
        current = current or ("skip" if isinstance(step, steps.RuleSkipped) else "confidence")
    else:
        keys = _ITEMSETS
        if current is None or (phase != "stop" and getattr(step, "k", 1) == 1):
            current = "first"
    lines: list[str] = [say(f"player.code.{key}") for key in keys]
    if isinstance(step, steps.Prune) and step.related:
        lines[keys.index("prune")] = say("steps.prune.related_code")
    return lines, keys.index(current)
