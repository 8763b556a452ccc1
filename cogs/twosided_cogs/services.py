"""What the cogs share, and their common base."""

import asyncio
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from twosided.compute import Compute
from twosided.config import Settings
from twosided.errors import Refusal
from twosided.markup import shorten
from twosided.reading.uploads import Upload, check_size
from twosided.requests.base import Request
from twosided.store.database import Database
from twosided.store.participation import BallotBox
from twosided_cogs.answers import AnswerCards
from twosided_cogs.cards import Card
from twosided_cogs.classes.board import Board
from twosided_cogs.classes.posts import Posts
from twosided_cogs.delivery import NETWORK_ERRORS, Delivery

Handler = Callable[..., Awaitable[None]]
Method = TypeVar("Method", bound=Handler)
Cog = TypeVar("Cog", bound="TwosidedCog")
Options = ParamSpec("Options")
Result = TypeVar("Result")
Callback = Callable[Concatenate[Cog, discord.Interaction, Options], Coroutine[Any, Any, Result]]

_DRAIN_SECONDS = 3
_DOWNLOAD_SECONDS = 60


class Services:
    def __init__(self, bot: commands.Bot, settings: Settings) -> None:
        self.bot, self.settings = bot, settings
        self.compute = Compute(settings.workers, settings.job_seconds, settings.queue_size, settings.cache_mb)
        self.database = Database(settings.database)
        self.cards = AnswerCards(self.database)
        self.delivery = Delivery({str(old): new for old, new in settings.rename.items()}, self.cards.of_refusal)
        self.ballot_box = BallotBox(self.database)
        self.board = Board(bot, self.database, Posts(self.database, self.compute, self.cards), self.delivery.renamed)
        self.routes: dict[str, Handler] = {}

    async def close(self) -> None:
        await self.delivery.drain(_DRAIN_SECONDS)
        await self.compute.close()
        await self.delivery.drain(_DRAIN_SECONDS)  # those who were still queued are being told so
        await self.database.close()


def control(route: str) -> Callable[[Method], Method]:
    """Marks a cog's method as the handler of a route. It gets the interaction, then the parts of the custom_id."""

    def mark(method: Method) -> Method:
        method.route = route  # type: ignore[attr-defined]
        return method

    return mark


class TwosidedCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.compute, self.database, self.respond = services.compute, services.database, services.delivery.respond
        for name, method in inspect.getmembers(type(self), lambda member: hasattr(member, "route")):
            services.routes[method.route] = getattr(self, name)

    async def answer_card(self, request: Request, user: int, *, working: bool = False) -> Card:
        return await self.services.cards.of_reply(await self.compute.reply(request, user, working=working), user)

    async def answer(
        self, interaction: discord.Interaction, kind: type[Request], private: bool, **options: Any
    ) -> None:
        """Reads a command's options as a request of this kind, and sends its answer."""

        async def card() -> Card:
            values = {name: await value if inspect.isawaitable(value) else value for name, value in options.items()}
            return await self.answer_card(kind.read(**values), interaction.user.id)

        await self.respond(interaction, card(), private=private)


def is_on_private_message(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def replying(
    *, in_place: bool | Literal["if private"] = False
) -> Callable[[Callback[Cog, Options, Card | None]], Callback[Cog, Options, None]]:
    """Turns a cog's method that returns a card, or raises a refusal, into one that sends it privately."""

    def decorate(make: Callback[Cog, Options, Card | None]) -> Callback[Cog, Options, None]:
        async def reply(
            cog: Cog, interaction: discord.Interaction, /, *parts: Options.args, **options: Options.kwargs
        ) -> None:
            replaces = is_on_private_message(interaction) if in_place == "if private" else bool(in_place)
            await cog.respond(interaction, make(cog, interaction, *parts, **options), in_place=replaces)

        functools.update_wrapper(reply, make)  # discord.py reads a command's options from its signature
        return reply

    return decorate


async def download(attachment: discord.Attachment) -> Upload:
    check_size(attachment.size)
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            return Upload(attachment.filename, await attachment.read())
    except NETWORK_ERRORS as error:
        raise Refusal("Discord did not hand over that file. Please attach it again.") from error


def suggestions(typed: str, labels: Mapping[str, str], *, free_text: bool = False) -> list[app_commands.Choice[str]]:
    """The values whose label holds every word typed. With `free_text` what was typed comes first, so Enter sends it."""
    words = typed.lower().split()
    matching: Iterable[tuple[str, str]] = (
        (value, label) for value, label in labels.items() if all(word in f"{value} {label}".lower() for word in words)
    )
    if free_text and words and typed not in labels:
        if len(typed) > 100:  # too long to be a choice, and any other choice would replace it
            return []
        matching = [(typed, typed.strip()), *matching]
    return [app_commands.Choice(name=shorten(label, 100), value=value) for value, label in matching][:25]
