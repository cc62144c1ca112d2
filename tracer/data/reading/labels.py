"""Lines as a slide has them: `T100: {I1, I2}`, `10  Beer, Nuts`, or a list in brackets alone."""

import re
from itertools import zip_longest

from tracer.data.reading import cells, titles
from tracer.data.reading.asking import refusal, words
from tracer.data.reading.table import Grid, grid_of, some

_ID = r"(?:(?:[^\W\d]+[ #_-]?)?\d+|\[\d+\]|[①-⑳]|[a-zA-Z](?=[.)] )|[A-Z](?= +[^\W\d]{2}))"
_BRACKETED = r"(?:\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\))[,;.]?"
_SIGN = r"[ \t]*[:：=→][ \t]*(?!\d)|[ \t]*(?:[:：=→.)–-]|->)[ \t]+"
_LABELLED = re.compile(
    rf"(?P<id>{_ID})(?:(?P<sign>{_SIGN})|[ \t,;]*(?={_BRACKETED}$)|(?P<gap> +)(?![ ,;]))"
    r"(?P<items>.*)"
    r"|(?P<name>[^,;:\t\"]+): +(?P<named>.*)"
    rf"|(?P<alone>{_ID}):?"
)
_MOST_HEADINGS = 2


def grid_of_labelled(text: str, sample: list[str]) -> Grid | None:
    """An id and a list from each line, if the `sample` of lines is written that way."""
    if (start := _alternating_from(sample)) is not None:
        lines = [line.strip() for line in text.split("\n") if line.strip()][start:]
        grid = grid_of(zip_longest(lines[::2], lines[1::2], fillvalue=""))
        grid.labelled = True
        return grid
    if 2 * sum(bool(re.fullmatch(_BRACKETED, line)) for line in sample) >= len(sample):
        return grid_of([line] for line in text.split("\n"))
    matches = [_LABELLED.fullmatch(line.strip()) for line in sample]
    start = next((at for at, found in enumerate(matches) if _is_basket(found, matches[-1])), 0)
    headings, body = sample[:start], [found for found in matches[start:] if found]
    # Where most lines have an id and a sign, one without is a slip, which `_rows` points out.
    is_signed = 2 * sum(bool(found["sign"]) for found in body) > len(sample)
    if start > _MOST_HEADINGS or len(body) < (2 if start else 1):
        return None
    if len(body) < len(sample) - start and not is_signed:
        return None
    if any("," in line and not _is_header(line) for line in headings):
        if is_signed and _are_labels(body):
            raise refusal("table.no_label", line=text.count("\n", 0, text.index(sample[0])) + 1)
        return None
    if not _are_labels(body) or (start and not any(found["id"] for found in body)):
        return None
    grid = grid_of(_rows(text, start))
    grid.labelled = True
    if skipped := [line for line in headings if not _is_header(line)]:
        grid.notes.append(words("note.skipped", lines=len(skipped), text=some(skipped, 1)))
    return grid


def _is_basket(found: re.Match[str] | None, last: re.Match[str] | None) -> bool:
    """Not a header, nor "Exercise 3" above T1 and T2."""
    if not found or _is_header(found[0]):
        return False
    label = _label(found)
    return " " not in label or not last or cells.stem(label) == cells.stem(_label(last))


def _alternating_from(sample: list[str]) -> int | None:
    """A table copied from a PDF has each cell on a line: TID, Items, an id, a list, an id."""
    start = 2 if _is_header(sample[0]) and titles.role(sample[0]) else 0
    ids, lists = sample[start::2], sample[start + 1 :: 2]
    are_ids = len(set(ids)) == len(ids) > 1 and all(re.fullmatch(_ID, line) for line in ids)
    are_lists = len(lists) == len(ids) and (start or all(re.search("[ ,]", each) for each in lists))
    return start if are_ids and are_lists and (start or not _may_be_items(ids, lists)) else None


def _may_be_items(ids: list[str], lists: list[str]) -> bool:
    items = re.findall(r"\w+", " ".join(lists))
    return not set(map(cells.stem, ids)).isdisjoint(map(cells.stem, items))


def _are_labels(lines: list[re.Match[str]]) -> bool:
    """A mere space sets an id off only from a list with commas, and such ids must all differ."""
    if all(found["alone"] for found in lines):
        return False
    if any(re.match(r"\w+=[^={]+=", found[0]) for found in lines):  # Q1=yes,Q2=no
        return False
    by_gap = any(found["gap"] for found in lines)
    if by_gap and not any("," in (found["items"] or "") for found in lines):
        return False
    if by_gap or any(found["name"] for found in lines):
        are_distinct = len(set(map(_label, lines))) >= max(len(lines), 2)
        return are_distinct and not any("\t" in found[0] for found in lines)
    return True


def _is_header(line: str) -> bool:
    """TID  Items bought"""
    roles = map(titles.role, re.findall(r"\w+", line)[:2])
    return not re.search(r"\d", line) and any(role in titles.ID_ROLES for role in roles)


def _label(found: re.Match[str]) -> str:
    return found["id"] or found["name"] or found["alone"]


def _rows(text: str, headings: int) -> list[list[str]]:
    rows: list[list[str]] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or headings:
            headings -= bool(line)
            rows.append([])
        elif found := _LABELLED.fullmatch(line):
            rows.append([_label(found), found["items"] or found["named"] or ""])
        else:
            raise refusal("table.no_label", line=number)
    return rows
