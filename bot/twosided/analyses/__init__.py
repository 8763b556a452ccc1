"""One package for each /coin command, with its request, verdict, text, figure and answer."""
