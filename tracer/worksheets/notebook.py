"""One variant as a notebook that marks answers. It holds the questions' data, and no answer."""

import json
from dataclasses import replace
from pprint import pformat

from tracer.exercises.kinds.choice import smallest_seed
from tracer.words.catalogue import say
from tracer.words.document import Block, Heading, to_markdown
from tracer.worksheets.asking import ask
from tracer.worksheets.manifest import Json, to_plain
from tracer.worksheets.model import MARK, Dataset, Entry, Exam, Variant
from tracer.worksheets.tasks import Task


def notebook(exam: Exam, variant: Variant) -> bytes:
    """The .ipynb file of one variant, for its student."""
    # The seed would give a student every other variant, with its key.
    entries = tuple(_without_exam_seed(entry, variant.data) for entry in variant.entries)
    stored = to_plain(replace(exam, variants=(replace(variant, entries=entries),), seed=None))
    (mine,) = stored["variants"]
    for data in (mine, *(each["data"] for each in mine["questions"] if "data" in each)):
        if data["min_support"] is not None:
            del data["min_count"]  # the student is asked to work it out
    literal = pformat(stored, width=100, compact=True, sort_dicts=False)
    lead: list[Block] = [
        Heading(exam.heading, 1),
        say("worksheets.notebook.lead", code=variant.code),
    ]
    cells = [
        _cell("markdown", to_markdown(lead)),
        _cell("code", f"import tracer\n\nsheet = tracer.self_check(\n{literal}\n)", folded=True),
    ]
    cells += [_cell("code", f"sheet.ask({at + 1})") for at in range(len(variant.entries))]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {
        "cells": [{"id": f"cell-{at}", **cell} for at, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "made_by": MARK},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


def _without_exam_seed(entry: Entry, data: Dataset) -> Entry:
    """The same question. A multiple choice was shuffled with a seed made from the exam's."""
    task, options = entry.task, dict(entry.task.options)
    if (seed := options.pop("seed", None)) is None:
        return entry
    options.pop("of", None)
    harmless = smallest_seed(ask(Task(task.inner_kind, options), entry.own or data), seed)
    return replace(entry, task=replace(task, options={**task.options, "seed": harmless}))


def _cell(kind: str, source: str, *, folded: bool = False) -> Json:
    metadata = {"jupyter": {"source_hidden": True}} if folded else {}
    cell: Json = {
        "cell_type": kind,
        "metadata": metadata,
        "source": source.strip().splitlines(True),
    }
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell
