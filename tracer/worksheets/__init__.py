"""Exam sheets: fair variants, their manifest, and the files that a lecturer prints."""
