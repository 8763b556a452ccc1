"""Lessons, questions and practice in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from twosided.cli.terminal import AsJson, Explain, Output, PlotFile, Working, choose, print_json, refusals
from twosided.core.errors import Refusal

app = typer.Typer()


@app.command()
def ask(
    text: Annotated[list[str], typer.Argument(help="Your question, in your own words.")],
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
    explain: Explain = False,
) -> None:
    """Ask about coin flips or statistics."""
    from twosided.ask.request import AskRequest

    with refusals():
        try:
            Output(plot, as_json, working, explain).show(AskRequest(" ".join(text)))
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
    from twosided.teaching.lessons.catalogue import titles
    from twosided.teaching.requests import LessonRequest

    if topic is None:
        if (place := choose([f"{title} ({key})" for key, title in titles().items()])) is None:
            return
        topic = [*titles()][place]
    with refusals():
        Output(plot).browse(LessonRequest.read(topic=topic, data=data))


@app.command()
def practice(
    topic: Annotated[str | None, typer.Argument(help="One topic, instead of a mix.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Where plots go: practice.png by default.")] = None,
    progress: Annotated[Path | None, typer.Option(metavar="FILE", help="Where your progress is kept.")] = None,
) -> None:
    """Practise. What you miss comes back until you have it."""
    import asyncio

    from twosided.cli.practice import practise

    with refusals(), asyncio.Runner() as runner:
        # Not runner.run, which would turn the first Ctrl-C into a cancellation that input() never sees.
        runner.get_loop().run_until_complete(
            practise(topic, plot, progress or Path(typer.get_app_dir("twosided"), "practice.db"))
        )
