"""Keeps each channel's post in step with what is stored, and fires the timers.

Nothing that matters is held in memory. A change is saved first, marked stale, and shown afterwards, so after a crash,
a sleep or an outage the same loop that fires timers puts things right.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache, TTLCache
from discord.ext import commands

from twosided.classroom.activities import Activity
from twosided.classroom.quiz import Quiz
from twosided.core.errors import Refusal
from twosided.store import activities, marks
from twosided.store.activities import Some
from twosided.store.database import Database
from twosided.store.faults import Unavailable
from twosided_cogs import gateway, rejections
from twosided_cogs.delivery import NETWORK_ERRORS, NO_PINGS
from twosided_cogs.messages import Message
from twosided_cogs.posting.posts import Posts
from twosided_cogs.posting.presence import Presence

log = logging.getLogger("twosided.board")

_TICK_SECONDS = 0.5
_REST_SECONDS = 3
"""Between two refreshes of a count, or two tries at a post. A channel allows about one edit a second."""


class CannotPost(Refusal):
    def __init__(self, cause: str, activity: Activity) -> None:
        super().__init__(f"{cause} Then `/{activity.command} repost` carries on from where it is.")
        self.cause = cause


class Board:
    def __init__(self, bot: commands.Bot, database: Database, posts: Posts, renamed: Mapping[str, str]) -> None:
        self._bot, self._database, self._posts, self._renamed = bot, database, posts, renamed
        self.presence = Presence(bot, database, self.recount)
        self._locks = WeakValueDictionary[int, asyncio.Lock]()
        self._recounts: dict[int, Activity] = {}
        self._resting: MutableMapping[int, bool] = TTLCache(10_000, _REST_SECONDS)
        self._unsaved_posts = LRUCache[tuple[int, int, bool], int](1000)
        self._tending: dict[int, asyncio.Task[None]] = {}

    async def begin(self, activity: Activity, questions: Sequence[str] = ()) -> None:
        await self.presence.catch_up(activity.guild_id)
        async with self._lock(activity):
            await activities.create(self._database, activity, questions)
            try:
                await self._show(activity)
            except CannotPost as failure:
                await activities.discard(self._database, activity)
                raise Refusal(f"I can't post there. {failure.cause}") from failure

    async def change(self, activity: Some, *moves: Callable[[Some], Some], is_provisional: bool = False) -> Some:
        """Makes each move on the latest state, and shows the outcome. A post that fails does not undo a move.

        `is_provisional` says that the host was not asked whether a question that this closes should count.
        """
        async with self._lock(activity):
            activity = await activities.latest(self._database, activity)
            for move in moves:
                activity = await self._move(activity, move(activity), is_provisional)
            return await self._show(activity) if activity.is_stale else activity

    async def repost(self, activity: Activity) -> None:
        await self.change(activity, lambda latest: replace(latest, message_id=None, is_stale=True))
        if activity.message_id:  # its count would go stale
            with suppress(*NETWORK_ERRORS):
                await self._channel(activity).get_partial_message(activity.message_id).delete()

    def recount(self, activity: Activity) -> None:
        """Its count, its leaderboard or what is void has changed. Many such changes become one edit."""
        self._recounts[activity.id] = activity

    async def run(self) -> None:
        """Goes by the wall clock, which, unlike a sleep, keeps running while a laptop's lid is shut."""
        listening = asyncio.create_task(self.presence.run())
        try:
            while True:
                await asyncio.sleep(_TICK_SECONDS)
                with suppress(Unavailable):
                    await self._tick()
        finally:
            for task in (listening, *self._tending.values()):
                task.cancel()

    def _channel(self, activity: Activity) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(activity.channel_id)

    def _lock(self, activity: Activity) -> asyncio.Lock:
        return self._locks.setdefault(activity.id, asyncio.Lock())

    async def _move(self, before: Some, after: Some, is_provisional: bool = False) -> Some:
        if after != before:
            standings = []
            if isinstance(before, Quiz) and isinstance(after, Quiz):
                standings = marks.after_move(before, after, is_provisional=is_provisional)
            await self._database.execute(activities.saving(before, after), *standings)
        if before.message_id and before.stage != after.stage:
            with suppress(Refusal, *NETWORK_ERRORS):  # its buttons would still refuse, and say why
                message = await self._posts.left_behind(before)
                await self._write(before, message, before.message_id, replaces_deleted=before.is_stale)
        return after

    async def _tick(self) -> None:
        self._tending = {key: task for key, task in self._tending.items() if not task.done()}
        now = time.time()
        urgent = {each.id: each for each in await activities.needing_attention(self._database, now)}
        for key, activity in (self._recounts | urgent).items():
            is_mine = gateway.owns(self._bot, activity.guild_id) and self.presence.is_listening(activity.guild_id)
            is_due = key in urgent and (activity.timer_at or now + 1) <= now and not activity.is_unseen
            if is_mine and key not in self._tending and (is_due or key not in self._resting):
                self._tending[key] = asyncio.create_task(self._tend(activity, now if is_due else None))

    async def _tend(self, activity: Activity, due_at: float | None) -> None:
        needs_recount = self._recounts.pop(activity.id, None) is not None
        try:
            may_fire = due_at and await self.presence.has_heard_up_to(activity.guild_id, due_at)
            async with self._lock(activity):
                activity = await activities.latest(self._database, activity)
                if due_at and may_fire and (activity.timer_at or due_at + 1) <= due_at:
                    was_answered = isinstance(activity, Quiz) and await marks.was_answered(self._database, activity)
                    activity = await self._move(activity, activity.after_timer(time.time(), was_answered=was_answered))
                if activity.is_stale or (needs_recount and activity.message_id):
                    await self._show(activity)
        except Refusal as refusal:
            log.warning("Could not update a %s: %s", activity.kind, refusal)
        except Exception:
            log.exception("Could not update a %s", activity.kind)
        self._resting[activity.id] = True

    async def _show(self, stored: Some) -> Some:
        activity = stored.shown(time.time())
        post, message = (activity.id, *activity.stage), await self._posts.message(activity)
        try:
            # If the last post went out but could not be recorded, it is edited, not sent again.
            message_id = activity.message_id or self._unsaved_posts.get(post)
            message_id = await self._write(activity, message, message_id, replaces_deleted=activity.phase != "ended")
        except NETWORK_ERRORS as error:
            if not rejections.is_rejection(error):
                raise Refusal(
                    "That is saved, but Discord did not take the post. I'll keep trying to show it."
                ) from error
            log.warning("Discord refused the post of a %s: %s", activity.kind, error)
            given_up = replace(stored, is_stale=False, timer_at=None if stored.is_unseen else stored.timer_at)
            await self._database.execute(activities.saving(stored, given_up))
            raise CannotPost(rejections.cause_of(error), activity) from error
        if (shown := replace(activity, message_id=message_id, is_stale=False)) != stored:
            self._unsaved_posts[post] = message_id
            await self._database.execute(activities.saving(stored, shown))
            self._unsaved_posts.pop(post, None)
        return shown

    async def _write(
        self, activity: Activity, message: Message, message_id: int | None, *, replaces_deleted: bool
    ) -> int:
        channel = self._channel(activity)
        if message_id:
            with suppress(discord.NotFound):  # someone deleted it
                # An edit has to list every file that its components name, so even a recount sends its plot again.
                await channel.get_partial_message(message_id).edit(
                    view=message.view(self._renamed), attachments=message.files(), allowed_mentions=NO_PINGS
                )
                return message_id
            if not replaces_deleted:
                return message_id
        return (
            await channel.send(view=message.view(self._renamed), files=message.files(), allowed_mentions=NO_PINGS)
        ).id
