"""/quiz."""

import time
from contextlib import suppress

import discord
from discord import app_commands

from twosided.classroom.activities import Graded
from twosided.classroom.homework import Homework
from twosided.classroom.quiz import Quiz
from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import escape
from twosided.core.spreadsheets import Format
from twosided.parsing.times import read_day, read_deadline
from twosided.store import activities, banks, participation
from twosided.teaching.questions import catalogue as built_in
from twosided_cogs import options
from twosided_cogs.classroom import purge, starting
from twosided_cogs.classroom.bank import bank_meant, bank_names
from twosided_cogs.classroom.hosts import guild_of, host, person
from twosided_cogs.classroom.moves import move_quiz, stop_homework
from twosided_cogs.classroom.results import Results, labels
from twosided_cogs.controls import HostMove, MoveQuiz, StartAnyway
from twosided_cogs.messages import Message
from twosided_cogs.services import Services, TwosidedCog, handles, replying
from twosided_cogs.suggestions import Choices, suggestions

Count = app_commands.Range[int, 1, limits.QUIZ_QUESTIONS]

_SOURCE = {
    "topic": "One topic, instead of a mix",
    "bank": "One of your own banks, instead of the built-in questions",
    "questions": "How many: 5 by default, or a whole bank of up to 50",
}
_WHICH = "Which one: by default, the latest in this channel"
_DUE = "The deadline: 3d, 36h, or 2030-05-17 17:00 Europe/London"


