"""The catalogues' sentences as they are said on the command line, where an option is a flag."""

from tracer.data.reading.options import OPTIONS
from tracer.words.advice import naming_options

_FLAGS = {"data": "FILE"} | {
    name: "--" + name.replace("_", "-")
    for name in (
        *("min_support", "min_count", "min_confidence", "max_size", "join", "consequents"),
        *("limit", "lang", "notation", "example", "variants", "difficulty", "questions"),
        *("question", "paper", "sample", "overwrite", "seed", "points", "items", *OPTIONS),
    )
}


def _as_flag(option: str, value: str) -> str:
    """The setting as it is typed in a shell.

    >>> _as_flag("min_count", "2"), _as_flag("overwrite", "True")
    ('--min-count 2', '--overwrite')
    """
    return _FLAGS[option] if value in ("", "True") else f"{_FLAGS[option]} {value}"


in_flags = naming_options(_FLAGS, _as_flag, ["cli"])
