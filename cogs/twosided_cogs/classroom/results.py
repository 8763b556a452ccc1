"""What a host does with an activity once it has answers: find, see, export and void."""

from dataclasses import replace
from datetime import UTC, datetime

from twosided.classroom import records
from twosided.classroom.activities import Activity, Graded
from twosided.classroom.grading import Gradebook
from twosided.classroom.homework import Homework
from twosided.classroom.lab import Lab
from twosided.core.errors import Refusal
from twosided.core.markup import counted, escape, one_line, shorten
from twosided.core.spreadsheets import Format
from twosided.store import activities, marks, participation
from twosided.store.activities import Some
from twosided.workers import class_jobs
from twosided_cogs.answers import text_of
from twosided_cogs.classroom.hosts import Host
from twosided_cogs.messages import Message
from twosided_cogs.services import Services
from twosided_cogs.suggestions import value_meant

_SEARCHED = 500


def label(activity: Activity) -> str:
    begun = datetime.fromtimestamp(activity.created_at, UTC)
    return f"{begun:%Y-%m-%d %H:%M} UTC · {activity.kind} · {activity.title}"


def labels(newest_first: list[Some]) -> dict[str, str]:
    """By the value that autocomplete gives for each. No two are the same, since a label may come back as the value."""
    found, times = {}, dict[str, int]()
    for each in reversed(newest_first):
        text = shorten(label(each), 94)
        times[text] = times.get(text, 0) + 1
        found[f"{each.id:x}"] = text if times[text] == 1 else f"{text} ({times[text]})"
    return dict(reversed(found.items()))


class Results:
    def __init__(self, services: Services) -> None:
        self.services, self.database, self.compute = services, services.database, services.compute

    async def listed(self, asker: Host, kind: type[Some]) -> list[Some]:
        return await activities.find(self.database, kind, asker.guild_id, most=_SEARCHED)

    async def chosen(self, asker: Host, kind: type[Some], key: str | None, *, prefers_open: bool = False) -> Some:
        """The one that was picked, or else this channel's latest, or else the server's."""
        known = await self.listed(asker, kind)
        picked = key and value_meant(key, labels(known))
        if not (found := [each for each in known if picked in (None, f"{each.id:x}")]):
            advice = f"Pick a {kind.kind} from the list that appears as you type."
            raise Refusal(advice if key else f"This server has had no {kind.kind} yet.")
        return min(
            found, key=lambda each: (prefers_open and each.phase == "ended", each.channel_id != asker.channel_id)
        )

    async def report_message(self, asker: Host, activity: Graded) -> Message:
        reply = await self.compute.run(class_jobs.report, await self._book(asker, activity), user=asker.user_id)
        return Message(text_of(reply), reply.plots)

    async def grades_message(self, asker: Host, activity: Graded, format: Format) -> Message:
        book, lines = await self._book(asker, activity), ["In a study group, only totals."]
        if asker.sees_students_of(activity):
            lines = [f"{counted(len(book.students), 'student')}, a row each."]
            if blank := len(book.students) - len(book.packed_responses):
                lines.append(f"{blank:,} answered nothing.")
        return await self._file_message(asker, book, format, lines)

    async def attendance_message(self, asker: Host, lab: Lab, format: Format) -> Message:
        asker.check_sees(lab)
        attendance = await participation.attendance(self.database, lab)
        if not asker.sees_students_of(lab):
            raise Refusal(f"In a study group there are only totals: {len(attendance.students):,} took part.")
        about = (
            f"{counted(len(attendance.students), 'student')}, a row each. `answered` is 0 for those who only joined."
        )
        return await self._file_message(asker, attendance, format, [about])

    async def void_message(self, asker: Host, activity: Graded, number: int, is_void: bool) -> Message:
        asker.check_runs(activity)
        if number > activity.asked:
            raise Refusal(f"That {activity.kind} has asked only {counted(activity.asked, 'question')}.")
        await marks.set_void(self.database, activity, number - 1, is_void)
        self.services.board.recount(activity)
        question = await marks.class_question(self.database, activity.guild_id, activity.id, number - 1)
        outcome = "no longer counts. `restore:True` undoes this" if is_void else "counts again"
        stem = escape(one_line(question.text, 200))
        return Message(f"Question {number} of **{escape(activity.title)}** {outcome}. Everyone is regraded.\n> {stem}")

    async def _book(self, asker: Host, activity: Graded) -> Gradebook:
        asker.check_sees(activity)
        if isinstance(activity, Homework) and asker.sees_students_of(
            activity
        ):  # a teacher need not wait for the deadline
            activity = replace(activity, phase="ended")
        book = await marks.gradebook(self.database, activity)
        if not book.revealed:
            raise Refusal(f"Nothing in that {activity.kind} has closed yet, so there are no results.")
        return book

    async def _file_message(
        self, asker: Host, record: Gradebook | records.Attendance, format: Format, about: list[str]
    ) -> Message:
        activity = record.activity
        by_student = asker.sees_students_of(activity)
        data = await self.compute.run(class_jobs.grades, record, format, by_student, user=asker.user_id, lane="bulk")
        lines = [f"**{escape(label(activity))}**", " ".join([*about, records.withdrawals(activity)]).strip()]
        if by_student and format == "csv":
            lines.append("-# Excel rounds long ids when it opens a CSV. Use `format:xlsx` to keep every digit.")
        return Message("\n".join(lines), attachments={f"{records.file_name(activity)}.{format}": data})
