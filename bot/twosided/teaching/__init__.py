"""Lessons, concept cards, built-in questions, practice and labs, each with its data files beside its code."""
