"""The parts of a message that ask a question, shared by quizzes, homework and practice."""

import discord

from twosided import class_jobs
from twosided.answer import Plot
from twosided.classroom import wording
from twosided.classroom.questions import LETTERS, Question
from twosided.compute import Compute
from twosided_cogs.cards import Button, control_id, entered

PRIMARY = discord.ButtonStyle.primary
NUMBER = "number"
"""The route that opens a form for a number, and then sends it on to the route that follows in the custom_id."""


def answer_buttons(question: Question, route: str, *parts: object) -> list[Button]:
    """The handler of `route` gets the parts, and then a letter, which is empty when a number was typed."""
    if not question.options:
        return [Button("Answer", control_id(NUMBER, route, *parts, ""), PRIMARY)]
    return [Button(letter, control_id(route, *parts, letter), PRIMARY) for letter in LETTERS[: len(question.options)]]


def response_of(interaction: discord.Interaction, letter: str) -> str:
    return letter or wording.read_response(entered(interaction) or "")


async def plots_of(question: Question, compute: Compute, user: int, *, urgent: bool = False) -> list[Plot]:
    if not question.has_plot:
        return []
    return [await compute.cached(class_jobs.question_plot, question.source, question.seed, user=user, urgent=urgent)]


def page_buttons(place: int, size: int, route: str, key: str) -> list[Button]:
    turns = (("Back", place - 1), ("Next", place + 1))
    return [Button(label, control_id(route, key, to)) for label, to in turns if 0 <= to < size]
