"""Typed options and data files, into flips, priors and events."""
