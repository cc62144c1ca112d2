"""The explorer: change the data or the settings, and the replay follows."""

from tracer.widgets.explorer.panel import Explorer, explore

__all__ = ["Explorer", "explore"]
