"""The catalogues' sentences as they are said on the command line, where an option is a flag."""

import re
from collections.abc import Mapping

from tracer.data.reading.options import OPTIONS
from tracer.words.catalogue import entries, language

# Placeholders that hold a setting to try, such as max_size=2.
_SETTING_PLACEHOLDERS = {"threshold", "size", "first_fix", "second_fix"}
_FLAGS = {"data": "FILE"} | {
    name: "--" + name.replace("_", "-")
    for name in (
        *("min_support", "min_count", "min_confidence", "max_size", "join", "consequents"),
        *("limit", "lang", "notation", "example", "variants", "difficulty", "questions"),
        *("question", "paper", "sample", "overwrite", "seed", "points", "items", *OPTIONS),
    )
}
_QUESTION_OPTIONS = ("items", "points", "basket", "seed")  # within -q, these are no flags
_WORD = re.compile(r"(?<![\w{-])([a-z_]+)(=True|=)?")


def in_flags(key: str, entry: str, values: Mapping[str, object]) -> str:
    """A catalogue's entry with each keyword as its flag, or what cli.toml says instead of it.

    The user's own text is filled in afterwards, so an item called min_count stays as it is.

    >>> in_flags("settings.example", "{option}={got}, or min_count=2", {"option": "limit"})
    '--limit {got}, or --min-count 2'
    """
    entry = entries(language(), "cli").get(f"instead.{key}", entry)
    if option := _FLAGS.get(str(values.get("option"))):
        entry = entry.replace("{option}=", f"{option} ").replace("{option}", option)
    if key.startswith(("settings.", "limits.")):
        for name in values.keys() & _SETTING_PLACEHOLDERS:
            entry = entry.replace(f"{{{name}}}", str(values[name]))
    return _WORD.sub(_as_flag, entry)


def _as_flag(word: re.Match[str]) -> str:
    """A word is a keyword if an equals sign follows it, or if no sentence would have it."""
    name, equals = word.groups()
    if name not in _FLAGS or name in _QUESTION_OPTIONS or not (equals or "_" in name):
        return word[0]
    return _FLAGS[name] + " " * (equals == "=")
