"""The way from each kind of source to baskets."""

import re
from dataclasses import replace
from typing import Any

from tracer.data.baskets import Baskets, from_entries, from_lists
from tracer.data.reading import files, formats, workbooks
from tracer.data.reading.asking import refusal, words
from tracer.data.reading.building import entries_of
from tracer.data.reading.framing import table_of
from tracer.data.reading.lines import grid_of_text
from tracer.data.reading.options import Advice, Options
from tracer.data.reading.plan import plan_of
from tracer.data.reading.spelling import Entries, note_trimmed, unify_spellings
from tracer.data.reading.table import Table, distinct, some
from tracer.data.reading.values import Lists, shape_of

_BETWEEN_BASKETS = re.compile(r"\s+/\s*|\s*/\s+|(?<=[})\]])\s*[,;]?\s*(?=[{(\[]|\w+ ?[:=])")


def from_file(content: bytes | str, name: str, options: Options) -> Baskets:
    suffix = name.lower().rpartition(".")[2]
    if isinstance(content, str):
        return from_text(content.removeprefix("\ufeff"), options, suffix)
    if workbooks.is_workbook(content):
        return _from_table(table_of(workbooks.grid_of_workbook(content, options), options), options)
    text, encoding = files.decoded(content, options.encoding)
    if text.lstrip()[:15].lower().startswith(("<!doctype html", "<html", "<?xml", "<table")):
        raise refusal("file.web_page")
    baskets = from_text(text, options, suffix)
    if options.encoding or encoding.lower().startswith(("ascii", "utf")):
        note = words("read.encoding", encoding=encoding.upper().removesuffix("-SIG"))
    else:
        telling = sorted(map(str, baskets.items), key=str.isascii)[:3]
        fix = Advice(encoding="cp1252" if encoding.lower() == "cp949" else "cp949")
        note = words("read.guessed", encoding=encoding, items=some(telling, 3), fix=fix)
    return replace(baskets, notes=(baskets.notes[0], note, *baskets.notes[1:]))


def from_text(text: str, options: Options, suffix: str | None = None) -> Baskets:
    """Typed text, or that of a file whose name ends in `suffix`."""
    baskets = _from_text(text, options, suffix)
    return replace(baskets, notes=(*baskets.notes, *options.unused("sheet")))


def _from_text(text: str, options: Options, suffix: str | None) -> Baskets:
    if "```" in text[:100]:  # copied from a chat or a README
        text = re.sub(r"(?m)^```\w*\r?$", "", text)
    if not text or text.isspace():
        raise refusal("file.empty")
    if formats.is_arff(text):
        return _from_table(formats.table_of_arff(text), options)
    if formats.is_spmf(text):
        return _finished(formats.entries_of_spmf(text), options)
    if (literal := formats.literal_in(text, is_json=suffix in ("json", "jsonl"))) is not None:
        return _from_literal(literal, options)
    if "\n" not in text.strip() and "\r" not in text.strip():
        text = _one_basket_a_line(text.strip(), is_typed=suffix is None)
    elif suffix is None and options.separator is None and not re.search(r"[,;\t|]", text):
        text = re.sub(r" +/\s+", "\n", text)  # where spaces part the items, a lone slash is none
    grid = grid_of_text(text, options, is_csv=suffix == "csv")
    return _from_table(table_of(grid, options), options)


def _one_basket_a_line(line: str, is_typed: bool) -> str:
    """One line may hold several baskets: `a b / b c`, `{a, b}, {b, c}` or `a, b; b, c`."""
    if re.fullmatch(r"[\[{]\s*[\[{(].*[\]})]\s*[\]}]", line):
        line = line[1:-1].strip()
    if _BETWEEN_BASKETS.search(line):
        return _BETWEEN_BASKETS.sub("\n", line)
    if is_typed and ";" in line and re.search(r",|\w \w", line):
        return line.replace(";", "\n")
    is_letters = all(len(word) <= 2 for word in re.split(r"[\s,/]+", line))
    return line.replace("/", "\n") if is_typed and is_letters else line


def from_values(data: Any, options: Options) -> Baskets:
    shape = shape_of(data, options)
    if isinstance(shape, Lists):
        return from_lists(shape.baskets, shape.ids)
    from tracer.data.reading.frames import table_of_frame

    return _from_table(table_of_frame(shape, options), options)


def _from_literal(literal: Any, options: Options) -> Baskets:
    """Values that came as text have text for items, tidied like those of any file."""
    if isinstance(literal, dict) and str(literal.get("format")).startswith("apriori-tracer"):
        raise refusal("file.saved")
    raw = from_values(literal, options)
    names, places = distinct(str(item).strip() for item in raw.items)
    # from_entries counts the empty baskets again.
    notes = [words("read.literal"), *(note for note in raw.notes if note.key != "baskets.empty")]
    return _finished(Entries(raw.owners, places[raw.codes], names, raw.ids, notes), options)


def _from_table(table: Table, options: Options) -> Baskets:
    entries = entries_of(table, plan_of(table, options), options)
    note_trimmed(entries, table.trimmed)
    return _finished(entries, options, is_text=table.is_text)


def _finished(entries: Entries, options: Options, is_text: bool = True) -> Baskets:
    if is_text and not options.keep_case:
        unify_spellings(entries)
    return from_entries(entries.owners, entries.codes, entries.names, entries.ids, entries.notes)
