"""Wins a Mall match alone, knowing only what docs/api.md says.

pip install httpx websockets
python magic_maze_bot.py http://127.0.0.1:8000 NAME PASSWORD [TILE_SET]
"""

import itertools
import json
import sys
import time

import httpx
from websockets.sync.client import connect

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
BACK = {"north": "south", "east": "west", "south": "north", "west": "east"}


def beside(at, side):
    return (at[0] + STEPS[side][0], at[1] + STEPS[side][1])


def routes(state, squares, hero):
    """Each square that the hero can reach, with the acts that lead there, the nearest first."""
    shut = [
        {tuple(barrier["at"]), beside(barrier["at"], barrier["side"])}
        for tile in state["tiles"]
        for barrier in tile["barriers"]
        if barrier["id"] not in state["lifted"]
    ]
    start = tuple(state["heroes"][hero])
    queue, seen = [(start, [])], {start}
    for at, acts in queue:
        yield at, acts
        ways = {"escalator": tuple(squares[at]["escalator"])} if "escalator" in squares[at] else {}
        for side in squares[at]["open"]:
            to = beside(at, side)
            # A door is `open` even if there is nothing, or a wall, beyond it.
            if to in squares and BACK[side] in squares[to]["open"] and {at, to} not in shut:
                ways[side] = to
        for action, to in ways.items():
            if to not in seen and squares[to].get("kind") != "time":  # an early flip costs time
                seen.add(to)
                queue.append((to, [*acts, {"action": action, "hero": hero, "from": at, "to": to}]))


def errands(state):
    """Everything worth doing now, each as a list of acts."""
    squares = {tuple(each["at"]): each for tile in state["tiles"] for each in tile["squares"]}
    for hero in (hero for hero, at in state["heroes"].items() if at):
        for at, acts in routes(state, squares, hero):
            kind, colour = squares[at].get("kind"), squares[at].get("colour")
            is_their_item = kind == "item" and colour == hero and hero not in state["loot"]
            if is_their_item or (kind == "exit" and state["alarm"]):
                yield acts
            elif list(at) in state["live_doors"]:
                yield [*acts, {"action": "explore", "hero": hero, "from": at}]


def play(socket):
    ids = (f"c{number}" for number in itertools.count())

    def next_frame(**wanted):
        """Skips other events, and types that this program does not know."""
        frames = map(json.loads, socket)
        return next(frame for frame in frames if wanted.items() <= frame.items())

    while (state := next_frame(type="snapshot")["state"])["status"] in ("countdown", "playing"):
        acts = min(errands(state), key=len, default=[]) if state["legal"] else []
        for act, command_id in zip(acts, ids, strict=False):
            socket.send(json.dumps({"type": "act", "id": command_id, **act}))
            if next_frame(id=command_id)["type"] == "rejected":
                break
            time.sleep(0.03)  # a socket may send 50 frames a second
        time.sleep(0.03 if acts else 0.5)  # with nothing to do: the countdown, or a timed gate
        socket.send(json.dumps({"type": "sync"}))
    return state


def main(site, name, password, tile_set="mall"):
    api = httpx.Client(base_url=f"{site}/api/v1/", timeout=30)

    def post(path, **body):
        return api.post(path, json=body).raise_for_status().json()

    auth = {"Authorization": f"Token {post('token/', username=name, password=password)['token']}"}
    api.headers.update(auth)
    code = post("lobbies/", game="mall", tile_set=tile_set, private=True)["code"]
    match = post(f"lobbies/{code}/start/")["match"]
    with connect(f"ws{site[4:]}/ws/matches/{match}/", additional_headers=auth) as socket:
        print(play(socket)["status"], f"{site}/matches/{match}/")


if __name__ == "__main__":
    main(*sys.argv[1:])
