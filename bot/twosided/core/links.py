"""A button that leads to another answer."""

from dataclasses import dataclass
from typing import Protocol


class Carried(Protocol):
    """A request, as far as a button needs to know."""

    @property
    def token(self) -> str: ...


@dataclass(frozen=True)
class Link:
    label: str
    """It should stay under 38 characters."""
    request: Carried
    in_place: bool = False
    """Replace this message, as the next step of a lesson does, instead of posting a new one."""
    primary: bool = False
