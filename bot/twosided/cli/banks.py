"""Checking a file of questions before it goes to a server."""

from pathlib import Path
from typing import Annotated

import typer

from twosided.cli.terminal import AsJson, print_json, refusals, say
from twosided.core.markup import counted, escape

app = typer.Typer(help="Question banks.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="CSV, XLSX, GIFT, Aiken or Moodle XML.")], as_json: AsJson = False
) -> None:
    """Show what /bank import would take from a file, and what it would not."""
    from dataclasses import asdict

    from twosided.banks.reading import read_bank
    from twosided.parsing.uploads import Upload
    from twosided.questions import wording

    with refusals():
        bank = read_bank(Upload.from_path(file))
    if as_json:
        questions = [
            {"text": each.text, "options": [option.text for option in each.options], "correct": each.right_answer}
            | {"tolerance": each.tolerance, "explanation": each.explanation, "topic": each.topic}
            for each in bank.questions
        ]
        print_json(
            {"questions": questions, "problems": [*map(asdict, bank.problems)], "notes": [*map(asdict, bank.notes)]}
        )
        return
    shown = bank.questions[:20]
    say(
        *(
            f"**{at}.** {wording.posed(each, with_key=True)}\n{wording.solution(each)}"
            for at, each in enumerate(shown, 1)
        ),
        (f"…and {len(bank.questions) - len(shown):,} more, which `--json` lists." if bank.questions != shown else ""),
        f"**Read as {bank.format}: {counted(len(bank.questions), 'question')} taken, {len(bank.problems):,} not.**",
        *(f"Not taken, line {each.line}: {escape(each.reason)}" for each in bank.problems),
        *(f"Changed, line {each.line}: {escape(each.reason)}" for each in bank.notes),
    )
