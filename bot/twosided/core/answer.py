"""What an analysis says, in a form that Discord and the terminal both show. Text is Markdown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Literal

from twosided.core.figure import Figure
from twosided.core.links import Link
from twosided.core.request import Request

View = Literal["answer", "explanation", "working"]


@dataclass(frozen=True)
class Answer:
    """As an explainer makes it, inside a worker. What only some readers want is worked out when they ask."""

    headline: str
    reading: str
    """How the input was read, in small print under the headline."""
    paragraphs: Sequence[str]
    figure: Figure | None = None
    links: Sequence[Link] = ()
    working: Callable[[], Sequence[str]] | None = None
    facts: Callable[[], Mapping[str, object]] = dict
    """The flat object that `--json` prints."""
    request: Request | None = None
    """What the buttons under it start from, if that is not the request that was made."""
    offers_priors: bool = False
    preface: str = ""
    """Shown above the headline."""
    closing: Sequence[str] = ()
    """Paragraphs that come after the plot."""
    explanation: Callable[[], Sequence[str]] | None = None
    """The same again, slowly, with the cautions that did not fit."""
    further_links: Sequence[Link] = ()
    """Under the explanation."""


@dataclass(frozen=True)
class Plot:
    png: bytes = field(repr=False)
    alt: str


@dataclass(frozen=True)
class Reply:
    """An answer made ready to send: plain data, with its plot drawn."""

    request: Request | None
    headline: str
    reading: str
    paragraphs: tuple[str, ...]
    plot: Plot | None = None
    links: tuple[Link, ...] = ()
    closing: tuple[str, ...] = ()
    view: View = "answer"
    other_views: tuple[View, ...] = ()
    offers_priors: bool = False
    preface: str = ""

    @property
    def plots(self) -> list[Plot]:
        return [self.plot] if self.plot else []


def explain(request: Request) -> Answer:
    """This loads numpy and scipy, so the bot leaves it to its workers."""
    answer: Answer = import_module(f"{request.package}.answer").explain(request)
    return answer
