"""/practice: private, endless questions."""

import random
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import accumulate

import discord
from discord import app_commands

from twosided.core.errors import Refusal
from twosided.core.markup import escape
from twosided.core.seeds import new_id
from twosided.questions import wording
from twosided.questions.question import Question
from twosided.store import banks
from twosided.store import practice as records
from twosided.store.banks import StoredBank
from twosided.store.secrecy import Secrets
from twosided.teaching import practice
from twosided.teaching.misconceptions.catalogue import refutation
from twosided.teaching.questions import catalogue as built_in
from twosided.teaching.questions import papers
from twosided.workers import class_jobs
from twosided_cogs.controls import Practise, ShowProgress, TryQuestion
from twosided_cogs.messages import PRIMARY, Button, Message
from twosided_cogs.posting.questions import answer_buttons, plots_of, response_to
from twosided_cogs.services import TwosidedCog, handles, replying
from twosided_cogs.suggestions import Choices, suggestions, value_meant

_PROGRESS = Button("My progress", ShowProgress())
_MOST_CONSIDERED = 200
"""Of a server's own questions, which can run to a million."""
_MOST_DRAWS = 20


class Practice(TwosidedCog, name="Twosided practice"):
    """In a custom_id a bank's topic is `@id`, and one of its questions is `@id.position`."""

    @app_commands.command(description="Practise in private. What you miss comes back until you have it")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(topic="One topic, instead of a mix")
    @replying()
    async def practice(self, interaction: discord.Interaction, topic: str | None = None) -> Message:
        if not topic:
            return await self._next(interaction, "")
        opened = await self._open_banks(interaction)
        meant = value_meant(topic, _labels(opened)).strip().casefold()
        named = (key for key, bank in opened.items() if meant in (key, bank.name.casefold()))
        return await self._next(interaction, next(named, None) or papers.read_topic(topic))

    @practice.autocomplete("topic")
    async def topics(self, interaction: discord.Interaction, typed: str) -> Choices:
        names = {}
        with suppress(Refusal):
            names = _labels(await self._open_banks(interaction))
        return suggestions(typed, built_in.topics() | names)

    @handles(Practise)
    @replying(in_place=True)
    async def another(self, interaction: discord.Interaction, control: Practise) -> Message:
        return await self._next(interaction, control.topic)

    @handles(TryQuestion)
    @replying(in_place=True)
    async def mark(self, interaction: discord.Interaction, control: TryQuestion) -> Message:
        user = interaction.user.id
        with self.services.board.presence.in_flight(interaction):
            question, bank = await self._question(interaction, control.source, control.seed)
            if await self._is_secret(interaction, question):  # it has become so since it was asked
                raise _closed()
            response = response_to(question, interaction, control)
            filed_under, is_right = bank.name if bank else question.topic, question.is_right(response)
            progress = await records.note_answer(
                self.database, user, control.source, filed_under, control.seed, is_right, bank.id if bank else None
            )
        links = await self.services.answers.buttons(refutation(question, response), user)
        outlook = f"\n-# {practice.outlook(progress)}" if progress.owed else ""
        buttons = [Button("Next question", Practise(control.topic), PRIMARY), *links, _PROGRESS]
        return Message(
            wording.marked(question, response) + outlook, await plots_of(question, self.compute, user), [buttons]
        )

    @handles(ShowProgress)
    @replying()
    async def progress(self, interaction: discord.Interaction, _: ShowProgress) -> Message:
        return Message(
            f"### Your progress\n{practice.report(await records.record_of(self.database, interaction.user.id))}"
        )

    async def _open_banks(self, interaction: discord.Interaction) -> dict[str, StoredBank]:
        saved = await banks.saved(self.database, interaction.guild_id) if interaction.guild_id else []
        return {f"@{bank.id:x}": bank for bank in saved if bank.is_open}

    def _secrets(self, interaction: discord.Interaction) -> Secrets:
        return Secrets.from_learner(self.database, interaction.user.id, interaction.guild_id)

    async def _is_secret(self, interaction: discord.Interaction, question: Question) -> bool:
        secrets = self._secrets(interaction)
        if question.source and not built_in.has_fresh_answer(question.source):
            return question.source in await secrets.sources()
        return await secrets.has_text(question.text)

    async def _next(self, interaction: discord.Interaction, topic: str) -> Message:
        user, secrets = interaction.user.id, self._secrets(interaction)
        record = await records.record_of(self.database, user)
        opened = {key: bank for key, bank in (await self._open_banks(interaction)).items() if topic in ("", key)}
        places = _considered(opened, (source for source, progress in record.items() if progress.owed))
        sources = papers.safe_beside(await secrets.sources(), built_in.sources(topic or None))
        sources += [f"@{bank:x}.{position}" for bank, position in places - await secrets.among(places)]
        for _ in range(_MOST_DRAWS if sources else 0):  # fresh numbers can happen to be those on their own paper
            source, seed = practice.next_source(sources, record), new_id()
            question, bank = await self._question(interaction, source, seed)
            if bank or not built_in.has_fresh_answer(source) or not await secrets.has_text(question.text):
                name = bank.name if bank else built_in.topics()[question.topic]
                text = f"### Practice: {escape(name)}\n{wording.posed(question)}"
                rows = [answer_buttons(question, TryQuestion(topic, source, seed)), [_PROGRESS]]
                return Message(text, await plots_of(question, self.compute, user), rows)
            sources = [each for each in sources if each != source] or sources
        raise _closed()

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


def _labels(opened: Mapping[str, StoredBank]) -> dict[str, str]:
    return {key: f"{bank.name} (this server's)" for key, bank in opened.items()}


def _considered(opened: Mapping[str, StoredBank], owed: Iterable[str]) -> set[tuple[int, int]]:
    """Banks and positions: a fair sample of them all, and those that the learner still owes."""
    listed = [*opened.values()]
    starts = [*accumulate((bank.size for bank in listed), initial=0)]
    places = set()
    for index in random.sample(range(starts[-1]), min(starts[-1], _MOST_CONSIDERED)):
        at = bisect_right(starts, index) - 1
        places.add((listed[at].id, index - starts[at]))
    missed = (source.partition(".") for source in owed)
    return places | {(opened[key].id, int(position)) for key, _, position in missed if key in opened}


def _closed() -> Refusal:
    return Refusal(
        "Those questions are no longer open for practice, or are in a quiz or homework that is not over. "
        "`/practice` has others."
    )
