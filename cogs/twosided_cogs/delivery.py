"""Gets a message to the person who asked, inside Discord's three seconds, whatever goes wrong on the way."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

import aiohttp
import discord

from twosided.core.errors import Refusal
from twosided.parsing.uploads import MEGABYTE
from twosided_cogs import rejections
from twosided_cogs.forms import Form
from twosided_cogs.messages import Message

log = logging.getLogger("twosided.delivery")

NO_PINGS = discord.AllowedMentions.none()
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

_PATIENCE_SECONDS = 0.9
"""How long to hold out for a one-trip reply. It leaves time to defer, and for discord.py to retry that once."""
_MOST_SOCKETS = 160
"""discord.py opens a socket for each reply in flight, and a process may be allowed only 256 files."""
_MOST_BYTES_BEFORE_DEFERRING = 400_000
"""Files ride in the acknowledgement only while this much is going up in all: 1.6 s on a home uplink of 2 Mbit/s."""
_MOST_UPLOADS = 16
"""After a defer. They have sockets of their own, so that an acknowledgement never waits behind one."""
_ALREADY_ACKNOWLEDGED = 40060
_FEWEST_TO_SUSPECT_A_COPY = 3
_FAULT = Message("Something went wrong on my side, and it has been logged. Please try again.")


class Delivery:
    def __init__(
        self, renamed: Mapping[str, str], refusal_message: Callable[[Refusal, int], Awaitable[Message]]
    ) -> None:
        self.renamed = renamed
        self._refusal_message = refusal_message
        self._sockets = asyncio.Semaphore(_MOST_SOCKETS)
        self._uploads = asyncio.Semaphore(_MOST_UPLOADS)
        self._bytes_going_up = self._forestalled = 0
        self._under_way: set[asyncio.Task[object]] = set()

    async def respond(
        self,
        interaction: discord.Interaction,
        making: Awaitable[Message | None],
        *,
        private: bool = True,
        in_place: bool = False,
    ) -> None:
        """Sends what `making` gives, or the refusal that it raises, which is always private. It never raises.

        `in_place` replaces the message that was clicked; there, None acknowledges the click and changes nothing.
        """
        task = asyncio.current_task()
        assert task
        self._under_way.add(task)
        outcome = asyncio.ensure_future(self._outcome(making, interaction))
        try:
            await asyncio.wait([outcome], timeout=_PATIENCE_SECONDS)
            in_one_trip = outcome.done() and self._has_room_for(outcome.result()[0])
            if not in_one_trip:
                await self._acknowledge(interaction.response.defer(ephemeral=private, thinking=not in_place))
            message, succeeded = await outcome
            with self._sending(message):
                if in_one_trip:
                    await self._reply(interaction, message, private or not succeeded, in_place and succeeded)
                elif message:
                    fits = succeeded or (private and not in_place)
                    await self._finish(interaction, message, fits=fits, in_place=in_place)
        except NETWORK_ERRORS as error:
            log.warning("A reply could not be delivered: %s", error)
            await outcome
            await self._own_up(interaction, error, in_place=in_place)
        finally:
            self._under_way.discard(task)

    async def open_form(self, interaction: discord.Interaction, form: Form) -> None:
        try:
            await self._acknowledge(interaction.response.send_modal(form.modal()))
        except NETWORK_ERRORS as error:
            log.warning("A form could not be opened: %s", error)
            await self._own_up(interaction, error, in_place=False)

    async def drain(self, seconds: float) -> None:
        """Lets the replies that are under way go out before a shutdown."""
        if waiting := self._under_way - {asyncio.current_task()}:
            await asyncio.wait(waiting, timeout=seconds)

    def _has_room_for(self, message: Message | None) -> bool:
        size = message.upload_bytes if message else 0
        return not size or self._bytes_going_up + size <= _MOST_BYTES_BEFORE_DEFERRING

    @contextmanager
    def _sending(self, message: Message | None) -> Iterator[None]:
        size = message.upload_bytes if message else 0
        self._bytes_going_up += size
        try:
            yield
        finally:
            self._bytes_going_up -= size

    async def _outcome(
        self, making: Awaitable[Message | None], interaction: discord.Interaction
    ) -> tuple[Message | None, bool]:
        try:
            message = await making
            if message and message.largest_file > interaction.filesize_limit:
                size, limit = message.largest_file / MEGABYTE, interaction.filesize_limit / MEGABYTE
                raise Refusal(f"That file would be {size:.3g} MB, and Discord's limit here is {limit:.3g} MB.")
            return message, True
        except Refusal as refusal:
            return await self._refusal_message(refusal, interaction.user.id), False
        except Exception:
            log.exception("A request failed")
            return _FAULT, False

    async def _own_up(self, interaction: discord.Interaction, error: Exception, *, in_place: bool) -> None:
        """In plain text, so that nobody is left with "thinking…" when Discord has turned the real reply down."""
        if not isinstance(error, discord.HTTPException) or error.status == 404:  # it has expired, or the line is dead
            return
        text = f"I couldn't send my reply. {rejections.cause_of(error)}"
        with suppress(*NETWORK_ERRORS):
            if not interaction.response.is_done():
                await interaction.response.send_message(text, ephemeral=True, allowed_mentions=NO_PINGS)
            elif in_place:
                await interaction.followup.send(text, ephemeral=True, allowed_mentions=NO_PINGS)
            else:
                notice = Message(text).view({})
                await interaction.edit_original_response(view=notice, attachments=[], allowed_mentions=NO_PINGS)

    async def _acknowledge(self, callback: Awaitable[object]) -> None:
        try:
            async with self._sockets:
                await callback
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            self._forestalled += 1  # now and then, it is a retry of a call that had in fact worked
            if self._forestalled % 1000 == _FEWEST_TO_SUSPECT_A_COPY:
                log.warning("Something else is answering first. Is another copy running with this token and shard?")

    async def _reply(
        self, interaction: discord.Interaction, message: Message | None, private: bool, in_place: bool
    ) -> None:
        response = interaction.response
        if message is None:
            await self._acknowledge(response.defer())
            return
        view, files = message.view(self.renamed), message.files()
        await self._acknowledge(
            response.edit_message(view=view, attachments=files, allowed_mentions=NO_PINGS)
            if in_place
            else response.send_message(view=view, files=files, ephemeral=private, allowed_mentions=NO_PINGS)
        )

    async def _finish(self, interaction: discord.Interaction, message: Message, *, fits: bool, in_place: bool) -> None:
        """After a defer, which fixed who sees the reply. A refusal that does not fit that goes out separately."""
        view, files = message.view(self.renamed), message.files()
        async with self._uploads if files else self._sockets:
            if fits:
                await interaction.edit_original_response(view=view, attachments=files, allowed_mentions=NO_PINGS)
                return
            if not in_place:  # a follow-up would fill the public placeholder, so that is settled first
                notice = Message("-# I've replied privately.").view({})
                await interaction.edit_original_response(view=notice, attachments=[], allowed_mentions=NO_PINGS)
            await interaction.followup.send(view=view, ephemeral=True, allowed_mentions=NO_PINGS)
            if not in_place:
                await interaction.delete_original_response()
