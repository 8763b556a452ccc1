"""What students do: answer, join, and choose to be named."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass

from sqlalchemy import Executable, func, not_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from twosided.classroom.activities import Activity
from twosided.errors import Refusal
from twosided.store import activities as stored_activities
from twosided.store.database import Database
from twosided.store.schema import activities, answers, participants

_STUDENT_KEY = ["activity_id", "user_id"]


@dataclass(frozen=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True)
class Vote:
    guild_id: int
    activity_id: int
    position: int
    person: Person
    response: str
    at: float


def _student(activity_id: int, person: Person) -> dict[str, object]:
    return {"activity_id": activity_id, "user_id": person.id, "name": person.name, "is_listed": False}


def _enrol(database: Database, activity: Activity, person: Person, **values: object) -> Executable:
    insert = database.insert(participants).values(_student(activity.id, person) | values)
    return insert.on_conflict_do_update(index_elements=_STUDENT_KEY, set_={"name": person.name, **values})


class BallotBox:
    """Saves all the votes that arrive during one commit with the next, in three statements however many they are.

    A vote is checked inside the transaction that saves it, and closing a question is a write in the same queue. So a
    click that races the close is either counted or refused.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._batch: tuple[list[Vote], Awaitable[list[Activity | Refusal]]] | None = None

    async def cast(self, vote: Vote) -> Activity:
        """Returns once the vote is on disk."""
        if self._batch is None:
            fresh: list[Vote] = []
            self._batch = fresh, self._database.write(lambda connection: self._save(connection, fresh))
        votes, saved = self._batch
        place = len(votes)
        votes.append(vote)
        try:
            outcome = (await saved)[place]
        finally:
            self._seal(votes)  # in case the commit failed before it reached this batch
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    def _seal(self, votes: list[Vote]) -> None:
        if self._batch and self._batch[0] is votes:
            self._batch = None

    async def _save(self, connection: AsyncConnection, votes: list[Vote]) -> list[Activity | Refusal]:
        self._seal(votes)
        found = await stored_activities.matching(connection, activities.c.id.in_({vote.activity_id for vote in votes}))
        known = {(activity.guild_id, activity.id): activity for activity in found}
        outcomes: list[Activity | Refusal] = []
        students, given = {}, {}
        for vote in votes:
            try:
                activity = await _accepting(connection, known.get((vote.guild_id, vote.activity_id)), vote)
            except Refusal as refusal:
                outcomes.append(refusal)
                continue
            outcomes.append(activity)
            students[activity.id, vote.person.id] = _student(activity.id, vote.person)
            key = {
                "activity_id": activity.id,
                "user_id": vote.person.id,
                "position": vote.position,
                "round": activity.round,
            }
            given[*key.values()] = key | {"response": vote.response}
        if given:
            await connection.execute(self._database.insert(participants).on_conflict_do_nothing(), [*students.values()])
            insert = self._database.insert(answers)
            latest = {"response": insert.excluded.response}
            upsert = insert.on_conflict_do_update(index_elements=[*answers.primary_key], set_=latest)
            await connection.execute(upsert, [*given.values()])
        return outcomes


async def _accepting(connection: AsyncConnection, activity: Activity | None, vote: Vote) -> Activity:
    if activity is None:
        raise stored_activities.Gone()
    extended_to = None
    if activity.due_at and vote.at > activity.due_at:
        key = (participants.c.activity_id == activity.id, participants.c.user_id == vote.person.id)
        extended_to = await connection.scalar(select(participants.c.extended_to).where(*key))
    activity.check_accepts(vote.position, vote.at, extended_to)
    return activity


async def hand_out(database: Database, activity: Activity, person: Person, paper: Sequence[str]) -> None:
    async def operation(connection: AsyncConnection) -> None:
        await _still_open(connection, activity)
        await connection.execute(_enrol(database, activity, person))
        await stored_activities.add_paper(database, connection, activity, person.id, paper)

    await database.write(operation)


async def extend(database: Database, activity: Activity, person: Person, until: float) -> float:
    """The latest of all the homework's extensions."""
    await database.execute(_enrol(database, activity, person, extended_to=until))
    latest = select(func.max(participants.c.extended_to)).where(participants.c.activity_id == activity.id)
    return float((await database.rows(latest))[0][0] or until)


async def toggle_listing(database: Database, activity: Activity, user: int) -> bool | None:
    """Whether they are now on the leaderboard. None if they took no part."""
    key = (participants.c.activity_id == activity.id, participants.c.user_id == user)
    toggle = update(participants).where(*key).values(is_listed=not_(participants.c.is_listed))
    is_listed: bool | None = await database.write(
        lambda connection: connection.scalar(toggle.returning(participants.c.is_listed))
    )
    return is_listed


async def save_lab_state(database: Database, activity: Activity, person: Person, state: str) -> None:
    async def operation(connection: AsyncConnection) -> None:
        await _still_open(connection, activity)
        await connection.execute(_enrol(database, activity, person, lab_state=state))

    await database.write(operation)


async def lab_and_state(database: Database, guild_id: int, lab_id: int, user: int) -> tuple[Activity, str | None]:
    """In one query, since a whole class asks at once."""
    state = select(participants.c.lab_state).where(participants.c.activity_id == lab_id, participants.c.user_id == user)
    rows = await database.rows(
        select(activities, state.label("state")).where(activities.c.guild_id == guild_id, activities.c.id == lab_id)
    )
    if not rows:
        raise stored_activities.Gone()
    fields = rows[0]._asdict()
    return Activity(**{name: value for name, value in fields.items() if name != "state"}), fields["state"]


async def lab_states(database: Database, activity: Activity) -> dict[int, str]:
    query = select(participants.c.user_id, participants.c.lab_state).where(participants.c.activity_id == activity.id)
    return {row.user_id: row.lab_state for row in await database.rows(query)}


async def _still_open(connection: AsyncConnection, activity: Activity) -> None:
    if await connection.scalar(select(activities.c.phase).where(activities.c.id == activity.id)) != "open":
        raise Refusal(f"Too late: that {activity.kind} is over, so that was not counted.")
