"""Requests that are too long for a button to carry. They say nothing of who made them."""

import hashlib
import time

from sqlalchemy import select

from twosided.core.errors import Refusal
from twosided.store.database import Database
from twosided.store.schema import long_tokens

KEPT_DAYS = 180


async def keep(database: Database, token: str) -> str:
    """The key under which the token can be recalled."""
    key, now = hashlib.blake2b(token.encode(), digest_size=16).hexdigest(), time.time()
    insert = database.insert(long_tokens).values(key=key, token=token, kept_at=now)
    await database.execute(insert.on_conflict_do_update(index_elements=["key"], set_={"kept_at": now}))
    return key


async def recall(database: Database, key: str) -> str:
    rows = await database.rows(select(long_tokens.c.token).where(long_tokens.c.key == key))
    if not rows:
        raise Refusal(f"I keep long inputs for {KEPT_DAYS} days, and no longer have that one. Please send it again.")
    return str(rows[0].token)
