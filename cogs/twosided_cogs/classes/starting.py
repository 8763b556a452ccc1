"""Puts together a new quiz or homework: its questions, from the built-in ones or from a bank."""

import discord

from twosided import class_jobs, limits
from twosided.classroom import papers
from twosided.classroom.activities import Activity, Kind, new_id
from twosided.content import questions as built_in
from twosided.errors import Refusal
from twosided.markup import quote, shorten
from twosided.store import banks
from twosided_cogs.classes.hosts import Host, check_can_post, host
from twosided_cogs.services import Services

_BUILT_IN_DEFAULT = 5


async def draft(
    services: Services,
    interaction: discord.Interaction,
    kind: Kind,
    topic: str | None,
    bank: str | None,
    count: int | None,
) -> tuple[Activity, list[str], str]:
    """The activity, its questions in their stored form, and anything that its host should know."""
    starter, seed = await host(interaction, services.database), new_id()
    check_can_post(interaction)
    if bank is not None:
        title, paper, remarks = await _from_bank(services, starter, bank, topic, count, seed)
    else:
        key = papers.read_topic(topic) if topic else None
        sources = papers.built_in_sources(key, count or _BUILT_IN_DEFAULT, seed)
        title, remarks = built_in.topics()[key] if key else "Mixed topics", ""
        paper = await services.compute.run(class_jobs.built_in_paper, sources, seed, user=starter.user_id, urgent=True)
    remarks += (
        "\nStudy-group mode is on, so only totals will ever be shown for it, with no grades." * starter.in_study_group
    )
    return starter.new_activity(kind, title, len(paper)), paper, remarks


async def _from_bank(
    services: Services, starter: Host, name: str, topic: str | None, count: int | None, seed: int
) -> tuple[str, list[str], str]:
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
    asked, opening = [
        await banks.questions(services.database, bank, each) for each in (chosen, positions[: limits.QUIZ_QUESTIONS])
    ]
    questions = papers.from_bank(asked, opening, seed)
    remarks = f"\nThey were picked at random from {len(positions):,}." * (len(chosen) < len(positions))
    remarks += "\n⚠️ That bank is open in `/practice`, so students may have seen its answers." * bank.is_open
    title = shorten(f"{bank.name}, {topic}" if topic else bank.name, 80)
    return title, [question.dumps() for question in questions], remarks
