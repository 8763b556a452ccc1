"""Sets Twosided up in .venv, if that is still to do, and runs it. It needs nothing but Python 3.11 or later.

python3 run.py predict 10/14 HH     any `twosided` command
python3 run.py pytest               the tests
python3 run.py benchmark            the benchmarks
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEVELOPER_COMMANDS = {"pytest": ["-m", "pytest", "-n", "4", "--dist", "worksteal"], "benchmark": ["benchmarks/main.py"]}


def install(extras: str) -> None:
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(inputs + f'{ROOT}{extras}'.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing into .venv. This takes a minute, once.", file=sys.stderr)
    if not PYTHON.with_name("pip.exe" if os.name == "nt" else "pip").exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked)
        sys.exit("Twosided needs Python 3.11 or later.")
    if arguments and arguments[0] in DEVELOPER_COMMANDS:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), *DEVELOPER_COMMANDS[arguments[0]], *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-P", "-m", "twosided", *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the bot too, which takes a moment to stop
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # so that signals reach the bot itself


if __name__ == "__main__":
    main(sys.argv[1:])
