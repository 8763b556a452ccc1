"""The rules of quizzes, practice and labs. No Discord and no SQL."""
