"""/coin chance: an event's probability when the chance of heads is known."""
