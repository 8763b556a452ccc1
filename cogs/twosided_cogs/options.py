"""Options that several commands share: their descriptions and their suggestions."""

import re

from discord import app_commands

from twosided.coins import EXPERIMENTS
from twosided.content import concepts, lessons
from twosided.reading import events, priors
from twosided_cogs.suggestions import Suggested

DATA = "Your flips: HHTH, 12/20, 12 heads 8 tails, or a famous experiment"
FILE = "A .txt, .csv or .xlsx of flips, instead of typing them"
PRIOR = "What you believed beforehand: uniform (default), jeffreys, beta:2,2, grid:11, fair:0.5…"
EVENT = "HH, at least 7 heads in 10, run of 5 alike in 20, HTH within 10…"
BIAS = "The coin's chance of heads: 0.5 (default), 1/6, 70%"
PRIVATE = "Show the answer only to you"

ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True)
SERVER_INSTALL = app_commands.AppInstallationType(guild=True)
IN_SERVERS = app_commands.AppCommandContext(guild=True)

_EXPERIMENTS = Suggested(
    {key: f"{each.title}: {each.heads:,} of {each.flips:,}" for key, each in EXPERIMENTS.items()},
    is_complete=re.compile(r"[htHT\s,]+$|.*\d").match,
)
_PRIORS = Suggested(
    {text: f"{text} — {meaning}" for text, meaning in priors.SUGGESTIONS.items()}, is_free_text=re.compile(r"\d").search
)
_EVENTS = Suggested({event: event for event in events.SUGGESTIONS}, is_free_text=bool)
_LESSONS = Suggested(lessons.titles())
_CONCEPTS = Suggested(concepts.titles(), is_free_text=bool)

Flips = app_commands.Transform[str, _EXPERIMENTS]
Prior = app_commands.Transform[str, _PRIORS]
Event = app_commands.Transform[str, _EVENTS]
Lesson = app_commands.Transform[str, _LESSONS]
Question = app_commands.Transform[str, _CONCEPTS]
