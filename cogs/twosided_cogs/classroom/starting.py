"""Puts together a new quiz or homework, from the built-in questions or from a bank, and begins it."""

import json
from dataclasses import asdict, dataclass
from typing import Literal

import discord

from twosided.classroom.homework import Homework
from twosided.classroom.quiz import Quiz
from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import counted, quote, shorten
from twosided.core.seeds import Item, new_id, shuffled
from twosided.store import banks, tokens
from twosided.store.secrecy import Secrets
from twosided.teaching.questions import catalogue as built_in
from twosided.teaching.questions import papers
from twosided.workers import class_jobs
from twosided_cogs.classroom.bank import bank_meant
from twosided_cogs.classroom.hosts import Host, check_can_post, host
from twosided_cogs.controls import StartAnyway
from twosided_cogs.messages import PRIMARY, Button, Message, RefusalWithControls
from twosided_cogs.services import Services

_BUILT_IN_DEFAULT = 5


@dataclass(frozen=True)
class Order:
    """What a host asked for. With `due_at` it is a homework."""

    topic: str | None
    bank: str | None
    count: int | None
    seconds: int | None = None
    due_at: float | None = None

    @classmethod
    async def recalled(cls, services: Services, key: str) -> "Order":
        return cls(**json.loads(await tokens.recall(services.database, key)))


class Start:
    def __init__(self, services: Services, starter: Host, order: Order, graded: Literal["", "ask", "omit"]) -> None:
        """`graded` is what the host chose to do with questions that are in an open homework, if they were asked."""
        self._services, self._database = services, services.database
        self._starter, self._order, self._graded = starter, order, graded
        self._seed, self._remarks = new_id(), list[str]()
        self._from_host = Secrets.from_host(
            self._database, starter.user_id, starter.guild_id, is_teacher=starter.is_teacher
        )
        self._from_class = Secrets.from_class(self._database, starter.guild_id, order.due_at)

    async def begin(self) -> Message:
        order = self._order
        title, paper = await (self._from_built_in() if order.bank is None else self._from_bank(order.bank))
        common = self._starter.new_activity(title)
        common["size"] = len(paper)
        if order.due_at:
            await self._services.board.begin(Homework(**common, due_at=order.due_at, timer_at=order.due_at), paper)
            opening = f"The homework is set: {counted(len(paper), 'question')}, due <t:{order.due_at:.0f}:F>."
        else:
            await self._services.board.begin(Quiz(**common, seconds=order.seconds), paper)
            by_hand = "Use the Host buttons, or `/quiz close`, `/quiz next` and `/quiz stop`."
            pace = "It moves on by itself." if order.seconds else by_hand
            opening = f"The quiz has begun: {counted(len(paper), 'question')}. {pace}"
        if self._starter.in_study_group:
            self._remarks.append("Study-group mode is on, so only totals will ever be shown for it, with no grades.")
        return Message("\n".join([opening, *self._remarks]))

    async def _from_built_in(self) -> tuple[str, list[str]]:
        topic = papers.read_topic(self._order.topic) if self._order.topic else None
        count = self._order.count or _BUILT_IN_DEFAULT
        sources = papers.built_in_sources(topic, self._seed, own_numbers_first=self._order.due_at is not None)
        papers.check_enough(len(sources), count, "That topic")
        allowed = papers.safe_beside(await self._from_host.sources(), sources)
        safe = papers.safe_beside(await self._from_class.sources(), allowed)
        chosen = (await self._settled(allowed, safe, count))[:count]
        paper = await self._services.compute.run(
            class_jobs.built_in_paper, chosen, self._seed, user=self._starter.user_id, lane="urgent"
        )
        return built_in.topics()[topic] if topic else "Mixed topics", paper

    async def _from_bank(self, name: str) -> tuple[str, list[str]]:
        """The whole bank in its own order, or a sample of it in that order."""
        bank, topic = await bank_meant(self._database, self._starter.guild_id, name), self._order.topic
        if not bank.is_open:
            self._starter.check_reads(bank)
        topics = await banks.topics(self._database, bank)
        positions = [at for at, each in topics.items() if not topic or each.casefold() == topic.strip().casefold()]
        if not positions:
            known = ", ".join(map(quote, sorted(set(topics.values()) - {""})[:15])) or "none"
            raise Refusal(f"That bank has no topic {quote(topic or '')}. Its topics: {known}.")
        papers.check_enough(len(positions), self._order.count or 1, "That topic" if topic else "That bank")
        count = self._order.count or min(len(positions), limits.QUIZ_QUESTIONS)
        allowed = sorted(set(positions) - await self._from_host.in_bank(bank.id))
        usable = await self._settled(allowed, sorted(set(allowed) - await self._from_class.in_bank(bank.id)), count)
        chosen = shuffled(usable, self._seed)[:count]
        asked, opening = [
            await banks.questions(self._database, bank, each) for each in (chosen, positions[: limits.QUIZ_QUESTIONS])
        ]
        if len(chosen) < len(usable):
            self._remarks.append(f"They were picked at random from {len(usable):,}.")
        if bank.is_open:
            self._remarks.append("⚠️ That bank is open in `/practice`, so students may have seen its answers.")
        title = shorten(f"{bank.name}, {topic}" if topic else bank.name, 80)
        return title, [question.dumps() for question in papers.from_bank(asked, opening, self._seed)]

    async def _settled(self, allowed: list[Item], safe: list[Item], count: int) -> list[Item]:
        """What to choose from. `allowed` may be seen by the host, and of those, `safe` by the class too."""
        if not allowed:
            raise Refusal("Those questions are all in a homework that is still open, so I can't show their answers.")
        if len(allowed) < count:
            self._remarks.append("Questions that are in a homework of yours were left out.")
        if self._graded == "ask" or len(safe) == len(allowed):
            return allowed
        if len(safe) >= count or (safe and self._graded == "omit"):
            self._remarks.append("Questions that are in an open homework were left out.")
            return safe
        key = await tokens.keep(self._database, json.dumps(asdict(self._order)))
        buttons = [Button("Ask them anyway", StartAnyway("ask", key))]
        if safe:
            buttons.insert(0, Button(f"Use only the other {len(safe):,}", StartAnyway("omit", key), PRIMARY))
        text = (
            f"An open homework has {len(allowed) - len(safe):,} of those {counted(len(allowed), 'question')}. "
            "Asking them here would give its answers away, so nothing has begun yet."
        )
        raise RefusalWithControls(Message(text, rows=[buttons]))


async def start(
    services: Services, interaction: discord.Interaction, order: Order, graded: Literal["", "ask", "omit"] = ""
) -> Message:
    starter = await host(interaction, services.database)
    check_can_post(interaction)
    if order.due_at and order.due_at <= interaction.created_at.timestamp():
        raise Refusal("That deadline has passed since. Use `/quiz assign` again.")
    return await Start(services, starter, order, graded).begin()
