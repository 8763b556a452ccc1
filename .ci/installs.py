"""Installs Twosided as users do, outside the checkout, and runs each copy's CLI and bot against the stand-in.

There is no Docker engine here, so the Dockerfile's steps are replayed with Debian's Python under a scratch root.
"""

import asyncio
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
IMAGE_PATHS = re.compile(r"(?<![\w/.])(/src|/opt/twosided|/data)\b")


def run(*command, **options):
    return subprocess.run([*map(str, command)], check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def pip_install(folder, requirement):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "-q", "-c", CHECKOUT / "constraints.txt", requirement)
    return [folder / "bin/twosided"], {"TWOSIDED_DATA_DIR": str(folder / "data")}


def replay_dockerfile(scratch):
    """The image's entry point, as its user; its environment; and its health check."""
    (base := scratch / "base").mkdir()
    (base / "python").symlink_to("/usr/bin/python3")
    text = IMAGE_PATHS.sub(rf"{scratch}/image\1", (CHECKOUT / "Dockerfile").read_text().replace("\\\n", " "))
    image = {}
    for instruction, rest in re.findall(r"(?m)^([A-Z]+) (.*)$", text):
        words = shlex.split(rest)
        match instruction:
            case "FROM":  # a new stage keeps only what it copies
                if image:
                    (scratch / "image").rename(scratch / "earlier")
                image = {"ENV": {"PATH": f"{base}:/usr/bin:/bin"}, "WORKDIR": scratch}
            case "WORKDIR":
                (folder := Path(rest)).mkdir(parents=True, exist_ok=True)
                image["WORKDIR"] = folder
            case "COPY" if words[0].startswith("--from"):
                shutil.copytree(words[1].replace("/image/", "/earlier/"), words[2], symlinks=True)
            case "COPY":
                run("cp", "-r", *words[:-1], image["WORKDIR"] / words[-1], cwd=CHECKOUT)
            case "RUN":
                run("sh", "-c", rest, cwd=image["WORKDIR"], env=os.environ | image["ENV"])
            case "ENV":
                image["ENV"] |= dict(word.replace("$PATH", image["ENV"]["PATH"]).split("=", 1) for word in words)
            case _:
                image[instruction] = rest
    user, group = image["USER"].split(":")
    as_user = [
        "/usr/bin/setpriv",
        f"--reuid={user}",
        f"--regid={group}",
        "--clear-groups",
        "env",
        "-C",
        image["WORKDIR"],
    ]
    assert user != "0" and json.loads(image["CMD"]) == ["run"]
    health = json.loads(image["HEALTHCHECK"].partition("CMD")[2])
    return [*as_user, *json.loads(image["ENTRYPOINT"])], image["ENV"] | {"HOME": "/"}, [*as_user, *health]


async def try_out(name, program, environment, health=None):
    from discord_standin import Standin

    everything = os.environ | environment
    assert json.loads(run(*program, "predict", "10/14", "HH", "--json", env=everything))["opposite_bets"]
    async with Standin() as discord:
        await discord.launch([*map(str, program), "run"], environment)
        user = discord.user(permissions=1 << 5)
        for command, options in (("coin test", {"data": "12/20"}), ("ask", {"question": "what is a prior?"})):
            assert (await discord.slash(user, command, **options)).reply.files, discord.log
        assert "begun" in (await discord.slash(user, "quiz start")).reply.text
        assert "Lesson" in (await discord.slash(user, "lesson", topic="bet")).reply.text
        if health:
            await discord.until(Path(environment["TWOSIDED_DATA_DIR"], "twosided.heartbeat").exists)
            run(*health, env=everything)
        assert await discord.kill(15) == 0 and "Traceback" not in discord.log, discord.log
        assert not health or subprocess.call(health, env=everything, stdout=subprocess.DEVNULL) == 1
    print(f"ok: {name}")


def main(scratch):
    os.umask(0o022)
    scratch.chmod(0o755)
    os.chdir(scratch)
    # The image's user has to be able to read the stand-in, or nothing would point its bot at loopback.
    sys.path.insert(0, str(standin := shutil.copytree(CHECKOUT / "tests/support/standin", scratch / "standin")))
    run("chmod", "-R", "a+rX", standin)
    run("setpriv", "--reuid=10001", "--regid=10001", "--clear-groups", "cat", standin / "sitecustomize.py")

    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", scratch / "dist", CHECKOUT)
    asyncio.run(try_out("a wheel", *pip_install(scratch / "wheel", *(scratch / "dist").iterdir())))
    asyncio.run(try_out("pip from git", *pip_install(scratch / "git", f"git+file://{CHECKOUT}")))
    program, environment, health = replay_dockerfile(scratch)
    # Debian's Python has a sitecustomize of its own, which the stand-in's must come before.
    python = [*program[:-1], "python", "-c", "import discord; print(discord.http.Route.BASE)"]
    probe = {"PYTHONPATH": str(standin), "DISCORD_STANDIN_URL": "http://127.0.0.1:1"}
    assert run(*python, env=environment | probe).startswith("http://127.0.0.1:1/")
    asyncio.run(try_out("the Dockerfile's steps", program, environment, health))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
