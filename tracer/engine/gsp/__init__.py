"""GSP: Apriori for sequences. Start at `search.py`."""
