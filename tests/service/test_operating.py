"""What an operator meets: settings, start-up faults, health, backups and the deleting of old data."""

import asyncio
import os
import pty
import re
import shlex
import shutil
import signal
import sqlite3
import sys
import tomllib
from asyncio.subprocess import PIPE, STDOUT
from contextlib import closing
from pathlib import Path

import pytest
import truststore

import discord_standin
from discord_standin import Standin
from rooms import Room
from running import BOT, DATA, POSTGRES, cli, finished, running_bot
from standin_model import TOKEN
from twosided.core.errors import CannotStart
from twosided.service import client
from twosided.service.config import Settings, load_settings
from twosided.service.supervision import login_delay

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
SECRET = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GhIjKl.secret-secret-secret-secret-secret"
TWOSIDED = [sys.executable, "-m", "twosided"]
sqlite_only = pytest.mark.skipif(bool(POSTGRES), reason="about the SQLite file")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("TWOSIDED_", "DISCORD_"))]:
        monkeypatch.delenv(name)


def test_the_example_config_loads_and_shows_every_setting(tmp_path):
    assert load_settings(EXAMPLE) == load_settings()
    (uncommented := tmp_path / "all.toml").write_text(re.sub(r"(?m)^# (?=\w+ = )", "", EXAMPLE.read_text()))
    assert set(tomllib.loads(uncommented.read_text())) == set(Settings.model_fields)
    assert load_settings(uncommented).shard_ids == (0, 1)


def test_the_environment_overrides_the_file(tmp_path, monkeypatch):
    (config := tmp_path / "c.toml").write_bytes(b'\xef\xbb\xbftoken = "old"\r\nworkers = 3\r\ncache_mb = 1\r\n')
    for name, value in {"DISCORD_TOKEN": "new\n", "TWOSIDED_WORKERS": "5", "TWOSIDED_GROUPS": "coin, ask"}.items():
        monkeypatch.setenv(name, value)
    settings = load_settings(config)
    assert (settings.token.get_secret_value(), settings.workers, settings.cache_mb) == ("new", 5, 1)
    assert settings.groups == ("coin", "ask")
    monkeypatch.setenv("TWOSIDED_WORKRES", "5")
    with pytest.raises(CannotStart, match="Did you mean TWOSIDED_WORKERS"):
        load_settings()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'tokn = "{SECRET}"', "Did you mean token?"),
        (f"token = {SECRET}", "not valid TOML"),
        (f'workers = "{SECRET}"', "Bad setting workers"),
        (f'database_url = "mysql://me:{SECRET}@host/db"', "Bad setting database_url"),
        ('database_url = "postgresql://me:secret/db"', "Bad setting database_url"),
        ('database_url = "postgresql://me:pa@ss:secret@127.0.0.1/db"', "%40"),
        ("keep_results_days = true", "Bad setting keep_results_days"),
        ('data_dir = "D:\\twosided"', "single quotes"),
        ('database_url = ""', "Bad setting database_url"),
        (f'rename = {{ menu = "{"x" * 33}" }}', "32 characters"),
        ('groups = ["quizz"]', "Bad setting groups"),
        ('rename = { quiz = "coin" }', "same name"),
        ("shard_count = 2\nshard_ids = [0]", "postgresql://"),
    ],
)
def test_a_bad_setting_gets_one_line_without_the_token(text, cause):
    Path("config.toml").write_text(text)
    result = cli("run")
    assert result.exit_code == 2 and cause in result.stderr and result.stderr.count("\n") == 1
    assert "secret" not in result.output


def test_with_no_token_it_says_how_to_get_one():
    result = cli("run")
    assert result.exit_code == 2 and "discord.com/developers" in result.stderr and "DISCORD_TOKEN" in result.stderr


def beside(discord, **variables):
    """The environment for another program that talks to the same stand-in."""
    redirect = {"DISCORD_STANDIN_URL": discord.url, "PYTHONPATH": str(Path(discord_standin.__file__).parent)}
    return getattr(discord, "environment", {}) | redirect | {"DISCORD_TOKEN": TOKEN} | variables


@pytest.mark.parametrize(
    ("variables", "cause"),
    [({"DISCORD_TOKEN": SECRET}, "rejected the token"), ({"TWOSIDED_DATA_DIR": "file/data"}, "can write")],
)
async def test_a_fault_at_start_up_gets_one_line(variables, cause):
    Path("file").touch()
    async with Standin() as discord:
        status, output = await finished(BOT, beside(discord, **variables))
    assert status == 2 and cause in output and output.count("\n") == 1 and "secret" not in output, output


