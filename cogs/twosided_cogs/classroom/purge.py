"""/quiz purge. The button that deletes comes in the same message as a copy of all that it deletes."""

import asyncio
import io
import time
import zipfile
from dataclasses import replace

import discord

from twosided.classroom.activities import Activity, Graded
from twosided.classroom.grading import Gradebook
from twosided.classroom.lab import Lab
from twosided.classroom.records import Attendance
from twosided.core.errors import Refusal
from twosided.core.markup import counted
from twosided.store import marks, participation, purging, tokens
from twosided.workers import class_jobs
from twosided_cogs.classroom.hosts import guild_of, manages_server
from twosided_cogs.controls import OfferPurge, PurgeExported
from twosided_cogs.messages import DANGER, Button, Message
from twosided_cogs.services import Services, TwosidedCog, handles, replying

_LONGEST_SECONDS = 600
"""A reply has to go out within 15 minutes."""


def _managers_guild(interaction: discord.Interaction) -> int:
    if not manages_server(interaction):
        raise Refusal("Only someone with Manage Server can delete results.")
    return guild_of(interaction)


async def _record(services: Services, activity: Activity) -> Gradebook | Attendance:
    if isinstance(activity, Lab):
        return await participation.attendance(services.database, activity)
    assert isinstance(activity, Graded)
    return await marks.gradebook(services.database, replace(activity, phase="ended"))


def _zipped(files: dict[str, bytes], into: io.BytesIO) -> None:
    with zipfile.ZipFile(into, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


async def offer(services: Services, interaction: discord.Interaction, moment: float) -> Message:
    """Covers the oldest results, as many as fit in one file."""
    old = await purging.results_before(services.database, moment, _managers_guild(interaction))
    if not old:
        return Message(f"Nothing here is from before <t:{moment:.0f}:F>.")
    archive, copied, whole, deadline = io.BytesIO(), 0, b"", time.monotonic() + _LONGEST_SECONDS
    for number, activity in enumerate(old, 1):
        record = await _record(services, activity)
        files = await services.compute.run(class_jobs.archive, record, number, user=interaction.user.id, lane="bulk")
        await asyncio.to_thread(_zipped, files, archive)
        if copied and (archive.getbuffer().nbytes > interaction.filesize_limit or time.monotonic() > deadline):
            break
        copied, whole = number, archive.getvalue()
    key = await tokens.keep(services.database, " ".join(f"{each.id:x}" for each in old[:copied]))
    lines = [
        f"This will delete **{counted(copied, 'quiz, homework or lab', 'quizzes, homework or labs')}** from before "
        f"<t:{moment:.0f}:F>, with every answer. The file has their questions and grades. **Download it first.**"
    ]
    if copied < len(old):
        lines.append(f"Those are the oldest that fit in one file. Run this again for the other {len(old) - copied:,}.")
    button = Button("Delete them for good", PurgeExported(key), DANGER)
    return Message("\n".join(lines), rows=[[button]], attachments={"results.zip": whole})


class Purge(TwosidedCog, name="Twosided purge"):
    @handles(OfferPurge)
    @replying()
    async def offer_again(self, interaction: discord.Interaction, control: OfferPurge) -> Message:
        return await offer(self.services, interaction, control.moment)

    @handles(PurgeExported)
    @replying()
    async def confirm(self, interaction: discord.Interaction, control: PurgeExported) -> Message:
        """In a message of its own, so that the file stays."""
        old = await purging.results_before(self.database, time.time(), _managers_guild(interaction))
        exported = set((await tokens.recall(self.database, control.ids_key)).split())
        count = await purging.purge_results(self.database, [each.id for each in old if f"{each.id:x}" in exported])
        return Message(f"Deleted {count:,}. The file above is now the only copy.")
