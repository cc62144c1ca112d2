"""An exam as Typst source, and that source as PDF. The look of a page is in `exam.typ`."""
