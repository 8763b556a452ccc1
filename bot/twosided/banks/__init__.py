"""Teachers' files of questions, in and out: a module to each format."""
