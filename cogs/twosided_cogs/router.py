"""Sends each click, choice and form to its handler, and handles the controls under an answer."""

from collections.abc import Callable

import discord
from discord.ext import commands

from twosided.analyses.analysis import Analysis
from twosided.core.answer import View
from twosided.core.errors import Refusal
from twosided.core.request import Request
from twosided_cogs.controls import (
    PREFIX,
    ChangePrior,
    Control,
    EditRequest,
    OnAnswer,
    PostAnswer,
    ShowAnswer,
    ShowExplanation,
    ShowWorking,
    TypeNumber,
    TypePrior,
    read_control,
)
from twosided_cogs.editing import edited, form_for
from twosided_cogs.forms import Box, Form, entered, entries
from twosided_cogs.messages import Message
from twosided_cogs.services import TwosidedCog, handles, is_on_private_message, replying

_OWN_PRIOR = "own"
"""A choice in menus that are already posted."""
_VIEWS: dict[type, View] = {ShowWorking: "working", ShowExplanation: "explanation"}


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
        form = Form("Your answer", PREFIX + control.then, [Box("A number", "Like 0.25, 25% or 1/4")])
        await self.services.delivery.open_form(interaction, form)

    @handles(TypePrior)
    async def ask_for_prior(self, interaction: discord.Interaction, control: OnAnswer) -> None:
        examples = "beta:2,5 or grid:101 or fair:0.9 or coins:0.5=9,0.8=1"
        form = Form(
            "Change the prior", ChangePrior(None, control.owner, control.token).custom_id, [Box("Prior", examples)]
        )
        await self.services.delivery.open_form(interaction, form)

    @handles(EditRequest)
    async def edit(self, interaction: discord.Interaction, control: OnAnswer) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            typed = entries(interaction)
            return await self._show(
                interaction,
                control,
                lambda request: edited(request, typed) if isinstance(request, Analysis) else request,
            )
        try:
            request = await self.services.answers.request_of(control.token)
        except Refusal as refusal:
            return await self.respond(interaction, self.services.answers.of_refusal(refusal, interaction.user.id))
        assert isinstance(request, Analysis)
        return await self.services.delivery.open_form(interaction, form_for(request, control.custom_id))

    @handles(ShowAnswer, PostAnswer, ShowWorking, ShowExplanation, ChangePrior)
    async def follow(self, interaction: discord.Interaction, control: OnAnswer) -> None:
        prior = entered(interaction)
        if prior == _OWN_PRIOR and interaction.type is discord.InteractionType.component:
            return await self.ask_for_prior(interaction, control)
        return await self._show(
            interaction, control, lambda request: request if prior is None else request.with_option("prior", prior)
        )

    async def _show(
        self, interaction: discord.Interaction, control: OnAnswer, changed: Callable[[Request], Request]
    ) -> None:
        """The owner's click changes the message or adds to the channel. Anyone else gets a private copy."""

        async def message() -> Message:
            request = changed(await self.services.answers.request_of(control.token))
            return await self.answer_message(request, interaction, _VIEWS.get(type(control), "answer"))

        is_owner = control.owner == interaction.user.id
        return await self.respond(
            interaction,
            message(),
            private=not is_owner or is_on_private_message(interaction),
            in_place=is_owner and not isinstance(control, PostAnswer),
        )
