"""One rule as a 2×2 table, and all the strong rules as a list, a plot and a graph."""
