"""A question in a student's own words, into a request."""
