"""A host's moves in a live quiz, whether by command or by button."""

import time

import discord

from twosided.classroom.activities import Activity
from twosided.errors import Refusal
from twosided.store import activities
from twosided_cogs.cards import Card
from twosided_cogs.classes.board import Move
from twosided_cogs.classes.hosts import host
from twosided_cogs.services import TwosidedCog, control, replying


def _close_if_open(quiz: Activity) -> Activity:
    return quiz.closed(time.time(), moves_on=False) if quiz.kind == "quiz" and quiz.phase == "open" else quiz


def _check_was_seen(quiz: Activity) -> Activity:
    if quiz.is_unseen:
        raise Refusal("The class has not seen this question yet. If it does not appear, use `/quiz repost`.")
    return quiz


MOVES: dict[str, tuple[Move, ...]] = {
    "close": (_check_was_seen, lambda quiz: quiz.closed(time.time())),
    "revote": (lambda quiz: quiz.voting_again(time.time()),),
    "hold": (Activity.held,),
    "next": (_check_was_seen, _close_if_open, lambda quiz: quiz.advanced(time.time())),
    "stop": (_close_if_open, Activity.ended),
}


def at_question(position: int) -> Move:
    """Stops a double click, or two hosts at once, from skipping a question."""

    def check(quiz: Activity) -> Activity:
        if quiz.position != position:
            raise Refusal("The quiz has already moved on from that question.")
        return quiz

    return check


class HostButtons(TwosidedCog, name="Twosided quiz host"):
    @control("host")
    @replying(in_place=True)
    async def press(self, interaction: discord.Interaction, key: str, position: str, move: str) -> Card | None:
        presser = await host(interaction, self.database)
        quiz = await activities.get(self.database, presser.guild_id, int(key, 16))
        presser.check_runs(quiz)
        await self.services.board.change(quiz, at_question(int(position)), *MOVES[move])
        return None
