"""Quizzes, homework, labs and practice in Discord."""
