"""Statistics with coin flips: the frequentist and the Bayesian answer, side by side."""
