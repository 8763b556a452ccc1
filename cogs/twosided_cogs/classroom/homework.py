"""A student's own paper: answering it before the deadline, and its solutions after."""

from functools import partial

import discord

from twosided.classroom.grading import CLASS, Gradebook
from twosided.classroom.homework import Homework
from twosided.core.errors import Refusal
from twosided.core.seeds import derived_seed
from twosided.questions import wording
from twosided.store import activities, marks, participation
from twosided.store.participation import Vote
from twosided.teaching.misconceptions.catalogue import refutation
from twosided.workers import class_jobs
from twosided_cogs.classroom.hosts import guild_of, person_in
from twosided_cogs.classroom.voting import NOT_GRADED, StudentCog
from twosided_cogs.controls import HandIn, TurnPaper
from twosided_cogs.messages import Message
from twosided_cogs.posting.questions import answer_buttons, page_buttons, plots_of, response_to
from twosided_cogs.services import handles, replying


class Papers(StudentCog, name="Twosided homework"):
    @handles(TurnPaper)
    @replying(in_place="if private")
    async def turn_to(self, interaction: discord.Interaction, control: TurnPaper) -> Message:
        async with self.arrival(interaction) as at:
            homework, user = await self.activity(interaction, Homework, control), interaction.user.id
            book = await marks.gradebook(self.database, homework, user=user)
            if homework.phase == "open":
                if at > _deadline(homework, book, user):
                    raise Refusal(f"Your deadline has passed. The solutions come out <t:{homework.timer_at:.0f}:R>.")
                if (user, 0) not in book.bodies:
                    book = await self._hand_out(interaction, homework, book)
        if homework.phase == "ended":
            return await self._solution(homework, book, user, control.place or 0)
        place = _first_blank(homework, book, user, 0) if control.place is None else control.place
        return await self._question(homework, book, user, place)

    @handles(HandIn)
    @replying(in_place=True)
    async def answer_question(self, interaction: discord.Interaction, control: HandIn) -> Message:
        guild_id, user = guild_of(interaction), interaction.user.id
        async with self.arrival(interaction) as at:
            homework = await activities.get(self.database, Homework, guild_id, control.homework)
            position = homework.order_for(user)[control.place]
            book = await marks.gradebook(self.database, homework, user=user)
            if (user, position) not in book.bodies:
                raise participation.paper_was_deleted()
            response = response_to(book.question(position, user), interaction, control)
            vote = Vote(guild_id, homework.id, position, person_in(interaction), response, at)
            receipt = await self.services.ballot_box.cast(vote)
        book = book.with_answer(user, position, response)
        saved = f"Saved **{response}** for question {control.place + 1}. {NOT_GRADED if receipt.is_staff else ''}"
        place = _first_blank(homework, book, user, control.place)
        return await self._question(homework, book, user, place, f"{saved.strip()}\n")

    async def _hand_out(self, interaction: discord.Interaction, homework: Homework, book: Gradebook) -> Gradebook:
        user = interaction.user.id
        class_paper = [book.bodies[CLASS, position] for position in range(homework.size)]
        paper = await self.compute.run(class_jobs.own_paper, class_paper, derived_seed(homework.seed, user), user=user)
        await participation.hand_out(self.database, homework, person_in(interaction), paper)
        return await marks.gradebook(self.database, homework, user=user)

    async def _question(self, homework: Homework, book: Gradebook, user: int, place: int, notice: str = "") -> Message:
        position = homework.order_for(user)[place]
        question, response = book.question(position, user), book.response(user, position)
        answered = sum(book.response(user, each) is not None for each in range(homework.size))
        if answered == homework.size:
            notice += "**You have answered every question.** There is nothing to hand in.\n"
        status = [f"Your answer: **{response}**"] if response else []
        status += [f"Q{position + 1} on your teacher's list"]
        status += [
            f"{answered} of {homework.size} answered",
            f"you can change answers until <t:{_deadline(homework, book, user):.0f}:F>",
        ]
        text = (
            f"{notice}### Question {place + 1} of {homework.size}\n{wording.posed(question)}\n\n-# {' · '.join(status)}"
        )
        rows = [
            answer_buttons(question, HandIn(homework.id, place)),
            page_buttons(place, homework.size, partial(TurnPaper, homework.id)),
        ]
        return Message(text, await plots_of(question, self.compute, user), rows)

    async def _solution(self, homework: Homework, book: Gradebook, user: int, place: int) -> Message:
        position = homework.order_for(user)[place]
        question, response = book.question(position, user), book.response(user, position)
        text = (
            f"### Solution {place + 1} of {homework.size}{' (void)' if position in book.voided else ''}\n"
            f"{wording.marked(question, response)}\n\n-# Q{position + 1} on your teacher's list · you scored "
            f"{book.score(user)} out of {len(book.counted)}"
        )
        links = await self.services.answers.buttons(refutation(question, response), user)
        return Message(
            text,
            await plots_of(question, self.compute, user),
            [[*page_buttons(place, homework.size, partial(TurnPaper, homework.id)), *links]],
        )


def _deadline(homework: Homework, book: Gradebook, user: int) -> float:
    student = book.students.get(user)
    return homework.deadline_with(student.extended_to if student else None)


def _first_blank(homework: Homework, book: Gradebook, user: int, start: int) -> int:
    """The place of the next unanswered question from `start`, going round. If there is none, `start`."""
    order = homework.order_for(user)
    places = [*range(start, len(order)), *range(start)]
    return next((place for place in places if book.response(user, order[place]) is None), start)