@pytest.mark.parametrize("fault", ["sync", "gateway"])
async def test_a_fault_at_discord_gets_one_line(fault):
    async with Standin() as discord:
        discord.refuses_gateway = fault == "gateway"
        discord.fail_next("PUT", 503, times=fault == "sync")
        status, output = await finished(BOT, beside(discord, TWOSIDED_WORKERS="1"))
    assert status == 2 and output.splitlines()[-1].startswith("Could not") and "Traceback" not in output, output


@sqlite_only
async def test_a_second_copy_elsewhere_is_noticed_and_each_stop_is_clean(tmp_path):
    async with running_bot(tmp_path, workers=1) as discord:
        first = discord.process
        await discord.launch(BOT, discord.environment | {"TWOSIDED_DATABASE_URL": f"sqlite:///{tmp_path}/other.db"})
        async with asyncio.timeout(60):
            while "another copy running" not in discord.log:
                await discord.slash(discord.user(), "help")
                await asyncio.sleep(0.1)
        is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN  # which the bot inherits, and respects
        assert await discord.kill(signal.SIGTERM if is_under_nohup else signal.SIGHUP) == 0
        first.terminate()
        assert await first.wait() == 0

        await discord.relaunch()
        await discord.drop_gateway(code=4004)
        assert await discord.process.wait() == 2 and "rejected the token" in discord.log


def test_upkeep_refuses_a_missing_database_and_doctor_finds_a_damaged_one():
    assert "none yet" in cli("doctor").stdout
    assert cli("purge", "--before", "2030-01-01").exit_code == cli("backup").exit_code == 2
    Path("data").mkdir()
    pages = bytearray((DATA / "formats" / "0001.db").read_bytes())
    with closing(sqlite3.connect(f"file:{DATA}/formats/0001.db?immutable=1", uri=True)) as original:
        (page,) = original.execute("SELECT rootpage FROM sqlite_master WHERE name = 'answers'").fetchone()
    pages[(page - 1) * 4096 : page * 4096] = bytes(4096)
    Path("data/twosided.db").write_bytes(pages)
    result = cli("doctor")
    assert result.exit_code == 1 and "FAIL  database" in result.stdout
    assert "damaged" in cli("restore", "data/twosided.db").stderr
    shutil.copy(DATA / "formats" / "0001.db", "good.db")
    damaged = Path("data/twosided.db").read_bytes()
    assert cli("restore", "good.db").exit_code == cli("backup", "nightly/").exit_code == 0
    assert [path.read_bytes() for path in Path("data").glob("replaced-*.db")] == [damaged]
    assert len([*Path("nightly").glob("twosided-*.db")]) == 1 and "ok    database" in cli("doctor").stdout


@sqlite_only
async def test_looking_after_a_running_bot(tmp_path):
    async with running_bot(tmp_path / "data", log_level="debug") as discord:
        assert "permissions=274877959168" in discord.log and "scope=bot+applications.commands" in discord.log
        room, database = await Room.create(discord), tmp_path / "data" / "twosided.db"
        await room.host("quiz start", bank="week1")
        assert {path.stat().st_mode & 0o077 for path in database.parent.glob("twosided.db*")} == {0}

        status, output = await finished(BOT, beside(discord))
        assert status == 2 and "Another copy" in output and output.count("\n") == 1, output
        status, output = await finished([*TWOSIDED, "doctor"], beside(discord))
        assert status == 0 and re.findall(r"(?m)^ok +(\w+)", output) == ["config", "database", "workers", "login"], (
            output
        )

        students = room.students(200)
        await room.all_press(students[:100], "B")
        backup = [*TWOSIDED, "backup", tmp_path / "copy.db"]
        (status, _), _ = await asyncio.gather(finished(backup, beside(discord)), room.all_press(students[100:], "B"))
        assert status == 0 and (await finished(backup, beside(discord)))[0] == 2

        await room.press(latecomer := room.student(), room.post, "B")

        health = [*TWOSIDED, "health"]
        await discord.until((heartbeat := database.with_suffix(".heartbeat")).exists)
        assert (await finished(health, beside(discord)))[0] == 0
        await discord.drop_gateway(refuse=True)
        await discord.until(lambda: not heartbeat.exists())
        assert (await finished(health, beside(discord)))[0] == 1
        assert TOKEN not in discord.log

        restore = [*TWOSIDED, "restore", tmp_path / "copy.db"]
        assert "Stop it first" in (await finished(restore, beside(discord)))[1]
        await discord.kill()
        discord.refuses_gateway = False
        assert (await finished(restore, beside(discord)))[0] == 0
        await discord.relaunch()
        await room.host("quiz stop")
        assert {student.id for student in students[:100]} <= set(grades := await room.grades())
        assert latecomer.id not in grades

        await room.forget(students[77])
        stored = b"".join(path.read_bytes() for path in database.parent.glob("twosided.db*"))
        assert b"student76" in stored and b"student77" not in stored


