"""Sends each click, choice and form to its handler, and handles the controls under an answer."""

import discord
from discord.ext import commands

from twosided.errors import Refusal
from twosided_cogs.answers import OWN_PRIOR
from twosided_cogs.cards import PREFIX, Card, Form, control_id, entered
from twosided_cogs.classes.question_cards import NUMBER
from twosided_cogs.services import TwosidedCog, control, is_on_private_message, replying


class Router(TwosidedCog, name="Twosided"):
    """One listener instead of discord.py's views, which forget open forms on a restart and can unregister buttons."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        custom_id = str(interaction.data.get("custom_id", "")) if interaction.data else ""
        if custom_id.startswith(PREFIX):
            route, *parts = custom_id.removeprefix(PREFIX).split("|")
            await self.services.routes.get(route, self._retired)(interaction, *parts)

    @replying()
    async def _retired(self, interaction: discord.Interaction, *_: str) -> Card:
        raise Refusal("That feature is switched off on this bot.")

    @control(NUMBER)
    async def ask_for_number(self, interaction: discord.Interaction, route: str, *parts: str) -> None:
        form = Form("Your answer", control_id(route, *parts), "A number", "Like 0.25, 25% or 1/4")
        await self.services.delivery.open_form(interaction, form)

    @control("show")
    async def show(self, interaction: discord.Interaction, _: str, owner: str, *token: str) -> None:
        await self._follow(interaction, owner, token)

    @control("post")
    async def post(self, interaction: discord.Interaction, _: str, owner: str, *token: str) -> None:
        await self._follow(interaction, owner, token, in_place=False)

    @control("work")
    async def show_working(self, interaction: discord.Interaction, _: str, owner: str, *token: str) -> None:
        await self._follow(interaction, owner, token, working=True)

    @control("prior")
    async def change_prior(self, interaction: discord.Interaction, _: str, owner: str, *token: str) -> None:
        prior = entered(interaction)
        if prior == OWN_PRIOR and interaction.type is discord.InteractionType.component:
            examples = "beta:2,5 or grid:101 or fair:0.9 or coins:0.5=9,0.8=1"
            form = Form("Change the prior", control_id("prior", "", owner, *token), "Prior", examples)
            await self.services.delivery.open_form(interaction, form)
        else:
            await self._follow(interaction, owner, token, prior=prior)

    async def _follow(
        self,
        interaction: discord.Interaction,
        owner: str,
        token: tuple[str, ...],
        *,
        in_place: bool = True,
        working: bool = False,
        prior: str | None = None,
    ) -> None:
        """The owner's click changes the message or adds to the channel. Anyone else gets a private copy."""

        async def card() -> Card:
            request = await self.services.cards.request_of("|".join(token))
            request = request if prior is None else request.with_option("prior", prior)
            return await self.answer_card(request, interaction.user.id, working=working)

        is_owner = int(owner, 16) == interaction.user.id
        await self.respond(
            interaction,
            card(),
            private=not is_owner or is_on_private_message(interaction),
            in_place=is_owner and in_place,
        )
