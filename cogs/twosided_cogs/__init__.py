"""The discord.py extension."""
