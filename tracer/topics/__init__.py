"""The rest of the chapter: thin fronts on each topic, traced like Apriori itself."""
