"""`apriori-tracer trace`: print a run, or save it."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tracer import mining
from tracer.cli import options as flag
from tracer.data.examples import EXAMPLES
from tracer.views import reports
from tracer.words.catalogue import TracerError, say, speaking
from tracer.words.document import to_text

_SETTINGS = ("min_support", "min_count", "min_confidence", "join", "consequents", "max_size")


def trace(
    file: flag.File = None,
    example: flag.Example = None,
    min_support: flag.MinSupport = None,
    min_count: flag.MinCount = None,
    min_confidence: flag.MinConfidence = None,
    join: flag.Join = None,
    consequents: Annotated[str | None, Option(metavar="all|pruned|single")] = None,
    max_size: Annotated[int | None, Option(metavar="K", help="Stop after this level.")] = None,
    order: Annotated[str | None, Option(metavar="ITEMS", help="Items to put first.")] = None,
    limit: Annotated[int | None, Option(metavar="N", help="Most joins and rule tests.")] = None,
    why: Annotated[
        list[str] | None, Option(metavar="ITEMSET", help='Explain "a,b" or "a,b -> c".')
    ] = None,
    output: Annotated[
        list[str] | None,
        Option("--output", "-o", metavar="OUT", help="Save as .html, .md, .xlsx, .json or .svg."),
    ] = None,
    predict: Annotated[bool, Option("--predict", help="The .html asks before it tells.")] = False,
    notation: flag.Notation = None,
    lang: flag.Lang = None,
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
    """Print the worked solution for a file or an example; a large run gets a summary."""
    settings = flag.given(locals(), *_SETTINGS, "order", "limit", "notation")
    with speaking(lang):
        if file is not None and example is not None:
            raise TracerError(say("cli.file_or_example"))
        if file is not None:
            _refuse_overwriting(Path(file), output or [])
            run = mining.apriori(Path(file), lang=lang, **settings)
        elif (name := example or "five-baskets") in EXAMPLES:
            run = mining.example(name, lang=lang, **settings)
        else:
            raise TracerError(say("cli.no_example", name=name, names=", ".join(EXAMPLES)))

        answers = [str(run.why(each)) for each in why or []]
        for path in output or []:
            run.save(path, **{"predict": True} if predict and path.endswith(".html") else {})
        with run.voice():
            report = run.blocks() if output else reports.printout(run.steps, run.source)
            print("\n\n".join(answers) or to_text(report))
        for path in output or []:
            print(say("cli.saved", path=path))


def _refuse_overwriting(data: Path, outputs: list[str]) -> None:
    if data.resolve() in (Path(path).resolve() for path in outputs):
        raise TracerError(say("cli.same_file", path=str(data)))
