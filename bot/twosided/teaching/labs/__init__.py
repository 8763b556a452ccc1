"""Experiments in which the class becomes the sampling distribution."""
