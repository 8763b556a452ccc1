"""What people type or upload, turned into flips, priors, events and questions."""
