"""A host's moves in a live quiz, whether by command or by button."""

import time

import discord

from twosided.classroom.activities import Activity
from twosided.errors import Refusal
from twosided.markup import escape
from twosided.store import activities
from twosided.store.database import Database
from twosided_cogs.cards import Button, Card, control_id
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


async def ending_card(database: Database, before: Activity) -> Card:
    """For the host who has just ended it."""
    text = f"The {before.kind} is over. `/quiz results` shows how it went, and `/quiz export` has the grades."
    if before.kind == "homework":
        text += f" Pick **{escape(before.title)}** as their `quiz`."
    elif before.phase == "open":
        book = await activities.gradebook(database, before, position=before.position)
        answered, number = len(book.packed_answers), before.position + 1
        if 0 < answered < len(book.students):
            text += (
                f"\n⚠️ Only {answered:,} of {len(book.students):,} students had answered question {number}, and it "
                f"counts. `/quiz void question:{number}` drops it."
            )
    return Card(text)


class HostButtons(TwosidedCog, name="Twosided quiz host"):
    @control("host")
    @replying(in_place=True)
    async def press(self, interaction: discord.Interaction, key: str, position: str, move: str) -> Card | None:
        await self.services.board.change(await self._to_run(interaction, key), at_question(int(position)), *MOVES[move])
        return None

    @control("stop?")
    @replying()
    async def ask_to_stop(self, interaction: discord.Interaction, key: str) -> Card:
        """The button is a thumb's width from the others, and a quiz can't be resumed."""
        quiz = await self._to_run(interaction, key)
        confirm = Button("Stop it", control_id("stop", key), discord.ButtonStyle.danger)
        return Card(
            f"Stop the quiz at question {quiz.position + 1} of {quiz.size}? It can't be resumed.", rows=[[confirm]]
        )

    @control("stop")
    @replying(in_place=True)
    async def stop(self, interaction: discord.Interaction, key: str) -> Card:
        quiz = await self._to_run(interaction, key)
        await self.services.board.change(quiz, *MOVES["stop"])
        return await ending_card(self.database, quiz)

    async def _to_run(self, interaction: discord.Interaction, key: str) -> Activity:
        presser = await host(interaction, self.database)
        quiz = await activities.get(self.database, presser.guild_id, int(key, 16))
        presser.check_runs(quiz)
        return quiz
