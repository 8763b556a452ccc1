"""/bank: a teacher's own questions."""

import re
from contextlib import suppress
from functools import partial
from pathlib import PurePath

import discord
from discord import app_commands

from twosided.banks.bank import Bank
from twosided.core.errors import Refusal
from twosided.core.markup import counted, escape, shorten
from twosided.core.spreadsheets import Format
from twosided.questions import wording
from twosided.store import banks, purging
from twosided.store.banks import StoredBank
from twosided.store.database import Database
from twosided.workers import class_jobs
from twosided_cogs import options
from twosided_cogs.classroom.hosts import Host, host
from twosided_cogs.controls import OnBank, OpenBank, RemoveBank, SaveBank, TurnBank
from twosided_cogs.messages import DANGER, PRIMARY, Button, Message
from twosided_cogs.posting.questions import page_buttons
from twosided_cogs.services import TwosidedCog, download, handles, name_of, replying
from twosided_cogs.suggestions import Choices, suggestions

_NAME = "The bank's name"
_LONGEST_NAME = 60
_REMARKS_SHOWN = 6


async def bank_names(database: Database, interaction: discord.Interaction, typed: str) -> Choices:
    with suppress(Refusal):
        saved = await banks.saved(database, (await host(interaction, database)).guild_id)
        return suggestions(typed, {bank.name: f"{bank.name} ({counted(bank.size, 'question')})" for bank in saved})
    return []


async def bank_meant(database: Database, guild_id: int, sent: str) -> StoredBank:
    """By its name, or by its label in the suggestions, even one from before its size changed."""
    by_name = await banks.find(database, guild_id, sent)
    return by_name or await banks.named(database, guild_id, re.sub(r" \([\d,]+ questions?\)\s*$", "", sent))


