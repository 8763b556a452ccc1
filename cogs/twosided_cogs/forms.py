"""A form as plain data, its modal, and what comes back from one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ui

from twosided.core.markup import shorten

LONGEST_ENTRY = 1000


@dataclass(frozen=True)
class Box:
    label: str
    hint: str
    name: str = "typed"
    value: str = ""
    is_long: bool = False
    is_required: bool = True
    choices: Mapping[str, str] = field(default_factory=dict)
    """With these it is a menu: each value, with its label."""

    def item(self) -> ui.Label[ui.Modal]:
        entry: ui.Item[ui.Modal]
        if self.choices:
            options = [
                discord.SelectOption(label=label, value=value, default=value == self.value)
                for value, label in self.choices.items()
            ]
            entry = ui.Select(
                custom_id=self.name, options=options, required=self.is_required, min_values=int(self.is_required)
            )
        else:
            entry = ui.TextInput(
                custom_id=self.name,
                placeholder=shorten(self.hint, 100),
                default=self.value or None,
                style=discord.TextStyle.paragraph if self.is_long else discord.TextStyle.short,
                required=self.is_required,
                max_length=LONGEST_ENTRY,
            )
        return ui.Label(text=self.label, component=entry)


@dataclass(frozen=True)
class Form:
    title: str
    custom_id: str
    boxes: Sequence[Box]
    """Discord allows five."""

    def modal(self) -> ui.Modal:
        modal = ui.Modal(title=self.title, custom_id=self.custom_id)
        for box in self.boxes:
            modal.add_item(box.item())
        modal.stop()  # as for views: the router takes the submission, even after a restart
        return modal


def entries(interaction: discord.Interaction) -> dict[str, str]:
    """What each box of a submitted form holds."""
    data: Any = interaction.data
    boxes = (row["component"] for row in data["components"])
    return {box["custom_id"]: box.get("value") or "".join(box.get("values") or ()) for box in boxes}


def entered(interaction: discord.Interaction) -> str | None:
    """What was picked in a menu, or typed in a form of one box. None for a button."""
    if interaction.type is discord.InteractionType.modal_submit:
        return next(iter(entries(interaction).values()))
    data: Any = interaction.data
    return str(data["values"][0]) if data.get("values") else None
