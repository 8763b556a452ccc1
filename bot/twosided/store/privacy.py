"""Seeing and forgetting one person's data."""

from typing import Any

from sqlalchemy import delete, func, select, update

from twosided.classroom.homework import Homework
from twosided.questions.question import LETTERS, Question
from twosided.store.activities import of_kind
from twosided.store.database import Database
from twosided.store.schema import activities, asked, banks, participants, practice, responses


async def held_on(database: Database, user: int) -> dict[str, list[dict[str, Any]]]:
    """All of it, from every server. Nothing here says which answers are right, since some may still be open."""
    about = activities.c["guild_id", "kind", "title", "created_at"]
    queries = {
        "activities": select(
            *participants.c["activity_id", "name", "is_listed", "is_staff", "extended_to", "lab_state"], *about
        )
        .join_from(participants, activities)
        .where(participants.c.user_id == user),
        "answers": select(*responses.c["activity_id", "position", "round", "response"]).where(
            responses.c.user_id == user
        ),
        "practice": select(*practice.c["source", "topic", "attempts", "successes", "owed"]).where(
            practice.c.user_id == user
        ),
        "banks_imported": select(*banks.c["guild_id", "name", "size"]).where(banks.c.owner_id == user),
    }
    held = {name: [row._asdict() for row in await database.rows(query)] for name, query in queries.items()}
    papers = await database.rows(select(*asked.c["activity_id", "position", "body"]).where(asked.c.user_id == user))
    return held | {"homework_questions": [_without_key(**row._asdict()) for row in papers]}


def _without_key(activity_id: int, position: int, body: str) -> dict[str, Any]:
    question = Question.loads(body)
    options = {letter: option.text for letter, option in zip(LETTERS, question.options, strict=False)}
    return {"activity_id": activity_id, "position": position, "text": question.text, "options": options}


async def forget(database: Database, user: int) -> None:
    """A bank that they imported stays with its server, without their id. Posts are redrawn without them.

    Each activity counts the withdrawal, so that its teacher can see that a record has gone.
    """
    joined = select(participants.c.activity_id).where(participants.c.user_id == user)
    is_running = activities.c.id.in_(joined) & (activities.c.phase == "open")
    others = select(func.max(participants.c.extended_to)).where(
        participants.c.activity_id == activities.c.id, participants.c.user_id != user
    )
    await database.execute(
        update(activities)
        .where(activities.c.id.in_(joined.where(~participants.c.is_staff)))
        .values(withdrawn=activities.c.withdrawn + 1),
        update(activities)
        .where(is_running | activities.c.id.in_(joined.where(participants.c.is_listed)))
        .values(is_stale=True),
        update(activities)  # solutions no longer wait for their extension
        .where(is_running, of_kind(Homework))
        .values(timer_at=func.coalesce(others.scalar_subquery(), activities.c.due_at)),
        # Participants first: an answer that another process is saving holds that row, and so is waited for.
        *(delete(table).where(table.c.user_id == user) for table in (participants, responses, asked, practice)),
        update(banks).where(banks.c.owner_id == user).values(owner_id=None),
    )
    await database.empty_log()
