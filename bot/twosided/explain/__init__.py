"""Results put into words and figure descriptions."""
