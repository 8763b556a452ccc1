"""A homework, and its deadlines."""

from dataclasses import dataclass, replace
from typing import Self

from twosided.classroom.activities import Graded
from twosided.core.errors import Refusal
from twosided.core.seeds import shuffled
from twosided.parsing.times import DAY


def earliest_deadline_after(since: float, now: float) -> float:
    """After an outage, students have at least as long as it lasted, up to a day."""
    return now + min(now - since, DAY)


@dataclass(frozen=True, kw_only=True)
class Homework(Graded):
    """Its timer is the last of its deadlines, when the solutions come out."""

    kind = "homework"

    due_at: float

    @property
    def asked(self) -> int:
        return self.size

    @property
    def is_anyones(self) -> bool:
        return self.is_study_group and not self.is_teachers

    @property
    def waits_for_an_extension(self) -> bool:
        return (self.timer_at or 0) > self.due_at

    def is_revealed(self, position: int) -> bool:
        return self.phase == "ended"

    def order_for(self, user: int) -> list[int]:
        """The positions of the questions, as this student meets them."""
        return shuffled(range(self.size), self.seed, user)

    def deadline_with(self, extended_to: float | None) -> float:
        return max(self.due_at, extended_to or 0)

    def check_accepts(self, position: int, at: float, extended_to: float | None = None) -> None:
        if self.phase != "open" or at > self.deadline_with(extended_to):
            raise Refusal("Too late: the deadline has passed, so that answer was not counted.")

    def after_timer(self, now: float, *, was_answered: bool) -> Self:
        return self if self.timer_at is None or now < self.timer_at else self.ended()

    def after_outage(self, since: float, now: float) -> Self:
        if self.timer_at is None or self.timer_at < since:
            return self
        earliest = earliest_deadline_after(since, now)
        if since <= self.due_at < earliest:
            return replace(self, due_at=earliest, timer_at=max(self.timer_at, earliest), is_stale=True)
        return replace(self, timer_at=max(self.timer_at, earliest))

    def extended(self, until: float) -> Self:
        """Solutions wait until then."""
        self._require_open()
        if until <= self.due_at:
            raise Refusal(f"That is no later than the class's deadline, <t:{self.due_at:.0f}:F>.")
        return replace(self, timer_at=until)

    def due_now(self, now: float) -> Self:
        """Closed to the class, but not to those with an extension."""
        self._require_open()
        timer_at = self.timer_at if self.waits_for_an_extension else now
        return replace(self, due_at=min(self.due_at, now), timer_at=timer_at, is_stale=True)

    def _require_open(self) -> None:
        if self.phase != "open":
            raise Refusal("The solutions are already out, so that homework can't be changed.")
