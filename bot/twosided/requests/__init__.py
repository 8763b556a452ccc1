"""Everything that can be asked. Slash commands, buttons, lessons and the terminal all build these same requests."""
