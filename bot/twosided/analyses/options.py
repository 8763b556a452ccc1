"""Options that several analyses share."""

import re
from dataclasses import replace

from twosided.core.coins import EXPERIMENTS
from twosided.core.options import Option
from twosided.parsing import events, priors
from twosided.parsing.about import read_about
from twosided.parsing.flips import read_flips
from twosided.parsing.numbers import read_chance
from twosided.parsing.options import read_choice, read_confidence, read_tail

FLIPS = Option(
    read_flips,
    "Your data: 12/20, HHTH, 55% of 1509, or a famous experiment",
    is_positional=True,
    suggestions={key: f"{each.title}: {each.heads:,} of {each.flips:,}" for key, each in EXPERIMENTS.items()},
    typed_text="alone",
    is_own_value=re.compile(r"[htHT\s,]+$|.*\d").match,
    in_own_words=True,
)
FLIPS_OR_FILE = replace(FLIPS, takes_file=True)
PRIOR = Option(
    priors.read_prior,
    "What you believed beforehand: uniform (default), beta:2,2, grid:11, coins:0.5=9,0.8=1…",
    suggestions={text: f"{text} — {meaning}" for text, meaning in priors.SUGGESTIONS.items()},
    typed_text="offered",
    is_own_value=re.compile(r"\d").search,
)
EVENT = Option(
    events.read_event,
    "HH, at least 7 heads in 10, run of 5 alike in 20, HTH within 10…",
    is_positional=True,
    suggestions={event: event for event in events.SUGGESTIONS},
    typed_text="offered",
    in_own_words=True,
)
BIAS = Option(read_chance, "The chance of heads, or of a success: 0.5 (default), 1/6, 70%")
ABOUT = Option(read_about, "What is counted, and among what, if not a coin: recoveries of patients")
LEVEL_OPTION = Option(read_confidence, "The confidence level: 95% (default), which tests at 5%")


def tail_option(greater: str, less: str) -> Option:
    choices = {"two-sided": "two-sided (default)", "greater": f"greater: {greater}", "less": f"less: {less}"}
    return Option(read_tail, "Which direction to look in", choices=choices)


def method_option(others: dict[str, str], textbook: str | None) -> Option:
    """Its field is None until one is named, so that a course can choose."""
    choices = {"exact": "exact", **{name: f"{name}: {meaning}" for name, meaning in others.items()}}
    about = "The frequentist method that leads: exact, unless your course has set another"
    return Option(lambda text: read_choice(text, choices, "method"), about, choices=choices, textbook=textbook)
