"""/setup and /mydata."""

import json
from typing import Literal

import discord
from discord import app_commands

from twosided.core.errors import Refusal
from twosided.core.markup import counted
from twosided.store import guilds, privacy
from twosided_cogs.classroom.hosts import guild_of, manages_server
from twosided_cogs.controls import DownloadMyData, ForgetMe
from twosided_cogs.messages import DANGER, Button, Message
from twosided_cogs.services import TwosidedCog, handles, replying


class Setup(TwosidedCog, name="Twosided setup"):
    @app_commands.command(description="Choose who may host quizzes and labs, and which methods lead")
    @app_commands.allowed_contexts(guilds=True)
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        role="People with this role host, and see grades",
        study_group="Let anyone host, and show only totals",
        clear_role="Go back to having no host role",
        methods="What leads in answers here: exact tests, or the textbook's z-tests and Wald intervals",
    )
    @replying()
    async def setup(
        self,
        interaction: discord.Interaction,
        role: discord.Role | None = None,
        study_group: bool | None = None,
        clear_role: bool = False,
        methods: Literal["exact", "textbook"] | None = None,
    ) -> Message:
        guild_id = guild_of(interaction)
        if not manages_server(interaction):  # a server's admins can override the command's default
            raise Refusal("Only someone with Manage Server can change the set-up.")
        if role and role.id == guild_id:
            raise Refusal("That would show everyone's grades to everyone. To let anyone host, use `study_group:True`.")
        changes: dict[str, int | None] = {} if study_group is None else {"is_study_group": study_group}
        if role or clear_role:
            changes["host_role_id"] = role.id if role else None
        if methods:
            changes["is_by_the_textbook"] = methods == "textbook"
        if changes:
            await guilds.change_setup(self.database, guild_id, **changes)
        current = await guilds.setup_of(self.database, guild_id)
        self.services.by_the_textbook[guild_id] = current.is_by_the_textbook
        leading = "z-tests and Wald intervals" if current.is_by_the_textbook else "exact tests and intervals"
        teachers = "people with Manage Server" + (
            f" or the <@&{current.host_role_id}> role" if current.host_role_id else ""
        )
        mode = (
            "on. Anyone may host, and a quiz begun now shows only totals, to everyone"
            if current.is_study_group
            else "off"
        )
        return Message(f"### Set-up\n**Hosts:** {teachers}.\n**Study group:** {mode}.\n**Methods:** {leading} lead.")


class MyData(TwosidedCog, name="Twosided mydata"):
    @app_commands.command(description="See, download or delete what this bot holds on you")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @replying()
    async def mydata(self, interaction: discord.Interaction) -> Message:
        held = await privacy.held_on(self.database, interaction.user.id)
        if not any(held.values()):
            return Message("I hold nothing on you. Quiz answers, labs and practice are stored only once you take part.")
        text = (
            "### What I hold on you, across all servers\n"
            "- Your id and display name in "
            f"{counted(len(held['activities']), 'quiz, homework or lab', 'quizzes, homework or labs')}\n"
            f"- {counted(len(held['answers']), 'answer')}, and "
            f"{counted(len(held['homework_questions']), 'homework question')} dealt to you\n"
            f"- Your progress on {counted(len(held['practice']), 'practice question')}\n"
            f"- Your id as the importer of {counted(len(held['banks_imported']), 'bank')}"
        )
        return Message(text, rows=[[Button("Download", DownloadMyData()), Button("Delete…", ForgetMe())]])

    @handles(DownloadMyData)
    @replying()
    async def download(self, interaction: discord.Interaction, _: DownloadMyData) -> Message:
        held = {"user_id": str(interaction.user.id), **await privacy.held_on(self.database, interaction.user.id)}
        return Message(
            "Everything that I hold on you.", attachments={"mydata.json": json.dumps(held, ensure_ascii=False).encode()}
        )

    @handles(ForgetMe)
    @replying(in_place=True)
    async def delete(self, interaction: discord.Interaction, control: ForgetMe) -> Message:
        if control.confirmed:
            await self.services.board.presence.landed(user_id=interaction.user.id)
            await privacy.forget(self.database, interaction.user.id)
            return Message("Deleted. I now hold nothing on you.")
        confirm = Button("Delete it all", ForgetMe("yes"), DANGER)
        warning = (
            "This deletes your answers, extensions and progress in every server, **including grades that your "
            "teacher has not exported**. They will see that a record was withdrawn, but not whose."
        )
        return Message(f"{warning} It can't be undone.", rows=[[confirm]])
