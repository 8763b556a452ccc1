"""The parts of a message that ask a question, shared by quizzes, homework and practice."""

from collections.abc import Callable
from dataclasses import replace

import discord

from twosided.core.answer import Plot
from twosided.core.errors import Ambiguous, Refusal
from twosided.questions import wording
from twosided.questions.question import LETTERS, Question
from twosided.workers import class_jobs
from twosided.workers.compute import Compute
from twosided.workers.fair_queue import Lane
from twosided_cogs.controls import PREFIX, Answering, Control, TypeNumber
from twosided_cogs.forms import entered
from twosided_cogs.messages import LONGEST_CUSTOM_ID, PRIMARY, Button, Message, RefusalWithControls


def answer_buttons(question: Question, control: Answering) -> list[Button]:
    if not question.options:
        return [Button("Answer", TypeNumber(control.custom_id.removeprefix(PREFIX)), PRIMARY)]
    return [Button(letter, replace(control, response=letter), PRIMARY) for letter in LETTERS[: len(question.options)]]


def response_to(question: Question, interaction: discord.Interaction, control: Answering) -> str:
    """What was pressed or typed. A number that could be read two ways is refused, with a button for each."""
    try:
        return control.response or wording.read_response(question, entered(interaction) or "")
    except Ambiguous as doubt:
        buttons = [Button(label, replace(control, response=each), PRIMARY) for label, each in doubt.readings.items()]
        if any(len(button.control.custom_id) > LONGEST_CUSTOM_ID for button in buttons):
            raise Refusal(f"{doubt} Please type it again, with fewer digits.") from doubt
        raise RefusalWithControls(Message(str(doubt), rows=[buttons])) from doubt


async def plots_of(question: Question, compute: Compute, user: int, *, urgent: bool = False) -> list[Plot]:
    if not question.has_plot:
        return []
    lane: Lane = "urgent" if urgent else "usual"
    return [await compute.cached(class_jobs.question_plot, question.source, question.seed, user=user, lane=lane)]


def page_buttons(place: int, size: int, turn_to: Callable[[int], Control]) -> list[Button]:
    turns = (("Back", place - 1), ("Next", place + 1))
    return [Button(label, turn_to(to)) for label, to in turns if 0 <= to < size]
