"""Pure numbers: frozen results out, and no prose, plots or I/O."""
