"""Every analysis. The slash commands, the command line and /help are all made from this list."""

from functools import cache
from importlib import import_module

from twosided.analyses.analysis import Analysis

NAMES = ("test", "estimate", "compare", "bayes", "chance", "predict", "plan", "update", "random", "flip")
"""Each is a package beside this file, whose `request.py` has a class such as `TestRequest`."""


@cache
def analyses() -> dict[str, type[Analysis]]:
    return {name: getattr(import_module(f"{__package__}.{name}.request"), f"{name.title()}Request") for name in NAMES}


def request_for(name: str, **options: object) -> Analysis:
    """For a link to an analysis that itself builds on the one that links."""
    return analyses()[name].read(**options)
