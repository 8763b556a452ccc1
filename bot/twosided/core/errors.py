"""The exceptions that people are meant to see."""

from collections.abc import Sequence

from twosided.core.links import Link


class Refusal(Exception):
    """Says, in Markdown fit to show, why a request cannot be answered. `links` offer what was probably meant."""

    def __init__(self, message: str, links: Sequence[Link] = ()) -> None:
        super().__init__(message)
        self.links = tuple(links)


class Ambiguous(Refusal):
    """Text that could mean several things. `readings` maps a label for each to text that means only that."""

    def __init__(self, message: str, readings: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.readings = readings or {}


class CannotStart(Exception):
    """Tells an operator, in one line, what to fix."""
