"""The tables as they are today. A change here needs a migration, and a test holds the two together.

Times are seconds since 1970. Deleting a server's row deletes everything that belongs to it.
"""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, MetaData, Table, Text, false

metadata = MetaData()


def _belongs_to(name: str, parent: str, *, primary_key: bool = False) -> Column[int]:
    link = ForeignKey(parent, ondelete="CASCADE")
    return Column(name, BigInteger, link, primary_key=primary_key, nullable=False, index=not primary_key)


def _id() -> Column[int]:
    return Column("id", BigInteger, primary_key=True, autoincrement=False)


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _part_of_activity() -> tuple[Column[int], Column[int]]:
    activity = _belongs_to("activity_id", "activities.id", primary_key=True)
    return activity, Column("user_id", BigInteger, primary_key=True, index=True)


guilds = Table(
    "guilds",
    metadata,
    _id(),
    Column("host_role_id", BigInteger),
    Column("is_study_group", Boolean, nullable=False),
    Column("removed_at", Double),
    _flag("is_by_the_textbook"),
)

banks = Table(
    "banks",
    metadata,
    _id(),
    _belongs_to("guild_id", "guilds.id"),
    Column("name", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("owner_id", BigInteger),
    Column("created_at", Double, nullable=False),
    Column("is_saved", Boolean, nullable=False),  # until then it is only a preview
    Column("is_open", Boolean, nullable=False),  # for /practice
    _flag("is_purged"),  # hidden, while its questions are being written or deleted
)

bank_questions = Table(
    "bank_questions",
    metadata,
    _belongs_to("bank_id", "banks.id", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("topic", Text, nullable=False),
    Column("body", Text, nullable=False),
)

activities = Table(
    "activities",
    metadata,
    _id(),
    _belongs_to("guild_id", "guilds.id"),
    Column("channel_id", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("is_study_group", Boolean, nullable=False),
    Column("is_teachers", Boolean, nullable=False),
    Column("size", Integer, nullable=False),
    Column("seconds", Integer),
    Column("due_at", Double),
    Column("phase", Text, nullable=False),
    Column("position", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("timer_at", Double, index=True),
    Column("message_id", BigInteger),
    Column("is_stale", Boolean, nullable=False, index=True),
    _flag("is_purged"),  # hidden, while its answers are being deleted
    Column("withdrawn", Integer, nullable=False, server_default="0"),
)

# The questions as they were asked. user_id is 0 for the class's copy; homework adds each student's own.
asked = Table(
    "asked",
    metadata,
    *_part_of_activity(),
    Column("position", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    Column("is_void", Boolean, nullable=False),
    _flag("is_skipped"),  # its answer was never shown
    _flag("is_provisional"),  # the host moved on without being asked whether it should count
)

participants = Table(
    "participants",
    metadata,
    *_part_of_activity(),
    Column("name", Text, nullable=False),
    Column("is_listed", Boolean, nullable=False),
    Column("extended_to", Double),
    Column("lab_state", Text),
    _flag("is_staff"),
)

responses = Table(
    "answers",
    metadata,
    *_part_of_activity(),
    Column("position", Integer, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("response", Text, nullable=False),
)

practice = Table(
    "practice",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("bank_id", BigInteger, ForeignKey("banks.id", ondelete="CASCADE"), index=True),
    Column("topic", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("successes", Integer, nullable=False),
    Column("owed", Integer, nullable=False),
    Column("last_turn", Integer, nullable=False),
    Column("last_seed", BigInteger, nullable=False),
)

long_tokens = Table(
    "long_tokens",
    metadata,
    Column("key", Text, primary_key=True),
    Column("token", Text, nullable=False),
    Column("kept_at", Double, nullable=False),
)

shards = Table("shards", metadata, Column("name", Text, primary_key=True), Column("heard_at", Double, nullable=False))
