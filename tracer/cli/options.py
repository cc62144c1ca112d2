"""Flags that more than one command has."""

from collections.abc import Mapping
from typing import Annotated, Any

from typer import Argument, Option

from tracer.data.reading.files import MOST_BYTES
from tracer.data.reading.options import OPTIONS

File = Annotated[str | None, Argument(metavar="[FILE]", help="A file of baskets.")]
Example = Annotated[str | None, Option(metavar="NAME", help="A textbook example, not a file.")]
MinSupport = Annotated[str | None, Option(metavar="SHARE", help="Such as 0.4, 40% or 2/5.")]
MinCount = Annotated[int | None, Option(metavar="N", help="The threshold as a number of baskets.")]
MinConfidence = Annotated[
    str | None, Option(metavar="SHARE", help="Find rules at this confidence.")
]
Join = Annotated[str | None, Option(metavar="prefix|overlap|extend", help="Your course's join.")]
Notation = Annotated[str | None, Option(metavar="L|F", help="Write L_k or F_k.")]
Lang = Annotated[str | None, Option(metavar="en|ko", help="English or Korean.")]

# How to read the file. These mirror the options of `tracer.read`.
Layout = Annotated[str | None, Option(metavar="baskets|long|onehot|categorical")]
Basket = Annotated[list[str] | None, Option(metavar="COLUMN", help="The basket's id, or none.")]
Item = Annotated[list[str] | None, Option(metavar="COLUMN", help="A column of items.")]
Ignore = Annotated[list[str] | None, Option(metavar="COLUMN", help="A column to leave out.")]
Quantity = Annotated[str | None, Option(metavar="COLUMN", help="A column of quantities.")]
Header = Annotated[bool | None, Option("--header/--no-header", help="Whether row 1 holds titles.")]
Skip = Annotated[
    int | None, Option(metavar="N", min=0, max=MOST_BYTES, help="Lines to skip at the top.")
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="A workbook's sheet.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Such as cp949.")]
Separator = Annotated[str | None, Option(metavar="SIGN", help="What parts the cells of a line.")]
ItemSeparator = Annotated[str | None, Option(metavar="SIGN", help="What parts items in a cell.")]
KeepCase = Annotated[bool | None, Option("--keep-case", help="Keep Milk and milk apart.")]
KeepBlankRows = Annotated[bool | None, Option("--keep-blank-rows", help="As empty baskets.")]
FillDown = Annotated[bool | None, Option("--fill-down", help="A blank id is the one above it.")]


def given(flags: Mapping[str, Any], *names: str) -> dict[str, Any]:
    """Those of the named flags, and of the reading flags, that the user set."""
    return {name: flags[name] for name in (*names, *OPTIONS) if flags.get(name) not in (None, [])}
