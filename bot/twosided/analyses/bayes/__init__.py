"""/coin bayes: Bayes' rule, for a screening test or any few hypotheses."""
