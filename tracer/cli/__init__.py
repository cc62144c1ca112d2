"""The `apriori-tracer` command."""

import io
import re
import sys
from contextlib import suppress

import typer

from tracer.cli.advice import in_flags
from tracer.cli.lab import lab
from tracer.cli.trace import trace
from tracer.cli.worksheet import worksheet
from tracer.data.reading import as_flags
from tracer.words.catalogue import TracerError, rewording, say

app = typer.Typer(
    help="Learn and teach Apriori: every join, prune, count and rule, recorded and replayed.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(context_settings={"ignore_unknown_options": True})(lab)
app.command()(trace)
app.command()(worksheet)


def main() -> int:
    """Run the command, and give its status. Bad input ends with one line and a status of 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe has no ⇒ otherwise.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with as_flags(), rewording(in_flags):
            status = app(sys.argv[1:] or ["--help"], "apriori-tracer", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except TracerError as error:
        message = str(error)
    except typer.TyperException as error:
        message = error.format_message()
    except OSError as error:  # files have their own errors, so this is from printing
        with suppress(OSError):
            sys.stdout.close()  # or Python would try to print the rest as it exits
        if isinstance(error, BrokenPipeError):  # as after `| head`, which has all it wants
            return 1
        message = say("cli.no_output", cause=error.strerror)
    print("apriori-tracer:", re.sub(r"\s*\n\s*", "  • ", message.strip()), file=sys.stderr)
    return 2
