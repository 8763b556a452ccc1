"""/coin estimate: an interval from each school, and no test."""
