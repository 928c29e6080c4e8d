"""What a whole Maze run costs the server, beside boardgame.io.

Both servers share one core and take turns, so a slow spell of the machine hits them alike.
"""

import asyncio
import json
import secrets
import tempfile
from contextlib import ExitStack
from statistics import median

import httpx
from websockets.asyncio.client import connect

from tests.bench.contenders import BOARDGAME, CONTENDERS
from tests.bench.processes import cpu_seconds, on_server_core
from tests.support.client import PASSWORD
from tests.support.play import shortest_way
from tests.support.site import Site

BROWSERS, RUNS_IN_A_TURN, ROUNDS = 8, 2, 5
STEP_S = 0.18  # much faster, and the run would be held
PEER_MOVES = 14
SETTLE_S = 0.2  # for what follows the last result


class Browser:
    """Asks what the Maze's page asks. Its scripts and styles are in its cache."""

    def __init__(self, port):
        self.host = f"127.0.0.1:{port}"
        self.origin = {"Origin": f"http://{self.host}"}
        self.http = httpx.AsyncClient(
            base_url=f"http://{self.host}", trust_env=False, verify=False, timeout=60
        )

    async def get(self, path):
        return (await self.http.get(path)).raise_for_status()

    async def post(self, path, **fields):
        token, key = self.http.cookies["csrftoken"], secrets.token_hex(16)
        headers = self.origin | {"X-CSRFToken": token, "Idempotency-Key": key}
        answer = await self.http.post(path, data=fields, headers=headers)
        assert not answer.is_error, answer
        return answer

    async def log_in(self, name):
        await self.get("/accounts/login/")
        await self.post("/accounts/login/", username=name, password=PASSWORD)

    async def open_the_page_and_run(self):
        await self.get("/maze/")
        await self.run()

    async def run(self):
        match_id = (await self.post("/maze/")).json()["id"]
        cookie = {"Cookie": f"sessionid={self.http.cookies['sessionid']}"}
        url = f"ws://{self.host}/ws/matches/{match_id}/?result"
        async with connect(url, additional_headers=self.origin | cookie, proxy=None) as socket:
            state = json.loads(await socket.recv())["state"]
            for number, action in enumerate(shortest_way(state)):
                await asyncio.sleep(STEP_S)
                await socket.send(json.dumps({"type": "act", "id": f"m{number}", "action": action}))
                while (frame := json.loads(await socket.recv())).get("id") != f"m{number}":
                    pass
                assert frame["type"] == "event", frame
            while (frame := json.loads(await socket.recv()))["type"] != "result":
                pass
            assert "stars" in frame["html"]

    async def play_on_boardgame_io(self):
        async def ask(path, **body):
            return (await self.http.post(f"/games/bench/{path}", json=body)).json()

        async def send(*message):
            await socket.send(f"42/bench,{json.dumps(message)}")

        async def hear(text):
            while text not in await socket.recv():
                pass

        match_id = (await ask("create", numPlayers=1))["matchID"]
        key = (await ask(f"{match_id}/join", playerID="0", playerName="a"))["playerCredentials"]
        url = f"ws://{self.host}/socket.io/?EIO=4&transport=websocket"
        async with connect(url, proxy=None) as socket:
            await socket.send("40/bench,")
            await hear("40/bench")
            await send("sync", match_id, "0", key, 1)
            await hear('["sync"')
            for number in range(PEER_MOVES):
                await asyncio.sleep(STEP_S)
                move = {"type": "move", "args": [number + 1], "playerID": "0", "credentials": key}
                await send("update", {"type": "MAKE_MOVE", "payload": move}, number, match_id, "0")
                await hear(f'"square":{number + 1}}}')


async def _cpu_ms_a_run(pid, browsers, run):
    async def play(number, browser):
        await asyncio.sleep(number / len(browsers))  # not in step, or commits would be shared
        for _ in range(RUNS_IN_A_TURN):
            await run(browser)

    before = cpu_seconds([pid])
    await asyncio.gather(*(play(*each) for each in enumerate(browsers)))
    await asyncio.sleep(SETTLE_S)
    return (cpu_seconds([pid]) - before) * 1000 / (len(browsers) * RUNS_IN_A_TURN)


async def _browsers_of(site):
    """Half have accounts, whose results are ranked. The others become guests."""
    browsers = [Browser(site.port) for _ in range(BROWSERS)]
    for browser in browsers[::2]:
        await browser.log_in(site.sign_up().name)
    return browsers


async def _measure(site, peer):
    browsers = await _browsers_of(site)
    turns = {
        ("Mazesite", "with its page"): (site.process.pid, browsers, Browser.open_the_page_and_run),
        ("Mazesite", "played again"): (site.process.pid, browsers, Browser.run),
    }
    peers = [Browser(peer.port) for _ in range(BROWSERS)]
    turns[BOARDGAME, f"{PEER_MOVES} moves"] = peer.pids[0], peers, Browser.play_on_boardgame_io
    rounds = [
        {key: await _cpu_ms_a_run(*turn) for key, turn in turns.items()} for _ in range(ROUNDS + 1)
    ]
    return {key: [each[key] for each in rounds[1:]] for key in turns}  # the first is a warm-up


def report(server="daphne"):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        with on_server_core():
            site = stack.enter_context(Site(folder, "--server", server))
        peer = stack.enter_context(CONTENDERS[BOARDGAME]())
        costs = asyncio.run(_measure(site, peer))
    print(f"A whole Maze run under {server}: the median of {ROUNDS} turns, and their range.")
    for (name, way), each in costs.items():
        ms = median(each)
        spread = f"{min(each):.1f}-{max(each):.1f}"
        print(f"{name}, {way}: {ms:.1f} ms of CPU ({spread}), or {1000 / ms:.0f} a second")
