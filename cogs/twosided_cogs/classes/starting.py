"""Puts together a new quiz or homework: its questions, from the built-in ones or from a bank."""

import time

import discord

from twosided import class_jobs, limits
from twosided.classroom import papers
from twosided.classroom.activities import Activity, Kind, new_id
from twosided.classroom.questions import Question
from twosided.content import questions as built_in
from twosided.errors import Refusal
from twosided.markup import quote, shorten
from twosided.store import banks
from twosided_cogs.classes.hosts import Host, host, postable_channel
from twosided_cogs.services import Services

_BUILT_IN_DEFAULT = 5


async def draft(
    services: Services,
    interaction: discord.Interaction,
    kind: Kind,
    topic: str | None,
    bank: str | None,
    count: int | None,
) -> tuple[Activity, list[str]]:
    """The activity, and its questions in their stored form."""
    starter, seed = await host(interaction, services.database), new_id()
    channel_id = postable_channel(interaction)
    if bank is not None:
        title, paper = await _from_bank(services, starter, bank, topic, count, seed)
    else:
        key = papers.read_topic(topic) if topic else None
        sources = papers.built_in_sources(key, count or _BUILT_IN_DEFAULT, seed)
        title = built_in.topics()[key] if key else "Mixed topics"
        paper = await services.compute.run(class_jobs.built_in_paper, sources, seed, user=starter.user_id, urgent=True)
    return Activity(starter.guild_id, channel_id, kind, title, time.time(), starter.in_study_group, len(paper)), paper


async def _from_bank(
    services: Services, starter: Host, name: str, topic: str | None, count: int | None, seed: int
) -> tuple[str, list[str]]:
    """The whole bank in its own order, or a sample of it in that order."""
    bank = await banks.named(services.database, starter.guild_id, name)
    if not bank.is_open:
        starter.check_owns(bank)
    topics = await banks.topics(services.database, bank)
    positions = [at for at, each in topics.items() if not topic or each.casefold() == topic.strip().casefold()]
    if not positions:
        known = ", ".join(map(quote, sorted(set(topics.values()) - {""})[:15])) or "none"
        raise Refusal(f"That bank has no topic {quote(topic or '')}. Its topics: {known}.")
    papers.check_enough(len(positions), count or 1, "That topic" if topic else "That bank")
    chosen = papers.shuffled(positions, seed)[: count or limits.QUIZ_QUESTIONS]
    questions = papers.from_bank([*map(Question.loads, await banks.bodies(services.database, bank, chosen))], seed)
    return shorten(f"{bank.name}, {topic}" if topic else bank.name, 80), [question.dumps() for question in questions]
