"""What happened, immutable: levels, rule tests, the steps over them, and each itemset's fate."""
