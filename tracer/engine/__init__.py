"""Apriori itself: it makes a record, and prints and draws nothing. Start at `apriori.py`."""
