"""The options of `read` as a widget has them: each control's label, and the text that it holds."""

import csv
import io

from tracer.words import notation
from tracer.words.catalogue import say

SWITCHES = ("keep_case", "keep_blank_rows", "fill_down")
COLUMNS = ("basket", "item", "ignore", "quantity")

_SIGNS: dict[object, str] = {
    ",": "reading.choice.comma",
    ";": "reading.choice.semicolon",
    "\t": "reading.choice.tab",
    "|": "reading.choice.bar",
    " ": "reading.choice.space",
    "，": "reading.choice.wide_comma",
    "、": "reading.choice.list_comma",
    "/": "reading.choice.slash",
    ":": "reading.choice.colon",
}
# The options that are picked from a list, with the catalogue's key for each choice.
CHOICES: dict[str, dict[object, str]] = {
    "layout": {
        "baskets": "reading.choice.baskets",
        "long": "reading.choice.long",
        "onehot": "reading.choice.onehot",
        "categorical": "reading.choice.categorical",
    },
    "header": {True: "reading.choice.titles", False: "reading.choice.data"},
    "separator": _SIGNS,
    "item_separator": {
        **_SIGNS,
        "letters": "reading.choice.letters",
        "none": "reading.choice.one_item",
    },
}


def label(option: str) -> str:
    return say(f"reading.control.{option}")


def as_text(option: str, value: object) -> str:
    """What the option's control shows for this value. Columns are written as a row of CSV.

    >>> as_text("ignore", ["Price", "Size, cm"])
    'Price,"Size, cm"'
    """
    if option in COLUMNS:
        row = io.StringIO()
        csv.writer(row).writerow(value if isinstance(value, list) else [value])
        return row.getvalue().removesuffix("\r\n")
    key = CHOICES.get(option, {}).get(value)
    return say(key) if key else str(value)


def from_text(option: str, text: str) -> object:
    """The value that was typed in the option's box, or None if the box is blank."""
    if option in COLUMNS:
        names = next(csv.reader([text], skipinitialspace=True))
        return [name.strip() for name in names if name.strip()] or None
    return text.strip() or None


def setting(option: str, value: object) -> str:
    """A control with its value, as a sentence quotes it: “Encoding: cp949”, or “Keep case”."""
    if option in SWITCHES:
        return say("reading.quoted.control", control=label(option))
    shown = notation.name(as_text(option, value))
    return say("reading.quoted.setting", control=label(option), value=shown)
