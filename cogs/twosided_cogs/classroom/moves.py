"""A host's moves in a live quiz or a homework, whether by command or by button."""

import time
from collections.abc import Callable

import discord

from twosided.classroom.homework import Homework
from twosided.classroom.quiz import ENOUGH_TO_MOVE_ON, Quiz
from twosided.core.errors import Refusal
from twosided.core.markup import counted, escape
from twosided.store import activities, marks, participation
from twosided.store.activities import Some
from twosided_cogs.classroom.hosts import host
from twosided_cogs.controls import AskToStop, Counting, HostMove, MoveQuiz, StopHomework, StopQuiz
from twosided_cogs.messages import DANGER, PRIMARY, Button, Message, RefusalWithControls
from twosided_cogs.services import Services, TwosidedCog, handles, is_on_private_message, replying

Move = Callable[[Quiz], Quiz]

_CLOSING: dict[HostMove, str] = {"close": "close it", "next": "go on", "stop": "stop"}
_EXTENSIONS_NAMED = 10


def _close_if_open(quiz: Quiz) -> Quiz:
    return quiz.closed(time.time(), moves_on=False) if quiz.phase == "open" else quiz


def _advance(quiz: Quiz) -> Quiz:
    return quiz.advanced(time.time())


def _steps(move: HostMove, *, skips: bool) -> tuple[Move, ...]:
    if skips:
        return (Quiz.ended if move == "stop" else _advance,)
    steps: dict[HostMove, tuple[Move, ...]] = {
        "close": (lambda quiz: quiz.closed(time.time()),),
        "revote": (lambda quiz: quiz.voting_again(time.time()),),
        "hold": (Quiz.held,),
        "next": (_close_if_open, _advance),
        "stop": (_close_if_open, Quiz.ended),
    }
    return steps[move]


async def move_quiz(services: Services, quiz: Quiz, order: MoveQuiz) -> Message:
    """Makes the move, unless most of the class would lose a point by it. Then the message asks what to do."""

    def check(latest: Quiz) -> Quiz:
        if latest.position != order.position:  # a double click, or two hosts at once, must not skip a question
            raise Refusal("The quiz has already moved on from that question.")
        if latest.is_unseen and order.move in ("close", "next"):
            raise Refusal("The class has not seen this question yet. If it does not appear, use `/quiz repost`.")
        if order.counting and latest.phase != "open":
            raise Refusal("That question has closed since. `/quiz void` drops it.")
        return latest

    await services.board.presence.landed(guild_id=quiz.guild_id)
    skips = order.counting == "skip"
    if check(quiz).phase == "open" and order.move in _CLOSING and not order.counting:
        answered, class_size = await marks.turnout(services.database, quiz)
        if 0 < answered < ENOUGH_TO_MOVE_ON * class_size:
            raise _Undecided(quiz, order.move, answered, class_size)
        skips = not answered and order.move != "close"
    steps = _steps(order.move, skips=skips)
    moved = await services.board.change(quiz, check, *steps, is_provisional=not order.counting)
    skipped = f"Question {quiz.position + 1} was skipped, and its answer stays hidden. " if skips else ""
    if moved.phase != "ended":
        state = "open for a second vote" if order.move == "revote" else moved.phase
        return Message(f"{skipped}Question {moved.position + 1} is {state}.")
    lines = [f"{skipped}The quiz is over. `/quiz results` shows how it went, and `/quiz export` has the grades."]
    for number in (position + 1 for position in await marks.voided_as_rushed(services.database, quiz)):
        lines.append(
            f"Question {number} closed before most of the class had answered, so it does not count. "
            f"`/quiz void question:{number} restore:True` counts it."
        )
    return Message("\n".join(lines))


