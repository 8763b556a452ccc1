"""A live quiz, a homework or a lab, and the moves that each allows."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from twosided.classroom.papers import shuffled
from twosided.errors import Refusal

Kind = Literal["quiz", "homework", "lab"]
Phase = Literal["open", "closed", "ended"]

READING_SECONDS = 20
"""How long a timed quiz shows an answer before it moves on."""
_MISSED_SECONDS = 30
"""A timer this late means that the bot was down or asleep, and that the class may have gone."""


def new_id() -> int:
    return secrets.randbits(62)


@dataclass(frozen=True)
class Activity:
    guild_id: int
    channel_id: int
    kind: Kind
    title: str
    """Plain text. For a lab, its kind."""
    created_at: float
    is_study_group: bool
    """Begun by a study group, whose members were promised that nobody sees their scores."""
    size: int = 0
    seconds: int | None = None
    due_at: float | None = None
    phase: Phase = "open"
    position: int = 0
    round: int = 1
    timer_at: float | None = None
    message_id: int | None = None
    is_stale: bool = True
    """The channel does not show this state yet. It is stored, so that a crash between the two is made good."""
    is_teachers: bool = True
    """Begun by someone with Manage Server or the host role."""
    id: int = field(default_factory=new_id)
    seed: int = field(default_factory=new_id)
    """Secret: coins and numbers are drawn from it."""

    @property
    def is_last(self) -> bool:
        return self.position + 1 >= self.size

    @property
    def stage(self) -> tuple[int, bool]:
        """Each stage has a post of its own in the channel."""
        return self.position, self.phase == "ended"

    @property
    def is_unseen(self) -> bool:
        """A live question that has not reached the channel yet. Its clock has not started."""
        return self.kind == "quiz" and self.phase == "open" and self.message_id is None

    def is_revealed(self, position: int) -> bool:
        if self.kind == "homework":
            return self.phase == "ended"
        return position < self.position + (self.phase != "open")

    def order_for(self, user: int) -> list[int]:
        """The positions of the questions, as this student meets them."""
        return shuffled(range(self.size), self.seed, user) if self.kind == "homework" else [*range(self.size)]

    def deadline_with(self, extended_to: float | None) -> float:
        return max(self.due_at or 0, extended_to or 0)

    def check_accepts(self, position: int, now: float, extended_to: float | None = None) -> None:
        """Raises unless an answer to this question, given now, counts."""
        if self.kind == "homework":
            if self.phase != "open" or now > self.deadline_with(extended_to):
                raise Refusal("Too late: the deadline has passed, so that answer was not counted.")
        elif self.phase != "open" or position != self.position or (self.timer_at and now > self.timer_at):
            raise Refusal("Too late: that question has closed, so that answer was not counted.")

    def opened(self, now: float) -> Self:
        return replace(self, phase="open", timer_at=self.seconds and now + self.seconds, is_stale=True)

    def closed(self, now: float, *, moves_on: bool = True) -> Self:
        self._require("open", "That question is already closed.")
        timer_at = now + READING_SECONDS if self.seconds and moves_on else None
        return replace(self, phase="closed", timer_at=timer_at, is_stale=True)

    def voting_again(self, now: float) -> Self:
        self._require("open", "The answer is already showing, so it is too late to vote again.")
        if self.round > 1:
            raise Refusal("This is already the second vote.")
        return replace(self.opened(now), round=2)

    def held(self) -> Self:
        return replace(self, timer_at=None, is_stale=True) if self.phase == "closed" else self

    def advanced(self, now: float) -> Self:
        self._require("closed", "That question is still open.")
        if self.is_last:
            return self.ended()
        return replace(self.opened(now), position=self.position + 1, round=1, message_id=None)

    def ended(self) -> Self:
        if self.phase == "ended":
            raise Refusal(f"That {self.kind} is already over.")
        return replace(self, phase="ended", timer_at=None, message_id=None, is_stale=True)

    def after_timer(self, now: float, *, was_answered: bool) -> Self:
        """A timed quiz runs itself, but never on to an empty room."""
        if self.timer_at is None or now < self.timer_at or self.is_unseen:
            return self
        if self.kind == "homework":
            return self.ended()
        is_attended = was_answered and now - self.timer_at < _MISSED_SECONDS
        if self.phase == "open":
            return self.closed(now, moves_on=is_attended)
        return self.advanced(now) if is_attended else self.held()

    def extended(self, until: float) -> Self:
        """Solutions wait until then."""
        self._require("open", "The solutions are already out, so that homework can't be extended.")
        if until <= (self.due_at or 0):
            raise Refusal(f"That is no later than the class's deadline, <t:{self.due_at:.0f}:F>.")
        return replace(self, timer_at=until)

    def _require(self, phase: Phase, otherwise: str) -> None:
        if self.phase != phase:
            raise Refusal(otherwise if self.phase != "ended" or self.kind != "quiz" else "That quiz is over.")
