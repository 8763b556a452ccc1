"""What students do: answer, join, and choose to be named."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass

from sqlalchemy import Executable, Text, cast, func, not_, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from twosided.classroom.activities import Activity, Graded
from twosided.classroom.homework import Homework
from twosided.classroom.lab import Lab
from twosided.classroom.records import Attendance
from twosided.core.errors import Refusal
from twosided.store.activities import Gone, add_paper, from_row, of_kind
from twosided.store.database import Database
from twosided.store.guilds import Person
from twosided.store.schema import activities, guilds, participants, responses

_STUDENT_KEY = ("activity_id", "user_id")


@dataclass(frozen=True)
class Vote:
    guild_id: int
    activity_id: int
    position: int
    person: Person
    response: str
    at: float
    """When it was given, however long it then waited."""


@dataclass(frozen=True)
class Receipt:
    activity: Graded
    is_staff: bool


def paper_was_deleted() -> Refusal:
    return Refusal("Your paper was deleted with your data. Press **Start or continue** to begin again.")


def _participant(activity: Activity, person: Person) -> dict[str, object]:
    return {"activity_id": activity.id, "user_id": person.id, "name": person.name, "is_listed": False}


def _is_staff(person: Person, activity: Activity, host_role_id: int | None) -> bool:
    """In a study group everyone takes part alike."""
    return person.is_teacher(host_role_id) and not activity.is_study_group


def _enrol(database: Database, activity: Activity, person: Person, **values: object) -> Executable:
    insert = database.insert(participants).values(_participant(activity, person) | values)
    return insert.on_conflict_do_update(index_elements=_STUDENT_KEY, set_={"name": person.name, **values})


async def _with_host_roles(connection: AsyncConnection, ids: set[int]) -> dict[int, tuple[Activity, int | None]]:
    query = select(activities, guilds.c.host_role_id).join(guilds)
    rows = await connection.execute(query.where(activities.c.id.in_(ids), ~activities.c.is_purged))
    return {row["id"]: (from_row(row), row["host_role_id"]) for row in rows.mappings()}


class BallotBox:
    """Saves all the votes that arrive during one commit with the next, in a few statements however many they are.

    A vote is checked inside the transaction that saves it, and closing a question is a write in the same queue. So a
    click that races the close is either counted or refused.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._batch: tuple[list[Vote], Awaitable[list[Receipt | Refusal]]] | None = None

    async def cast(self, vote: Vote) -> Receipt:
        """Returns once the vote is on disk."""
        if self._batch is None:
            fresh: list[Vote] = []
            self._batch = fresh, self._database.write(lambda connection: self._save(connection, fresh))
        votes, saved = self._batch
        place = len(votes)
        votes.append(vote)
        try:
            outcome = (await saved)[place]
        except Refusal:
            self._seal(votes)  # the commit may have failed before it reached this batch
            raise
        except Exception:  # one vote that cannot be stored must not take the others with it
            (outcome,) = await self._database.write(lambda connection: self._save(connection, [vote]))
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    def _seal(self, votes: list[Vote]) -> None:
        if self._batch and self._batch[0] is votes:
            self._batch = None

    async def _save(self, connection: AsyncConnection, votes: list[Vote]) -> list[Receipt | Refusal]:
        self._seal(votes)
        known = await _with_host_roles(connection, {vote.activity_id for vote in votes})
        homework = {key for key, (activity, _) in known.items() if isinstance(activity, Homework)}
        papers = await _extensions(connection, [vote for vote in votes if vote.activity_id in homework])
        outcomes: list[Receipt | Refusal] = []
        people, given = {}, {}
        for vote in votes:
            activity, host_role_id = known.get(vote.activity_id, (None, None))
            who = vote.activity_id, vote.person.id
            try:
                if not isinstance(activity, Graded) or activity.guild_id != vote.guild_id:
                    raise Gone()
                if activity.id in homework and who not in papers:
                    raise paper_was_deleted()
                activity.check_accepts(vote.position, vote.at, papers.get(who))
            except Refusal as refusal:
                outcomes.append(refusal)
                continue
            outcomes.append(receipt := Receipt(activity, _is_staff(vote.person, activity, host_role_id)))
            people[who] = _participant(activity, vote.person) | {"is_staff": receipt.is_staff}
            key = dict(zip(_STUDENT_KEY, who, strict=True)) | {"position": vote.position, "round": activity.round}
            given[*key.values()] = key | {"response": vote.response}
        for table, rows, changing in ((participants, people, "is_staff"), (responses, given, "response")):
            insert = self._database.insert(table)
            latest = {changing: insert.excluded[changing]}
            if rows:
                upsert = insert.on_conflict_do_update(index_elements=[*table.primary_key], set_=latest)
                await connection.execute(upsert, [*rows.values()])
        return outcomes


