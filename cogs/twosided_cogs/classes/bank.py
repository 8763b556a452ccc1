"""/bank: a teacher's own questions."""

from contextlib import suppress
from pathlib import PurePath

import discord
from discord import app_commands

from twosided import class_jobs
from twosided.classroom import wording
from twosided.classroom.banks import Bank
from twosided.errors import Refusal
from twosided.markup import counted, escape, shorten
from twosided.spreadsheets import Format
from twosided.store import banks
from twosided.store.banks import StoredBank
from twosided.store.database import Database
from twosided_cogs import options
from twosided_cogs.cards import Button, Card, control_id
from twosided_cogs.classes.hosts import host
from twosided_cogs.classes.question_cards import PRIMARY, page_buttons
from twosided_cogs.services import TwosidedCog, control, download, replying, suggestions

_NAME = "The bank's name"
_LONGEST_NAME = 60
_REMARKS_SHOWN = 6


async def bank_names(database: Database, interaction: discord.Interaction, typed: str) -> options.Choices:
    with suppress(Refusal):
        saved = await banks.saved(database, (await host(interaction, database)).guild_id)
        return suggestions(typed, {bank.name: f"{bank.name} ({counted(bank.size, 'question')})" for bank in saved})
    return []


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
    ) -> Card:
        importer = await host(interaction, self.database)
        name = " ".join((name or PurePath(file.filename).stem).split())[:_LONGEST_NAME].strip() or "questions"
        if old := await banks.find(self.database, importer.guild_id, name):
            importer.check_owns(old)
        read, questions = await self.compute.run(class_jobs.bank_to_store, await download(file), user=importer.user_id)
        remarks, attachments = _remarks(read)
        if not questions:
            return Card(f"### No question could be taken from that file\n{remarks}", attachments=attachments)
        draft = StoredBank(importer.guild_id, name, len(questions), importer.user_id)
        await banks.add_draft(self.database, draft, questions)
        replaces = f" Saving replaces the bank of that name, which has {counted(old.size, 'question')}." if old else ""
        text = (
            f"### Preview of {escape(name)}: {counted(draft.size, 'question')}\n"
            f"Read as {read.format}. **Nothing is saved yet.**{replaces}\n\n{remarks}\n\n"
            f"**The first question**\n{shorten(wording.posed(read.questions[0], with_key=True), 1200)}"
        )
        key = f"{draft.id:x}"
        buttons = [
            Button("Save", control_id("bank-save", key, f"{old.id:x}" if old else ""), PRIMARY),
            Button("See every question", control_id("bank-open", key)),
            Button("Discard", control_id("bank-remove", key)),
        ]
        return Card(text, rows=[buttons], attachments=attachments)

    @group.command(description="Download a spreadsheet to fill in with your own questions")
    @app_commands.describe(format="xlsx (default) or csv")
    @replying()
    async def template(self, interaction: discord.Interaction, format: Format = "xlsx") -> Card:
        data = await self.compute.run(class_jobs.bank_file, None, format, user=interaction.user.id)
        return Card(
            "Replace the examples with your questions, then use `/bank import`.",
            attachments={f"template.{format}": data},
        )

    @group.command(name="list", description="This server's banks")
    @replying()
    async def list_(self, interaction: discord.Interaction) -> Card:
        saved = await banks.saved(self.database, (await host(interaction, self.database)).guild_id)
        lines = [
            f"- **{escape(bank.name)}**: {counted(bank.size, 'question')}{', open for practice' * bank.is_open}"
            for bank in saved
        ]
        if len(text := "\n".join(lines)) > 3800:
            names = "\n".join(f"{bank.name}: {bank.size}" for bank in saved)
            return Card(f"This server has {len(saved)} banks.", attachments={"banks.txt": names.encode()})
        return Card(text or "This server has no banks yet. `/bank template` and `/bank import` make one.")

    @group.command(description="Read through a bank, with its answers")
    @app_commands.describe(name=_NAME, question="The number of the question to start at")
    @replying()
    async def preview(
        self, interaction: discord.Interaction, name: str, question: app_commands.Range[int, 1] = 1
    ) -> Card:
        return await self._page(await self._own(interaction, name=name), question - 1)

    @group.command(description="Download a bank, in a form that imports again unchanged")
    @app_commands.describe(name=_NAME, format="csv (default) or xlsx")
    @replying()
    async def export(self, interaction: discord.Interaction, name: str, format: Format = "csv") -> Card:
        bank = await self._own(interaction, name=name)
        bodies = await banks.bodies(self.database, bank)
        data = await self.compute.run(class_jobs.bank_file, bodies, format, user=interaction.user.id)
        return Card(f"**{escape(bank.name)}**: {counted(bank.size, 'question')}.", attachments={f"bank.{format}": data})

    @group.command(description="Let students practise on a bank, and so see its answers")
    @app_commands.describe(name=_NAME, open="True (default) opens it, and False closes it again")
    @replying()
    async def practice(self, interaction: discord.Interaction, name: str, open: bool = True) -> Card:
        await banks.set_open(self.database, bank := await self._own(interaction, name=name), open)
        return Card(f"**{escape(bank.name)}** is now {'in' if open else 'out of'} `/practice` in this server.")

    @group.command(description="Delete a bank. Past quizzes keep their questions")
    @app_commands.describe(name=_NAME)
    @replying()
    async def remove(self, interaction: discord.Interaction, name: str) -> Card:
        bank = await self._own(interaction, name=name)
        confirm = Button("Delete it", control_id("bank-remove", f"{bank.id:x}", "saved"), discord.ButtonStyle.danger)
        return Card(f"Delete **{escape(bank.name)}** and its {counted(bank.size, 'question')}?", rows=[[confirm]])

    @preview.autocomplete("name")
    @export.autocomplete("name")
    @practice.autocomplete("name")
    @remove.autocomplete("name")
    async def names(self, interaction: discord.Interaction, typed: str) -> options.Choices:
        return await bank_names(self.database, interaction, typed)

    @control("bank-save")
    @replying(in_place=True)
    async def save(self, interaction: discord.Interaction, key: str, announced: str) -> Card:
        draft = await self._own(interaction, key=key)
        old = await banks.find(self.database, draft.guild_id, draft.name)
        if old and f"{old.id:x}" not in (key, announced):
            raise Refusal("Another bank has taken that name since this preview. Import the file again.")
        await banks.save(self.database, draft, old)
        closed = " The new version is out of `/practice` until you use `/bank practice`." * bool(
            old and old.is_open and old != draft
        )
        return Card(
            f"Saved **{escape(draft.name)}**: {counted(draft.size, 'question')}. Pick it as `bank` in `/quiz "
            f"start`.{closed}"
        )

    @control("bank-remove")
    @replying(in_place=True)
    async def discard(self, interaction: discord.Interaction, key: str, even_if_saved: str = "") -> Card:
        bank = await self._own(interaction, key=key)
        if bank.is_saved and not even_if_saved:
            raise Refusal("That bank is already saved. `/bank remove` deletes it.")
        await banks.remove(self.database, bank)
        return Card(f"**{escape(bank.name)}** is {'deleted' if bank.is_saved else 'discarded'}.")

    @control("bank-open")
    @replying()
    async def open_draft(self, interaction: discord.Interaction, key: str) -> Card:
        return await self._page(await self._own(interaction, key=key), 0)

    @control("bank-page")
    @replying(in_place=True)
    async def turn_page(self, interaction: discord.Interaction, key: str, position: str) -> Card:
        return await self._page(await self._own(interaction, key=key), int(position))

    async def _own(self, interaction: discord.Interaction, *, name: str = "", key: str = "") -> StoredBank:
        asker = await host(interaction, self.database)
        finding = (
            banks.get(self.database, asker.guild_id, int(key, 16))
            if key
            else banks.named(self.database, asker.guild_id, name)
        )
        asker.check_owns(bank := await finding)
        return bank

    async def _page(self, bank: StoredBank, position: int) -> Card:
        position = min(position, bank.size - 1)
        (question,) = await banks.questions(self.database, bank, [position])
        topic = f"-# {escape(question.topic)}\n" * bool(question.topic)
        text = (
            f"### {escape(bank.name)}: question {position + 1:,} of {bank.size:,}\n{topic}"
            f"{wording.posed(question, with_key=True)}\n\n{wording.solution(question)}"
        )
        return Card(text, rows=[page_buttons(position, bank.size, "bank-page", f"{bank.id:x}")])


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
