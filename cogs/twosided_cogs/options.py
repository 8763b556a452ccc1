"""What several slash commands share."""

from discord import app_commands

PRIVATE = "Show the answer only to you"

ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True)
SERVER_INSTALL = app_commands.AppInstallationType(guild=True)
IN_SERVERS = app_commands.AppCommandContext(guild=True)
