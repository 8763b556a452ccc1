"""What a student presses in a quiz: answers, feedback, their score and the leaderboard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from cachetools import LRUCache

from twosided.classroom.activities import Graded
from twosided.classroom.quiz import Quiz
from twosided.core.errors import Refusal
from twosided.questions import wording
from twosided.questions.question import Question
from twosided.store import activities, marks, participation
from twosided.store.activities import Some
from twosided.store.participation import Vote
from twosided.teaching.misconceptions.catalogue import refutation
from twosided_cogs.classroom.hosts import guild_of, person_in
from twosided_cogs.controls import CastVote, OnActivity, ShowFeedback, ShowScore, ToggleListing
from twosided_cogs.delivery import NETWORK_ERRORS, NO_PINGS
from twosided_cogs.messages import Message
from twosided_cogs.posting.questions import response_to
from twosided_cogs.services import Services, TwosidedCog, handles, replying

NOT_GRADED = "You are staff here, so your answers are not graded, and are left out of the class's results."


class StudentCog(TwosidedCog):
    async def activity(self, interaction: discord.Interaction, kind: type[Some], control: OnActivity) -> Some:
        return await activities.get(self.database, kind, guild_of(interaction), control.activity)

    @asynccontextmanager
    async def arrival(self, interaction: discord.Interaction) -> AsyncIterator[float]:
        """Surrounds the storing of an answer, and gives the time at which it is judged to have been made."""
        with self.services.board.presence.in_flight(interaction) as at:
            await self.services.board.presence.catch_up(guild_of(interaction))
            yield at


class Voting(StudentCog, name="Twosided quiz voting"):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._numeric = LRUCache[tuple[int, int, int], Question](256)

    @handles(CastVote)
    @replying(in_place="if private")
    async def vote(self, interaction: discord.Interaction, control: CastVote) -> Message:
        async with self.arrival(interaction) as at:
            key = guild_of(interaction), control.quiz, control.position
            response = control.response or response_to(await self._question(*key), interaction, control)
            receipt = await self.services.ballot_box.cast(Vote(*key, person_in(interaction), response, at))
        self.services.board.recount(receipt.activity)
        remark = NOT_GRADED if receipt.is_staff else "You can change it until the question closes."
        return Message(f"Saved: **{response}** for question {control.position + 1}. {remark}")

    @handles(ShowFeedback)
    @replying()
    async def feedback(self, interaction: discord.Interaction, control: ShowFeedback) -> Message:
        quiz, user, position = await self.activity(interaction, Quiz, control), interaction.user.id, control.position
        if not quiz.is_revealed(position):
            raise Refusal("That question is still open.")
        book = await marks.gradebook(self.database, quiz, user=user, position=position)
        if position in book.skipped:
            raise Refusal(wording.SKIPPED)
        question, response = book.question(position), book.response(user, position)
        void = f"\n{wording.VOID}" if position in book.voided else ""
        links = await self.services.answers.buttons(refutation(question, response), user)
        return Message(f"{wording.feedback(question, response)}\n\n{wording.solution(question)}{void}", rows=[links])

    @handles(ShowScore)
    @replying()
    async def score(self, interaction: discord.Interaction, control: ShowScore) -> Message:
        activity, user = await self._graded(interaction, control), interaction.user.id
        book = await marks.gradebook(self.database, activity, user=user)
        if user not in book.packed_responses:
            return Message(f"You didn't answer any question in this {activity.kind}.")
        signs = {True: "✅", False: "❌", None: "no answer"}
        each_question = [
            f"Q{position + 1} {'void' if position in book.voided else signs[book.marks[position].get(user)]}"
            for position in book.revealed
        ]
        return Message(f"You scored **{book.score(user)} out of {len(book.counted)}**.\n{' · '.join(each_question)}")

    @handles(ToggleListing)
    @replying()
    async def toggle_listing(self, interaction: discord.Interaction, control: ToggleListing) -> Message:
        try:
            activity = await self._graded(interaction, control)
        except activities.Gone:
            return await self._take_down(interaction)
        is_listed = await participation.toggle_listing(self.database, activity, interaction.user.id)
        if is_listed is None:
            raise Refusal(f"You weren't graded in this {activity.kind}, so you have no score to show.")
        self.services.board.recount(activity)
        if is_listed:
            return Message("Your name and score will show on the leaderboard. Press the button again to take them off.")
        return Message("You are off the leaderboard.")

    async def _graded(self, interaction: discord.Interaction, control: OnActivity) -> Graded:
        return await self.activity(interaction, Graded, control)

    async def _question(self, *key: *tuple[int, int, int]) -> Question:
        """A whole class types at once, and a question never changes."""
        if key not in self._numeric:
            self._numeric[key] = await marks.class_question(self.database, *key)
        return self._numeric[key]

    async def _take_down(self, interaction: discord.Interaction) -> Message:
        """A leaderboard outlives a purge, and those on it must still be able to leave."""
        assert interaction.message
        notice = Message("-# These results have been deleted.").view({})
        try:
            await interaction.message.edit(view=notice, attachments=[], allowed_mentions=NO_PINGS)
        except NETWORK_ERRORS as error:
            raise Refusal(
                "Those results are deleted, but I can't edit their post. A moderator can remove it."
            ) from error
        return Message("Those results had been deleted, so I have taken their leaderboard down.")
