"""Lessons, in which a student guesses first."""
