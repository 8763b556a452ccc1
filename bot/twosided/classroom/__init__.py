"""The rules of quizzes, homework and labs, and their marks. No Discord and no SQL."""
