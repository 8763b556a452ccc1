"""/lab: the class becomes the sampling distribution."""

import asyncio
from collections.abc import MutableMapping
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache
from discord import app_commands

from twosided.classroom.lab import Lab
from twosided.core.errors import Refusal
from twosided.core.spreadsheets import Format
from twosided.store import activities, participation
from twosided.teaching.labs.kinds import FORMS, LABS
from twosided.workers import class_jobs
from twosided_cogs import options
from twosided_cogs.answers import text_of
from twosided_cogs.classroom.hosts import check_can_post, guild_of, host, person_in
from twosided_cogs.classroom.results import Results, labels
from twosided_cogs.classroom.voting import StudentCog
from twosided_cogs.controls import FindMark, OpenLabForm, RevealLab, TakeTurn
from twosided_cogs.forms import Box, Form, entered
from twosided_cogs.messages import PRIMARY, Button, Message
from twosided_cogs.services import Services, handles, replying
from twosided_cogs.suggestions import Choices, suggestions

_STRANGER = 0
_WHICH = "Which one: by default, the latest in this channel"


class Labs(StudentCog, name="Twosided lab"):
    group = app_commands.Group(
        name="lab", description="Experiments on the whole class", allowed_contexts=options.IN_SERVERS
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._turns = WeakValueDictionary[int, asyncio.Lock]()
        self._results = Results(services)
        self._revealed: MutableMapping[tuple[int, int], str] = TTLCache(20, 60)

    @group.command(description="Start a lab in this channel")
    @app_commands.describe(kind="Which experiment")
    @app_commands.choices(
        kind=[app_commands.Choice(name=f"{key}: {lab.summary}", value=key) for key, lab in LABS.items()]
    )
    @replying()
    async def start(self, interaction: discord.Interaction, kind: str) -> Message:
        starter = await host(interaction, self.database)
        check_can_post(interaction)
        await self.services.board.begin(Lab(**starter.new_activity(kind)))
        return Message("The lab has begun. `/lab reveal` shows the whole class's results.")

    @group.command(description="End the lab, and plot the whole class")
    @replying()
    async def reveal(self, interaction: discord.Interaction) -> Message:
        asker = await host(interaction, self.database)
        if not (lab := await activities.running(self.database, Lab, asker.guild_id, asker.channel_id)):
            raise Refusal("No lab is running in this channel. `/lab start` begins one.")
        await self._reveal(interaction, lab)
        return Message("The lab is revealed.")

    @group.command(description="Post a lab's invitation or reveal again")
    @app_commands.describe(lab=_WHICH)
    @replying()
    async def repost(self, interaction: discord.Interaction, lab: str | None = None) -> Message:
        asker = await host(interaction, self.database)
        asker.check_runs(chosen := await self._results.chosen(asker, Lab, lab))
        if lab is None and chosen.channel_id != asker.channel_id:
            raise Refusal("This channel has had no lab. `/lab start` begins one.")
        await self.services.board.repost(chosen)
        return Message("Posted again. Everyone keeps their coin.")

    @group.command(description="Download who took part in a lab")
    @app_commands.describe(format="csv (default) or xlsx", lab=_WHICH)
    @replying()
    async def export(self, interaction: discord.Interaction, format: Format = "csv", lab: str | None = None) -> Message:
        asker = await host(interaction, self.database)
        return await self._results.attendance_message(asker, await self._results.chosen(asker, Lab, lab), format)

    @repost.autocomplete("lab")
    @export.autocomplete("lab")
    async def labs(self, interaction: discord.Interaction, typed: str) -> Choices:
        with suppress(Refusal):
            return suggestions(typed, labels(await self._results.listed(await host(interaction, self.database), Lab)))
        return []

    @handles(RevealLab)
    @replying(in_place=True)
    async def press_reveal(self, interaction: discord.Interaction, control: RevealLab) -> Message | None:
        await self._reveal(interaction, await self.activity(interaction, Lab, control))
        return None

    @handles(OpenLabForm)
    async def open_form(self, interaction: discord.Interaction, control: OpenLabForm) -> None:
        text, then = FORMS[control.action], TakeTurn(control.activity, control.action)
        form = Form(text.title, then.custom_id, [Box(text.label, text.placeholder, is_long=text.is_long)])
        await self.services.delivery.open_form(interaction, form)

    @handles(TakeTurn)
    @replying(in_place="if private")
    async def take_turn(self, interaction: discord.Interaction, control: TakeTurn) -> Message:
        user, typed = interaction.user.id, entered(interaction) or ""
        one_at_a_time = self._turns.setdefault(user, asyncio.Lock())  # each turn starts from the last one's state
        async with self.arrival(interaction), one_at_a_time:
            lab, state = await participation.lab_and_state(self.database, guild_of(interaction), control.activity, user)
            if lab.phase == "ended":
                raise Refusal("That lab has been revealed, so it takes no more turns.")
            turn = await self.compute.run(
                class_jobs.lab_turn, lab.title, lab.seed, user, state, control.action, typed, user=user
            )
            if turn.state != state:
                await participation.save_lab_state(self.database, lab, person_in(interaction), turn.state)
        if state is None:
            self.services.board.recount(lab)
        buttons = [
            Button(each.label, (OpenLabForm if each.form else TakeTurn)(lab.id, each.key), PRIMARY)
            for each in turn.actions
        ]
        return Message(turn.text, rows=[buttons])

    @handles(FindMark)
    @replying()
    async def find_mark(self, interaction: discord.Interaction, control: FindMark) -> Message:
        user = interaction.user.id
        lab, state = await participation.lab_and_state(self.database, guild_of(interaction), control.activity, user)
        if lab.phase != "ended":
            raise Refusal("That lab has not been revealed yet.")
        async with self._turns.setdefault(lab.id, asyncio.Lock()):  # the whole class presses, and one of them reads
            if (states := self._revealed.get(key := (lab.id, lab.withdrawn))) is None:
                states = self._revealed[key] = await participation.lab_states(self.database, lab)
        viewer = user if state else _STRANGER
        reply = await self.compute.run(class_jobs.lab_reveal, lab.title, lab.seed, states, viewer, user=user)
        return Message(text_of(reply), reply.plots)

    async def _reveal(self, interaction: discord.Interaction, lab: Lab) -> None:
        (await host(interaction, self.database)).check_runs(lab)
        await self.services.board.presence.landed(guild_id=lab.guild_id)
        await self.services.board.change(lab, Lab.ended)
