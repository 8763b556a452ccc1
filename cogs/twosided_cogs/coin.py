"""/coin, and the message menu that does the same for someone's post."""

import discord
from discord import app_commands

from twosided import jobs
from twosided.coins import Flips
from twosided.config import MENU_NAME
from twosided.errors import Ambiguous, Refusal
from twosided.reading.flips import EXAMPLES, read_flips
from twosided.requests import coin
from twosided.requests.base import Request
from twosided.requests.learning import AskRequest
from twosided_cogs import options
from twosided_cogs.cards import Card
from twosided_cogs.options import BIAS, DATA, EVENT, FILE, PRIOR, PRIVATE
from twosided_cogs.services import Services, TwosidedCog, download

_TAILS = {"two-sided": "two-sided (default)", "greater": "greater: more heads", "less": "less: fewer heads"}


class Coin(TwosidedCog, name="Twosided coin"):
    group = app_commands.Group(name="coin", description="Coin flips, both ways", allowed_contexts=options.ANYWHERE)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        name = services.settings.rename.get("menu", MENU_NAME)
        self.menu = app_commands.ContextMenu(
            name=name, callback=self.analyse, allowed_contexts=options.ANYWHERE, allowed_installs=options.SERVER_INSTALL
        )

    async def cog_load(self) -> None:
        self.services.bot.tree.add_command(self.menu)

    async def cog_unload(self) -> None:
        self.services.bot.tree.remove_command(self.menu.name, type=self.menu.type)

    @group.command(description="Is this coin fair? The frequentist and the Bayesian answer, side by side")
    @app_commands.describe(data=DATA, file=FILE, prior=PRIOR, private=PRIVATE)
    @app_commands.describe(null="The chance of heads to test: 0.5 (default), 1/6, 70%")
    @app_commands.describe(tail="Which direction of bias to look for", level="The intervals' level: 95% (default)")
    @app_commands.choices(tail=[app_commands.Choice(name=name, value=tail) for tail, name in _TAILS.items()])
    async def test(
        self,
        interaction: discord.Interaction,
        data: options.Flips | None = None,
        file: discord.Attachment | None = None,
        prior: options.Prior | None = None,
        null: str | None = None,
        tail: str | None = None,
        level: str | None = None,
        private: bool = False,
    ) -> None:
        flips = self._flips(interaction, data, file)
        await self.answer(
            interaction, coin.FairnessRequest, private, data=flips, prior=prior, null=null, tail=tail, level=level
        )

    @group.command(description="Should I bet on this? Plugging in against averaging")
    @app_commands.describe(data=DATA, event=EVENT, prior=PRIOR, private=PRIVATE)
    async def predict(
        self,
        interaction: discord.Interaction,
        data: options.Flips,
        event: options.Event,
        prior: options.Prior | None = None,
        private: bool = False,
    ) -> None:
        await self.answer(interaction, coin.PredictRequest, private, data=data, event=event, prior=prior)

    @group.command(description="The chance of an event, for a coin whose bias is known")
    @app_commands.describe(event=EVENT, bias=BIAS, private=PRIVATE)
    async def chance(
        self, interaction: discord.Interaction, event: options.Event, bias: str | None = None, private: bool = False
    ) -> None:
        await self.answer(interaction, coin.ChanceRequest, private, event=event, bias=bias)

    @group.command(description="Watch the posterior, the p-value and the Bayes factor change flip by flip")
    @app_commands.describe(data=DATA, file=FILE, prior=PRIOR, private=PRIVATE)
    async def update(
        self,
        interaction: discord.Interaction,
        data: options.Flips | None = None,
        file: discord.Attachment | None = None,
        prior: options.Prior | None = None,
        private: bool = False,
    ) -> None:
        await self.answer(
            interaction, coin.UpdateRequest, private, data=self._flips(interaction, data, file), prior=prior
        )

    @group.command(description="Flip a simulated coin and analyse the result")
    @app_commands.describe(flips="How many flips: 20 by default", bias=BIAS, private=PRIVATE)
    @app_commands.describe(seed="The seed of an earlier result, to repeat it")
    async def flip(
        self,
        interaction: discord.Interaction,
        flips: int | None = None,
        bias: str | None = None,
        seed: app_commands.Range[int, 0] | None = None,
        private: bool = False,
    ) -> None:
        seed = coin.new_seed() if seed is None else seed
        await self.answer(interaction, coin.FlipRequest, private, flips=flips, bias=bias, seed=seed)

    @group.command(description="Were these flips made up? Runs and streaks")
    @app_commands.describe(data="Your flips in order: HHTHT…", file=FILE, private=PRIVATE)
    async def random(
        self,
        interaction: discord.Interaction,
        data: str | None = None,
        file: discord.Attachment | None = None,
        private: bool = False,
    ) -> None:
        await self.answer(interaction, coin.RandomRequest, private, data=self._flips(interaction, data, file))

    @group.command(description="Do two coins differ?")
    @app_commands.describe(
        first="The first coin's flips: 12/20", second="The second coin's flips: 7/20", private=PRIVATE
    )
    async def compare(
        self, interaction: discord.Interaction, first: options.Flips, second: options.Flips, private: bool = False
    ) -> None:
        await self.answer(interaction, coin.CompareRequest, private, first=first, second=second)

    @group.command(description="How many flips does it take to detect a bias?")
    @app_commands.describe(bias="The chance of heads to detect: 0.6, 55%", private=PRIVATE)
    @app_commands.describe(power="How sure you want to be of detecting it: 80% (default)")
    async def plan(
        self, interaction: discord.Interaction, bias: str, power: str | None = None, private: bool = False
    ) -> None:
        await self.answer(interaction, coin.PlanRequest, private, bias=bias, power=power)

    async def analyse(self, interaction: discord.Interaction, message: discord.Message) -> None:
        async def card() -> Card:
            return await self.answer_card(await self._request_in(interaction, message), interaction.user.id)

        await self.respond(interaction, card(), private=False)

    async def _request_in(self, interaction: discord.Interaction, message: discord.Message) -> Request:
        source = message.message_snapshots[0] if message.message_snapshots else message  # a forward is empty itself
        files = [file for file in source.attachments if not (file.content_type or "").startswith(("image", "video"))]
        if len(files) > 1:
            raise Refusal("That message has several files. Use `/coin test` with the one that you mean.")
        if files:
            return coin.FairnessRequest.read(data=await self._flips(interaction, None, files[0]))
        if not source.content.strip():
            raise Refusal(f"That message has no flips in it. {EXAMPLES}")
        try:
            read_flips(source.content)
        except Ambiguous:
            pass
        except Refusal:  # flips inside a sentence are read as a question is
            return AskRequest(source.content)
        return coin.FairnessRequest.read(data=source.content)

    async def _flips(
        self, interaction: discord.Interaction, data: str | None, file: discord.Attachment | None
    ) -> str | Flips:
        if file is None or data is not None:
            return coin.typed_flips(data, has_file=file is not None)
        return await self.compute.run(jobs.flips_in_file, await download(file), user=interaction.user.id, lane="bulk")
