"""The discord.py extension: `await bot.load_extension("twosided_cogs")`."""

import discord
from discord.ext import commands

from twosided.core.errors import CannotStart
from twosided.service.config import MENU_NAME, Group, Settings, load_settings
from twosided_cogs import gateway
from twosided_cogs.classroom.bank import Banks
from twosided_cogs.classroom.homework import Papers
from twosided_cogs.classroom.housekeeping import Housekeeping
from twosided_cogs.classroom.lab import Labs
from twosided_cogs.classroom.moves import HostButtons
from twosided_cogs.classroom.practice import Practice
from twosided_cogs.classroom.purge import Purge
from twosided_cogs.classroom.quiz import Quizzes
from twosided_cogs.classroom.settings import MyData, Setup
from twosided_cogs.classroom.voting import Voting
from twosided_cogs.coin import Coin
from twosided_cogs.help import Help
from twosided_cogs.learning import Ask, Lesson
from twosided_cogs.options import SERVER_INSTALL
from twosided_cogs.router import Router
from twosided_cogs.services import Services, TwosidedCog

_ALWAYS: list[type[TwosidedCog]] = [Router, Housekeeping]
_COGS: dict[Group, list[type[TwosidedCog]]] = {
    "coin": [Coin],
    "lesson": [Lesson],
    "ask": [Ask],
    "help": [Help],
    "quiz": [Quizzes, HostButtons, Voting, Papers, Purge],
    "bank": [Banks],
    "lab": [Labs],
    "practice": [Practice],
    "setup": [Setup],
    "mydata": [MyData],
}
_running: dict[commands.Bot, Services] = {}
_settings: dict[commands.Bot, Settings] = {}
"""A reload starts a new module and reads the config again. If that fails, discord.py sets up the old one with these."""


async def setup(bot: commands.Bot) -> None:
    """If this fails part-way, discord.py removes the cogs and calls `teardown`."""
    settings = _settings[bot] = getattr(bot, "twosided_settings", None) or _settings.get(bot) or load_settings()
    _check_names_are_free(bot, settings)
    services = _running[bot] = Services(bot, settings)
    shards = gateway.shards_of(bot)
    await services.database.open([shard.number for shard in shards], shards[0].count)
    for kind in _ALWAYS + [kind for group in settings.groups for kind in _COGS[group]]:
        cog = kind(services)
        for command in cog.get_app_commands():
            command.name = services.delivery.renamed.get(command.name, command.name)
            command.allowed_installs = SERVER_INSTALL
        await bot.add_cog(cog)
    await services.compute.start()  # last, so that after a reload votes are taken while the workers warm up


async def teardown(bot: commands.Bot) -> None:
    if services := _running.pop(bot, None):
        await services.close()


def _check_names_are_free(bot: commands.Bot, settings: Settings) -> None:
    names = {group: settings.rename.get(group, group) for group in settings.groups}
    if taken := [group for group, name in names.items() if bot.tree.get_command(name)]:
        renames = ", ".join(f'{group} = "stats{group}"' for group in taken)
        raise CannotStart(
            f"This bot already has {' and '.join(f'a /{names[group]} command' for group in taken)}. In Twosided's "
            f"config, set rename = {{ {renames} }}, or leave {' and '.join(taken)} out of groups."
        )
    menu = settings.rename.get("menu", MENU_NAME)
    if "coin" in settings.groups and bot.tree.get_command(menu, type=discord.AppCommandType.message):
        raise CannotStart(
            f'This bot already has a "{menu}" menu. In Twosided\'s config, set rename = {{ menu = "Test flips" }}.'
        )
