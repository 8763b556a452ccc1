"""The host bot's own package, which Twosided must not shadow."""