@sqlite_only
async def test_homework_is_kept_from_its_deadline_and_a_quiz_from_its_start(tmp_path):
    async with running_bot(tmp_path, keep_results_days=7) as discord:
        room = await Room.create(discord)
        await room.host("quiz assign", due="14d", bank="week1")
        await room.answer_anyhow(student := room.student(), await room.press(student, room.post, "Start or continue"))
        await room.host("quiz start", questions=1)
        await discord.kill()
        with closing(sqlite3.connect(tmp_path / "twosided.db", isolation_level=None)) as database:
            database.execute(
                "UPDATE activities SET created_at = created_at - ?1, due_at = due_at - ?1, phase = 'ended'",
                [15 * 86_400],
            )
            await discord.relaunch()
            await discord.until(lambda: database.execute("SELECT kind FROM activities").fetchall() == [("homework",)])
        assert [*await room.grades()] == [student.id]


@sqlite_only
async def test_a_servers_data_goes_after_removal_but_not_after_an_outage(tmp_path):
    def stored():
        with closing(sqlite3.connect(tmp_path / "twosided.db")) as database:
            return dict(database.execute("SELECT guild_id, removed_at FROM banks JOIN guilds ON guilds.id = guild_id"))

    standin = Standin()
    channels = [standin.add_guild(), standin.add_guild()]
    async with running_bot(tmp_path, standin=standin, grace_days=0) as discord:
        for channel in channels:
            await Room.create(discord, channel=channel)
        down, gone = (channel.guild_id for channel in channels)
        await discord.until((tmp_path / "twosided.heartbeat").exists)
        discord.remove_bot(down, outage=True)
        discord.remove_bot(gone)
        await discord.until(lambda: stored().get(gone, True))
        assert stored()[down] is None
        await discord.relaunch()
        await discord.until(lambda: stored() == {down: None})


@pytest.mark.parametrize("shards", [1, 4, 100])
def test_a_crash_loop_stays_under_a_thousand_logins_a_day(shards):
    starts, now = [], 0.0
    while now < 86_400:
        now += login_delay(starts, now, shards)
        starts.append(now)
        now += 1
    assert starts[0] == 0 and (len(starts) - 1) * shards < 1000


@pytest.mark.parametrize(
    ("typed", "is_kept"), [(f"{TOKEN}\ny\n", True), (f"{TOKEN}\nn\n", False), ("wrong\ny\n", False)]
)
async def test_a_terminal_asks_for_the_token_and_keeps_one_that_works(typed, is_kept):
    Path("config.toml").write_text("workers = 1\n[rename]\nhelp = 'stats'\n")
    keyboard, terminal = pty.openpty()
    async with Standin() as discord:
        environment = os.environ | beside(discord, DISCORD_TOKEN="")
        bot = await asyncio.create_subprocess_exec(
            *BOT, env=environment, stdin=terminal, stdout=PIPE, stderr=STDOUT, start_new_session=True
        )
        shown = b""
        for prompt, line in zip((b"Paste it here", b"Keep it in"), typed.splitlines(True), strict=True):
            shown += await bot.stdout.readuntil(prompt)
            await asyncio.sleep(0.2)  # hiding the input drops what was typed ahead
            os.write(keyboard, line.encode())
        await discord.until(lambda: discord.refusals or Path("data").exists())
        if not discord.refusals:
            bot.terminate()
        shown += (await bot.communicate())[0]
    settings = load_settings(Path("config.toml"))
    assert (settings.token and settings.token.get_secret_value()) == (TOKEN if is_kept else None)
    assert settings.rename == {"help": "stats"} and TOKEN.encode() not in shown
    assert not is_kept or Path("config.toml").stat().st_mode & 0o077 == 0


async def test_the_systems_own_root_certificates_are_trusted():
    async with client.new_bot(Settings()) as bot:
        assert isinstance(bot.http.connector._ssl, truststore.SSLContext)
        await bot.http.connector.close()


@sqlite_only
async def test_a_start_on_a_full_disk_blames_the_disk():
    async with Standin() as discord:
        _, output = await finished(["sh", "-c", f"ulimit -f 0 && exec {shlex.join(BOT)}"], beside(discord))
    assert "disk is full" in output and "can write" not in output


@pytest.mark.parametrize("phrase", ["private thread", "Public Bot", "Default Install Settings"])
def test_the_manual_covers_the_steps_that_trip_people_up(phrase):
    assert any(phrase in page.read_text() for page in EXAMPLE.with_name("docs").glob("*.md"))
