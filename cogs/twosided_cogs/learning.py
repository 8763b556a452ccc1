"""/lesson and /ask."""

import discord
from discord import app_commands

from twosided.requests.learning import AskRequest, LessonRequest
from twosided_cogs import options
from twosided_cogs.services import TwosidedCog


class Lesson(TwosidedCog, name="Twosided lesson"):
    @app_commands.command(description="A short lesson in which you guess first, on your own flips if you like")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(topic="What to learn about", data=options.DATA, private=options.PRIVATE)
    async def lesson(
        self,
        interaction: discord.Interaction,
        topic: options.Lesson,
        data: options.Flips | None = None,
        private: bool = False,
    ) -> None:
        await self.answer(interaction, LessonRequest, private, topic=topic, data=data)


class Ask(TwosidedCog, name="Twosided ask"):
    @app_commands.command(description="Ask about coin flips or statistics in your own words")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(question="Is 60 heads in 100 suspicious? What is a p-value?", private=options.PRIVATE)
    async def ask(self, interaction: discord.Interaction, question: options.Question, private: bool = False) -> None:
        await self.answer(interaction, AskRequest, private, question=question)
