"""The questions that are being graded, whose answers nothing else may show. The database compares them, not Python."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, false, func, select, tuple_

from twosided.classroom.grading import CLASS
from twosided.classroom.homework import Homework
from twosided.store.activities import UNFINISHED, of_kind
from twosided.store.database import Database
from twosided.store.schema import activities, asked, bank_questions, participants

_SAME_DEADLINE_SECONDS = 3600


@dataclass(frozen=True)
class Secrets:
    """The questions of some unfinished activities, as the class and one user were asked them."""

    database: Database
    user: int
    holders: ColumnElement[bool]

    @classmethod
    def from_learner(cls, database: Database, user: int, guild_id: int | None) -> "Secrets":
        """All that is being graded here, and in every server in which they have been a student."""
        here = activities.c.guild_id == guild_id if guild_id else false()
        return cls(database, user, here | _studies_there(user))

    @classmethod
    def from_host(cls, database: Database, user: int, guild_id: int, *, is_teacher: bool) -> "Secrets":
        """The homework that a host may not draw on, because they are one of its students."""
        theirs = _studies_there(user) & (activities.c.guild_id != guild_id)
        if not is_teacher:
            theirs |= (activities.c.guild_id == guild_id) & activities.c.is_teachers
        return cls(database, user, theirs & of_kind(Homework))

    @classmethod
    def from_class(cls, database: Database, guild_id: int, due_at: float | None) -> "Secrets":
        """This server's homework, apart from any whose solutions come out at about `due_at` anyway."""
        homework = (activities.c.guild_id == guild_id) & of_kind(Homework)
        if due_at:
            homework &= func.abs(activities.c.timer_at - due_at) > _SAME_DEADLINE_SECONDS
        return cls(database, CLASS, homework)

    async def sources(self) -> set[str]:
        """The ids of the built-in ones."""
        return {row[0] for row in await self.database.rows(self._each("source").distinct())}

    async def has_text(self, text: str) -> bool:
        texts = self._each("text")
        return bool(await self.database.rows(texts.where(texts.selected_columns[0] == text).limit(1)))

    async def in_bank(self, bank_id: int) -> set[int]:
        """Their positions."""
        return {position for _, position in await self._in_banks(bank_questions.c.bank_id == bank_id)}

    async def among(self, places: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
        """Each place is a bank and a position."""
        if not places:
            return set()
        banks, key = {bank for bank, _ in places}, bank_questions.c["bank_id", "position"]
        return await self._in_banks(bank_questions.c.bank_id.in_(banks) & tuple_(*key).in_(places))

    async def _in_banks(self, where: ColumnElement[bool]) -> set[tuple[int, int]]:
        is_secret = self.database.json_text(bank_questions.c.body, "text").in_(self._each("text"))
        rows = await self.database.rows(select(*bank_questions.c["bank_id", "position"]).where(where, is_secret))
        return {(row.bank_id, row.position) for row in rows}

    def _each(self, field: str) -> Select[str]:
        holders = select(activities.c.id).where(UNFINISHED, self.holders)
        papers = (asked.c.activity_id.in_(holders), asked.c.user_id.in_({CLASS, self.user}))
        return select(self.database.json_text(asked.c.body, field)).where(*papers)


def _studies_there(user: int) -> ColumnElement[bool]:
    joined = activities.alias()
    servers = select(joined.c.guild_id).join(participants, participants.c.activity_id == joined.c.id)
    return activities.c.guild_id.in_(servers.where(participants.c.user_id == user, ~participants.c.is_staff))
