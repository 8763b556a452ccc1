"""Lessons, concept cards and questions, as data files."""
