"""Closed and maximal itemsets as a labelled lattice and as a replay."""
