"""Who may run a class, checked afresh on every command and every click."""

import re
import time
from dataclasses import dataclass

import discord

from twosided.classroom.activities import Activity, Kind
from twosided.errors import Refusal
from twosided.store import guilds
from twosided.store.banks import StoredBank
from twosided.store.database import Database
from twosided.store.participation import Person

_TEXT_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""In a name, these would reverse the score beside it."""


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("That works only in a server.")
    return interaction.guild_id


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, _TEXT_DIRECTION.sub("", user.display_name))


def manages_server(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


@dataclass(frozen=True)
class Host:
    """A teacher has Manage Server or the host role. In a study group everyone else hosts too, with fewer rights."""

    guild_id: int
    channel_id: int
    user_id: int
    is_teacher: bool
    in_study_group: bool

    def check_runs(self, activity: Activity) -> None:
        is_anyones = activity.is_study_group and not (activity.kind == "homework" and activity.is_teachers)
        if not (self.is_teacher or is_anyones):
            raise Refusal(f"A teacher started that {activity.kind}, so only a teacher can change it.")

    def new_activity(self, kind: Kind, title: str, size: int = 0) -> Activity:
        return Activity(
            self.guild_id,
            self.channel_id,
            kind,
            title,
            time.time(),
            self.in_study_group,
            size,
            is_teachers=self.is_teacher,
        )

    def sees_students_of(self, activity: Activity) -> bool:
        return self.is_teacher and not activity.is_study_group

    def check_owns(self, bank: StoredBank) -> None:
        if not (self.is_teacher or bank.owner_id == self.user_id):
            raise Refusal("Only a teacher, or whoever imported that bank, can do that with it.")


async def host(interaction: discord.Interaction, database: Database) -> Host:
    guild_id = guild_of(interaction)
    setup = await guilds.setup_of(database, guild_id)
    # Member.roles needs the guild cache, which a host bot may not keep. These ids came with the interaction.
    roles = [*getattr(interaction.user, "_roles", ())]
    is_teacher = manages_server(interaction) or setup.host_role_id in roles
    if not (is_teacher or setup.is_study_group):
        raise Refusal("Only a host can do that: someone with Manage Server, or with the role named in `/setup`.")
    return Host(guild_id, interaction.channel_id or 0, interaction.user.id, is_teacher, setup.is_study_group)


def check_can_post(interaction: discord.Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = [
        "view_channel",
        "send_messages_in_threads" if in_thread else "send_messages",
        "embed_links",
        "attach_files",
    ]
    granted = interaction.app_permissions
    missing = [name.replace("_", " ").title() for name in needed if not getattr(granted, name)]
    if missing and not granted.administrator:
        raise Refusal(
            f"I can't run that here without **{', '.join(missing)}**. Give me that in this channel's settings."
        )
