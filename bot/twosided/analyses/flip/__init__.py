"""/coin flip: flip a coin whose chance of heads is known, and see who finds it."""
