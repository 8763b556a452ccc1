"""The terminal twins of /coin, made from the registry."""

from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer

from twosided.analyses.analysis import FILE_HELP, Analysis
from twosided.analyses.registry import analyses
from twosided.cli.terminal import AsJson, Explain, Output, PlotFile, Working, refusals

app = typer.Typer()


def _parameter(name: str, annotation: object, default: object = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _parameters(kind: type[Analysis]) -> list[Parameter]:
    """Whatever is given in its place can be given by the name of its slash option too."""
    found = []
    for name, option, _ in kind.parameters():
        flag, about = f"--{name.replace('_', '-')}", option.help
        if option.is_positional:
            argument = typer.Argument(metavar=name.upper(), help=about, show_default=False)
            found.append(_parameter(f"placed_{name}", Annotated[str | None, argument]))
            about = f"The same as {name.upper()}."
        found.append(_parameter(name, Annotated[str | None, typer.Option(flag, help=about)]))
    for name, about in kind.file_options().items():
        found.append(_parameter(name, Annotated[str | None, typer.Option(help=about)]))
    if kind.filled_from_file():
        found.append(_parameter("file", Annotated[Path | None, typer.Option(help=FILE_HELP)]))
    return [
        *found,
        _parameter("plot", PlotFile),
        _parameter("as_json", AsJson, False),
        _parameter("working", Working, False),
        _parameter("explain", Explain, False),
    ]


def _add_command(name: str, kind: type[Analysis]) -> None:
    def command(
        plot: Path | None, as_json: bool, working: bool, explain: bool, file: Path | None = None, **typed: Any
    ) -> None:
        from twosided.parsing.uploads import Upload
        from twosided.workers import jobs

        for each, _, is_required in kind.parameters():
            given = [text for text in (typed[each], typed.pop(f"placed_{each}", None)) if text is not None]
            if len(given) > 1 or (is_required and not given):
                raise typer.BadParameter(f"give {each.upper()} once, in its place or as --{each}.")
            typed[each] = next(iter(given), None)
        with refusals():
            request = jobs.request_in_file(kind, typed, Upload.from_path(file)) if file else kind.from_command(typed)
            Output(plot, as_json, working, explain).show(request)

    parameters = _parameters(kind)
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command(name, help=kind.summary)(command)


for _name, _kind in analyses().items():
    _add_command(_name, _kind)
