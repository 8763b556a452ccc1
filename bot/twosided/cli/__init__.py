"""The `twosided` command. Each subcommand imports what it needs when it runs, so that `--help` is instant."""

import typer

from twosided.cli import analyses, banks, learning, operating

app = typer.Typer(
    help="Statistics with coin flips: the frequentist and the Bayesian answer, side by side.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # its tracebacks can show local variables, and so the token
)
for commands in (analyses, learning, operating):
    app.add_typer(commands.app)
app.add_typer(banks.app, name="bank")


@app.command()
def version() -> None:
    """Print the installed version."""
    from importlib import metadata

    print(metadata.version("twosided"))
