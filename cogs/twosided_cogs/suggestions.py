"""Autocomplete. After a paste or an edit, Discord's clients send a choice's label in place of its value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import discord
from discord import app_commands

from twosided.core.markup import shorten
from twosided.core.options import Option

Choices = list[app_commands.Choice[str]]

_LONGEST = 100


def suggestions(typed: str, labels: Mapping[str, str], *, free_text: bool = False) -> Choices:
    """The values whose label holds every word typed. With `free_text` what was typed comes first, so Enter sends it."""
    words = typed.lower().split()
    matching: Iterable[tuple[str, str]] = (
        (value, label) for value, label in labels.items() if all(word in f"{value} {label}".lower() for word in words)
    )
    if free_text and words and typed not in labels:
        if len(typed) > _LONGEST:  # too long to be a choice, and any other choice would replace it
            return []
        matching = [(typed, typed.strip()), *matching]
    return [app_commands.Choice(name=shorten(label, _LONGEST), value=value) for value, label in matching][:25]


def value_meant(sent: str, labels: Mapping[str, str]) -> str:
    """The value whose label was sent, or else what was sent."""
    if sent in labels:
        return sent
    return next((value for value, label in labels.items() if shorten(label, _LONGEST).strip() == sent.strip()), sent)


@dataclass(frozen=True, eq=False)
class Suggested(app_commands.Transformer[discord.Client]):
    """A text option with a fixed list of suggestions."""

    option: Option

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value_meant(value, self.option.suggestions)

    async def autocomplete(self, interaction: discord.Interaction, value: str, /) -> Choices:  # type: ignore[override]
        typed_text = self.option.typed_text if self.option.is_own_value(value) else "replaced"
        if typed_text == "alone":  # so that a suggestion never takes its place
            return []
        return suggestions(value, self.option.suggestions, free_text=typed_text == "offered")
