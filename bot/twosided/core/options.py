"""One option of a command, described once for Discord, the terminal and forms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True, eq=False)
class Option:
    read: Callable[[str], Any]
    help: str = ""
    """Up to 100 characters."""
    is_positional: bool = False
    """In a terminal it can be given without its name."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """The only values, each with its label."""
    suggestions: Mapping[str, str] = field(default_factory=dict)
    """Some values, each with its label."""
    typed_text: Literal["replaced", "offered", "alone"] = "replaced"
    """When what is typed is a value of its own: whether it is offered beside the suggestions, or alone."""
    is_own_value: Callable[[str], object] = bool
    is_integer: bool = False
    takes_file: bool = False
    """It can come from the command's `file` instead."""
    textbook: str | None = None
    """What a course that prefers the textbook's methods gets, if nothing is given."""
    in_own_words: bool = False
    """It can be typed with the nouns of `about`."""
    fallback: Callable[[], object] | None = None
    """Makes a value afresh for a command that gives none."""
