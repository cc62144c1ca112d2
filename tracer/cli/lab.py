"""`apriori-tracer lab`: put the notebooks and lessons in a folder and open JupyterLab there."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from tracer.cli import options as flag
from tracer.words.catalogue import TracerError, language, say, set_language

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the course inside the package, and a checkout beside it.
_COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
_UPLOAD_BYTES = 256 << 20  # above the reader's own limit; Jupyter's is 10 MB
# Defaults for this server alone, which a choice in JupyterLab's Settings still overrides.
_DEFAULTS = Path(__file__).parent / "jupyter"
_FOLDERS = ("notebooks", "lessons")


def lab(
    context: Context,
    folder: Annotated[str, Argument(metavar="[DIR]", help="Where your copies go.")] = "apriori-lab",
    lang: flag.Lang = None,
    copy_only: Annotated[bool, Option("--copy-only", help="Do not start JupyterLab.")] = False,
) -> None:
    """Put the notebooks and lessons in DIR and open JupyterLab there.

    A file that is already in DIR is never overwritten. Other flags, such as --port=9000 or
    --no-browser, go to JupyterLab.
    """
    passed_on = list(context.args)
    if folder.startswith("-"):  # no DIR was given, and this is JupyterLab's
        passed_on, folder = [folder, *passed_on], "apriori-lab"
    if lang is not None:
        set_language(lang)  # the kernels inherit it
    target = Path(folder).expanduser().resolve()
    copied, kept = copy_course(target)
    print(say("cli.copied", folder=str(target), copied=copied, kept=kept), flush=True)
    if copy_only:
        return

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
            shutil.copyfile(_COURSE / name, target / name)
    except OSError as error:
        raise TracerError(say("cli.no_folder", folder=str(target), cause=error.strerror)) from None
    return len(missing), len(names) - len(missing)
