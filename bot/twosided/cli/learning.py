"""Lessons, questions and practice in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from twosided.cli.terminal import AsJson, Output, PlotFile, Working, choose, refusals

app = typer.Typer()


@app.command()
def ask(
    text: Annotated[list[str], typer.Argument(help="Your question, in your own words.")],
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
) -> None:
    """Ask about coin flips or statistics."""
    from twosided.cli.terminal import print_json
    from twosided.errors import Refusal
    from twosided.requests.learning import AskRequest

    with refusals():
        try:
            Output(plot, as_json, working).show(AskRequest(" ".join(text)))
        except Refusal as refusal:
            if as_json:
                print_json({"kind": "decline", "message": str(refusal)})
            raise


@app.command()
def lesson(
    topic: Annotated[str | None, typer.Argument(help="Leave it out to choose from a list.")] = None,
    data: Annotated[str | None, typer.Option(help="Your own flips, instead of the worked example.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Save each step's plot here as you go.")] = None,
) -> None:
    """A short lesson in which you guess first."""
    from twosided.content.lessons import titles
    from twosided.requests.learning import LessonRequest

    if topic is None:
        if (place := choose([f"{title} ({key})" for key, title in titles().items()])) is None:
            return
        topic = [*titles()][place]
    output = Output(plot)
    answer = output.answer(LessonRequest, topic=topic, data=data)
    while True:
        if answer.figure and not plot:
            print(f"\n[Plot: {answer.figure.alt}]")
        if not answer.links or (place := choose([link.label for link in answer.links])) is None:
            return
        print()
        with refusals():
            answer = output.show(answer.links[place].request)
