"""The one player: Python turns a step into a frame of plain data, and `player.js` paints it."""
