"""Somebody else's bot. Like many, it has no main guard, pings freely and handles its own errors."""

import os

import discord
from discord.ext import commands

print("they started", flush=True)
bot = commands.Bot(
    commands.when_mentioned, intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.all()
)


@bot.tree.error
async def their_error_handler(interaction, error):
    print("they saw an error:", error, flush=True)


@bot.event
async def setup_hook():
    await bot.load_extension("cogs.admin")
    await bot.load_extension("twosided_cogs")
    await bot.tree.sync()


bot.run(os.environ["DISCORD_TOKEN"])
