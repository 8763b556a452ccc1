"""/lesson and /ask."""

import discord
from discord import app_commands

from twosided.analyses.options import FLIPS
from twosided.ask.request import AskRequest
from twosided.core.options import Option
from twosided.teaching.cards import catalogue as concepts
from twosided.teaching.lessons import catalogue as lessons
from twosided.teaching.requests import LessonRequest
from twosided_cogs import options
from twosided_cogs.services import TwosidedCog
from twosided_cogs.suggestions import Suggested

_FLIPS = Suggested(FLIPS)
_LESSONS = Suggested(Option(str, suggestions=lessons.titles()))
_CONCEPTS = Suggested(Option(str, suggestions=concepts.titles(), typed_text="offered"))


class Lesson(TwosidedCog, name="Twosided lesson"):
    @app_commands.command(description="A short lesson in which you guess first, on your own flips if you like")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(topic="What to learn about", data=FLIPS.help, private=options.PRIVATE)
    async def lesson(
        self,
        interaction: discord.Interaction,
        topic: app_commands.Transform[str, _LESSONS],
        data: app_commands.Transform[str, _FLIPS] | None = None,
        private: bool = False,
    ) -> None:
        await self.answer(interaction, lambda: LessonRequest.read(topic=topic, data=data), private=private)


class Ask(TwosidedCog, name="Twosided ask"):
    @app_commands.command(description="Ask about coin flips or statistics in your own words")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(question="Is 60 heads in 100 suspicious? What is a p-value?", private=options.PRIVATE)
    async def ask(
        self, interaction: discord.Interaction, question: app_commands.Transform[str, _CONCEPTS], private: bool = False
    ) -> None:
        await self.answer(interaction, lambda: AskRequest(question), private=private)
