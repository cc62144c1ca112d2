"""`apriori-tracer worksheet`: exam sheets and their keys, in a folder."""

import re
from pathlib import Path
from typing import Annotated

from typer import Option

from tracer.cli import options as flag
from tracer.words.catalogue import TracerError, say, speaking

_OPTIONS = (
    *("variants", "difficulty", "questions", "points", "title", "paper", "items", "example"),
    *("sample", "min_support", "min_count", "min_confidence", "join", "consequents"),
    *("notation", "lang", "from_file"),
)


def worksheet(
    file: flag.File = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="DIR", help="The folder; by default, worksheets."),
    ] = None,
    variants: Annotated[int | None, Option(metavar="N", help="How many different sheets.")] = None,
    seed: Annotated[
        str | None,
        Option(
            "--seed", metavar="SEED", help="That of an earlier exam. Leave it out for a new one."
        ),
    ] = None,
    difficulty: Annotated[str | None, Option(metavar="easy|medium|hard")] = None,
    questions: Annotated[
        list[str] | None,
        Option(
            "--questions",
            "--question",
            "-q",
            metavar="KINDS",
            help='Such as run,lift or "frequent k=3 points=4". May be repeated.',
        ),
    ] = None,
    list_kinds: Annotated[bool, Option("--kinds", help="List the kinds of question.")] = False,
    points: Annotated[
        str | None, Option(metavar="N[,N...]", help="The total, or the points of each question.")
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The heading of each sheet.")] = None,
    paper: Annotated[str | None, Option(metavar="a4|letter")] = None,
    items: Annotated[
        str | None, Option(metavar="letters|goods", help="The names in generated baskets.")
    ] = None,
    example: flag.Example = None,
    sample: Annotated[
        int | None, Option(metavar="N", help="Draw N of the data's baskets for each variant.")
    ] = None,
    min_support: flag.MinSupport = None,
    min_count: flag.MinCount = None,
    min_confidence: flag.MinConfidence = None,
    join: flag.Join = None,
    consequents: Annotated[str | None, Option(metavar="all|pruned|single")] = None,
    notation: flag.Notation = None,
    lang: flag.Lang = None,
    from_file: Annotated[
        str | None, Option("--from", metavar="JSON", help="Make a worksheets.json's exam again.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace an earlier exam in DIR.")
    ] = False,
    layout: flag.Layout = None,
    basket: flag.Basket = None,
    item: flag.Item = None,
    ignore: flag.Ignore = None,
    quantity: flag.Quantity = None,
    header: flag.Header = None,
    skip: flag.Skip = None,
    sheet: flag.Sheet = None,
    encoding: flag.Encoding = None,
    separator: flag.Separator = None,
    item_separator: flag.ItemSeparator = None,
    keep_case: flag.KeepCase = None,
    keep_blank_rows: flag.KeepBlankRows = None,
    fill_down: flag.FillDown = None,
) -> None:
    """Make exam sheets with worked keys. The baskets are generated, or come from FILE."""
    options = flag.given(locals(), *_OPTIONS)
    from tracer import exam
    from tracer.worksheets.tasks import kinds, options_of

    if list_kinds:
        if options.keys() - {"lang"} or overwrite or (file, output, seed) != (None, None, None):
            with speaking(lang):
                raise TracerError(say("cli.kinds_alone"))
        print("\n".join(f"{kind:20}{' '.join(options_of(kind))}".rstrip() for kind in kinds()))
        return
    if seed is not None:
        options["seed"] = int(seed) if re.fullmatch("0|-?[1-9][0-9]{0,99}", seed) else seed
    data = None if file is None else Path(file)
    folder = "worksheets" if output is None else output
    made = exam.worksheet(data, output=folder, overwrite=overwrite, **options)
    with speaking(made.exam.lang):
        print(made, say("worksheets.contents"), sep="\n")
