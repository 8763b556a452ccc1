"""A bounded queue in which users take turns."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from twosided.core.errors import Refusal

Item = TypeVar("Item")
Lane = Literal["urgent", "usual", "bulk"]
"""A whole class is waiting for an urgent job. A bulk one reads or writes a file, and may take seconds."""

_MOST_WAITING_PER_USER = 10


class FairQueue(Generic[Item]):
    """Each user has one item in hand at a time, so however much one of them sends, another worker stays free."""

    def __init__(self, size: int) -> None:
        self._room = size
        self._waiting: dict[int, deque[Item]] = {}
        self._in_hand: set[int] = set()
        self._changed = asyncio.Event()

    def put(self, user: int, item: Item, *, urgent: bool = False) -> None:
        """An urgent item is one that a whole class is waiting for. It goes first, and is never turned away."""
        if urgent:
            self._waiting = {user: deque()} | self._waiting
        elif len(self._waiting.get(user, ())) >= _MOST_WAITING_PER_USER:
            raise Refusal("I'm still busy with your earlier requests. Please wait for those, then try again.")
        elif self._room <= 0:
            raise Refusal("I'm too busy just now. Please try again in a few seconds.")
        line = self._waiting.setdefault(user, deque())
        (line.appendleft if urgent else line.append)(item)
        self._room -= 1
        self._changed.set()

    async def take(self, suits: Callable[[Item], bool]) -> tuple[int, Item]:
        while (user := self._next_user(suits)) is None:
            self._changed.clear()
            await self._changed.wait()
        line = self._waiting.pop(user)
        item = line.popleft()
        if line:
            self._waiting[user] = line  # to the back
        self._in_hand.add(user)
        self._room += 1
        return user, item

    def _next_user(self, suits: Callable[[Item], bool]) -> int | None:
        return next(
            (user for user, line in self._waiting.items() if user not in self._in_hand and suits(line[0])), None
        )

    def done(self, user: int) -> None:
        self._in_hand.discard(user)
        self._changed.set()
