"""What 100 watched Mall matches of four bots take of a core."""

import asyncio
import time
from contextlib import ExitStack, closing

from tests.bench import crowd_sites
from tests.bench.processes import cpu_seconds
from tests.bench.tabs import Tab

MATCHES, COUNTDOWN_S, PLAY_S = 100, 10, 40
EVENTS = "SELECT count(*) FROM games_matchevent"


async def measure(site):
    with ExitStack() as stack:
        for match_id in crowd_sites.seed(site, "matches_of_bots", MATCHES):
            tab = stack.enter_context(closing(Tab(site.port, f"/ws/matches/{match_id}/")))
            await tab.seated.wait()
        await asyncio.sleep(COUNTDOWN_S)
        [(stored,)] = site.query(EVENTS)
        cpu, began = cpu_seconds([site.process.pid]), time.monotonic()
        await asyncio.sleep(PLAY_S)
        busy = (cpu_seconds([site.process.pid]) - cpu) / (time.monotonic() - began)
        return f"{busy:.0%} of a core, for {site.query(EVENTS)[0][0] - stored:,} events"


if __name__ == "__main__":
    chosen = crowd_sites.command_line(__doc__).parse_args()
    with crowd_sites.serving(chosen.server) as site:
        print(asyncio.run(measure(site)))
