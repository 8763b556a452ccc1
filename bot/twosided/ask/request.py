"""A question in a student's own words."""

from dataclasses import dataclass
from typing import Annotated

from twosided.core.options import Option
from twosided.core.request import Request


@dataclass(frozen=True)
class AskRequest(Request):
    name = "ask"
    package = "twosided.ask"

    question: Annotated[str, Option(str)]
    is_by_the_textbook: Annotated[bool | None, Option(bool, textbook="yes")] = None
