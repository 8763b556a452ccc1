"""A bounded queue in which users take turns."""

import asyncio
from collections import deque
from typing import Generic, TypeVar

from twosided.errors import Refusal

Item = TypeVar("Item")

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
        self._waiting.setdefault(user, deque()).append(item)
        self._room -= 1
        self._changed.set()

    async def take(self) -> tuple[int, Item]:
        while (user := next((user for user in self._waiting if user not in self._in_hand), None)) is None:
            self._changed.clear()
            await self._changed.wait()
        line = self._waiting.pop(user)
        item = line.popleft()
        if line:
            self._waiting[user] = line  # to the back
        self._in_hand.add(user)
        self._room += 1
        return user, item

    def done(self, user: int) -> None:
        self._in_hand.discard(user)
        self._changed.set()
