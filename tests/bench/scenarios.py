"""What is measured of Mazesite alone, on SQLite under uvicorn. Each gives lines to print."""

import asyncio
import json

from websockets.asyncio.client import connect

from tests.bench import load
from tests.bench.processes import resident_kb
from tests.support.client import PASSWORD

FINISHED_BATCHES, BATCH = 10, 1000


def latency(run):
    p50, p95, p99 = run.windows[0].percentiles
    return f"p50 {p50:.1f}, p95 {p95:.1f}, p99 {p99:.1f} ms; {run.dropped} dropped"


def thousand_matches(server):
    run = load.run(server, 1000, rate=2, seconds=15, warm_up=3)
    yield f"1,000 matches at 2 moves/s: {latency(run)}; {run.socket_kb:.0f} KB a socket"


def beside_bots_and_pages(server):
    login = {"username": server.site.sign_up().name, "password": PASSWORD}
    visitors = [
        {"path": "/api/v1/leaderboards/maze/", "perSecond": 10},
        {"path": "/leaderboards/", "perSecond": 10},
        {"path": "/api/v1/token/", "body": login, "perSecond": 1},
    ]
    server.site.shell("from tests.bench.seed import seed_results; seed_results(300)")
    bot_rooms = server.rooms(50, people=1, bots=3)
    run = load.run(
        server, 250, rate=2, seconds=15, warm_up=3, botRooms=bot_rooms, visitors=visitors
    )
    [(bot_moves,)] = server.site.query(
        "SELECT count(*) FROM games_matchevent WHERE body LIKE %s", '%"id":"bot-%'
    )
    yield f"250 matches beside 50 with bots ({bot_moves} bot commands) and pages: {latency(run)}"


def cost_as_logs_and_rooms_grow(server):
    load.run(server, 10, seconds=1)  # so that the first window is not the process's first work
    windows = load.run(server, 100, seconds=0.5, windows=48, warm_up=0).windows
    late = [window for window in windows if window.first_move >= 1000] or windows[-1:]
    for window in (windows[0], late[0]):
        yield f"CPU for a move, from move {window.first_move}: {window.cpu_us:.0f} µs"
    for rooms in (50, 500):
        [window] = load.run(server, rooms).windows
        yield f"CPU for a move, with {rooms} rooms: {window.cpu_us:.0f} µs"


def memory_over_finished_matches(server):
    async def finish(room, slots):
        url = f"{server.site.socket_url}/ws/matches/{room['id']}/"
        async with slots, connect(url, additional_headers=room["headers"][0], proxy=None) as socket:
            while not (legal := json.loads(await socket.recv()).get("state", {}).get("legal")):
                await asyncio.sleep(0.2)  # the countdown
                await socket.send('{"type": "sync"}')
            await socket.send(json.dumps({"type": "act", "id": "move", **legal[0]}))
            await socket.send(json.dumps({"type": "leave", "id": "leave"}))
            while json.loads(await socket.recv()).get("kind") != "left":
                pass

    async def finish_all(rooms):
        slots = asyncio.Semaphore(20)
        await asyncio.gather(*(finish(room, slots) for room in rooms))

    sizes = []
    for _ in range(FINISHED_BATCHES):
        rooms = server.rooms(BATCH, people=1)
        asyncio.run(finish_all(rooms))
        sizes.append(f"{resident_kb(server.pids[0]) / 1000:.0f}")
    yield f"Memory after each {BATCH:,} finished matches: {', '.join(sizes)} MB"


SCENARIOS = [
    thousand_matches,
    beside_bots_and_pages,
    cost_as_logs_and_rooms_grow,
    memory_over_finished_matches,
]
