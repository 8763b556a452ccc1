"""Options that several commands share: their descriptions and their suggestions."""

import re

import discord
from discord import app_commands

from twosided.coins import EXPERIMENTS
from twosided.content import questions
from twosided.reading import events, priors
from twosided_cogs.services import suggestions

Choices = list[app_commands.Choice[str]]

DATA = "Your flips: HHTH, 12/20, 12 heads 8 tails, or a famous experiment"
FILE = "A .txt, .csv or .xlsx of flips, instead of typing them"
PRIOR = "What you believed beforehand: uniform (default), jeffreys, beta:2,2, grid:11, fair:0.5…"
EVENT = "HH, at least 7 heads in 10, run of 5 alike in 20, HTH within 10…"
BIAS = "The coin's chance of heads: 0.5 (default), 1/6, 70%"
PRIVATE = "Show the answer only to you"

ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True)
SERVER_INSTALL = app_commands.AppInstallationType(guild=True)
IN_SERVERS = app_commands.AppCommandContext(guild=True)


async def experiments(_: discord.Interaction, typed: str) -> Choices:
    """Nothing is offered for typed flips, so that a suggestion never replaces them."""
    if re.fullmatch(r"[htHT\s,]+|.*\d.*", typed):
        return []
    labels = {key: f"{each.title}: {each.heads:,} of {each.flips:,}" for key, each in EXPERIMENTS.items()}
    return suggestions(typed, labels)


async def prior_names(_: discord.Interaction, typed: str) -> Choices:
    labels = {text: f"{text} — {meaning}" for text, meaning in priors.SUGGESTIONS.items()}
    return suggestions(typed, labels, free_text=bool(re.search(r"\d", typed)))


async def event_names(_: discord.Interaction, typed: str) -> Choices:
    return suggestions(typed, {event: event for event in events.SUGGESTIONS}, free_text=True)


async def question_topics(_: discord.Interaction, typed: str) -> Choices:
    return suggestions(typed, questions.topics())
