"""A hierarchy as a picture, a climb in the player, and runs at several levels side by side."""
