"""Who may run a class, checked afresh on every command and every click."""

import copy
import re
import time
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord

from twosided.classroom.activities import Activity
from twosided.core.errors import Refusal
from twosided.store import guilds
from twosided.store.banks import StoredBank
from twosided.store.database import Database
from twosided.store.guilds import Person

_UNSAFE_IN_A_NAME = re.compile("[\0\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
"""What a database would refuse, and what would reverse the score beside it."""


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("That works only in a server.")
    return interaction.guild_id


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, _UNSAFE_IN_A_NAME.sub("", user.display_name))


def person_in(interaction: discord.Interaction) -> Person:
    """Whoever made it, with what decides whether they are a teacher."""
    user = interaction.user
    return replace(person(user), manages_server=manages_server(interaction), has_role=partial(_has_role, user))


class _EveryRole:
    """Stands in for the server's cache of roles, which the bot that loaded Twosided may not keep."""

    get_role = discord.Object


def _has_role(user: discord.User | discord.Member, role_id: int) -> bool:
    if not isinstance(user, discord.Member):
        return False
    member: Any = copy.copy(user)
    member.guild = _EveryRole()
    return member.get_role(role_id) is not None


def manages_server(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


@dataclass(frozen=True)
class Host:
    """A teacher has Manage Server or the host role. In a study group everyone else hosts too, with fewer rights."""

    guild_id: int
    channel_id: int
    user_id: int
    is_teacher: bool
    manages_server: bool
    in_study_group: bool

    def new_activity(self, title: str) -> dict[str, Any]:
        """The fields that every activity begins with."""
        place = {"guild_id": self.guild_id, "channel_id": self.channel_id, "title": title, "created_at": time.time()}
        return place | {"is_study_group": self.in_study_group, "is_teachers": self.is_teacher}

    def check_runs(self, activity: Activity) -> None:
        if not (self.is_teacher or activity.is_anyones):
            raise Refusal(f"A teacher started that {activity.kind}, so only a teacher can change it.")

    def check_sees(self, activity: Activity) -> None:
        if not (self.is_teacher or activity.is_study_group):
            raise Refusal(f"That {activity.kind} was not the study group's, so only a teacher can see its results.")

    def sees_students_of(self, activity: Activity) -> bool:
        return self.is_teacher and not activity.is_study_group

    def check_reads(self, bank: StoredBank) -> None:
        if not (self.is_teacher or bank.owner_id == self.user_id):
            raise Refusal("Only a teacher, or whoever imported that bank, can do that with it.")

    def check_deletes(self, bank: StoredBank) -> None:
        if not (self.manages_server or bank.owner_id == self.user_id):
            raise Refusal("Only whoever imported that bank, or someone with Manage Server, can remove or replace it.")


async def host(interaction: discord.Interaction, database: Database) -> Host:
    guild_id, asker = guild_of(interaction), person_in(interaction)
    setup = await guilds.setup_of(database, guild_id)
    is_teacher = asker.is_teacher(setup.host_role_id)
    if not (is_teacher or setup.is_study_group):
        raise Refusal("Only a host can do that: someone with Manage Server, or with the role named in `/setup`.")
    return Host(guild_id, interaction.channel_id or 0, asker.id, is_teacher, asker.manages_server, setup.is_study_group)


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
