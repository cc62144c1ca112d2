"""Notebook widgets: thin fronts on the views."""
