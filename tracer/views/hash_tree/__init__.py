"""A hash tree as a picture and as a replay."""
