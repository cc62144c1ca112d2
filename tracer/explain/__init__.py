"""A step or a "why" in words, and the pseudocode."""
