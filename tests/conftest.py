import os

import pytest
from hypothesis import settings

from running import running_bot

# Dozens of bots are started, and each would otherwise compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
async def shared_standin(tmp_path_factory):
    async with running_bot(tmp_path_factory.mktemp("bot"), workers=2) as standin:
        yield standin


@pytest.fixture
async def discord(shared_standin):
    """The real bot on the stand-in. A test fails if the bot breaks one of Discord's rules or logs a fault."""
    logged = len(shared_standin.log)
    shared_standin.refusals.clear()
    yield shared_standin
    assert not shared_standin.refusals
    assert "Traceback" not in shared_standin.log[logged:]
