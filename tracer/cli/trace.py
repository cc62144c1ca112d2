"""`apriori-tracer trace`: print a run, or save it."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from tracer import mining
from tracer.cli import options as flag
from tracer.data.examples import EXAMPLES
from tracer.trace import Trace
from tracer.views import reports
from tracer.words.catalogue import TracerError, rewording, say, speaking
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
    outputs = output or []
    with speaking(lang):
        run = _run(file, example, lang=lang, **settings)
        forms = [run.form_to_save(path) for path in outputs]  # before any of them is written
        if predict and "html" not in forms:
            raise TracerError(say("cli.predict_needs_page"))
        if consequents is not None and run.settings.min_confidence is None:
            raise TracerError(say("cli.consequents_need_rules"))

        answers = [str(run.why(each)) for each in why or []]
        with rewording(None):  # a file is the same as one saved from Python
            for path, form in zip(outputs, forms, strict=True):
                run.save(path, **{"predict": predict} if form == "html" else {})
        with run.voice():
            report = run.blocks() if outputs else reports.printout(run.steps, run.source)
            print("\n\n".join(answers) or to_text(report))
        for path in outputs:
            print(say("cli.saved", path=path))


def _run(file: str | None, example: str | None, **settings: Any) -> Trace:
    if file is not None and example is not None:
        raise TracerError(say("cli.file_or_example"))
    if file is not None:
        return mining.apriori(Path(file), **settings)
    name = "five-baskets" if example is None else example
    if name not in EXAMPLES:
        raise TracerError(say("cli.no_example", name=name, names=", ".join(EXAMPLES)))
    return mining.example(name, **settings)