class Quizzes(TwosidedCog, name="Twosided quiz"):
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
    ) -> Message:
        return await starting.start(self.services, interaction, starting.Order(topic, bank, questions, seconds))

    @group.command(description="Close the question and show the answer")
    @replying()
    async def close(self, interaction: discord.Interaction) -> Message:
        return await self._move(interaction, "close")

    @group.command(description="Let the class discuss and vote again, without showing the answer")
    @replying()
    async def revote(self, interaction: discord.Interaction) -> Message:
        return await self._move(interaction, "revote")

    @group.command(description="Go on to the next question")
    @replying()
    async def next(self, interaction: discord.Interaction) -> Message:
        return await self._move(interaction, "next")

    @group.command(description="End the quiz now")
    @app_commands.describe(quiz="A homework to end early, or a quiz in another channel")
    @replying()
    async def stop(self, interaction: discord.Interaction, quiz: str | None = None) -> Message:
        return await self._move(interaction, "stop", quiz)

    @group.command(description="Post the quiz's message again")
    @app_commands.describe(quiz="A homework, or a quiz that is over")
    @replying()
    async def repost(self, interaction: discord.Interaction, quiz: str | None = None) -> Message:
        await self.services.board.repost(await self._to_run(interaction, quiz))
        return Message("Posted again. Every answer is kept.")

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
    ) -> Message:
        due_at = read_deadline(due, time.time())
        return await starting.start(self.services, interaction, starting.Order(topic, bank, questions, due_at=due_at))

    @handles(StartAnyway)
    @replying(in_place=True)
    async def start_anyway(self, interaction: discord.Interaction, control: StartAnyway) -> Message:
        order = await starting.Order.recalled(self.services, control.order_key)
        return await starting.start(self.services, interaction, order, control.graded_questions)

    @group.command(description="Give one student longer for a homework")
    @app_commands.describe(student="Who gets longer", due=_DUE, quiz=_WHICH)
    @replying()
    async def extend(
        self, interaction: discord.Interaction, student: discord.User, due: str, quiz: str | None = None
    ) -> Message:
        board = self.services.board
        with board.presence.in_flight(interaction):  # one given just before the deadline holds the solutions back
            until = read_deadline(due, time.time())
            await board.presence.catch_up(guild_of(interaction))
            asker = await host(interaction, self.database)
            asker.check_runs(homework := await self._results.chosen(asker, Homework, quiz, prefers_open=True))
            # The solutions wait first, so that they can't come out during an extension that is already stored.
            await board.change(homework, lambda now: now.extended(until).extended(max(until, now.timer_at or 0)))
            last = await participation.extend(self.database, homework, person(student), until)
            homework = await board.change(homework, lambda now: now.extended(last))
        return Message(
            f"{escape(student.display_name)} now has until <t:{until:.0f}:F> for **{escape(homework.title)}**. "
            f"Everyone's solutions wait until <t:{homework.timer_at:.0f}:F>."
        )

    @group.command(description="Each question's difficulty, and the class's misconceptions")
    @app_commands.describe(quiz=_WHICH)
    @replying()
    async def results(self, interaction: discord.Interaction, quiz: str | None = None) -> Message:
        asker = await host(interaction, self.database)
        return await self._results.report_message(asker, await self._results.chosen(asker, Graded, quiz))

    @group.command(description="Download the grades")
    @app_commands.describe(format="csv (default) or xlsx", quiz=_WHICH)
    @replying()
    async def export(
        self, interaction: discord.Interaction, format: Format = "csv", quiz: str | None = None
    ) -> Message:
        asker = await host(interaction, self.database)
        return await self._results.grades_message(asker, await self._results.chosen(asker, Graded, quiz), format)

    @group.command(description="Drop a bad question and regrade")
    @app_commands.describe(question="Its number, as in /quiz results", quiz=_WHICH, restore="Count it again")
    @replying()
    async def void(
        self, interaction: discord.Interaction, question: Count, quiz: str | None = None, restore: bool = False
    ) -> Message:
        asker = await host(interaction, self.database)
        chosen = await self._results.chosen(asker, Graded, quiz)
        return await self._results.void_message(asker, chosen, question, not restore)

    @group.command(description="Download the results of past terms, then delete them")
    @app_commands.describe(before="The first day to keep, like 2030-09-01")
    @replying()
    async def purge(self, interaction: discord.Interaction, before: str) -> Message:
        return await purge.offer(self.services, interaction, read_day(before))

    @start.autocomplete("topic")
    @assign.autocomplete("topic")
    async def topics(self, interaction: discord.Interaction, typed: str) -> Choices:
        if not interaction.namespace.bank:
            return suggestions(typed, built_in.topics())
        with suppress(Refusal):
            asker = await host(interaction, self.database)
            bank = await bank_meant(self.database, asker.guild_id, interaction.namespace.bank)
            return suggestions(
                typed, {each: each for each in (await banks.topics(self.database, bank)).values() if each}
            )
        return []

    @start.autocomplete("bank")
    @assign.autocomplete("bank")
    async def bank_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await bank_names(self.database, interaction, typed)

    @stop.autocomplete("quiz")
    @repost.autocomplete("quiz")
    @extend.autocomplete("quiz")
    @results.autocomplete("quiz")
    @export.autocomplete("quiz")
    @void.autocomplete("quiz")
    async def quizzes(self, interaction: discord.Interaction, typed: str) -> Choices:
        kind = Homework if interaction.command and interaction.command.name == "extend" else Graded
        with suppress(Refusal):
            return suggestions(typed, labels(await self._results.listed(await host(interaction, self.database), kind)))
        return []

    async def _to_run(self, interaction: discord.Interaction, key: str | None) -> Graded:
        """The one that was picked, or else this channel's live quiz."""
        asker = await host(interaction, self.database)
        activity = await (
            self._results.chosen(asker, Graded, key)
            if key
            else activities.running(self.database, Quiz, asker.guild_id, asker.channel_id)
        )
        if activity is None:
            raise Refusal(
                "No live quiz is running in this channel. `/quiz start` begins one. "
                "To name a homework, or a quiz elsewhere, use the `quiz` option."
            )
        asker.check_runs(activity)
        return activity

    async def _move(self, interaction: discord.Interaction, move: HostMove, key: str | None = None) -> Message:
        activity = await self._to_run(interaction, key)
        if isinstance(activity, Quiz):
            return await move_quiz(self.services, activity, MoveQuiz(activity.id, activity.position, move))
        assert isinstance(activity, Homework)
        return await stop_homework(self.services, activity)