class _Undecided(RefusalWithControls):
    def __init__(self, quiz: Quiz, move: HostMove, answered: int, class_size: int) -> None:
        def choice(counting: Counting) -> MoveQuiz:
            return MoveQuiz(quiz.id, quiz.position, move, counting)

        text = (
            f"Only {answered:,} of {class_size:,} students {'has' if answered == 1 else 'have'} answered question "
            f"{quiz.position + 1}, and it is still open. Should it count?\n"
            "- **Skip it:** nobody gains or loses a point, and its answer stays hidden.\n"
            f"- **Count it:** I {_CLOSING[move]}, and the other {class_size - answered:,} "
            "get no point for it."
        )
        super().__init__(
            Message(text, rows=[[Button("Skip it", choice("skip"), PRIMARY), Button("Count it", choice("count"))]])
        )


async def stop_homework(services: Services, homework: Homework, *, cancels_extensions: bool = False) -> Message:
    """Ends it, unless that would cut short someone's extension. Then the message asks what to do."""
    await services.board.presence.landed(guild_id=homework.guild_id)
    if not cancels_extensions and homework.phase == "open":
        extensions = await participation.extensions_after(
            services.database, homework, max(time.time(), homework.due_at)
        )
        if extensions:
            return _extensions_message(homework, extensions)
    await services.board.change(homework, Homework.ended)
    return Message(
        "The homework is over. `/quiz results` shows how it went, and `/quiz export` has the grades. "
        f"Pick **{escape(homework.title)}** as their `quiz`."
    )


def _extensions_message(homework: Homework, extensions: list[tuple[str, float]]) -> Message:
    lines = [f"**{escape(homework.title)}** has {counted(len(extensions), 'extension')} still running:"]
    lines += [f"- {escape(name)}, until <t:{until:.0f}:F>" for name, until in extensions[:_EXTENSIONS_NAMED]]
    if more := extensions[_EXTENSIONS_NAMED:]:
        lines.append(f"- and {len(more):,} more")
    lines.append("Ending it for everyone cancels that extra time, and shows the solutions. Nothing has changed yet.")
    buttons = [
        Button("Close it for the others", StopHomework(homework.id, "keep"), PRIMARY),
        Button("End it for everyone", StopHomework(homework.id, "cancel"), DANGER),
    ]
    return Message("\n".join(lines), rows=[buttons])


class HostButtons(TwosidedCog, name="Twosided quiz host"):
    @handles(MoveQuiz)
    @replying(in_place=True)
    async def press(self, interaction: discord.Interaction, order: MoveQuiz) -> Message | None:
        message = await move_quiz(self.services, await self._to_run(interaction, Quiz, order.activity), order)
        return message if is_on_private_message(interaction) else None

    @handles(AskToStop)
    @replying()
    async def ask_to_stop(self, interaction: discord.Interaction, control: AskToStop) -> Message:
        """The button is a thumb's width from the others, and a quiz can't be resumed."""
        quiz = await self._to_run(interaction, Quiz, control.activity)
        return Message(
            f"Stop the quiz at question {quiz.position + 1} of {quiz.size}? It can't be resumed.",
            rows=[[Button("Stop it", StopQuiz(quiz.id), DANGER)]],
        )

    @handles(StopQuiz)
    @replying(in_place=True)
    async def stop(self, interaction: discord.Interaction, control: StopQuiz) -> Message:
        quiz = await self._to_run(interaction, Quiz, control.activity)
        return await move_quiz(self.services, quiz, MoveQuiz(quiz.id, quiz.position, "stop"))

    @handles(StopHomework)
    @replying(in_place=True)
    async def settle_extensions(self, interaction: discord.Interaction, control: StopHomework) -> Message:
        homework = await self._to_run(interaction, Homework, control.activity)
        if control.extensions == "cancel":
            return await stop_homework(self.services, homework, cancels_extensions=True)
        homework = await self.services.board.change(homework, lambda latest: latest.due_now(time.time()))
        return Message(
            f"It is closed to everyone with no extension. The solutions come out <t:{homework.timer_at:.0f}:F>."
        )

    async def _to_run(self, interaction: discord.Interaction, kind: type[Some], activity_id: int) -> Some:
        presser = await host(interaction, self.database)
        activity = await activities.get(self.database, kind, presser.guild_id, activity_id)
        presser.check_runs(activity)
        return activity
