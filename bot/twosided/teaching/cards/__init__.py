"""Concept cards: one idea each."""
