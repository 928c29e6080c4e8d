"""Plays matches over sockets."""

import time

from games.bots import suggest
from games.rules.grid import DIRECTIONS, step
from games.rules.maze.layout import Layout, distances

HUMAN_MS = 150  # for each step. Much less, and a run would be held.


def shortest_way(state):
    """The directions from a Maze state's position to its goal."""
    steps_from = distances(Layout(tuple(state["grid"])))
    here, way = tuple(state["position"]), []
    while steps_from[here]:
        way.append(min(DIRECTIONS, key=lambda side: steps_from.get(step(here, side), 10**6)))
        here = step(here, way[-1])
    return way


def play_to_the_end(site, match_id, sockets):
    """Makes a bot's choices through people's sockets, which are listed by seat."""
    latest = site.follow(match_id)
    while not (state := latest()).status.is_over:
        # Asked as if a little later, a bot waits for no talk window. It may still wait for a gate.
        suggestion = suggest(state, state.now + 2000)
        if suggestion is None:
            time.sleep(0.1)
            continue
        seat, act = suggestion
        answer = sockets[seat].act(act)
        # A talk window refuses actions for a second.
        assert answer["type"] == "event" or answer["code"] in ("cooldown", "rate_limited"), answer
    return state
