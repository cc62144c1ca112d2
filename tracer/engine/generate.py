"""apriori-gen on its own: the join and the prune of an L_k that comes with no baskets."""

import numpy as np

from tracer.data.baskets import Array
from tracer.engine.budget import Budget, Overrun
from tracer.engine.join import join
from tracer.engine.prune import prune
from tracer.record.run import Candidates, Frequent
from tracer.record.settings import JoinKind, Settings
from tracer.words.catalogue import TracerError, say


def generate(rows: Array, kind: JoinKind) -> Candidates:
    """C_(k+1) from `rows`, an L_k as rows of ascending item codes."""
    rows = np.unique(rows, axis=0).astype(np.int32, order="F")
    n, k = rows.shape
    # Nothing says what L_(k-1) or L_1 was, so they are taken to be the subsets that L_k implies.
    smaller = np.stack([np.delete(rows, position, axis=1) for position in range(k)], axis=1)
    subsets = np.unique(smaller.reshape(n * k, k - 1), axis=0, return_inverse=True)[1]
    given = Frequent(rows, subsets.reshape(n, k), counts=np.zeros(n, np.int32))
    settings = Settings(min_count=1, join=kind)
    try:
        return prune(join(given, np.unique(rows)[:, None], kind, Budget(settings)), given)
    except Overrun as overrun:
        too_many = say("limits.given", k=k + 1, needed=overrun.needed, limit=settings.limit)
        raise TracerError(too_many) from None
