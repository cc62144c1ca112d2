"""From a path or an open file to bytes, and from bytes to text."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import IO, Any, TypeGuard

from tracer.data.reading.asking import refusal
from tracer.data.reading.options import written
from tracer.words import notation

MOST_BYTES = 200_000_000

_SUFFIX = r"csv|tsv|te?xt|dat|data|tab|xls[xmb]?|ods|jsonl?|arff|basket|spmf|zip|gz|parquet"
_LOOKS_LIKE_PATH = re.compile(
    rf".*\.({_SUFFIX})|(\.{{0,2}}/|~/|[a-z]:[\\/]|https?://)\S.*|[^\s,;]*([./\\][^\s,;]*)?",
    re.IGNORECASE,
)


def is_path(text: str) -> bool:
    """One line that names a file, or looks meant to. A lone word is more likely a file's name."""
    if "\n" in text or not text.strip():
        return False
    return bool(_LOOKS_LIKE_PATH.fullmatch(text.strip())) or os.path.exists(text)


def can_be_path(name: object) -> TypeGuard["str | os.PathLike[str]"]:
    """Whether the system can look for a file of this name, which has no null or half character."""
    try:
        return isinstance(name, str | os.PathLike) and b"\0" not in os.fsencode(name)
    except UnicodeError:
        return False


def real_path(data: object) -> Path | None:
    """The file that `data` names or has open, if there is one."""
    name = data if isinstance(data, str | os.PathLike) else getattr(data, "name", None)
    if can_be_path(name):
        path = os.path.expanduser(name)
        return Path(os.path.realpath(path)) if os.path.isfile(path) else None
    return None


def content_of_path(given: "str | os.PathLike[str]") -> bytes:
    path = Path(os.path.expanduser(given))
    name = notation.name(os.fspath(given))
    if "://" in name:
        raise refusal("file.address", path=name)
    if not can_be_path(given):
        raise refusal("file.missing", path=name)
    try:
        with path.open("rb") as file:
            return bytes(content_of(file))
    except (FileNotFoundError, NotADirectoryError):
        beside = os.listdir(path.parent) if os.access(path.parent, os.R_OK | os.X_OK) else []
        if near := get_close_matches(path.name, beside, 1):
            meant = notation.name(path.with_name(near[0]))
            raise refusal("file.misspelt", path=name, meant=meant) from None
        raise refusal("file.missing", path=name) from None
    except OSError as error:
        if os.path.isdir(path):
            raise refusal("file.folder", path=name) from None
        raise refusal("file.unreadable", path=name, cause=error.strerror) from None


def content_of(file: IO[Any]) -> Any:
    """All of it, from the start, so that an upload can be read again under other options."""
    if file.seekable():
        file.seek(0)
    content = file.read(MOST_BYTES + 1)
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise refusal("file.too_large", megabytes=MOST_BYTES // 10**6)


def decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that gave it."""
    import chardet

    encoding = (
        encoding
        or chardet.detect(
            content,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(content) + 1,
            prefer_superset=not content.isascii(),
        )["encoding"]
    )
    if encoding is None:
        raise refusal("file.binary")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise refusal(
            "file.no_encoding", encoding=encoding, fix=written(encoding="cp949")
        ) from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        fix = written(encoding="utf-8" if encoding.lower() == "cp949" else "cp949")
        raise refusal("file.wrong_encoding", encoding=encoding, line=line, fix=fix) from None
