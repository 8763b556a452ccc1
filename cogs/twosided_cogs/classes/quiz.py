"""/quiz."""

import time
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from twosided import limits
from twosided.classroom.activities import Activity
from twosided.errors import Refusal
from twosided.markup import counted, escape
from twosided.reading.times import read_deadline
from twosided.spreadsheets import Format
from twosided.store import activities, banks, participation
from twosided_cogs import options
from twosided_cogs.cards import Card
from twosided_cogs.classes import starting
from twosided_cogs.classes.bank import bank_names
from twosided_cogs.classes.hosting import MOVES, at_question, ending_card
from twosided_cogs.classes.hosts import host, person
from twosided_cogs.classes.results import GRADED, Results, label
from twosided_cogs.services import Services, TwosidedCog, control, replying, suggestions

Count = app_commands.Range[int, 1, limits.QUIZ_QUESTIONS]

_SOURCE = {
    "topic": "One topic, instead of a mix",
    "bank": "One of your own banks, instead of the built-in questions",
    "questions": "How many: 5 by default, or a whole bank of up to 50",
}
_WHICH = "Which one: by default, the latest in this channel"
_DUE = "The deadline: 3d, 36h, or 2030-05-17 17:00 Europe/London"


class Quiz(TwosidedCog, name="Twosided quiz"):
    group = app_commands.Group(
        name="quiz", description="Class quizzes and homework", allowed_contexts=options.IN_SERVERS
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._results = Results(services)

    @group.command(description="Start a live quiz in this channel")
    @app_commands.describe(**_SOURCE, seconds="Close each question after this long, and move on by itself")
    @replying()
    async def start(
        self,
        interaction: discord.Interaction,
        topic: str | None = None,
        bank: str | None = None,
        questions: Count | None = None,
        seconds: app_commands.Range[int, 1, 3600] | None = None,
    ) -> Card:
        quiz, paper, remarks = await starting.draft(self.services, interaction, "quiz", topic, bank, questions)
        await self.services.board.begin(replace(quiz, seconds=seconds), paper)
        pace = (
            "It moves on by itself."
            if seconds
            else "Use the Host buttons, or `/quiz close`, `/quiz next` and `/quiz stop`."
        )
        return Card(f"The quiz has begun: {counted(quiz.size, 'question')}. {pace}{remarks}")

    @group.command(description="Close the question and show the answer")
    @replying()
    async def close(self, interaction: discord.Interaction) -> Card:
        return await self._move(interaction, "close")

    @group.command(description="Let the class discuss and vote again, without showing the answer")
    @replying()
    async def revote(self, interaction: discord.Interaction) -> Card:
        return await self._move(interaction, "revote")

    @group.command(description="Go on to the next question")
    @replying()
    async def next(self, interaction: discord.Interaction) -> Card:
        return await self._move(interaction, "next")

    @group.command(description="End the quiz now")
    @app_commands.describe(quiz="A homework to end early, or a quiz in another channel")
    @replying()
    async def stop(self, interaction: discord.Interaction, quiz: str | None = None) -> Card:
        return await self._move(interaction, "stop", quiz)

    @group.command(description="Post the quiz's message again")
    @app_commands.describe(quiz="A homework, or a quiz that is over")
    @replying()
    async def repost(self, interaction: discord.Interaction, quiz: str | None = None) -> Card:
        await self.services.board.repost(await self._to_run(interaction, quiz))
        return Card("Posted again. Every answer is kept.")

    @group.command(description="Set a self-paced quiz with a deadline")
    @app_commands.describe(**_SOURCE, due=_DUE)
    @replying()
    async def assign(
        self,
        interaction: discord.Interaction,
        due: str,
        topic: str | None = None,
        bank: str | None = None,
        questions: Count | None = None,
    ) -> Card:
        homework, paper, remarks = await starting.draft(self.services, interaction, "homework", topic, bank, questions)
        due_at = read_deadline(due, time.time())
        await self.services.board.begin(replace(homework, due_at=due_at, timer_at=due_at), paper)
        return Card(f"The homework is set: {counted(homework.size, 'question')}, due <t:{due_at:.0f}:F>.{remarks}")

    @group.command(description="Give one student longer for a homework")
    @app_commands.describe(student="Who gets longer", due=_DUE, quiz=_WHICH)
    @replying()
    async def extend(
        self, interaction: discord.Interaction, student: discord.User, due: str, quiz: str | None = None
    ) -> Card:
        asker = await host(interaction, self.database)
        homework = await self._results.chosen(asker, quiz, ("homework",), prefers_open=True)
        until = read_deadline(due, time.time())
        asker.check_runs(homework)
        # The solutions are held back first, so that they can't come out during an extension that is already stored.
        await self.services.board.change(
            homework, lambda now: now.extended(until).extended(max(until, now.timer_at or 0))
        )
        last = await participation.extend(self.database, homework, person(student), until)
        homework = await self.services.board.change(homework, lambda now: now.extended(last))
        return Card(
            f"{escape(student.display_name)} now has until <t:{until:.0f}:F> for **{escape(homework.title)}**. "
            f"Everyone's solutions wait until <t:{homework.timer_at:.0f}:F>."
        )

    @group.command(description="Each question's difficulty, and the class's misconceptions")
    @app_commands.describe(quiz=_WHICH)
    @replying()
    async def results(self, interaction: discord.Interaction, quiz: str | None = None) -> Card:
        return await self._results.report_card(await host(interaction, self.database), quiz)

    @group.command(description="Download the grades")
    @app_commands.describe(format="csv (default) or xlsx", quiz=_WHICH)
    @replying()
    async def export(self, interaction: discord.Interaction, format: Format = "csv", quiz: str | None = None) -> Card:
        asker = await host(interaction, self.database)
        return await self._results.export_card(asker, await self._results.chosen(asker, quiz), format)

    @group.command(description="Drop a bad question and regrade")
    @app_commands.describe(question="Its number, as in /quiz results", quiz=_WHICH, restore="Count it again")
    @replying()
    async def void(
        self, interaction: discord.Interaction, question: Count, quiz: str | None = None, restore: bool = False
    ) -> Card:
        return await self._results.void_card(await host(interaction, self.database), quiz, question, not restore)

    @group.command(description="Delete the results of past terms")
    @app_commands.describe(before="The first day to keep, like 2030-09-01")
    @replying()
    async def purge(self, interaction: discord.Interaction, before: str) -> Card:
        return await self._results.purge_card(interaction, before)

    @control("purge")
    @replying(in_place=True)
    async def confirm_purge(self, interaction: discord.Interaction, moment: str) -> Card:
        return await self._results.confirm_purge(interaction, moment)

    @start.autocomplete("topic")
    @assign.autocomplete("topic")
    async def topics(self, interaction: discord.Interaction, typed: str) -> options.Choices:
        if not interaction.namespace.bank:
            return await options.question_topics(interaction, typed)
        with suppress(Refusal):
            asker = await host(interaction, self.database)
            bank = await banks.named(self.database, asker.guild_id, interaction.namespace.bank)
            return suggestions(
                typed, {topic: topic for topic in (await banks.topics(self.database, bank)).values() if topic}
            )
        return []

    @start.autocomplete("bank")
    @assign.autocomplete("bank")
    async def bank_names(self, interaction: discord.Interaction, typed: str) -> options.Choices:
        return await bank_names(self.database, interaction, typed)

    @stop.autocomplete("quiz")
    @repost.autocomplete("quiz")
    @extend.autocomplete("quiz")
    @results.autocomplete("quiz")
    @export.autocomplete("quiz")
    @void.autocomplete("quiz")
    async def quizzes(self, interaction: discord.Interaction, typed: str) -> options.Choices:
        with suppress(Refusal):
            is_extension = interaction.command is not None and interaction.command.name == "extend"
            known = await self._results.listed(
                await host(interaction, self.database), ("homework",) if is_extension else GRADED
            )
            return suggestions(typed, {key: label(activity) for key, activity in known.items()})
        return []

    async def _to_run(self, interaction: discord.Interaction, key: str | None) -> Activity:
        """The one that was picked, or else this channel's live quiz."""
        asker = await host(interaction, self.database)
        if key is None:
            activity = await activities.running(self.database, asker.guild_id, asker.channel_id, "quiz")
        else:
            activity = await self._results.chosen(asker, key)
        asker.check_runs(activity)
        return activity

    async def _move(self, interaction: discord.Interaction, move: str, key: str | None = None) -> Card:
        before = await self._to_run(interaction, key)
        quiz = await self.services.board.change(before, at_question(before.position), *MOVES[move])
        if quiz.phase == "ended":
            return await ending_card(self.database, before)
        return Card(f"Question {quiz.position + 1} is {quiz.phase}{' for a second vote' * (move == 'revote')}.")
