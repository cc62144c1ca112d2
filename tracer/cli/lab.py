"""`apriori-tracer lab`: put the notebooks and lessons in a folder and open JupyterLab there."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tracer.cli import options as flag
from tracer.views.files import resolved, write_together
from tracer.words.catalogue import TracerError, language, say, set_language

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the course inside the package, and a checkout beside it.
_COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
_UPLOAD_BYTES = 256 << 20  # above the reader's own limit; Jupyter's is 10 MB
# Defaults for this server alone, which a choice in JupyterLab's Settings still overrides.
_DEFAULTS = Path(__file__).parent / "jupyter"
_FOLDERS = ("notebooks", "lessons")
_FOLDER_FLAGS = ("--notebook-dir", "--ServerApp.root_dir")  # JupyterLab's ways to say DIR


def lab(
    arguments: Annotated[
        list[str] | None, Argument(metavar="[DIR]", help="Where your copies go: apriori-lab.")
    ] = None,
    lang: flag.Lang = None,
    copy_only: Annotated[bool, Option("--copy-only", help="Do not start JupyterLab.")] = False,
) -> None:
    """Put the notebooks and lessons in DIR and open JupyterLab there.

    A file that is already in DIR is never overwritten. Other flags, such as --port=9000 or
    --no-browser, go to JupyterLab.
    """
    if lang is not None:
        set_language(lang)  # the kernels inherit it
    folders, passed_on = _folders_and_flags(arguments or [])
    if len(folders) > 1:
        raise TracerError(say("cli.one_folder", folders=folders))
    target = resolved(folders[0] if folders else "apriori-lab")
    copied, kept = copy_course(target)
    print(say("cli.copied", folder=str(target), copied=copied, kept=kept), flush=True)
    if not copy_only:
        _start_jupyter(target, passed_on)
    elif passed_on:
        print(say("cli.not_started", flags=" ".join(passed_on)))


def _folders_and_flags(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Tell the folders from JupyterLab's flags and their values, in whatever order they come."""
    folders, flags = [], []
    remaining = iter(arguments)
    for argument in remaining:
        name, equals, attached = argument.partition("=")
        if not argument.startswith("-"):
            folders.append(argument)
        elif not _takes_value(name):
            flags.append(argument)
        elif (value := attached if equals else next(remaining, None)) is None:
            raise TracerError(say("cli.no_value", flag=name))
        elif name in _FOLDER_FLAGS:
            folders.append(value)
        else:
            flags.append(f"{name}={value}")
    return folders, flags


def _takes_value(jupyter_flag: str) -> bool:
    """Whether a value follows this flag. One that JupyterLab would ignore is a TracerError."""
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    name = jupyter_flag.lstrip("-")
    if name in {*serverapp.flags, *LabApp.flags, "help-all", "version"}:
        return False
    if name in {*serverapp.aliases, *LabApp.aliases} or "." in name:  # as in --ServerApp.port
        return True
    raise TracerError(say("cli.no_flag", flag=jupyter_flag))


def _start_jupyter(target: Path, passed_on: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    start = "notebooks/start.ko.ipynb" if language() == "ko" else "notebooks/start.ipynb"
    as_root = ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    os.chdir(target)
    configs = [os.environ.get("JUPYTER_CONFIG_PATH"), str(_DEFAULTS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, configs))
    place = [f"--ServerApp.root_dir={target}", f"--LabApp.default_url=/lab/tree/{start}"]
    uploads = f"--ServerApp.tornado_settings={{'websocket_max_message_size': {_UPLOAD_BYTES}}}"
    # Not an argument of launch_instance, because parts of Jupyter read sys.argv again.
    sys.argv = ["jupyter-lab", *place, uploads, *as_root, *passed_on]
    LabApp.launch_instance()  # type: ignore[no-untyped-call]


def copy_course(target: Path) -> tuple[int, int]:
    """Copy what is missing. Gives how many files were copied, and how many left as they were."""
    names = [
        path.relative_to(_COURSE)
        for folder in _FOLDERS
        for path in sorted((_COURSE / folder).rglob("*"))
        if path.is_file()
    ]
    names = [name for name in names if not any(p.startswith((".", "__")) for p in name.parts)]
    missing = [name for name in names if not os.path.lexists(target / name)]
    try:
        for name in missing:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
        # A copy that was cut short would pass for the student's own, and never be replaced.
        write_together({target / name: (_COURSE / name).read_bytes() for name in missing})
    except OSError as error:
        raise TracerError(say("cli.no_folder", folder=str(target), cause=error.strerror)) from None
    return len(missing), len(names) - len(missing)
