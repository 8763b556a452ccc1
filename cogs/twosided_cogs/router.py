"""Sends each click, choice and form to its handler, and handles the controls under an answer."""

import discord
from discord.ext import commands

from twosided.core.errors import Refusal
from twosided_cogs.controls import (
    PREFIX,
    ChangePrior,
    Control,
    OnAnswer,
    PostAnswer,
    ShowAnswer,
    ShowWorking,
    TypeNumber,
    TypePrior,
    read_control,
)
from twosided_cogs.messages import Form, Message, entered
from twosided_cogs.services import TwosidedCog, handles, is_on_private_message, replying

_OWN_PRIOR = "own"
"""A choice in menus that are already posted."""


class Router(TwosidedCog, name="Twosided"):
    """One listener instead of discord.py's views, which forget open forms on a restart and can unregister buttons."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        custom_id = str(interaction.data.get("custom_id", "")) if interaction.data else ""
        if custom_id.startswith(PREFIX):
            control = read_control(custom_id)
            await self.services.handlers.get(type(control), self._retired)(interaction, control)

    @replying()
    async def _retired(self, interaction: discord.Interaction, control: Control | None) -> Message:
        raise Refusal("That feature is switched off on this bot.")

    @handles(TypeNumber)
    async def ask_for_number(self, interaction: discord.Interaction, control: TypeNumber) -> None:
        form = Form("Your answer", PREFIX + control.then, "A number", "Like 0.25, 25% or 1/4")
        await self.services.delivery.open_form(interaction, form)

    @handles(TypePrior)
    async def ask_for_prior(self, interaction: discord.Interaction, control: OnAnswer) -> None:
        examples = "beta:2,5 or grid:101 or fair:0.9 or coins:0.5=9,0.8=1"
        form = Form("Change the prior", ChangePrior(None, control.owner, control.token).custom_id, "Prior", examples)
        await self.services.delivery.open_form(interaction, form)

    @handles(ShowAnswer, PostAnswer, ShowWorking, ChangePrior)
    async def follow(self, interaction: discord.Interaction, control: OnAnswer) -> None:
        """The owner's click changes the message or adds to the channel. Anyone else gets a private copy."""
        prior = entered(interaction)
        if prior == _OWN_PRIOR and interaction.type is discord.InteractionType.component:
            return await self.ask_for_prior(interaction, control)

        async def message() -> Message:
            request = await self.services.answers.request_of(control.token)
            request = request if prior is None else request.with_option("prior", prior)
            return await self.answer_message(request, interaction.user.id, working=isinstance(control, ShowWorking))

        is_owner = control.owner == interaction.user.id
        return await self.respond(
            interaction,
            message(),
            private=not is_owner or is_on_private_message(interaction),
            in_place=is_owner and not isinstance(control, PostAnswer),
        )
