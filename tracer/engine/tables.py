"""Tables of itemsets: a row for each itemset, a column for each position in it.

They are long and narrow, so they are stored column by column, and worked on in that way.
"""

import numpy as np

from tracer.data.baskets import Array


def new_table(rows: int, columns: int) -> Array:
    return np.empty((rows, columns), np.int32, order="F")


def only(table: Array, rows: Array) -> Array:
    """These ascending rows of a table. If they are all of it, it is shared and not copied."""
    return table if len(rows) == len(table) else table.T.take(rows, axis=-1).T


def starts_of_runs(values: Array) -> Array:
    """Whether each value differs from the one before it."""
    is_new = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_new[1:])
    return is_new
