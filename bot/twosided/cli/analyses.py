"""The terminal twins of /coin."""

from pathlib import Path
from typing import Annotated

import typer

from twosided.cli.terminal import AsJson, Output, PlotFile, Working, refusals

app = typer.Typer()

_FLIPS = "Flips: HHTH, 12/20, '12 heads 8 tails', or a famous experiment such as kerrich."
Data = Annotated[str, typer.Argument(help=_FLIPS)]
OptionalData = Annotated[str | None, typer.Argument(help=_FLIPS)]
File = Annotated[Path | None, typer.Option(help="A .txt, .csv or .xlsx of flips, instead of DATA.")]
Event = Annotated[str, typer.Argument(help="HH, 'at least 7 heads in 10', 'run of 5 alike in 20', 'HTH within 10'.")]
Prior = Annotated[
    str | None,
    typer.Option(help="uniform (default), jeffreys, haldane, beta:A,B, grid:N, fair:W or coins:0.5=999,1=1."),
]
Bias = Annotated[str | None, typer.Option(help="The coin's chance of heads: 0.5 (default), 1/6, 70%.")]


def _flips(data: str | None, file: Path | None) -> object:
    from twosided import jobs
    from twosided.reading.uploads import Upload
    from twosided.requests.coin import typed_flips

    with refusals():
        if file is None or data is not None:
            return typed_flips(data, has_file=file is not None)
        return jobs.flips_in_file(Upload.from_path(file))


def _one_of(argument: str | None, option: str | None, name: str) -> str:
    """A value that may be given in its place, or by the name of its slash option."""
    if (argument is None) == (option is None):
        raise typer.BadParameter(f"give {name.upper()} once, in its place or as --{name}.")
    return argument or option or ""


@app.command()
def test(
    data: OptionalData = None,
    file: File = None,
    prior: Prior = None,
    null: Annotated[str | None, typer.Option(help="The chance of heads to test: 0.5 (default), 1/6, 70%.")] = None,
    tail: Annotated[str | None, typer.Option(help="two-sided (default), greater or less.")] = None,
    level: Annotated[str | None, typer.Option(help="The intervals' level: 95% by default.")] = None,
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
) -> None:
    """Is this coin fair?"""
    from twosided.requests.coin import FairnessRequest

    output = Output(plot, as_json, working)
    output.answer(FairnessRequest, data=_flips(data, file), prior=prior, null=null, tail=tail, level=level)


@app.command()
def predict(
    data: Data,
    event: Event,
    prior: Prior = None,
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
) -> None:
    """Should I bet on this event?"""
    from twosided.requests.coin import PredictRequest

    Output(plot, as_json, working).answer(PredictRequest, data=data, event=event, prior=prior)


@app.command()
def chance(
    event: Event, bias: Bias = None, plot: PlotFile = None, as_json: AsJson = False, working: Working = False
) -> None:
    """The chance of an event, for a coin whose bias is known."""
    from twosided.requests.coin import ChanceRequest

    Output(plot, as_json, working).answer(ChanceRequest, event=event, bias=bias)


@app.command()
def update(
    data: OptionalData = None,
    file: File = None,
    prior: Prior = None,
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
) -> None:
    """The posterior, the p-value and the Bayes factor, flip by flip."""
    from twosided.requests.coin import UpdateRequest

    Output(plot, as_json, working).answer(UpdateRequest, data=_flips(data, file), prior=prior)


@app.command()
def flip(
    flips: Annotated[str | None, typer.Option(help="How many flips: 20 by default.")] = None,
    bias: Bias = None,
    seed: Annotated[str | None, typer.Option(help="The seed of an earlier result, to repeat it.")] = None,
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
) -> None:
    """Flip a simulated coin and analyse the result."""
    from twosided.requests.coin import FlipRequest, new_seed

    Output(plot, as_json, working).answer(FlipRequest, flips=flips, bias=bias, seed=seed or new_seed())


@app.command()
def random(
    data: OptionalData = None,
    file: File = None,
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
) -> None:
    """Were these flips made up?"""
    from twosided.requests.coin import RandomRequest

    Output(plot, as_json, working).answer(RandomRequest, data=_flips(data, file))


@app.command()
def compare(
    first: OptionalData = None,
    second: OptionalData = None,
    named_first: Annotated[str | None, typer.Option("--first", help="The same as FIRST.")] = None,
    named_second: Annotated[str | None, typer.Option("--second", help="The same as SECOND.")] = None,
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
) -> None:
    """Do two coins differ?"""
    from twosided.requests.coin import CompareRequest

    coins = {"first": _one_of(first, named_first, "first"), "second": _one_of(second, named_second, "second")}
    Output(plot, as_json, working).answer(CompareRequest, **coins)


@app.command()
def plan(
    bias: Annotated[str | None, typer.Argument(help="The chance of heads to detect: 0.6, 55%.")] = None,
    named_bias: Annotated[str | None, typer.Option("--bias", help="The same as BIAS.")] = None,
    power: Annotated[str | None, typer.Option(help="How sure to be of detecting it: 80% by default.")] = None,
    plot: PlotFile = None,
    as_json: AsJson = False,
    working: Working = False,
) -> None:
    """How many flips does it take to detect a bias?"""
    from twosided.requests.coin import PlanRequest

    Output(plot, as_json, working).answer(PlanRequest, bias=_one_of(bias, named_bias, "bias"), power=power)
