"""What a live quiz, a homework and a lab have in common: a post in a channel, and an end."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, Self

from twosided.core.errors import Refusal
from twosided.core.seeds import new_id

Phase = Literal["open", "closed", "ended"]


@dataclass(frozen=True, kw_only=True)
class Activity:
    kind: ClassVar[str]
    """As it is stored, and as people call it."""
    command: ClassVar[str]
    """The slash command that runs it."""

    guild_id: int
    channel_id: int
    title: str
    """Plain text."""
    created_at: float
    is_study_group: bool = False
    """Begun by a study group, whose members were promised that nobody sees their scores."""
    is_teachers: bool = True
    """Begun by someone with Manage Server or the host role."""
    phase: Phase = "open"
    timer_at: float | None = None
    message_id: int | None = None
    is_stale: bool = True
    """The channel does not show this state yet. It is stored, so that a crash between the two is made good."""
    withdrawn: int = 0
    """How many students have deleted their record of it."""
    id: int = field(default_factory=new_id)
    seed: int = field(default_factory=new_id)
    """Secret: coins and numbers are drawn from it."""

    @property
    def stage(self) -> tuple[int, bool]:
        """Each stage has a post of its own in the channel."""
        return 0, self.phase == "ended"

    @property
    def is_unseen(self) -> bool:
        """Whether its clock is waiting for its post to reach the channel."""
        return False

    @property
    def is_anyones(self) -> bool:
        """Whether any member of a study group may run it."""
        return self.is_study_group

    def shown(self, now: float) -> Self:
        """As it is once its post has gone out."""
        return self

    def after_timer(self, now: float, *, was_answered: bool) -> Self:
        return self

    def after_outage(self, since: float, now: float) -> Self:
        """With the time given back in which nobody could answer."""
        return self

    def ended(self) -> Self:
        if self.phase == "ended":
            raise Refusal(f"That {self.kind} is already over.")
        return replace(self, phase="ended", timer_at=None, message_id=None, is_stale=True)


@dataclass(frozen=True, kw_only=True)
class Graded(Activity):
    """One that asks questions and gives marks."""

    kind = "quiz or homework"
    command = "quiz"

    size: int
    round: int = 1
    """Which vote an answer belongs to."""

    @property
    def asked(self) -> int:
        """How many questions students have met."""
        raise NotImplementedError

    def is_revealed(self, position: int) -> bool:
        raise NotImplementedError

    def check_accepts(self, position: int, at: float, extended_to: float | None = None) -> None:
        """Raises unless an answer to this question, given at this time, counts."""
        raise NotImplementedError
