"""The mistaken beliefs that wrong options stand for."""
