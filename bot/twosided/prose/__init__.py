"""Numbers and phrases as a reader sees them."""
