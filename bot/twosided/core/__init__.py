"""The words that every other package shares. It needs nothing heavy."""
