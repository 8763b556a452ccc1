"""/help: examples to copy."""

import discord
from discord import app_commands

from twosided.config import Group
from twosided_cogs.cards import Card
from twosided_cogs.services import TwosidedCog, replying

_SECTIONS: dict[Group, str] = {
    "ask": "**Not sure where to start?** Just ask.\n`/ask question:is 60 heads in 100 suspicious?`",
    "coin": """**Is it fair?**
`/coin test data:HHTHHHTHHH`
`/coin test data:12/20 prior:grid:11`
`/coin test data:kerrich`
**Should I bet?**
`/coin predict data:10/14 event:HH`
**What are the chances?**
`/coin chance event:run of 6 alike in 100`
**More with coins**
`/coin update data:THHTHHHTTTHH`
`/coin random data:HTHTHTHTHTHTHTHT`
`/coin compare first:12/20 second:5/20`
`/coin plan bias:0.6`
`/coin flip flips:50 bias:0.6`
-# Flips can be `HHTH`, `12/20`, `12 heads 8 tails`, 1s and 0s, or a file.
-# Add `private:True` to keep an answer to yourself.""",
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
    async def help(self, interaction: discord.Interaction) -> Card:
        sections = [text for group, text in _SECTIONS.items() if group in self.services.settings.groups]
        return Card("\n".join(["### Statistics with coin flips, the frequentist and the Bayesian way", *sections]))
