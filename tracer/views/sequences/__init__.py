"""A run of GSP on paper, as a picture, and in the player."""
