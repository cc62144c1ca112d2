"""Rewording advice for a place where an option is no keyword, but a flag or a control."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from tracer.words.catalogue import Rewording, entries, language

# From an option and its value as Python has it, or "" for none, what to call that setting.
Naming = Callable[[str, str], str]

_SETTING_PLACEHOLDERS = ("threshold", "size", "first_fix", "second_fix")  # hold such as max_size=2
_QUESTION_OPTIONS = ("items", "points", "basket", "seed")  # in an entry, part of a question's text
_PSEUDOCODE = "player.code."  # where min_count is a variable
# min_count, sample=8, join="prefix", max_size={k} or {option}={got}, but not {min_count}.
_SETTING = re.compile(
    r'(\{option\}|(?<![\w{-])[a-z_]+\b)(?:=("[^"]*"|\{\w+\}|\w+(?:[./]\d+)?))?', flags=re.ASCII
)


def naming_options(options: Collection[str], name: Naming, topics: Sequence[str]) -> Rewording:
    """A rewording that has `name` write each of the `options` that a sentence mentions.

    An entry under `[instead]` in one of the `topics`, the last first, replaces the whole sentence.
    The user's own text is filled in afterwards, so an item called min_count stays as it is.

    >>> reword = naming_options(["limit", "min_count"], "<{} {}>".format, [])
    >>> reword("any.key", "{option}={got} is past the limit: try min_count=2", {"option": "limit"})
    '<limit {got}> is past the limit: try <min_count 2>'
    """

    def reword(key: str, entry: str, values: Mapping[str, object]) -> str:
        def named(found: re.Match[str]) -> str:
            word, value = found.groups("")
            option = str(values.get("option")) if word == "{option}" else word
            is_setting = word == "{option}" or _is_keyword(word, value)
            return name(option, value) if is_setting and option in options else found[0]

        if key.startswith(_PSEUDOCODE):
            return entry
        for topic in topics:
            entry = entries(language(), topic).get(f"instead.{key}", entry)
        for placeholder in _SETTING_PLACEHOLDERS:
            setting = values.get(placeholder)
            if isinstance(setting, str) and setting.partition("=")[0] in options:
                entry = entry.replace(f"{{{placeholder}}}", setting)
        return _SETTING.sub(named, entry)

    return reword


def _is_keyword(word: str, value: str) -> bool:
    """Whether it has a value or an underscore. In "a sample", it is an ordinary word."""
    return bool(value or "_" in word) and word not in _QUESTION_OPTIONS
