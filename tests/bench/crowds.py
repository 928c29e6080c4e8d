"""What a crowd costs everybody else: on the list of lobbies, and at a long match."""

import asyncio
import json
import time
from collections import Counter
from contextlib import asynccontextmanager, closing
from itertools import count, cycle

import httpx
import uvloop

from tests.bench import crowd_sites
from tests.bench.crowd_sites import percentile
from tests.bench.processes import cpu_seconds
from tests.bench.tabs import Tab, open_socket

LOBBIES, CLICK_EVERY_S, CLICKING_S = 40, 0.5, 15
ARRIVALS_PER_SECOND = 200
WATCHERS, LONG_LOG = 30, 20_000
CSRF = "a" * 32


def _spread(seconds):
    p50, p95, most = (percentile(seconds, share) * 1000 for share in (0.5, 0.95, 1))
    return f"p50 {p50:.0f}, p95 {p95:.0f}, at most {most:.0f} ms ({len(seconds)})"


async def _view(port, updates):
    def hear(kind):
        updates[kind] += 1

    with closing(Tab(port, "/ws/lobbies/?language=en-gb", hear=hear)):
        await asyncio.Future()


async def _clicks(site, code, headers):
    """Takes a seat and leaves it by turns, so that every click changes the list."""
    cookie = {"Cookie": f"{headers['Cookie']}; csrftoken={CSRF}"}
    headers = headers | cookie | {"X-CSRFToken": CSRF, "X-Live": "1"}
    times, end = [], time.monotonic() + CLICKING_S
    async with httpx.AsyncClient(headers=headers, trust_env=False, timeout=120) as http:
        while time.monotonic() < end:
            for button in ("join", "leave"):
                began = time.monotonic()
                answer = await http.post(f"{site.url}/lobbies/{code}/do/", data={"do": button})
                assert not answer.is_error, answer
                times.append(time.monotonic() - began)
                await asyncio.sleep(CLICK_EVERY_S)
    return times


async def lobby_list(site):
    lobby = crowd_sites.seed(site, "open_lobbies", LOBBIES)
    for size in (0, 200, 1000):
        viewers, updates = [], Counter()
        for _ in range(size):
            viewers.append(asyncio.create_task(_view(site.port, updates)))
            await asyncio.sleep(1 / ARRIVALS_PER_SECOND)
        await asyncio.sleep(2)
        updates.clear()
        cpu, began = cpu_seconds([site.process.pid]), time.monotonic()
        times = await _clicks(site, *lobby)
        busy = (cpu_seconds([site.process.pid]) - cpu) / (time.monotonic() - began)
        assert all(viewer.cancel() for viewer in viewers), "A viewer failed."
        crowd = f"{size} on the list" if size else "nobody on the list"
        fresh = f", {updates['lobbies'] / size:.0f} updates each" if size else ""
        print(f"{crowd}: a click {_spread(times)}; {busy:.0%} busy{fresh}", flush=True)


@asynccontextmanager
async def _bystander(site, room):
    """Moves ten times a second in a match of their own, and gives how long each move took."""
    times = []

    async def move(socket):
        for number, act in zip(count(), cycle(room["acts"])):
            began = time.monotonic()
            await socket.send(json.dumps({"type": "act", "id": f"m{number}"} | act))
            while (frame := json.loads(await socket.recv())).get("id") != f"m{number}":
                pass
            assert frame["type"] == "event", frame
            times.append(time.monotonic() - began)
            await asyncio.sleep(0.1)

    async with open_socket(site.port, f"/ws/matches/{room['id']}/", room["headers"][0]) as socket:
        moving = asyncio.create_task(move(socket))
        await asyncio.sleep(1)
        yield times
        assert moving.cancel(), moving.exception()


async def _open(site, room, headers=None):
    """Gives the socket, once it has its snapshot, and how long that took."""
    began = time.monotonic()
    socket = await open_socket(site.port, f"/ws/matches/{room['id']}/", headers)
    assert json.loads(await socket.recv())["type"] == "snapshot"
    return socket, time.monotonic() - began


async def long_match(site):
    [long] = crowd_sites.seed(site, "matches_under_way", 1, 1, LONG_LOG)
    mine, *others = crowd_sites.seed(site, "matches_under_way", 3, 1, 0)
    async with _bystander(site, mine) as moves:
        for size, other in zip((1, WATCHERS), others, strict=True):
            moves.clear()
            cpu = cpu_seconds([site.process.pid])
            crowd = asyncio.gather(*(_open(site, long) for _ in range(size)))
            await asyncio.sleep(0.1)
            newcomer, waited = await _open(site, other, other["headers"][0])
            watchers = await crowd
            cpu = cpu_seconds([site.process.pid]) - cpu
            for socket in [newcomer, *(socket for socket, _took in watchers)]:
                socket.transport.close()
            await asyncio.sleep(1)  # the room closes
            print(
                f"{size} watching a match of {LONG_LOG:,} moves: "
                f"in after {max(took for _socket, took in watchers):.2f} s, {cpu:.2f} s of CPU; "
                f"another match opens in {waited * 1000:.0f} ms; moves {_spread(moves)}",
                flush=True,
            )


PARTS = {"long_match": long_match, "lobby_list": lobby_list}


def report(server="daphne", parts=tuple(PARTS)):
    print(f"Crowds, under {server}.")
    with crowd_sites.serving(server) as site:
        for part in parts:
            uvloop.run(PARTS[part](site))


if __name__ == "__main__":
    parser = crowd_sites.command_line(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=tuple(PARTS))
    report(**vars(parser.parse_args()))
