"""/lab: the class becomes the sampling distribution."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from twosided import class_jobs
from twosided.classroom.activities import Activity
from twosided.classroom.labs import FORMS, LABS
from twosided.errors import Refusal
from twosided.spreadsheets import Format
from twosided.store import activities, participation
from twosided_cogs import options
from twosided_cogs.answers import text_of
from twosided_cogs.cards import Button, Card, Form, control_id, entered
from twosided_cogs.classes.hosts import check_can_post, guild_of, host, person
from twosided_cogs.classes.question_cards import PRIMARY
from twosided_cogs.classes.results import Results
from twosided_cogs.classes.voting import StudentCog
from twosided_cogs.services import Services, control, replying


class Labs(StudentCog, name="Twosided lab"):
    group = app_commands.Group(
        name="lab", description="Experiments on the whole class", allowed_contexts=options.IN_SERVERS
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._turns = WeakValueDictionary[int, asyncio.Lock]()

    @group.command(description="Start a lab in this channel")
    @app_commands.describe(kind="Which experiment")
    @app_commands.choices(
        kind=[app_commands.Choice(name=f"{key}: {lab.summary}", value=key) for key, lab in LABS.items()]
    )
    @replying()
    async def start(self, interaction: discord.Interaction, kind: str) -> Card:
        starter = await host(interaction, self.database)
        check_can_post(interaction)
        await self.services.board.begin(starter.new_activity("lab", kind))
        return Card("The lab has begun. `/lab reveal` shows the whole class's results.")

    @group.command(description="End the lab, and plot the whole class")
    @replying()
    async def reveal(self, interaction: discord.Interaction) -> Card:
        await self.services.board.change(await self._to_run(interaction), Activity.ended)
        return Card("The lab is revealed.")

    @group.command(description="Post the latest lab's invitation or reveal again")
    @replying()
    async def repost(self, interaction: discord.Interaction) -> Card:
        asker = await host(interaction, self.database)
        lab = await Results(self.services).chosen(asker, None, ("lab",))
        asker.check_runs(lab)
        if lab.channel_id != asker.channel_id:
            raise Refusal("This channel has had no lab. `/lab start` begins one.")
        await self.services.board.repost(lab)
        return Card("Posted again. Everyone keeps their coin.")

    @group.command(description="Download who took part in the latest lab")
    @app_commands.describe(format="csv (default) or xlsx")
    @replying()
    async def export(self, interaction: discord.Interaction, format: Format = "csv") -> Card:
        asker, results = await host(interaction, self.database), Results(self.services)
        return await results.export_card(asker, await results.chosen(asker, None, ("lab",)), format)

    @control("lab-reveal")
    @replying(in_place=True)
    async def press_reveal(self, interaction: discord.Interaction, key: str) -> Card | None:
        await self.services.board.change(await self._to_run(interaction, key), Activity.ended)
        return None

    @control("lab-form")
    async def open_form(self, interaction: discord.Interaction, key: str, action: str) -> None:
        text = FORMS[action]
        form = Form(text.title, control_id("lab", key, action), text.label, text.placeholder, text.is_long)
        await self.services.delivery.open_form(interaction, form)

    @control("lab")
    @replying(in_place="if private")
    async def take_turn(self, interaction: discord.Interaction, key: str, action: str) -> Card:
        user, typed = interaction.user.id, entered(interaction) or ""
        async with self._turns.setdefault(user, asyncio.Lock()):  # each turn starts from the last one's state
            lab, state = await participation.lab_and_state(self.database, guild_of(interaction), int(key, 16), user)
            if lab.phase == "ended":
                raise Refusal("That lab has been revealed, so it takes no more turns.")
            turn = await self.compute.run(
                class_jobs.lab_turn, lab.title, lab.seed, user, state, action, typed, user=user
            )
            if turn.state != state:
                await participation.save_lab_state(self.database, lab, person(interaction.user), turn.state)
        if state is None:
            self.services.board.recount(lab)
        buttons = [
            Button(each.label, control_id("lab-form" if each.form else "lab", key, each.key), PRIMARY)
            for each in turn.actions
        ]
        return Card(turn.text, rows=[buttons])

    @control("lab-mark")
    @replying()
    async def find_mark(self, interaction: discord.Interaction, key: str) -> Card:
        lab, user = await self.activity(interaction, key), interaction.user.id
        if lab.phase != "ended":
            raise Refusal("That lab has not been revealed yet.")
        states = await participation.lab_states(self.database, lab)
        reply = await self.compute.run(class_jobs.lab_reveal, lab.title, lab.seed, states, user, user=user)
        return Card(text_of(reply), reply.plots)

    async def _to_run(self, interaction: discord.Interaction, key: str | None = None) -> Activity:
        asker = await host(interaction, self.database)
        lab = await (
            self.activity(interaction, key)
            if key
            else activities.running(self.database, asker.guild_id, asker.channel_id, "lab")
        )
        asker.check_runs(lab)
        return lab
