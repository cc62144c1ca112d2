"""The error for a run that is past its limit, with settings that are known to fit."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count
from math import ceil

from tracer.engine.budget import Overrun
from tracer.record.settings import LIMIT, Settings
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.text import joined

_CAUSES = {
    "joins": "limits.joins",
    "rules": "limits.rules",
    "length": "sequences.too_long",
    "memory": "limits.memory",
}


class TooLarge(TracerError):
    """A run was refused at level `k`. Either `max_size` or the threshold makes it fit.

    The threshold is given both ways, as `min_support` and as `min_count`. They are None if no
    threshold was found to help, as when all the baskets are alike.
    """

    k: int
    limit: int
    max_size: int
    min_support: Fraction | None
    min_count: int | None


def refusal(
    overrun: Overrun, settings: Settings, baskets: int, fits: Callable[[Settings], bool]
) -> TooLarge:
    """`fits` makes a trial run."""
    # Trials get a tenth of a large limit: they stay quick, and so does the run that we suggest.
    room = min(settings.limit, max(settings.limit, LIMIT) // 10)
    support = min_count = None
    for share in _round_shares():
        needed = ceil(share * baskets)
        if needed == min_count:
            continue
        if needed <= settings.min_count:
            break
        if not fits(replace(settings, min_count=needed, limit=room)):
            break
        support, min_count = share, needed

    sizes = {"k": overrun.k, "found": overrun.k - 1, "needed": overrun.needed}
    cause = say(_CAUSES[overrun.work], **sizes, limit=settings.limit)
    size = f"max_size={overrun.max_size}"
    if support is None:
        fix = say("limits.fix.size", size=size)
    else:
        threshold = f'min_support="{notation.exact(support, as_percent=True)}"'
        if settings.min_support is None:
            threshold = f"min_count={min_count}"
        fix = say("limits.fix.either", threshold=threshold, size=size)
    sentences = [cause, fix]
    if overrun.work != "memory":
        sentences.append(say("limits.fix.limit", more=f"{10 ** len(str(overrun.total)):_}"))
    error = TooLarge(joined(sentences))
    error.k, error.limit, error.max_size = overrun.k, settings.limit, overrun.max_size
    error.min_support, error.min_count = support, min_count
    return error


def _round_shares() -> Iterator[Fraction]:
    """100%, 90%, ... 10%, 5%, 2%, 1%, 0.5%, ... Going down, only the last trial is a long one."""
    tenths = (Fraction(n, 10) for n in range(10, 0, -1))
    return chain(tenths, (Fraction(n, 10**places) for places in count(2) for n in (5, 2, 1)))
