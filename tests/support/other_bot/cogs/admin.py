"""The other bot's own commands, one of which clashes with Twosided's."""

import asyncio
import json
import logging
import sys

import discord
import psutil
from discord import app_commands
from discord.ext import commands


class Admin(commands.Cog):
    @app_commands.command(description="Its own help")
    async def help(self, interaction: discord.Interaction):
        await interaction.response.send_message("their help")

    @app_commands.command(description="Load, unload or reload Twosided, and report on this bot")
    async def plugin(self, interaction: discord.Interaction, action: str):
        bot = interaction.client
        await interaction.response.defer()
        failure = None
        try:
            if action != "look":
                await getattr(bot, f"{action}_extension")("twosided_cogs")
        except commands.ExtensionFailed as error:
            failure = str(error)
        state = {
            "failure": failure,
            "commands": sorted(command.name for command in bot.tree.get_commands()),
            "workers": sum("LokyProcess" in " ".join(child.cmdline()) for child in psutil.Process().children()),
            "tasks": sum("twosided" in task.get_coro().cr_code.co_filename for task in asyncio.all_tasks()),
            "listeners": sum(map(len, bot.extra_events.values())),
            "log_handlers": len(logging.getLogger().handlers),
            "error_handler": bot.tree.on_error.__name__,
            "heavy_modules": sorted({"numpy", "scipy", "matplotlib"} & {*sys.modules}),
        }
        await interaction.edit_original_response(content=json.dumps(state))


async def setup(bot):
    await bot.add_cog(Admin())
