"""Baskets, reading them, and the examples."""
