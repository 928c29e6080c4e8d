"""A party of 200 on one core of the default server: `python -m tests.bench.party [mall|race]`.

Each guest does what a phone does, but for loading scripts: the form, the party's page and socket,
and at the start the match's page and socket. With `--no-pages`, they skip the match's page.
"""

import asyncio
import json
import os
import random
import re
import sys
import tempfile
import time
from statistics import quantiles

import django
import httpx
from websockets.asyncio.client import connect

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.bench.processes import cpu_seconds, on_server_core  # noqa: E402
from tests.support.play import shortest_way  # noqa: E402
from tests.support.site import Site  # noqa: E402

PEOPLE = 200
PLAY_S = 15
BETWEEN_MOVES_S = {"mall": 1.0, "race": 0.2}  # for each person


class Phone:
    def __init__(self, site):
        self.site = site
        self.http = httpx.AsyncClient(base_url=site.url, timeout=60, trust_env=False, verify=False)

    async def submit(self, page, action, **fields):
        html = (await self.http.get(page)).text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', html)[1]
        data = fields | {"csrfmiddlewaretoken": token}
        return await self.http.post(action, data=data, follow_redirects=True)

    async def socket(self, path):
        cookie = {"Cookie": f"sessionid={self.http.cookies['sessionid']}"}
        url = self.site.socket_url + path
        return await connect(
            url,
            origin=self.site.url,
            additional_headers=cookie,
            proxy=None,
            open_timeout=60,
            max_queue=None,
        )

    async def join(self, code, name, door):
        async with door:
            page = f"/parties/{code}/"
            answer = await self.submit(page, f"{page}do/", do="join", name=name)
            assert "You are in" in answer.text, answer.text
            self.waiting = await self.socket(f"/ws{page}")

    async def sit_down(self, with_page):
        match_id = (await until(self.waiting, type="next_match"))["match"]
        if with_page:
            (await self.http.get(f"/matches/{match_id}/")).raise_for_status()
        self.playing = await self.socket(f"/ws/matches/{match_id}/")
        snapshot = await until(self.playing, type="snapshot")
        self.state, self.seat = snapshot["state"], snapshot["seat"]
        return time.monotonic(), self.state["status"] == "countdown"

    async def play(self, game):
        """Gives the time that each accepted move took."""
        if self.state["status"] == "countdown":
            await until(self.playing, kind="started")
        way = shortest_way(self.state) if game == "race" else None
        took, stop = [], time.monotonic() + PLAY_S
        await asyncio.sleep(random.uniform(0.3, 1.5))
        while time.monotonic() < stop and way != []:
            move = {"action": way.pop(0)} if way else await self.any_step()
            if move:
                sent, command = time.monotonic(), f"{self.seat} {random.random()}"
                await self.playing.send(json.dumps({"type": "act", "id": command, **move}))
                if (await until(self.playing, id=command))["type"] == "event":
                    took.append(time.monotonic() - sent)
            await asyncio.sleep(random.uniform(0.5, 1.5) * BETWEEN_MOVES_S[game])
        return took

    async def any_step(self):
        await self.playing.send('{"type": "sync"}')
        legal = (await until(self.playing, type="snapshot"))["state"]["legal"]
        return legal and random.choice(legal)


async def until(socket, **fields):
    # Parsing everybody else's moves would make this process the slow part.
    sign = json.dumps(fields, separators=(",", ":"))[1:-1]
    while sign not in (frame := await socket.recv()):
        pass
    return json.loads(frame)


async def watch_screen(host, code, sizes):
    while True:
        answer = await host.http.get(f"/parties/{code}/screen/", headers={"X-Live": "1"})
        sizes.append(len(answer.content))
        await asyncio.sleep(1)


async def main(site, game, with_pages):
    host, phones = Phone(site), [Phone(site) for _ in range(PEOPLE)]
    code = (await host.submit("/parties/", "/parties/", game=game)).url.path.split("/")[2]
    began, door = time.monotonic(), asyncio.Semaphore(20)
    await asyncio.gather(*(phone.join(code, f"Pupil {n}", door) for n, phone in enumerate(phones)))
    print(f"{game}: {PEOPLE} joined in {time.monotonic() - began:.1f} s")
    extra = await Phone(site).submit(
        f"/parties/{code}/", f"/parties/{code}/do/", do="join", name="Late"
    )
    assert "This party is full" in extra.text

    sitting = asyncio.gather(*(phone.sit_down(with_pages) for phone in phones))
    headers = {"X-CSRFToken": host.http.cookies["csrftoken"], "X-Live": "1"}
    began, cpu = time.monotonic(), cpu_seconds({site.process.pid})
    (
        await host.http.post(f"/parties/{code}/do/", data={"do": "start:0"}, headers=headers)
    ).raise_for_status()
    dealt_s = time.monotonic() - began
    moments, in_time = zip(*await sitting, strict=True)
    print(
        f"dealt in {dealt_s:.2f} s; all seated after {max(moments) - began:.2f} s, "
        f"{sum(in_time)} in their countdown; CPU {cpu_seconds({site.process.pid}) - cpu:.2f} s"
    )

    sizes = []
    screen = asyncio.create_task(watch_screen(host, code, sizes))
    began = time.monotonic()
    took = [
        each for moves in await asyncio.gather(*(p.play(game) for p in phones)) for each in moves
    ]
    screen.cancel()
    cuts, length_s = quantiles(took, n=100), time.monotonic() - began
    print(f"{len(took)} moves: median {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms")
    print(f"big screen: {len(sizes)} updates in {length_s:.0f} s, at most {max(sizes) // 1000} kB")


if __name__ == "__main__":
    for chosen in [each for each in sys.argv[1:] if each in BETWEEN_MOVES_S] or BETWEEN_MOVES_S:
        with tempfile.TemporaryDirectory() as folder:
            with on_server_core():
                server = Site(folder).__enter__()
            try:
                asyncio.run(main(server, chosen, "--no-pages" not in sys.argv))
            finally:
                server.stop()