class Banks(TwosidedCog, name="Twosided bank"):
    group = app_commands.Group(name="bank", description="Your own quiz questions", allowed_contexts=options.IN_SERVERS)

    @group.command(name="import", description="Import questions from CSV, XLSX, GIFT, Aiken or Moodle XML")
    @app_commands.describe(file="The questions; /bank template gives an example", name="A name: the file's by default")
    @replying()
    async def import_(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        name: app_commands.Range[str, 1, _LONGEST_NAME] | None = None,
    ) -> Message:
        importer = await host(interaction, self.database)
        name = " ".join((name or PurePath(name_of(file)).stem).split())[:_LONGEST_NAME].strip() or "questions"
        if old := await banks.find(self.database, importer.guild_id, name):
            importer.check_deletes(old)
        read, questions = await self.compute.run(
            class_jobs.bank_to_store, await download(file), user=importer.user_id, lane="bulk"
        )
        remarks, attachments = _remarks(read)
        if not questions:
            return Message(f"### No question could be taken from that file\n{remarks}", attachments=attachments)
        draft = StoredBank(importer.guild_id, name, len(questions), importer.user_id)
        await banks.add_draft(self.database, draft, questions)
        replaces = ""
        if old:
            replaces = " Saving replaces the bank of that name. The file is a copy of that one."
            attachments |= await self._copy_of(old, interaction)
        text = (
            f"### Preview of {escape(name)}: {counted(draft.size, 'question')}\n"
            f"Read as {read.format}. **Nothing is saved yet.**{replaces}\n\n{remarks}\n\n"
            f"**The first question**\n{shorten(wording.posed(read.questions[0], with_key=True), 1200)}"
        )
        buttons = [
            Button("Save", SaveBank(draft.id, f"{old.id:x}" if old else ""), PRIMARY),
            Button("See every question", OpenBank(draft.id)),
            Button("Discard", RemoveBank(draft.id)),
        ]
        return Message(text, rows=[buttons], attachments=attachments)

    @group.command(description="Download a spreadsheet to fill in with your own questions")
    @app_commands.describe(format="xlsx (default) or csv")
    @replying()
    async def template(self, interaction: discord.Interaction, format: Format = "xlsx") -> Message:
        data = await self.compute.run(class_jobs.bank_file, None, format, user=interaction.user.id)
        return Message(
            "Replace the examples with your questions, then use `/bank import`.",
            attachments={f"template.{format}": data},
        )

    @group.command(name="list", description="This server's banks")
    @replying()
    async def list_(self, interaction: discord.Interaction) -> Message:
        saved = await banks.saved(self.database, (await host(interaction, self.database)).guild_id)
        lines = [
            f"- **{escape(bank.name)}**: {counted(bank.size, 'question')}"
            f"{', open for practice' if bank.is_open else ''}"
            for bank in saved
        ]
        if len(text := "\n".join(lines)) > 3800:
            names = "\n".join(f"{bank.name}: {bank.size}" for bank in saved)
            return Message(f"This server has {len(saved)} banks.", attachments={"banks.txt": names.encode()})
        return Message(text or "This server has no banks yet. `/bank template` and `/bank import` make one.")

    @group.command(description="Read through a bank, with its answers")
    @app_commands.describe(name=_NAME, question="The number of the question to start at")
    @replying()
    async def preview(
        self, interaction: discord.Interaction, name: str, question: app_commands.Range[int, 1] = 1
    ) -> Message:
        return await self._page(await self._named(interaction, name), question - 1)

    @group.command(description="Download a bank, in a form that imports again unchanged")
    @app_commands.describe(name=_NAME, format="csv (default) or xlsx")
    @replying()
    async def export(self, interaction: discord.Interaction, name: str, format: Format = "csv") -> Message:
        data = await self._file(bank := await self._named(interaction, name), format, interaction)
        return Message(
            f"**{escape(bank.name)}**: {counted(bank.size, 'question')}.", attachments={f"bank.{format}": data}
        )

    @group.command(description="Let students practise on a bank, and so see its answers")
    @app_commands.describe(name=_NAME, open="True (default) opens it, and False closes it again")
    @replying()
    async def practice(self, interaction: discord.Interaction, name: str, open: bool = True) -> Message:
        await banks.set_open(self.database, bank := await self._named(interaction, name), open)
        return Message(f"**{escape(bank.name)}** is now {'in' if open else 'out of'} `/practice` in this server.")

    @group.command(description="Delete a bank. Past quizzes keep their questions")
    @app_commands.describe(name=_NAME)
    @replying()
    async def remove(self, interaction: discord.Interaction, name: str) -> Message:
        (await host(interaction, self.database)).check_deletes(bank := await self._named(interaction, name))
        return Message(
            f"Delete **{escape(bank.name)}** and its {counted(bank.size, 'question')}? The file is a copy of them.",
            rows=[[Button("Delete it", RemoveBank(bank.id, "saved"), DANGER)]],
            attachments=await self._copy_of(bank, interaction),
        )

    @preview.autocomplete("name")
    @export.autocomplete("name")
    @practice.autocomplete("name")
    @remove.autocomplete("name")
    async def names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await bank_names(self.database, interaction, typed)

    @handles(SaveBank)
    @replying(in_place=True)
    async def save(self, interaction: discord.Interaction, control: SaveBank) -> Message:
        asker, draft = await self._pressed(interaction, control)
        old = None if draft.is_saved else await banks.find(self.database, draft.guild_id, draft.name)
        lines = [
            f"Saved **{escape(draft.name)}**: {counted(draft.size, 'question')}. Pick it as `bank` in `/quiz start`."
        ]
        copy = {}
        if old:
            if f"{old.id:x}" != control.replacing:
                raise Refusal("Another bank has taken that name since this preview. Import the file again.")
            asker.check_deletes(old)
            copy = await self._copy_of(old, interaction)
            lines.append("The file is the version that it replaced.")
            if old.is_open:
                lines.append("The new version is out of `/practice` until you use `/bank practice`.")
        await banks.save(self.database, draft, old)
        return Message(" ".join(lines), attachments=copy)

    @handles(RemoveBank)
    @replying(in_place=True)
    async def discard(self, interaction: discord.Interaction, control: RemoveBank) -> Message:
        asker, bank = await self._pressed(interaction, control)
        if bank.is_saved and not control.even_if:
            raise Refusal("That bank is already saved. `/bank remove` deletes it.")
        asker.check_deletes(bank)
        copy = await self._copy_of(bank, interaction) if bank.is_saved else {}
        await purging.purge_bank(self.database, bank.id)
        outcome = "deleted. `/bank import` can bring it back from the file" if bank.is_saved else "discarded"
        return Message(f"**{escape(bank.name)}** is {outcome}.", attachments=copy)

    @handles(OpenBank)
    @replying()
    async def open_draft(self, interaction: discord.Interaction, control: OpenBank) -> Message:
        return await self._page((await self._pressed(interaction, control))[1], 0)

    @handles(TurnBank)
    @replying(in_place=True)
    async def turn_page(self, interaction: discord.Interaction, control: TurnBank) -> Message:
        return await self._page((await self._pressed(interaction, control))[1], control.position)

    async def _named(self, interaction: discord.Interaction, name: str) -> StoredBank:
        asker = await host(interaction, self.database)
        asker.check_reads(bank := await bank_meant(self.database, asker.guild_id, name))
        return bank

    async def _pressed(self, interaction: discord.Interaction, control: OnBank) -> tuple[Host, StoredBank]:
        asker = await host(interaction, self.database)
        asker.check_reads(bank := await banks.get(self.database, asker.guild_id, control.bank))
        return asker, bank

    async def _file(self, bank: StoredBank, format: Format, interaction: discord.Interaction) -> bytes:
        bodies = await banks.bodies(self.database, bank)
        return await self.compute.run(class_jobs.bank_file, bodies, format, user=interaction.user.id, lane="bulk")

    async def _copy_of(self, bank: StoredBank, interaction: discord.Interaction) -> dict[str, bytes]:
        """What is handed over before a bank is deleted. A workbook is slower to make, but is compressed."""
        if len(data := await self._file(bank, "csv", interaction)) <= interaction.filesize_limit:
            return {"bank.csv": data}
        return {"bank.xlsx": await self._file(bank, "xlsx", interaction)}

    async def _page(self, bank: StoredBank, position: int) -> Message:
        position = min(position, bank.size - 1)
        (question,) = await banks.questions(self.database, bank, [position])
        topic = f"-# {escape(question.topic)}\n" if question.topic else ""
        text = (
            f"### {escape(bank.name)}: question {position + 1:,} of {bank.size:,}\n{topic}"
            f"{wording.posed(question, with_key=True)}\n\n{wording.solution(question)}"
        )
        return Message(text, rows=[page_buttons(position, bank.size, partial(TurnBank, bank.id))])


def _remarks(read: Bank) -> tuple[str, dict[str, bytes]]:
    """The first few problems and notes, and a file of them all if there are more or any had to be cut short."""
    text, whole, is_cut = [], [], False
    for heading, remarks in (("Not taken", read.problems), ("Taken, with a change", read.notes)):
        lines = [f"Line {remark.line}: {' '.join(remark.reason.split())}" for remark in remarks]
        shown = [shorten(escape(line), 180) for line in lines[:_REMARKS_SHOWN]]
        is_cut |= shown != [*map(escape, lines)]
        if lines:
            text += [f"**{heading}: {len(lines):,}**", *(f"- {line}" for line in shown)]
            whole += [heading, *lines, ""]
    if is_cut:
        return "\n".join([*text, "The attached file lists them all."]), {"problems.txt": "\n".join(whole).encode()}
    return "\n".join(text) or "Every question was taken as it is.", {}
