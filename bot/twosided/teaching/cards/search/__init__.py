"""Finds the cards that a question is about. Only workers import this."""
