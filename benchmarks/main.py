"""Times Twosided through the stand-in, and prints Markdown tables. Name some parts to run only those."""

import asyncio
import resource
import sys
from pathlib import Path

SUPPORT = Path(__file__).resolve().parents[1] / "tests" / "support"
sys.path += [str(SUPPORT), str(SUPPORT / "standin")]


async def main(wanted):
    from beside_baseline import burst, flood, headline
    from big_class import purging, records, voting
    from every_command import commands, controls, reading
    from footprint import memory, terminal

    parts = {
        part.__name__: part
        for part in (headline, burst, flood, voting, records, purging, commands, controls, reading, terminal, memory)
    }
    if set(wanted) - set(parts):
        sys.exit(f"The parts are: {', '.join(parts)}.")
    for name in wanted or parts:
        await parts[name]()


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    asyncio.run(main(sys.argv[1:]))
