"""Why Discord turned a message down, in words for whoever has to put it right."""

from typing import TypeGuard

import discord

_TOO_LARGE = "The file is larger than Discord takes here."
_AUTOMOD = "This server's AutoMod blocked the message. A moderator can see which rule, and exempt this channel from it."
_CAUSES = {
    10003: "That channel has been deleted.",
    40005: _TOO_LARGE,
    50001: "I can't see that channel. If it is a private thread, mention me in it. Otherwise give me View Channel.",
    50013: "I lack a permission in that channel. I need Send Messages, Embed Links and Attach Files.",
    50083: "That thread is archived. Post anything in it to open it again.",
    160005: "That thread is locked. Unlock it, or use another channel.",
    200000: _AUTOMOD,
    200001: _AUTOMOD,
}


def is_rejection(error: BaseException) -> TypeGuard[discord.HTTPException]:
    """Whether trying the same again would only earn a ban."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404, 413)


def cause_of(error: discord.HTTPException) -> str:
    unknown = f"Discord turned my message down, with code {error.code}. It has been logged."
    return _TOO_LARGE if error.status == 413 else _CAUSES.get(error.code, unknown)
