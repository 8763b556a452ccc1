"""Shows answers, and refusals, in a terminal."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from twosided.core.errors import CannotStart, Refusal
from twosided.core.markup import quote

if TYPE_CHECKING:
    from twosided.core.answer import Answer, Plot
    from twosided.core.request import Request

PlotFile = Annotated[Path | None, typer.Option("--plot", metavar="FILE", help="Save the plot here, as a PNG.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the numbers as one JSON object.")]
Working = Annotated[bool, typer.Option("--working", help="Show the solution in steps too.")]
Explain = Annotated[bool, typer.Option("--explain", help="Say it all again, slowly.")]


def say(*paragraphs: str, to_stderr: bool = False) -> None:
    """Prints Discord's Markdown, in which a new line is a new line. Piped output is not wrapped."""
    from rich.console import Console
    from rich.markdown import Markdown

    stream = sys.stderr if to_stderr else sys.stdout
    console = Console(file=stream, width=None if stream.isatty() else 5000)
    text = "\n\n".join(filter(None, paragraphs)).replace("\n", "  \n").replace("\u200b", "")
    with console.capture() as captured:
        console.print(Markdown(text, code_theme="ansi_light", inline_code_theme="ansi_light"))
    shown = "\n".join(line.rstrip() for line in captured.get().splitlines())
    print(shown.encode(console.encoding, "backslashreplace").decode(console.encoding), file=stream)


@contextmanager
def refusals() -> Iterator[None]:
    """A refused input, or a fault in the set-up, exits 2 with its message on standard error."""
    try:
        yield
    except Refusal as refusal:
        offers = "\n".join(f"- {link.label}" for link in refusal.links if link.label not in str(refusal))
        say(str(refusal), offers, to_stderr=True)
        raise typer.Exit(2) from None
    except CannotStart as fault:
        print(fault, file=sys.stderr)
        raise typer.Exit(2) from None


def print_json(facts: object) -> None:
    print(json.dumps(facts, allow_nan=False))


def save(plot: Plot, path: Path) -> None:
    try:
        path.write_bytes(plot.png)
    except OSError as error:
        raise Refusal(f"I can't save the plot as {quote(str(path), 200)}: {error.strerror}.") from error
    print(f"Saved the plot as {path}", file=sys.stderr)


def ask_for(prompt: str) -> str | None:
    """A line of input, or None once the learner quits."""
    try:
        typed = input(prompt).strip()
    except EOFError:
        print()
        return None
    return None if typed.lower() in ("q", "quit", "exit") else typed


def choose(labels: Sequence[str]) -> int | None:
    """The place of the label that was picked, by its number or its text."""
    print("\n" + "\n".join(f"  {number}. {label}" for number, label in enumerate(labels, 1)))
    places = {label.lower(): place for place, label in enumerate(labels)}
    places |= {str(place + 1): place for place in range(len(labels))}
    while (typed := ask_for("Choose a number, or q to quit: ")) is not None:
        if (key := typed.lower() or "next") in places:
            return places[key]
    return None


@dataclass(frozen=True)
class Output:
    plot: Path | None = None
    as_json: bool = False
    working: bool = False
    explains: bool = False

    def show(self, request: Request) -> Answer:
        from twosided.core.answer import explain
        from twosided.workers import jobs

        answer = explain(request)
        if self.as_json:
            print_json(answer.facts())
        else:
            working = answer.working() if self.working and answer.working else ()
            slowly = answer.explanation() if answer.explanation and (self.explains or not answer.working) else ()
            # A card has no working, and its explanation is the whole of it.
            brief = [*answer.paragraphs, *answer.closing] if answer.working or not slowly else []
            text = "\n\n".join(
                filter(None, [answer.preface, f"**{answer.headline}**\n{answer.reading}", *brief, *slowly, *working])
            )
            say(text.replace(request.command, request.in_a_terminal).replace("\n-# ", "\n"))
        if self.plot and answer.figure:
            save(jobs.draw(answer.figure), self.plot)
        elif self.plot:
            print("This has no plot.", file=sys.stderr)
        return answer

    def browse(self, request: Request) -> None:
        """Shows an answer, and then its buttons as a menu, for as long as the learner goes on."""
        from twosided.teaching.requests import from_token

        while True:
            answer = self.show(request)
            if answer.figure and not self.plot:
                print(f"\n[Plot: {answer.figure.alt}]")
            if not answer.links or (place := choose([link.label for link in answer.links])) is None:
                return
            print()
            request = from_token(answer.links[place].request.token)
