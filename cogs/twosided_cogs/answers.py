"""Replies as messages, with controls that carry their own requests."""

from collections.abc import Sequence

import discord

from twosided.core.answer import Reply
from twosided.core.errors import Refusal
from twosided.core.links import Carried, Link
from twosided.core.request import Request
from twosided.parsing import priors
from twosided.store import tokens
from twosided.store.database import Database
from twosided.store.faults import Unavailable
from twosided.teaching.requests import from_token
from twosided_cogs.controls import ChangePrior, PostAnswer, ShowAnswer, ShowWorking, TypePrior
from twosided_cogs.messages import Button, Menu, Message, RefusalWithControls

_LONGEST_TOKEN = 70
"""What a custom_id's 100 characters leave after the route, the place and the owner."""


def text_of(reply: Reply) -> str:
    heading = [reply.preface, f"### {reply.headline}", *(f"-# {line}" for line in reply.reading.splitlines())]
    return "\n\n".join(["\n".join(filter(None, heading)), *reply.paragraphs])


class AnswerMessages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_reply(self, reply: Reply, owner: int) -> Message:
        buttons = await self.buttons(reply.links, owner)
        menus = []
        if (
            reply.request
            and (reply.has_working or reply.offers_priors)
            and (token := await self._carried(reply.request))
        ):
            if reply.shows_working:
                buttons.insert(0, Button("Back to the answer", ShowAnswer(None, owner, token)))
            elif reply.has_working:
                buttons.insert(0, Button("Show the working", ShowWorking(None, owner, token)))
            if reply.offers_priors:
                # Not a choice in the menu: picking the same one again sends nothing, so a typo could not be retried.
                buttons.append(Button("Type my own prior…", TypePrior(None, owner, token)))
                menus.append(Menu("Change the prior", ChangePrior(None, owner, token), priors.SUGGESTIONS))
        return Message(text_of(reply), reply.plots, [buttons, *menus])

    async def of_refusal(self, refusal: Refusal, owner: int) -> Message:
        if isinstance(refusal, RefusalWithControls):
            return refusal.message
        return Message(str(refusal), rows=[await self.buttons(refusal.links, owner)])

    async def buttons(self, links: Sequence[Link], owner: int) -> list[Button]:
        buttons = []
        for place, link in enumerate(links):
            if token := await self._carried(link.request):
                control = (ShowAnswer if link.in_place else PostAnswer)(place, owner, token)
                style = discord.ButtonStyle.primary if link.primary else discord.ButtonStyle.secondary
                buttons.append(Button(link.label, control, style))
        return buttons

    async def request_of(self, token: str) -> Request:
        if token.startswith("#"):
            token = await tokens.recall(self._database, token[1:])
        return from_token(token)

    async def _carried(self, request: Carried) -> str | None:
        """A request too long for a custom_id is stored. If it can't be, the answer goes out without that control."""
        if len(token := request.token) <= _LONGEST_TOKEN:
            return token
        try:
            return "#" + await tokens.keep(self._database, token)
        except Unavailable:
            return None
