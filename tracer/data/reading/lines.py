"""Parting text into rows and cells."""

import re

from tracer.data.reading import cells
from tracer.data.reading.asking import ask, refusal, words
from tracer.data.reading.delimited import csv_rows, grid_of_csv
from tracer.data.reading.labels import grid_of_labelled
from tracer.data.reading.options import Options
from tracer.data.reading.table import Grid, grid_of, some

_SAMPLE_CHARACTERS, _SAMPLE_LINES = 200_000, 200
_SEPARATORS = "\t;|,，、"  # a tie goes to the earlier, since the later may part a list in a cell
_QUOTED = re.compile(r'(?<![^\s,;|])"[^"]*(?:""[^"]*)*"')
_PREAMBLE = re.compile(r"(?:(?:# +[^ ,;|\t\n].*|sep=.|[ \t]*)\n)*")
_GAP = re.compile(r"[^,;|\t\"]*\w {2,}(?![ ,;|])(?!.*\w  )")  # Ann   milk, tea
_BULLET = re.compile(r"^ *[-*•·▪][ \t]+", re.MULTILINE)
_RULED = re.compile(r"^[ |:+]*[-=]{3}[-= |:+]*$", re.MULTILINE)


def grid_of_text(text: str, options: Options, *, is_csv: bool = False) -> Grid:
    """Each line as a row. Lines that hold no data are blanked, so that line numbers stay true."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text, comments = _without_preamble(text, options.skip or 0)
    sample = text[:_SAMPLE_CHARACTERS]
    if "---" in sample or "===" in sample:
        text = _RULED.sub("", text)
    if all(map(_BULLET.match, _sample(sample))):
        text = _BULLET.sub("", text)
    grid = _parted(text, options, is_csv)
    grid.ends_abruptly = not text.endswith("\n")
    if comments:
        grid.notes.append(words("note.skipped", lines=len(comments), text=some(comments, 1)))
    return grid


def _without_preamble(text: str, skip: int) -> tuple[str, list[str]]:
    if skip:
        *skipped, text = (text + "\n").split("\n", skip)
        text = "\n" * len(skipped) + text
    top = found[0] if (found := _PREAMBLE.match(text)) else ""
    comments = [line for line in top.split("\n") if line.startswith("#")]
    return "\n" * top.count("\n") + text[len(top) :], comments


def _parted(text: str, options: Options, is_csv: bool) -> Grid:
    head = text[:_SAMPLE_CHARACTERS]
    sample = _sample(head)
    if not sample:
        raise refusal("file.empty")
    if options.separator is None and (labelled := grid_of_labelled(text, sample)):
        return labelled
    if options.separator is None and "," in head and all(map(_GAP.match, sample)):
        return grid_of(re.split(" {2,}", line.strip(), maxsplit=1) for line in text.split("\n"))
    bare = _sample(_QUOTED.sub('""', head))
    separator = options.separator or _separator(bare)
    if separator is None and _are_quoted_lists(sample, bare):
        inner = (row[0] if row else "" for row in csv_rows(text, ",", '"'))
        grid = _parted("\n".join(line.replace("\n", ",") for line in inner), options, is_csv)
        grid.one_column = True
        return grid
    if separator not in (None, " "):
        return grid_of_csv(text, separator or ",", sample)
    if separator is None and is_csv and _may_be_names(bare):
        readings = [("as.spaces", " "), ("as.names", ",")]
        choices = [(words(label), {"separator": sign}) for label, sign in readings]
        raise ask(words("ask.spaces"), options, choices)
    grid = _spaced(text, sample, is_told=separator is not None)
    grid.spaced = True
    return grid


def _sample(head: str) -> list[str]:
    lines = head.split("\n")[: -1 if len(head) == _SAMPLE_CHARACTERS else None] or [head]
    return [line.strip() for line in lines if line.strip()][:_SAMPLE_LINES]


def _separator(lines: list[str]) -> str | None:
    """The sign that is in most lines; in a tie, one that is equally often in every line."""

    def merit(sign: str) -> tuple[int, bool]:
        counts = [line.count(sign) for line in lines]
        holding = len(lines) - counts.count(0)
        is_stray = sign == "|" and (holding < 2 or 2 * holding <= len(lines))
        return 0 if is_stray else holding, len(set(counts)) == 1

    best = max(_SEPARATORS, key=merit)
    return best if merit(best)[0] else None


def _are_quoted_lists(lines: list[str], bare: list[str]) -> bool:
    is_one_cell = all(line == '""' or '"' not in line for line in bare)
    return is_one_cell and any(line[0] == '"' and _separator([line]) for line in lines)


def _may_be_names(lines: list[str]) -> bool:
    return any(" " in line for line in lines) and not cells.words_recombine(lines)


def _spaced(text: str, sample: list[str], is_told: bool) -> Grid:
    if '"' in text or all(line[0] == line[-1] == "'" for line in sample):
        return grid_of_csv(re.sub(r"(?m)^ +| +$", "", text), " ", sample)
    lines = text.split("\n")
    # Columns lined up with runs of spaces may hold names with single spaces.
    starts = ({gap.end() for gap in re.finditer(" {2,}", line)} for line in sample)
    if not is_told and len(sample) > 1 and set.intersection(*starts):
        return grid_of(re.split(r" {2,}", line.strip()) for line in lines)
    return grid_of(map(str.split, lines))
