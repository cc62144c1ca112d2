"""The `apriori-tracer` command."""

import io
import re
import sys

import typer

from tracer.cli.lab import lab
from tracer.cli.trace import trace
from tracer.cli.worksheet import worksheet
from tracer.data.reading import as_flags
from tracer.words.catalogue import TracerError

app = typer.Typer(
    help="Learn and teach Apriori: every join, prune, count and rule, recorded and replayed.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(lab)
app.command()(trace)
app.command()(worksheet)

_KEYWORD = re.compile(
    r"\b(min_support|min_count|min_confidence|max_size)\b(=?)"
    r"|(?<![\w-])(join|consequents|limit|lang|notation)="
)


def main() -> int:
    """Bad input ends with one line and a status of 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # a Windows pipe has no ⇒ otherwise
    try:
        with as_flags():
            return int(
                app(sys.argv[1:] or ["--help"], "apriori-tracer", standalone_mode=False) or 0
            )
    except TracerError as error:
        message = _KEYWORD.sub(_as_flag, str(error))
    except typer.TyperException as error:
        message = error.format_message()
    print("apriori-tracer:", re.sub(r"\s*\n\s*", "  • ", message.strip()), file=sys.stderr)
    return 2


def _as_flag(keyword: re.Match[str]) -> str:
    """The fix that a message names, as it is typed here: min_count=2 is --min-count 2."""
    return f"--{(keyword[1] or keyword[3]).replace('_', '-')}{' ' * keyword[0].endswith('=')}"
