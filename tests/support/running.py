"""What several test files share."""

import asyncio
import json
import os
import re
import sys
import uuid
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import psutil
from typer.testing import CliRunner

from discord_standin import Standin
from twosided.cli import app

DATA = Path(__file__).parents[1] / "data"
BOT = [sys.executable, "-m", "twosided", "run"]
POSTGRES = os.environ.get("TEST_POSTGRES_URL")
"""A server on which the tests may create databases. Without one they use SQLite."""


def reference(name):
    return [json.loads(line) for line in (DATA / "reference" / name).read_text().splitlines()]


def cli(*arguments, stdin=None):
    return CliRunner().invoke(app, [*map(str, arguments)], input=stdin, catch_exceptions=False)


def cli_json(*arguments):
    result = cli(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def word_count(*texts):
    return sum(word not in ("-#", "```") for text in texts for word in text.split())


def whole_text(answer):
    """All that an answer says, apart from its working."""
    slowly = answer.explanation() if answer.explanation else ()
    return "\n".join([answer.headline, answer.reading, *answer.paragraphs, *answer.closing, *slowly])


def check_reply(reply):
    """Within Discord's limits, and with no number that a reader should never see."""
    text = "\n".join([reply.preface, reply.headline, reply.reading, *reply.paragraphs, *reply.closing])
    alt = reply.plot.alt if reply.plot else ""
    assert len(text) <= 3800 and len(alt) <= 1024
    assert not re.search(r"\b(nan|inf|None)\b(?! of)|\bp = 0(?![.\d])|\bp = 0\.0*(?!\d)|\de[-+]\d", f"{text}\n{alt}"), (
        text
    )
    if reply.view == "answer" and "explanation" in reply.other_views:
        opening = [reply.headline, reply.reading, *reply.paragraphs]
        assert word_count(*opening) <= 60 and word_count(*opening, *reply.closing) <= 110, text
    assert len(reply.links) <= 19 and all(0 < len(link.label) <= 80 for link in reply.links)


async def new_database(folder):
    """The URL of an empty database."""
    if not POSTGRES:
        return f"sqlite:///{folder}/twosided.db"
    import asyncpg

    name, server = f"test_{uuid.uuid4().hex}", await asyncpg.connect(f"{POSTGRES}/postgres")
    await server.execute(f"CREATE DATABASE {name}")
    await server.close()
    return f"{POSTGRES}/{name}"


@asynccontextmanager
async def running_bot(folder, command=BOT, *, standin=None, **settings):
    async with standin or Standin() as discord:
        discord.channel_limit = (1000, 1.0)
        settings = {"workers": 1, "data_dir": folder, "database_url": await new_database(folder)} | settings
        discord.environment = {f"TWOSIDED_{name.upper()}": str(value) for name, value in settings.items()}
        await discord.launch(command, discord.environment)
        yield discord


def labels(message):
    return [control.get("label") or control.get("placeholder") for control in message.controls]


async def finished(command, environment):
    """The exit status and output of a program that ends by itself."""
    process = await asyncio.create_subprocess_exec(
        *map(str, command),
        env=os.environ | environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode()


def workers_of(discord):
    found = []
    for child in psutil.Process(discord.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] * any("LokyProcess" in word for word in child.cmdline())
    return found


@contextmanager
def held_up(discord):
    """No worker runs, so whatever needs one is deferred."""
    workers = workers_of(discord)
    for worker in workers:
        worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            worker.resume()


def shown_value(text):
    mantissa, _, power = text.removeprefix("over ").removesuffix("%").replace(",", "").partition(" × 10")
    exponent = int(power.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")) or 0)
    return float(mantissa) * 10.0**exponent / (100 if text.endswith("%") else 1)