async def _extensions(connection: AsyncConnection, votes: list[Vote]) -> dict[tuple[int, int], float | None]:
    """For each voter who has a paper. Their rows are held, so that no other process deletes them meanwhile."""
    if not votes:
        return {}
    key, voters = participants.c[_STUDENT_KEY], {(vote.activity_id, vote.person.id) for vote in votes}
    theirs = (key[0].in_({activity for activity, _ in voters}), tuple_(*key).in_(voters))
    rows = await connection.execute(select(*key, participants.c.extended_to).where(*theirs).with_for_update())
    return {(row.activity_id, row.user_id): row.extended_to for row in rows}


async def _join(
    database: Database, connection: AsyncConnection, activity: Activity, person: Person, **values: str
) -> None:
    latest, host_role_id = (await _with_host_roles(connection, {activity.id})).get(activity.id, (None, None))
    if latest is None or latest.phase != "open":
        raise Refusal(f"Too late: that {activity.kind} is over, so that was not counted.")
    is_staff = _is_staff(person, activity, host_role_id)
    await connection.execute(_enrol(database, activity, person, is_staff=is_staff, **values))


async def hand_out(database: Database, homework: Homework, person: Person, paper: Sequence[str]) -> None:
    async def operation(connection: AsyncConnection) -> None:
        await _join(database, connection, homework, person)
        await add_paper(database, connection, homework, person.id, paper)

    await database.write(operation)


async def extend(database: Database, homework: Homework, person: Person, until: float) -> float:
    """The latest of all the homework's extensions."""
    await database.execute(_enrol(database, homework, person, extended_to=until))
    latest = select(func.max(participants.c.extended_to)).where(participants.c.activity_id == homework.id)
    return float((await database.rows(latest))[0][0] or until)


async def extensions_after(database: Database, homework: Homework, moment: float) -> list[tuple[str, float]]:
    """Names and deadlines, the latest first."""
    query = select(*participants.c["name", "extended_to"]).order_by(participants.c.extended_to.desc())
    rows = await database.rows(
        query.where(participants.c.activity_id == homework.id, participants.c.extended_to > moment)
    )
    return [(row.name, row.extended_to) for row in rows]


async def toggle_listing(database: Database, activity: Activity, user: int) -> bool | None:
    """Whether they are now on the leaderboard. None if they have no score."""
    key = (participants.c.activity_id == activity.id, participants.c.user_id == user, ~participants.c.is_staff)
    toggle = update(participants).where(*key).values(is_listed=not_(participants.c.is_listed))
    is_listed: bool | None = await database.write(
        lambda connection: connection.scalar(toggle.returning(participants.c.is_listed))
    )
    return is_listed


async def save_lab_state(database: Database, lab: Lab, person: Person, state: str) -> None:
    await database.write(lambda connection: _join(database, connection, lab, person, lab_state=state))


async def lab_and_state(database: Database, guild_id: int, lab_id: int, user: int) -> tuple[Lab, str | None]:
    """In one query, since a whole class asks at once."""
    state = select(participants.c.lab_state).where(participants.c.activity_id == lab_id, participants.c.user_id == user)
    ours = (activities.c.guild_id == guild_id, activities.c.id == lab_id, of_kind(Lab), ~activities.c.is_purged)
    for row in await database.rows(select(activities, state.label("state")).where(*ours)):
        if isinstance(lab := from_row(row._asdict()), Lab):
            return lab, row.state
    raise Gone()


async def lab_states(database: Database, lab: Lab) -> str:
    """Everyone's, as one JSON object by user id, which is quick to fetch and to send to a worker."""
    entry = '"' + cast(participants.c.user_id, Text) + '":' + participants.c.lab_state
    query = select(func.aggregate_strings(entry, ",")).where(participants.c.activity_id == lab.id)
    return f"{{{(await database.rows(query))[0][0] or ''}}}"


async def attendance(database: Database, lab: Lab) -> Attendance:
    query = select(*participants.c["user_id", "name", "lab_state"]).order_by(participants.c.name)
    rows = await database.rows(query.where(participants.c.activity_id == lab.id, ~participants.c.is_staff))
    return Attendance(lab, {row.user_id: (row.name, row.lab_state) for row in rows})
