"""Advice that can be followed in a widget: it names controls, and asks for nothing in code."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from tracer.data.reading import as_controls
from tracer.words.catalogue import entries, language, rewording

# Placeholders that hold an option's name or a setting to try, and never the user's own text.
_SETTINGS = ("option", "threshold", "size", "first_fix", "second_fix")
# An option in an entry: min_count, sample=8, join="prefix" or max_size={k}, but not {min_count}.
_OPTION = re.compile(
    r'(?<![\w{])([a-z_]+)\b(?:=("[^"]*"|\{\w+\}|\w+(?:[./]\d+)?))?', flags=re.ASCII
)
_PSEUDOCODE = "player.code."  # where min_count is a variable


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
    with as_controls(), rewording(partial(_reworded, labels, topic)):
        yield


def _reworded(
    labels: Mapping[str, str], topic: str, key: str, entry: str, values: Mapping[str, object]
) -> str:
    if key.startswith(_PSEUDOCODE):
        return entry
    for each in ("explorer", topic):
        entry = entries(language(), each).get(f"instead.{key}", entry)
    for name in _SETTINGS:
        setting = values.get(name)
        if isinstance(setting, str) and setting.partition("=")[0] in labels:
            entry = entry.replace(f"{{{name}}}", setting)
    return _OPTION.sub(partial(_control, labels), entry) if "_" in entry or "=" in entry else entry


def _control(labels: Mapping[str, str], found: re.Match[str]) -> str:
    option, value = found.groups()
    if option not in labels or not (value or "_" in option):  # "a sample" is an ordinary word
        return found[0]
    quoted = entries(language(), "reading")["quoted.setting" if value else "quoted.control"]
    return quoted.format(control=labels[option], value=(value or "").strip('"'))


def typed_number(text: str) -> int | float | str:
    """The number in a box, or else its text, for the check of that setting to refuse.

    >>> [typed_number(text) for text in (" 2", "1,500", "0.4", "two")]
    [2, 1500, 0.4, 'two']
    """
    digits = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.strip())
    if not re.fullmatch(r"-?\d{1,18}(\.\d+)?", digits):
        return text.strip()
    return float(digits) if "." in digits else int(digits)
