"""What a host does with a quiz or a homework once it has answers: see, export, void and purge."""

from dataclasses import replace
from datetime import UTC, datetime

import discord

from twosided import class_jobs
from twosided.classroom.activities import Activity, Kind
from twosided.classroom.grading import Gradebook
from twosided.errors import Refusal
from twosided.markup import counted, escape, one_line, shorten
from twosided.reading.times import read_day
from twosided.spreadsheets import Format
from twosided.store import activities, privacy
from twosided_cogs.answers import text_of
from twosided_cogs.cards import Button, Card, control_id
from twosided_cogs.classes.hosts import Host, host
from twosided_cogs.services import Services

GRADED: tuple[Kind, ...] = ("quiz", "homework")
_SEARCHED = 500


def label(activity: Activity) -> str:
    return f"{datetime.fromtimestamp(activity.created_at, UTC):%Y-%m-%d %H:%M} UTC · {activity.kind} · {activity.title}"


class Results:
    def __init__(self, services: Services) -> None:
        self.services, self.database, self.compute = services, services.database, services.compute

    async def listed(self, asker: Host, kinds: tuple[Kind, ...] = GRADED) -> dict[str, Activity]:
        """The newest first, by the value that autocomplete gives for each."""
        return {
            f"{each.id:x}": each for each in await activities.recent(self.database, asker.guild_id, kinds, _SEARCHED)
        }

    async def chosen(
        self, asker: Host, key: str | None, kinds: tuple[Kind, ...] = GRADED, *, prefers_open: bool = False
    ) -> Activity:
        """The one that was picked, or else this channel's latest, or else the server's."""
        known = await self.listed(asker, kinds)
        found = [each for value, each in known.items() if key in (None, value) or key == shorten(label(each), 100)]
        if not found:
            what = " or ".join(kinds)
            raise Refusal(
                f"Pick a {what} from the list that appears as you type."
                if key
                else f"This server has had no {what} yet."
            )
        return min(
            found, key=lambda each: (prefers_open and each.phase == "ended", each.channel_id != asker.channel_id)
        )

    async def _book(self, asker: Host, activity: Activity) -> Gradebook:
        if not (asker.is_teacher or activity.is_study_group):
            raise Refusal(f"That {activity.kind} was not the study group's, so only a teacher can see its results.")
        if activity.kind == "homework" and asker.sees_students_of(activity):  # a teacher need not wait for the deadline
            activity = replace(activity, phase="ended")
        book = await activities.gradebook(self.database, activity)
        if activity.size and not book.revealed:
            raise Refusal(f"Nothing in that {activity.kind} has closed yet, so there are no results.")
        return book

    async def report_card(self, asker: Host, key: str | None) -> Card:
        book = await self._book(asker, await self.chosen(asker, key))
        reply = await self.compute.run(class_jobs.report, book, user=asker.user_id)
        return Card(text_of(reply), reply.plots)

    async def export_card(self, asker: Host, activity: Activity, format: Format) -> Card:
        book, by_student = await self._book(asker, activity), asker.sees_students_of(activity)
        if activity.kind == "lab" and not by_student:
            raise Refusal(f"In a study group there are only totals: {len(book.students):,} took part.")
        data = await self.compute.run(class_jobs.grades, book, format, by_student, user=asker.user_id)
        about = (
            f"{counted(len(book.students), 'student')}, a row each." if by_student else "In a study group, only totals."
        )
        if by_student and activity.size and (blank := len(book.students) - len(book.packed_answers)):
            about += f" {blank:,} answered nothing."
        if by_student and format == "csv":
            about += "\n-# Excel rounds long ids when it opens a CSV. Use `format:xlsx` to keep every digit."
        name = f"{activity.kind}-{datetime.fromtimestamp(activity.created_at, UTC):%Y-%m-%d-%H%M}.{format}"
        return Card(f"**{escape(label(activity))}**\n{about}", attachments={name: data})

    async def void_card(self, asker: Host, key: str | None, number: int, is_void: bool) -> Card:
        activity = await self.chosen(asker, key)
        asker.check_runs(activity)
        asked = activity.position + 1 if activity.kind == "quiz" else activity.size
        if number > asked:
            raise Refusal(f"That {activity.kind} has asked only {counted(asked, 'question')}.")
        await activities.set_void(self.database, activity, number - 1, is_void)
        self.services.board.recount(activity)
        book = await activities.gradebook(self.database, activity, user=asker.user_id, position=number - 1)
        outcome = "no longer counts. `restore:True` undoes this" if is_void else "counts again"
        stem = escape(one_line(book.question(number - 1).text, 200))
        return Card(f"Question {number} of **{escape(activity.title)}** {outcome}. Everyone is regraded.\n> {stem}")

    async def purge_card(self, interaction: discord.Interaction, before: str) -> Card:
        guild_id, moment = await self._teachers_guild(interaction), read_day(before)
        if not (count := await privacy.count_results_before(self.database, moment, guild_id)):
            return Card(f"Nothing here is from before <t:{moment:.0f}:F>.")
        confirm = Button("Delete them for good", control_id("purge", f"{moment:.0f}"), discord.ButtonStyle.danger)
        return Card(
            f"This will delete **{counted(count, 'quiz, homework or lab', 'quizzes, homework or labs')}** from before "
            f"<t:{moment:.0f}:F>, with every answer. Export any grades that you need first.",
            rows=[[confirm]],
        )

    async def confirm_purge(self, interaction: discord.Interaction, moment: str) -> Card:
        count = await privacy.purge_results_before(
            self.database, float(moment), await self._teachers_guild(interaction)
        )
        return Card(f"Deleted {count:,}.")

    async def _teachers_guild(self, interaction: discord.Interaction) -> int:
        if not (asker := await host(interaction, self.database)).is_teacher:
            raise Refusal("Only someone with Manage Server, or with the host role, can delete results.")
        return asker.guild_id
