"""Wording: the two catalogues, notation, errors, and documents that show themselves."""
