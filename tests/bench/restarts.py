"""Players in Mall matches of four come back after their server is killed and started again.

Times count from the launch of the new process, so they include its start.
"""

import asyncio
import math
import time
from contextlib import suppress

import uvloop

from tests.bench import crowd_sites
from tests.bench.processes import cpu_seconds
from tests.bench.tabs import Tab

MOVES_SO_FAR = 40
ARRIVING_AT_ONCE = 16
GIVE_UP_S = 45


async def _seat(site, seats):
    """A few at a time, as they came before the restart."""
    tabs, waiting = [], list(seats)

    async def seat_the_next():
        while waiting:
            tabs.append(tab := Tab(site.port, *waiting.pop()))
            await tab.seated.wait()

    async with asyncio.timeout(300):
        await asyncio.gather(*(seat_the_next() for _ in range(ARRIVING_AT_ONCE)))
    return tabs


async def _restart(site, tabs):
    site.stop()
    await asyncio.sleep(1)
    launched, before = time.monotonic(), sum(tab.attempts for tab in tabs)
    starting = asyncio.create_task(asyncio.to_thread(crowd_sites.start, site))
    with suppress(TimeoutError):
        async with asyncio.timeout(GIVE_UP_S):
            while missing := next((tab for tab in tabs if not tab.seated_at), None):
                await missing.seated.wait()
    cpu, sockets = cpu_seconds([site.process.pid]), sum(tab.attempts for tab in tabs) - before
    times = sorted(tab.seated_at - launched for tab in tabs if tab.seated_at)
    most = math.ceil(0.95 * len(tabs))
    if len(times) < most:
        for tab in tabs:  # or the server might never answer that it has started
            tab.close()
        result = f"only {len(times)} seated after {GIVE_UP_S} s"
    else:
        result = f"the first after {times[0]:.1f} s, 95 % after {times[most - 1]:.1f} s"
        result += f", {len(times)} after {times[-1]:.1f} s"
    await starting
    return f"{result}; {sockets} sockets tried, {cpu:.1f} s of CPU"


async def _measure(site, players):
    rooms = crowd_sites.seed(site, "matches_under_way", players // 4, 4, MOVES_SO_FAR)
    seats = [(f"/ws/matches/{room['id']}/", each) for room in rooms for each in room["headers"]]
    print(await _restart(site, await _seat(site, seats)), flush=True)


def report(server="daphne", players=2000):
    print(f"{players:,} players come back after a restart, under {server}.")
    with crowd_sites.serving(server) as site:
        uvloop.run(_measure(site, players))


if __name__ == "__main__":
    parser = crowd_sites.command_line(__doc__)
    parser.add_argument("--players", type=int, default=2000)
    report(**vars(parser.parse_args()))
