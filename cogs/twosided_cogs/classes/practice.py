"""/practice: private, endless questions."""

from contextlib import suppress

import discord
from discord import app_commands

from twosided import class_jobs
from twosided.classroom import papers, practice, wording
from twosided.classroom.activities import new_id
from twosided.classroom.questions import Question
from twosided.content import questions as built_in
from twosided.errors import Refusal
from twosided.markup import escape
from twosided.store import activities, banks
from twosided.store import practice as records
from twosided.store.banks import StoredBank
from twosided_cogs import options
from twosided_cogs.cards import Button, Card, control_id
from twosided_cogs.classes.question_cards import PRIMARY, answer_buttons, plots_of, response_of
from twosided_cogs.services import TwosidedCog, control, replying, suggestions

_PROGRESS = Button("My progress", control_id("progress"))


class Practice(TwosidedCog, name="Twosided practice"):
    """In a custom_id a bank's topic is `@id`, and one of its questions is `@id.position`."""

    @app_commands.command(description="Practise in private. What you miss comes back until you have it")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(topic="One topic, instead of a mix")
    @replying()
    async def practice(self, interaction: discord.Interaction, topic: str | None = None) -> Card:
        opened = await self._open_banks(interaction)
        named = [
            key for key, bank in opened.items() if topic and topic.strip().casefold() in (key, bank.name.casefold())
        ]
        return await self._next(interaction, named[0] if named else papers.read_topic(topic) if topic else "")

    @practice.autocomplete("topic")
    async def topics(self, interaction: discord.Interaction, typed: str) -> options.Choices:
        names = {}
        with suppress(Refusal):
            names = {key: f"{bank.name} (this server's)" for key, bank in (await self._open_banks(interaction)).items()}
        return suggestions(typed, built_in.topics() | names)

    @control("practise")
    @replying(in_place=True)
    async def another(self, interaction: discord.Interaction, topic: str) -> Card:
        return await self._next(interaction, topic)

    @control("try")
    @replying(in_place=True)
    async def mark(self, interaction: discord.Interaction, topic: str, source: str, seed: str, letter: str) -> Card:
        user, response = interaction.user.id, response_of(interaction, letter)
        question, bank = await self._question(interaction, source, int(seed, 16))
        filed_under, is_right = bank.name if bank else question.topic, question.is_right(response)
        progress = await records.note_answer(
            self.database, user, source, filed_under, int(seed, 16), is_right, bank.id if bank else None
        )
        links = await self.services.cards.buttons(wording.refutation(question, response), user)
        text = wording.marked(question, response) + f"\n-# {practice.outlook(progress)}" * bool(progress.owed)
        buttons = [Button("Next question", control_id("practise", topic), PRIMARY), *links, _PROGRESS]
        return Card(text, await plots_of(question, self.compute, user), [buttons])

    @control("progress")
    @replying()
    async def progress(self, interaction: discord.Interaction) -> Card:
        return Card(
            f"### Your progress\n{practice.report(await records.record_of(self.database, interaction.user.id))}"
        )

    async def _open_banks(self, interaction: discord.Interaction) -> dict[str, StoredBank]:
        saved = await banks.saved(self.database, interaction.guild_id) if interaction.guild_id else []
        return {f"@{bank.id:x}": bank for bank in saved if bank.is_open}

    async def _next(self, interaction: discord.Interaction, topic: str) -> Card:
        user, seed = interaction.user.id, new_id()
        opened = (await self._open_banks(interaction)).items()
        graded = await activities.questions_in_use(self.database, interaction.guild_id) if interaction.guild_id else []
        sources = built_in.sources(topic or None)
        sources += [f"{key}.{position}" for key, bank in opened if topic in ("", key) for position in range(bank.size)]
        record = await records.record_of(self.database, user)
        while True:
            if not sources:
                raise _closed()
            source = practice.next_source(sources, record)
            question, bank = await self._question(interaction, source, seed)
            if not practice.gives_away(question, graded):
                break
            sources.remove(source)
        text = (
            "### Practice: "
            f"{escape(bank.name if bank else built_in.topics()[question.topic])}\n{wording.posed(question)}"
        )
        rows = [answer_buttons(question, "try", topic, source, f"{seed:x}"), [_PROGRESS]]
        return Card(text, await plots_of(question, self.compute, user), rows)

    async def _question(
        self, interaction: discord.Interaction, source: str, seed: int
    ) -> tuple[Question, StoredBank | None]:
        if source in built_in.sources():
            return await self.compute.run(class_jobs.built_in_question, source, seed, user=interaction.user.id), None
        key, _, position = source.partition(".")
        if not (bank := (await self._open_banks(interaction)).get(key)):
            raise _closed()
        (question,) = await banks.questions(self.database, bank, [int(position)])
        return papers.with_options_shuffled(question, seed), bank


def _closed() -> Refusal:
    return Refusal(
        "Those questions are no longer open for practice, or are in a quiz or homework that is not over. "
        "`/practice` has others."
    )
