"""The built-in questions. README.md describes their files."""
