"""Advice that can be followed in a widget: it names controls, and asks for nothing in code."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from tracer.data.reading import as_controls
from tracer.words.advice import naming_options
from tracer.words.catalogue import entries, language, rewording


@contextmanager
def naming_controls(labels: Mapping[str, str], topic: str = "explorer") -> Iterator[None]:
    """Inside this block, sentences call each option by its control, whose label is in `labels`.

    The reading options always have theirs. A sentence whose advice no control can follow is
    replaced by the one under `[instead]` in the `topic`'s catalogue, or else in the explorer's.
    The user's own text is never touched.

    >>> from tracer.words.catalogue import say
    >>> with naming_controls({"max_size": "Max. size"}):
    ...     say("limits.fix.size", size="max_size=3")
    'It fits with “Max. size: 3”.'
    """
    reword = naming_options(labels, partial(_as_control, labels), ["explorer", topic])
    with as_controls(), rewording(reword):
        yield


def _as_control(labels: Mapping[str, str], option: str, value: str) -> str:
    quoted = entries(language(), "reading")["quoted.setting" if value else "quoted.control"]
    return quoted.format(control=labels[option], value=value.strip('"'))


def typed_number(text: str) -> int | float | str:
    """The number in a box, or else its text, for the check of that setting to refuse.

    >>> [typed_number(text) for text in (" 2", "1,500", "0.4", "two")]
    [2, 1500, 0.4, 'two']
    """
    digits = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.strip())
    if not re.fullmatch(r"-?\d{1,18}(\.\d+)?", digits):
        return text.strip()
    return float(digits) if "." in digits else int(digits)
