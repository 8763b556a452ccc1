"""Options that several analyses share."""

import re
from dataclasses import replace

from twosided.core.coins import EXPERIMENTS
from twosided.core.options import Option
from twosided.parsing import events, priors
from twosided.parsing.flips import read_flips
from twosided.parsing.numbers import read_chance

FLIPS = Option(
    read_flips,
    "Your flips: HHTH, 12/20, 12 heads 8 tails, or a famous experiment",
    is_positional=True,
    suggestions={key: f"{each.title}: {each.heads:,} of {each.flips:,}" for key, each in EXPERIMENTS.items()},
    typed_text="alone",
    is_own_value=re.compile(r"[htHT\s,]+$|.*\d").match,
)
FLIPS_OR_FILE = replace(FLIPS, takes_file=True)
PRIOR = Option(
    priors.read_prior,
    "What you believed beforehand: uniform (default), jeffreys, beta:2,2, grid:11, fair:0.5…",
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
)
BIAS = Option(read_chance, "The coin's chance of heads: 0.5 (default), 1/6, 70%")
