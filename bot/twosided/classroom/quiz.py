"""A live quiz, and the moves that it allows."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from twosided.classroom.activities import Graded, Phase
from twosided.core.errors import Refusal

READING_SECONDS = 20
"""How long a timed quiz shows an answer before it moves on."""
ENOUGH_TO_MOVE_ON = Fraction(2, 3)
"""If less of the class has answered, the host is asked whether the question should count."""
TOO_FEW_TO_COUNT = Fraction(1, 3)
"""A class's size is unknown at first. A question that the host left with less than this is voided once it is known."""

_CLASS_HAS_GONE_SECONDS = 300
_TIME_TO_NOTICE_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class Quiz(Graded):
    kind = "quiz"

    seconds: int | None = None
    position: int = 0

    @property
    def is_last(self) -> bool:
        return self.position + 1 >= self.size

    @property
    def asked(self) -> int:
        return self.position + 1

    @property
    def stage(self) -> tuple[int, bool]:
        return self.position, self.phase == "ended"

    @property
    def is_unseen(self) -> bool:
        return self.phase == "open" and self.message_id is None

    def is_revealed(self, position: int) -> bool:
        return position < self.position + (self.phase != "open")

    def check_accepts(self, position: int, at: float, extended_to: float | None = None) -> None:
        if self.phase != "open" or position != self.position or (self.timer_at and at > self.timer_at):
            raise Refusal("Too late: that question has closed, so that answer was not counted.")

    def shown(self, now: float) -> Self:
        return self._opened(now) if self.is_unseen else self

    def closed(self, now: float, *, moves_on: bool = True) -> Self:
        self._require("open", "That question is already closed.")
        timer_at = now + READING_SECONDS if self.seconds and moves_on else None
        return replace(self, phase="closed", timer_at=timer_at, is_stale=True)

    def voting_again(self, now: float) -> Self:
        self._require("open", "The answer is already showing, so it is too late to vote again.")
        if self.round > 1:
            raise Refusal("This is already the second vote.")
        return replace(self._opened(now), round=2)

    def held(self) -> Self:
        return replace(self, timer_at=None, is_stale=True) if self.phase == "closed" else self

    def advanced(self, now: float) -> Self:
        """To the next question. If this one is still open, it is skipped."""
        if self.is_last or self.phase == "ended":
            return self.ended()
        return replace(self._opened(now), position=self.position + 1, round=1, message_id=None)

    def after_timer(self, now: float, *, was_answered: bool) -> Self:
        """A timed quiz runs itself, but never on to an empty room."""
        if self.timer_at is None or now < self.timer_at or self.is_unseen:
            return self
        if self.phase == "open":
            return self.closed(now, moves_on=was_answered)
        return self.advanced(now) if was_answered else self.held()

    def after_outage(self, since: float, now: float) -> Self:
        if self.timer_at is None or self.timer_at < since:
            return self
        lost, whole = now - since, self.seconds if self.phase == "open" else READING_SECONDS
        if lost > _CLASS_HAS_GONE_SECONDS:
            return replace(self, timer_at=None, is_stale=True)
        left = max(self.timer_at - since, min(lost, _TIME_TO_NOTICE_SECONDS))
        return replace(self, timer_at=now + min(left, whole or 0), is_stale=True)

    def _opened(self, now: float) -> Self:
        return replace(self, phase="open", timer_at=self.seconds and now + self.seconds, is_stale=True)

    def _require(self, phase: Phase, otherwise: str) -> None:
        if self.phase != phase:
            raise Refusal("That quiz is over." if self.phase == "ended" else otherwise)
