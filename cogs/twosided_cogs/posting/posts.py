"""What the channel shows for a quiz, a homework or a lab. It is always drawn from what is stored."""

from twosided.classroom.activities import Activity, Graded
from twosided.classroom.homework import Homework
from twosided.classroom.lab import Lab
from twosided.classroom.quiz import Quiz
from twosided.core.markup import counted, escape
from twosided.questions import wording
from twosided.store import marks, participation
from twosided.store.database import Database
from twosided.workers import class_jobs
from twosided.workers.compute import Compute
from twosided_cogs import controls
from twosided_cogs.answers import AnswerMessages, text_of
from twosided_cogs.messages import PRIMARY, Button, Message
from twosided_cogs.posting.questions import answer_buttons, plots_of

_NOBODY = 0
"""As the owner of a public post's links, so that every click gets a private copy."""


class Posts:
    def __init__(self, database: Database, compute: Compute, answers: AnswerMessages) -> None:
        self._database, self._compute, self._answers = database, compute, answers

    async def message(self, activity: Activity) -> Message:
        match activity:
            case Lab(phase="ended"):
                return await self._lab_reveal(activity)
            case Lab():
                return await self._lab_invitation(activity)
            case Homework(phase="ended"):
                solutions = Button("My solutions", controls.TurnPaper(activity.id), PRIMARY)
                return await self._finale(activity, "The solutions are out", solutions)
            case Homework():
                return _homework(activity)
            case Quiz(phase="ended"):
                return await self._finale(activity, "The quiz is over")
        assert isinstance(activity, Quiz)
        return await (self._question(activity) if activity.phase == "open" else self._reveal(activity))

    async def left_behind(self, activity: Activity) -> Message:
        """The last form of a post, once the next one takes over."""
        match activity:
            case Quiz(phase="open"):
                return Message(f"{_heading(activity)}\n{wording.SKIPPED}")
            case Quiz():
                return await self._reveal(activity, is_current=False)
            case Lab():
                return Message(f"### Lab: {activity.setup.title}\nThis lab is over, and its results are below.")
        return Message(f"### Homework: {escape(activity.title)}\nThis homework is closed, and its solutions are below.")

    async def _question(self, quiz: Quiz) -> Message:
        question = await marks.class_question(self._database, quiz.guild_id, quiz.id, quiz.position)
        turnout = await marks.turnout(self._database, quiz, this_vote=True)
        status = [f"{counted(turnout.answered, 'answer')} so far"]
        if quiz.seconds:
            status.append(f"closes <t:{quiz.timer_at:.0f}:R>" if quiz.timer_at else "open until the host closes it")
        again = "\n**Discuss it with a neighbour, then vote again.** Your first vote stands unless you do."
        text = f"{_heading(quiz)}{again * (quiz.round > 1)}\n{wording.posed(question)}\n\n-# {' · '.join(status)}"
        moves: dict[controls.HostMove, str] = {"close": "Close"}
        if quiz.round == 1:
            moves["revote"] = "Discuss and vote again"
        rows = [
            answer_buttons(question, controls.CastVote(quiz.id, quiz.position)),
            _host_buttons(quiz, moves),
            [Button("Host: Stop the quiz", controls.AskToStop(quiz.id))],
        ]
        return Message(text, await plots_of(question, self._compute, quiz.id, urgent=True), rows)

    async def _reveal(self, quiz: Quiz, *, is_current: bool = True) -> Message:
        book = await marks.gradebook(self._database, quiz, position=quiz.position)
        question = book.question(quiz.position)
        votes = await self._compute.run(class_jobs.votes, book, quiz.position, user=quiz.id, lane="urgent")
        outcome = [f"**{votes.headline}** {wording.solution(question)}", *votes.paragraphs]
        if quiz.position in book.voided:
            outcome.append(wording.VOID)
        moves: dict[controls.HostMove, str] = {"next": "Finish" if quiz.is_last else "Next question"}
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
        feedback = Button("My feedback", controls.ShowFeedback(quiz.id, quiz.position), PRIMARY)
        return Message(text, plots, [[feedback], _host_buttons(quiz, moves)])

    async def _finale(self, activity: Graded, heading: str, *more: Button) -> Message:
        book = await marks.gradebook(self._database, activity)
        summary = await self._compute.run(class_jobs.finale, book, user=activity.id, lane="urgent")
        score = Button("My score", controls.ShowScore(activity.id), PRIMARY)
        listing = Button("Join or leave the leaderboard", controls.ToggleListing(activity.id))
        text = f"### {heading}: {escape(activity.title)}\n{summary}\n-# Scores are private."
        return Message(text, rows=[[score, *more, listing]])

    async def _lab_invitation(self, lab: Lab) -> Message:
        count = await marks.head_count(self._database, lab)
        join = Button(lab.setup.join_label, controls.TakeTurn(lab.id, "join"), PRIMARY)
        text = f"### Lab: {lab.setup.title}\n{lab.setup.invitation}\n-# {count:,} taking part so far"
        return Message(text, rows=[[join], [Button("Host: Reveal", controls.RevealLab(lab.id))]])

    async def _lab_reveal(self, lab: Lab) -> Message:
        states = await participation.lab_states(self._database, lab)
        reply = await self._compute.run(
            class_jobs.lab_reveal, lab.title, lab.seed, states, None, user=lab.id, lane="urgent"
        )
        mine = Button("Find my mark", controls.FindMark(lab.id), PRIMARY)
        return Message(text_of(reply), reply.plots, [[mine, *await self._answers.buttons(reply.links, _NOBODY)]])


def _heading(quiz: Quiz) -> str:
    return f"### Question {quiz.position + 1} of {quiz.size}"


def _host_buttons(quiz: Quiz, moves: dict[controls.HostMove, str]) -> list[Button]:
    return [Button(f"Host: {label}", controls.MoveQuiz(quiz.id, quiz.position, move)) for move, label in moves.items()]


def _homework(homework: Homework) -> Message:
    text = (
        f"### Homework: {escape(homework.title)}\n{counted(homework.size, 'question')}, due "
        f"<t:{homework.due_at:.0f}:F> (<t:{homework.due_at:.0f}:R>).\n"
        "You get one paper of your own. Each answer is saved as you give it, so you can leave and come back. "
        "Solutions come out after the deadline."
    )
    return Message(text, rows=[[Button("Start or continue", controls.TurnPaper(homework.id), PRIMARY)]])
