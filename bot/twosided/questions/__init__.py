"""A quiz question, wherever it came from: how it is posed, read and marked."""
