"""What the cogs share, and their common base."""

import asyncio
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from pathlib import PurePath
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import discord
from discord.ext import commands

from twosided.core.answer import View
from twosided.core.errors import Refusal
from twosided.core.request import Request
from twosided.parsing.uploads import Upload, check_size
from twosided.service.config import Settings
from twosided.store import guilds
from twosided.store.database import Database
from twosided.store.faults import Unavailable
from twosided.store.participation import BallotBox
from twosided.workers.compute import Compute
from twosided_cogs.answers import AnswerMessages
from twosided_cogs.controls import Control
from twosided_cogs.delivery import NETWORK_ERRORS, Delivery
from twosided_cogs.messages import Message
from twosided_cogs.posting.board import Board
from twosided_cogs.posting.posts import Posts

Handler = Callable[..., Awaitable[None]]
Method = TypeVar("Method", bound=Handler)
Cog = TypeVar("Cog", bound="TwosidedCog")
Options = ParamSpec("Options")
Result = TypeVar("Result")
Callback = Callable[Concatenate[Cog, discord.Interaction, Options], Coroutine[Any, Any, Result]]

_DRAIN_SECONDS = 3
_SETUP_SECONDS = 2
_DOWNLOAD_SECONDS = 60


class Services:
    def __init__(self, bot: commands.Bot, settings: Settings) -> None:
        self.bot, self.settings = bot, settings
        self.compute = Compute(settings.workers, settings.job_seconds, settings.queue_size, settings.cache_mb)
        self.database = Database(settings.database)
        self.answers = AnswerMessages(self.database)
        self.delivery = Delivery({str(old): new for old, new in settings.rename.items()}, self.answers.of_refusal)
        self.ballot_box = BallotBox(self.database)
        self.board = Board(bot, self.database, Posts(self.database, self.compute, self.answers), self.delivery.renamed)
        self.handlers: dict[type, Handler] = {}
        self.by_the_textbook: dict[int, bool] = {}
        """For each server, once known. Only the process that serves a server can change it."""

    async def is_by_the_textbook(self, guild_id: int | None) -> bool:
        if guild_id and guild_id not in self.by_the_textbook:
            with suppress(Unavailable, TimeoutError):  # an answer does not have to wait for the database
                async with asyncio.timeout(_SETUP_SECONDS):
                    setup = await asyncio.shield(guilds.setup_of(self.database, guild_id))
                    self.by_the_textbook.setdefault(guild_id, setup.is_by_the_textbook)
        return self.by_the_textbook.get(guild_id or 0, False)

    async def close(self) -> None:
        await self.delivery.drain(_DRAIN_SECONDS)
        await self.compute.close()
        await self.delivery.drain(_DRAIN_SECONDS)  # those who were still queued are being told so
        await self.database.close()


def handles(*controls: type[Control]) -> Callable[[Method], Method]:
    """Marks a cog's method as the handler of some controls. It gets the interaction, then the control."""

    def mark(method: Method) -> Method:
        method.controls = controls  # type: ignore[attr-defined]
        return method

    return mark


class TwosidedCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.compute, self.database, self.respond = services.compute, services.database, services.delivery.respond
        for name, method in inspect.getmembers(type(self), lambda member: hasattr(member, "controls")):
            services.handlers |= dict.fromkeys(method.controls, getattr(self, name))

    async def answer_message(
        self, request: Request, interaction: discord.Interaction, view: View = "answer"
    ) -> Message:
        # The working behind a posted answer has to match it, even if the course has changed its methods since.
        if view == "answer" and (other := request.by_the_textbook()) != request:
            request = other if await self.services.is_by_the_textbook(interaction.guild_id) else request
        user = interaction.user.id
        return await self.services.answers.of_reply(await self.compute.reply(request, user, view), user)

    async def answer(
        self, interaction: discord.Interaction, read: Callable[[], Request | Awaitable[Request]], *, private: bool
    ) -> None:
        """Sends the answer to the request that `read` gives, or the reason why it can't be read."""

        async def message() -> Message:
            return await self.answer_message(await discord.utils.maybe_coroutine(read), interaction)

        await self.respond(interaction, message(), private=private)


def is_on_private_message(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def replying(
    *, in_place: bool | Literal["if private"] = False
) -> Callable[[Callback[Cog, Options, Message | None]], Callback[Cog, Options, None]]:
    """Turns a cog's method that returns a message, or raises a refusal, into one that sends it privately."""

    def decorate(make: Callback[Cog, Options, Message | None]) -> Callback[Cog, Options, None]:
        async def reply(
            cog: Cog, interaction: discord.Interaction, /, *parts: Options.args, **options: Options.kwargs
        ) -> None:
            replaces = is_on_private_message(interaction) if in_place == "if private" else bool(in_place)
            await cog.respond(interaction, make(cog, interaction, *parts, **options), in_place=replaces)

        functools.update_wrapper(reply, make)  # discord.py reads a command's options from its signature
        return reply

    return decorate


def name_of(attachment: discord.Attachment) -> str:
    """As it was on the sender's disk. Discord strips spaces and accents from `filename`."""
    suffix = PurePath(attachment.filename).suffix
    return attachment.title.removesuffix(suffix) + suffix if attachment.title else attachment.filename


async def download(attachment: discord.Attachment) -> Upload:
    check_size(attachment.size)
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            return Upload(name_of(attachment), await attachment.read())
    except NETWORK_ERRORS as error:
        raise Refusal("Discord did not hand over that file. Please attach it again.") from error
