"""Replies as cards, with controls that carry their own requests."""

from collections.abc import Sequence

import discord

from twosided.answer import Link, Reply
from twosided.errors import Refusal
from twosided.reading import priors
from twosided.requests.base import Request, from_token
from twosided.store import tokens
from twosided.store.database import Database, Unavailable
from twosided_cogs.cards import Button, Card, Menu, control_id

OWN_PRIOR = "own"
_LONGEST_TOKEN = 70
"""What a custom_id's 100 characters leave after the route, the place and the owner."""


def text_of(reply: Reply) -> str:
    heading = [reply.preface, f"### {reply.headline}", *(f"-# {line}" for line in reply.reading.splitlines())]
    return "\n\n".join(["\n".join(filter(None, heading)), *reply.paragraphs])


class AnswerCards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_reply(self, reply: Reply, owner: int) -> Card:
        buttons = await self.buttons(reply.links, owner)
        menus = []
        if (
            reply.request
            and (reply.has_working or reply.offers_priors)
            and (token := await self._carried(reply.request))
        ):
            if reply.shows_working:
                buttons.insert(0, Button("Back to the answer", control_id("show", "", f"{owner:x}", token)))
            elif reply.has_working:
                buttons.insert(0, Button("Show the working", control_id("work", "", f"{owner:x}", token)))
            if reply.offers_priors:
                choices = priors.SUGGESTIONS | {OWN_PRIOR: "Type my own…"}
                menus.append(Menu("Change the prior", control_id("prior", "", f"{owner:x}", token), choices))
        return Card(text_of(reply), reply.plots, [buttons, *menus])

    async def of_refusal(self, refusal: Refusal, owner: int) -> Card:
        return Card(str(refusal), rows=[await self.buttons(refusal.links, owner)])

    async def buttons(self, links: Sequence[Link], owner: int) -> list[Button]:
        buttons = []
        for place, link in enumerate(links):  # the place keeps two links to one request distinct
            if token := await self._carried(link.request):
                custom_id = control_id("show" if link.in_place else "post", place, f"{owner:x}", token)
                style = discord.ButtonStyle.primary if link.primary else discord.ButtonStyle.secondary
                buttons.append(Button(link.label, custom_id, style))
        return buttons

    async def request_of(self, token: str) -> Request:
        if token.startswith("#"):
            token = await tokens.recall(self._database, token[1:])
        return from_token(token)

    async def _carried(self, request: Request) -> str | None:
        """A request too long for a custom_id is stored. If it can't be, the answer goes out without that control."""
        if len(token := request.token) <= _LONGEST_TOKEN:
            return token
        try:
            return "#" + await tokens.keep(self._database, token)
        except Unavailable:
            return None
