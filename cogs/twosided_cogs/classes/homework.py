"""A student's own paper: answering it before the deadline, and its solutions after."""

import time

import discord

from twosided import class_jobs
from twosided.classroom import papers, wording
from twosided.classroom.grading import CLASS, Gradebook
from twosided.errors import Refusal
from twosided.store import activities, participation
from twosided_cogs.cards import Card
from twosided_cogs.classes.hosts import person
from twosided_cogs.classes.question_cards import answer_buttons, page_buttons, plots_of, response_of
from twosided_cogs.classes.voting import StudentCog
from twosided_cogs.services import control, replying


class Homework(StudentCog, name="Twosided homework"):
    @control("paper")
    @replying(in_place="if private")
    async def turn_to(self, interaction: discord.Interaction, key: str, place: str) -> Card:
        """With no place, a paper opens at its first unanswered question."""
        homework, user = await self.activity(interaction, key), interaction.user.id
        book = await activities.gradebook(self.database, homework, user=user)
        if homework.phase == "ended":
            return await self._solution(book, user, int(place or 0))
        if time.time() > _deadline(book, user):
            raise Refusal(f"Your deadline has passed. The solutions come out <t:{homework.timer_at:.0f}:R>.")
        if (user, 0) not in book.bodies:
            book = await self._hand_out(interaction, book)
        return await self._question(book, user, int(place) if place else _first_blank(book, user, 0))

    @control("hand-in")
    @replying(in_place=True)
    async def answer_question(self, interaction: discord.Interaction, key: str, place: str, letter: str) -> Card:
        homework, user = await self.activity(interaction, key), interaction.user.id
        response, position = response_of(interaction, letter), homework.order_for(user)[int(place)]
        book = await activities.gradebook(self.database, homework, user=user)
        if (user, position) not in book.bodies:
            raise Refusal("Your paper was deleted with your data. Press **Start or continue** to begin again.")
        await self.cast(interaction, key, position, response)
        book = book.with_answer(user, position, response)
        saved = f"Saved **{response}** for question {int(place) + 1}.\n"
        return await self._question(book, user, _first_blank(book, user, int(place)), saved)

    async def _hand_out(self, interaction: discord.Interaction, book: Gradebook) -> Gradebook:
        homework, user = book.activity, interaction.user.id
        class_paper = [book.bodies[CLASS, position] for position in range(homework.size)]
        paper = await self.compute.run(
            class_jobs.own_paper, class_paper, papers.derived_seed(homework.seed, user), user=user
        )
        await participation.hand_out(self.database, homework, person(interaction.user), paper)
        return await activities.gradebook(self.database, homework, user=user)

    async def _question(self, book: Gradebook, user: int, place: int, notice: str = "") -> Card:
        homework = book.activity
        position = homework.order_for(user)[place]
        question, response = book.question(position, user), book.response(user, position)
        answered = sum(book.response(user, each) is not None for each in range(homework.size))
        if answered == homework.size:
            notice += "**You have answered every question.** There is nothing to hand in.\n"
        status = [f"Your answer: **{response}**"] if response else []
        status += [f"Q{position + 1} on your teacher's list"]
        status += [
            f"{answered} of {homework.size} answered",
            f"you can change answers until <t:{_deadline(book, user):.0f}:F>",
        ]
        text = (
            f"{notice}### Question {place + 1} of {homework.size}\n{wording.posed(question)}\n\n-# {' · '.join(status)}"
        )
        rows = [
            answer_buttons(question, "hand-in", f"{homework.id:x}", place),
            page_buttons(place, homework.size, "paper", f"{homework.id:x}"),
        ]
        return Card(text, await plots_of(question, self.compute, user), rows)

    async def _solution(self, book: Gradebook, user: int, place: int) -> Card:
        homework = book.activity
        position = homework.order_for(user)[place]
        question, response = book.question(position, user), book.response(user, position)
        text = (
            f"### Solution {place + 1} of {homework.size}{' (void)' * (position in book.voided)}\n"
            f"{wording.marked(question, response)}\n\n-# Q{position + 1} on your teacher's list · you scored "
            f"{book.score(user)} out of {len(book.counted)}"
        )
        links = await self.services.cards.buttons(wording.refutation(question, response), user)
        return Card(
            text,
            await plots_of(question, self.compute, user),
            [[*page_buttons(place, homework.size, "paper", f"{homework.id:x}"), *links]],
        )


def _deadline(book: Gradebook, user: int) -> float:
    student = book.students.get(user)
    return book.activity.deadline_with(student.extended_to if student else None)


def _first_blank(book: Gradebook, user: int, start: int) -> int:
    """The place of the next unanswered question from `start`, going round. If there is none, `start`."""
    order = book.activity.order_for(user)
    places = [*range(start, len(order)), *range(start)]
    return next((place for place in places if book.response(user, order[place]) is None), start)
