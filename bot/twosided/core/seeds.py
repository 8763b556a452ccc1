"""Draws that a stored seed repeats, in every version of Python."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def new_id() -> int:
    return secrets.randbits(62)


def derived_seed(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=6).digest())


def shuffled(items: Iterable[Item], *seed: object) -> list[Item]:
    return [item for _, item in sorted(enumerate(items), key=lambda pair: derived_seed(*seed, pair[0]))]
