"""A message as plain data, and its Components V2 form."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import discord
from discord import ui

from twosided.core.answer import Plot
from twosided.core.errors import Refusal
from twosided.core.markup import shorten
from twosided_cogs.controls import Control

PRIMARY, DANGER = discord.ButtonStyle.primary, discord.ButtonStyle.danger
LONGEST_CUSTOM_ID = 100

_ACCENT = 0x0068A8
_MOST_TEXT = 4000


@dataclass(frozen=True)
class Button:
    label: str
    control: Control
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


@dataclass(frozen=True)
class Menu:
    placeholder: str
    control: Control
    choices: Mapping[str, str]
    """Each value, with its label."""


@dataclass(frozen=True)
class Message:
    text: str
    plots: Sequence[Plot] = ()
    rows: Sequence[Sequence[Button] | Menu] = ()
    """Buttons wrap onto further rows after five."""
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    closing: str = ""
    """Text under the plots."""

    def view(self, renamed: Mapping[str, str]) -> ui.LayoutView:
        text, closing = (
            re.sub(r"(?<=`/)\w+", lambda name: renamed.get(name[0], name[0]), each)
            for each in (self.text, self.closing)
        )
        container = ui.Container[ui.LayoutView](
            ui.TextDisplay(shorten(text, _MOST_TEXT - len(closing))), accent_colour=_ACCENT
        )
        for name, plot in self._named_plots().items():
            picture = discord.MediaGalleryItem(f"attachment://{name}", description=shorten(plot.alt, 1024))
            container.add_item(ui.MediaGallery(picture))
        if closing:
            container.add_item(ui.TextDisplay(closing))
        for name in self.attachments:
            container.add_item(ui.File(f"attachment://{name}"))
        view = ui.LayoutView(timeout=None).add_item(container)
        for row in self.rows:
            if isinstance(row, Menu):
                options = [discord.SelectOption(label=label, value=value) for value, label in row.choices.items()]
                view.add_item(
                    ui.ActionRow(
                        ui.Select(custom_id=row.control.custom_id, placeholder=row.placeholder, options=options)
                    )
                )
                continue
            for buttons in discord.utils.as_chunks(row, 5):
                view.add_item(ui.ActionRow(*map(_button, buttons)))
        view.stop()  # so that discord.py does not keep it: the router answers every click
        return view

    @property
    def largest_file(self) -> int:
        return max(map(len, self.attachments.values()), default=0)

    @property
    def upload_bytes(self) -> int:
        return sum(len(plot.png) for plot in self.plots) + sum(map(len, self.attachments.values()))

    def files(self) -> list[discord.File]:
        plots = self._named_plots().items()
        pictures = [
            discord.File(io.BytesIO(plot.png), name, description=shorten(plot.alt, 1024)) for name, plot in plots
        ]
        return pictures + [discord.File(io.BytesIO(data), name) for name, data in self.attachments.items()]

    def _named_plots(self) -> dict[str, Plot]:
        return {f"plot{place or ''}.png": plot for place, plot in enumerate(self.plots)}


class RefusalWithControls(Refusal):
    """A refusal with controls of its own, which offer the ways forward."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.text)
        self.message = message


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    return ui.Button(label=shorten(button.label, 80), custom_id=button.control.custom_id, style=button.style)
