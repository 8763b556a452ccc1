"""/coin update: how each side's answer moves as the flips come in."""
