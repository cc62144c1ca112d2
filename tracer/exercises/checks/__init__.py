"""Try a student's function on many small cases, and show the smallest on which it is wrong.

Itemsets are passed as sorted tuples, and code that is written for frozensets is given those.
`tuples_only=True` holds a function to what the parts of lesson 7 pass to each other: sorted
tuples, in lists that may be empty or in any order. Parts that pass then work together.
"""

from tracer.exercises.checks.calling import Function, needs_two_arguments
from tracer.exercises.checks.jobs import apriori_job, join_job, prune_job, support_job
from tracer.exercises.checks.report import Report, report_on
from tracer.record.settings import JOINS
from tracer.words.catalogue import choose, speaking
from tracer.words.options import checked, switch


@checked
def check_join(
    f: Function, *, join: str = "prefix", tuples_only: bool = False, lang: str | None = None
) -> Report:
    """Check that `f(previous)` returns what the join makes of L_(k-1).

    Unless `tuples_only` is set, `f(previous, k)` will do as well.

    >>> check_join(lambda previous: previous).passed
    False
    """
    with speaking(lang):
        takes_k = not switch("tuples_only", tuples_only) and needs_two_arguments(f)
        return report_on(f, join_job(choose("join", join, JOINS), takes_k, tuples_only))


@checked
def check_prune(f: Function, *, tuples_only: bool = False, lang: str | None = None) -> Report:
    """Check that `f(joined, previous)` returns the joined itemsets with no subset missing.

    >>> check_prune(lambda joined, previous: joined).mistakes
    ('skipped_prune',)
    """
    with speaking(lang):
        return report_on(f, prune_job(switch("tuples_only", tuples_only)))


@checked
def check_support(
    f: Function, *, share: bool = False, tuples_only: bool = False, lang: str | None = None
) -> Report:
    """Check that `f(itemset, baskets)` returns the support count, or with `share=True` the share.

    >>> check_support(lambda itemset, baskets: sum(set(itemset) <= each for each in baskets)).passed
    True
    """
    with speaking(lang):
        return report_on(f, support_job(switch("share", share), switch("tuples_only", tuples_only)))


@checked
def check_apriori(f: Function, *, tuples_only: bool = False, lang: str | None = None) -> Report:
    """Check that `f(baskets, min_count)` returns a dict of each frequent itemset to its count.

    Unless `tuples_only` is set, (itemset, count) pairs, the itemsets alone or the levels will do.
    """
    with speaking(lang):
        return report_on(f, apriori_job(switch("tuples_only", tuples_only)))
