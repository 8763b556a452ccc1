"""/help: examples to copy."""

import discord
from discord import app_commands

from twosided.analyses.registry import analyses
from twosided.service.config import Group
from twosided_cogs.messages import Message
from twosided_cogs.services import TwosidedCog, replying

_SECTIONS: dict[Group, str] = {
    "ask": "**Not sure where to start?** Just ask.\n`/ask question:is 60 heads in 100 suspicious?`",
    "coin": "\n".join(
        [
            *(
                "\n".join([f"**{kind.summary}**", *(f"`/{kind.name} {example}`" for example in kind.examples)])
                for kind in analyses().values()
            ),
            "-# Data can be `HHTH`, `12/20`, `55% of 1509`, 1s and 0s, or a file. `about` gives your own nouns.",
            "-# Add `private:True` to keep an answer to yourself.",
        ]
    ),
    "lesson": "**Learn, a guess at a time**\n`/lesson topic:bet`",
    "practice": "**Test yourself**\n`/practice`",
    "quiz": "**For teachers**\n`/quiz start questions:5`\n`/quiz assign due:7d`",
    "lab": "`/lab start kind:intervals`",
    "bank": "`/bank import` takes your own questions.",
    "setup": "`/setup` says who may host.",
    "mydata": "-# `/mydata` shows, downloads or deletes what is held on you.",
}


class Help(TwosidedCog, name="Twosided help"):
    @app_commands.command(description="What this bot does, with examples to copy")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @replying()
    async def help(self, interaction: discord.Interaction) -> Message:
        sections = [text for group, text in _SECTIONS.items() if group in self.services.settings.groups]
        return Message("\n".join(["### Statistics with coin flips, the frequentist and the Bayesian way", *sections]))
