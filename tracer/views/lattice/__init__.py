"""The lattice: which nodes to show, where they stand, and how they look at any step."""
