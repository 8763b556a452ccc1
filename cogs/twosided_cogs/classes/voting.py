"""What a student presses in a quiz: answers, feedback, their score and the leaderboard."""

import time

import discord

from twosided.classroom import wording
from twosided.classroom.activities import Activity
from twosided.errors import Refusal
from twosided.store import activities, participation
from twosided.store.participation import Vote
from twosided_cogs.cards import Card
from twosided_cogs.classes.hosts import guild_of, person
from twosided_cogs.classes.question_cards import response_of
from twosided_cogs.delivery import NETWORK_ERRORS, NO_PINGS
from twosided_cogs.services import TwosidedCog, control, replying


class StudentCog(TwosidedCog):
    async def activity(self, interaction: discord.Interaction, key: str) -> Activity:
        return await activities.get(self.database, guild_of(interaction), int(key, 16))

    async def cast(self, interaction: discord.Interaction, key: str, position: int, response: str) -> Activity:
        vote = Vote(guild_of(interaction), int(key, 16), position, person(interaction.user), response, time.time())
        return await self.services.ballot_box.cast(vote)


class Voting(StudentCog, name="Twosided quiz voting"):
    @control("vote")
    @replying()
    async def vote(self, interaction: discord.Interaction, key: str, position: str, letter: str) -> Card:
        response = response_of(interaction, letter)
        self.services.board.recount(await self.cast(interaction, key, int(position), response))
        return Card(
            f"Saved: **{response}** for question {int(position) + 1}. You can change it until the question closes."
        )

    @control("feedback")
    @replying()
    async def feedback(self, interaction: discord.Interaction, key: str, place: str) -> Card:
        quiz, user, position = await self.activity(interaction, key), interaction.user.id, int(place)
        if not quiz.is_revealed(position):
            raise Refusal("That question is still open.")
        book = await activities.gradebook(self.database, quiz, user=user, position=position)
        question, response = book.question(position), book.response(user, position)
        void = f"\n{wording.VOID}" * (position in book.voided)
        links = await self.services.cards.buttons(wording.refutation(question, response), user)
        return Card(f"{wording.feedback(question, response)}\n\n{wording.solution(question)}{void}", rows=[links])

    @control("score")
    @replying()
    async def score(self, interaction: discord.Interaction, key: str) -> Card:
        activity, user = await self.activity(interaction, key), interaction.user.id
        book = await activities.gradebook(self.database, activity, user=user)
        if user not in book.packed_answers:
            return Card(f"You didn't answer any question in this {activity.kind}.")
        signs = {True: "✅", False: "❌", None: "no answer"}
        marks = [
            f"Q{position + 1} {'void' if position in book.voided else signs[book.marks[position].get(user)]}"
            for position in book.revealed
        ]
        return Card(f"You scored **{book.score(user)} out of {len(book.counted)}**.\n{' · '.join(marks)}")

    @control("listing")
    @replying()
    async def toggle_listing(self, interaction: discord.Interaction, key: str) -> Card:
        try:
            activity = await self.activity(interaction, key)
        except activities.Gone:
            return await self._take_down(interaction)
        is_listed = await participation.toggle_listing(self.database, activity, interaction.user.id)
        if is_listed is None:
            raise Refusal(f"You didn't take part in this {activity.kind}, so you have no score to show.")
        self.services.board.recount(activity)
        if is_listed:
            return Card("Your name and score will show on the leaderboard. Press the button again to take them off.")
        return Card("You are off the leaderboard.")

    async def _take_down(self, interaction: discord.Interaction) -> Card:
        """A leaderboard outlives a purge, and those on it must still be able to leave."""
        assert interaction.message
        notice = Card("-# These results have been deleted.").view({})
        try:
            await interaction.message.edit(view=notice, allowed_mentions=NO_PINGS)
        except NETWORK_ERRORS as error:
            raise Refusal(
                "Those results are deleted, but I can't edit their post. A moderator can remove it."
            ) from error
        return Card("Those results had been deleted, so I have taken their leaderboard down.")
