"""Replies as messages, with controls that carry their own requests."""

from collections.abc import Sequence

import discord

from twosided.analyses.analysis import Analysis
from twosided.core.answer import Reply, View
from twosided.core.coins import COINS
from twosided.core.errors import Refusal
from twosided.core.links import Carried, Link
from twosided.core.request import Request
from twosided.parsing import priors
from twosided.store import tokens
from twosided.store.database import Database
from twosided.store.faults import Unavailable
from twosided.teaching.requests import from_token
from twosided_cogs.controls import (
    ChangePrior,
    EditRequest,
    OnAnswer,
    PostAnswer,
    ShowAnswer,
    ShowExplanation,
    ShowWorking,
    TypePrior,
)
from twosided_cogs.messages import Button, Menu, Message, RefusalWithControls

_LONGEST_TOKEN = 70
"""What a custom_id's 100 characters leave after the route, the place and the owner."""
_VIEWS: dict[View, tuple[str, type[OnAnswer]]] = {
    "answer": ("Back to the answer", ShowAnswer),
    "explanation": ("Explain", ShowExplanation),
    "working": ("Show the working", ShowWorking),
}


def text_of(reply: Reply) -> str:
    heading = [reply.preface, f"### {reply.headline}", *(f"-# {line}" for line in reply.reading.splitlines())]
    return "\n\n".join(["\n".join(filter(None, heading)), *reply.paragraphs])


def _priors_for(request: Request) -> dict[str, str]:
    return priors.SUGGESTIONS if getattr(request, "about", COINS) == COINS else priors.FOR_ANY_RATE


class AnswerMessages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_reply(self, reply: Reply, owner: int) -> Message:
        controls, links = list[Button](), await self.buttons(reply.links, owner)
        second_row: list[Button] | Menu = links
        is_analysis = isinstance(reply.request, Analysis)
        if reply.request and reply.other_views and (token := await self._carried(reply.request)):
            controls = [
                Button(label, control(None, owner, token))
                for label, control in map(_VIEWS.__getitem__, reply.other_views)
            ]
            if is_analysis:
                controls.append(Button("Edit", EditRequest(None, owner, token)))
            if reply.offers_priors and reply.view == "explanation" and not links:
                # Not a choice in the menu: picking the same one again sends nothing, so a typo could not be retried.
                controls.append(Button("Type my own prior…", TypePrior(None, owner, token)))
                second_row = Menu("Change the prior", ChangePrior(None, owner, token), _priors_for(reply.request))
        return Message(text_of(reply), reply.plots, [controls, second_row], closing="\n\n".join(reply.closing))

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
