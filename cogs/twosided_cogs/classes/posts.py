"""What the channel shows for a quiz, a homework or a lab. It is always drawn from what is stored."""

from twosided import class_jobs
from twosided.classroom import wording
from twosided.classroom.activities import Activity
from twosided.classroom.labs import LABS
from twosided.compute import Compute
from twosided.markup import counted, escape
from twosided.store import activities, participation
from twosided.store.database import Database
from twosided_cogs.answers import AnswerCards, text_of
from twosided_cogs.cards import Button, Card, control_id
from twosided_cogs.classes.question_cards import PRIMARY, answer_buttons, plots_of

_NOBODY = 0
"""As the owner of a public post's links, so that every click gets a private copy."""


class Posts:
    def __init__(self, database: Database, compute: Compute, cards: AnswerCards) -> None:
        self._database, self._compute, self._cards = database, compute, cards

    async def card(self, activity: Activity) -> Card:
        match activity.kind, activity.phase:
            case "lab", "ended":
                return await self._lab_reveal(activity)
            case "lab", _:
                return await self._lab_invitation(activity)
            case _, "ended":
                return await self._finale(activity)
            case "homework", _:
                return _homework(activity)
            case _, "open":
                return await self._question(activity)
        return await self._reveal(activity)

    async def left_behind(self, activity: Activity) -> Card:
        """The last form of a post, once the next one takes over."""
        if activity.kind == "quiz":
            return await self._reveal(activity, is_current=False)
        if activity.kind == "lab":
            return Card(f"### Lab: {LABS[activity.title].title}\nThis lab is over, and its results are below.")
        return Card(f"### Homework: {escape(activity.title)}\nThis homework is closed, and its solutions are below.")

    async def _question(self, quiz: Activity) -> Card:
        question = await activities.current_question(self._database, quiz)
        status = [counted(await activities.head_count(self._database, quiz), "answer") + " so far"]
        status += [f"closes <t:{quiz.timer_at:.0f}:R>"] if quiz.timer_at else []
        again = "\n**Discuss it with a neighbour, then vote again.** Your first vote stands unless you do."
        text = f"{_heading(quiz)}{again * (quiz.round > 1)}\n{wording.posed(question)}\n\n-# {' · '.join(status)}"
        moves = {"close": "Close"} | ({"revote": "Discuss and vote again"} if quiz.round == 1 else {})
        rows = [
            answer_buttons(question, "vote", f"{quiz.id:x}", quiz.position),
            _host_buttons(quiz, moves),
            [Button("Host: Stop the quiz", control_id("stop?", f"{quiz.id:x}"))],
        ]
        return Card(text, await plots_of(question, self._compute, quiz.id, urgent=True), rows)

    async def _reveal(self, quiz: Activity, *, is_current: bool = True) -> Card:
        book = await activities.gradebook(self._database, quiz, position=quiz.position)
        question = book.question(quiz.position)
        votes = await self._compute.run(class_jobs.votes, book, user=quiz.id, urgent=True)
        outcome = [f"**{votes.headline}** {wording.solution(question)}", *votes.paragraphs]
        if quiz.position in book.voided:
            outcome.append(wording.VOID)
        moves = {"next": "Finish" if quiz.is_last else "Next question"}
        if not is_current:
            moves = {}
        elif quiz.timer_at:
            outcome.append(f"-# Moving on <t:{quiz.timer_at:.0f}:R>")
            moves["hold"] = "Wait"
        elif quiz.seconds:
            outcome.append("-# Waiting for the host")
        ending = "\n\n".join(outcome)
        text = f"{_heading(quiz)}\n{wording.recalled(question, 3900 - len(ending))}\n\n{ending}"
        plots = [*await plots_of(question, self._compute, quiz.id, urgent=True), *votes.plots]
        feedback = Button("My feedback", control_id("feedback", f"{quiz.id:x}", quiz.position), PRIMARY)
        return Card(text, plots, [[feedback], _host_buttons(quiz, moves)])

    async def _finale(self, activity: Activity) -> Card:
        book = await activities.gradebook(self._database, activity)
        summary = await self._compute.run(class_jobs.finale, book, user=activity.id, urgent=True)
        key = f"{activity.id:x}"
        buttons = [Button("My score", control_id("score", key), PRIMARY)]
        if activity.kind == "homework":
            buttons.append(Button("My solutions", control_id("paper", key, ""), PRIMARY))
        buttons.append(Button("Join or leave the leaderboard", control_id("listing", key)))
        over = "The solutions are out" if activity.kind == "homework" else "The quiz is over"
        return Card(f"### {over}: {escape(activity.title)}\n{summary}\n-# Scores are private.", rows=[buttons])

    async def _lab_invitation(self, activity: Activity) -> Card:
        lab, taking_part = LABS[activity.title], await activities.head_count(self._database, activity)
        join = Button(lab.join_label, control_id("lab", f"{activity.id:x}", "join"), PRIMARY)
        reveal = Button("Host: Reveal", control_id("lab-reveal", f"{activity.id:x}"))
        return Card(
            f"### Lab: {lab.title}\n{lab.invitation}\n-# {taking_part:,} taking part so far", rows=[[join], [reveal]]
        )

    async def _lab_reveal(self, lab: Activity) -> Card:
        states = await participation.lab_states(self._database, lab)
        reply = await self._compute.run(
            class_jobs.lab_reveal, lab.title, lab.seed, states, None, user=lab.id, urgent=True
        )
        mine = Button("Find my mark", control_id("lab-mark", f"{lab.id:x}"), PRIMARY)
        return Card(text_of(reply), reply.plots, [[mine, *await self._cards.buttons(reply.links, _NOBODY)]])


def _heading(quiz: Activity) -> str:
    return f"### Question {quiz.position + 1} of {quiz.size}"


def _host_buttons(quiz: Activity, moves: dict[str, str]) -> list[Button]:
    return [
        Button(f"Host: {label}", control_id("host", f"{quiz.id:x}", quiz.position, move))
        for move, label in moves.items()
    ]


def _homework(homework: Activity) -> Card:
    text = (
        f"### Homework: {escape(homework.title)}\n{counted(homework.size, 'question')}, due "
        f"<t:{homework.due_at:.0f}:F> (<t:{homework.due_at:.0f}:R>).\n"
        "You get one paper of your own. Each answer is saved as you give it, so you can leave and come back. "
        "Solutions come out after the deadline."
    )
    return Card(text, rows=[[Button("Start or continue", control_id("paper", f"{homework.id:x}", ""), PRIMARY)]])
