"""The client's reducer and targets give what the server's view and `legal` do, at every step."""

import json
from random import Random
from typing import get_args

import msgspec

from games.bots import suggest
from games.data import tile_set
from games.rules.commands import Signal
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.changes import Change
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.view import legal
from tests.browser.magic_maze.board import open_workbench
from tests.browser.magic_maze.devices import as_json
from tests.support.table import Table

MAX_COMMANDS = 400
FOLD = """async (json) => {
  const [{ applyEvent }, { legalActs }, { remainingMs }] = await Promise.all(
    ["model/reducer", "model/targets", "model/clock"].map(load),
  );
  let [state, events] = JSON.parse(json);
  const steps = events.map((event) => {
    state = applyEvent(state, event);
    const legal = state.hands.map((_hand, seat) => legalActs(state, seat, state.now));
    const remaining_ms = remainingMs(state, state.now);
    return { ...state, legal, remaining_ms, tiles: state.tiles.length };
  });
  return JSON.stringify([steps, state.tiles]);
}"""


def played(rules, seed):
    """Mostly a bot's choices, with stray moves, signals and an absence among them."""
    random = Random(seed)
    seats = random.randint(max(2, rules.min_players), rules.max_players)
    table = Table(MAGIC_MAZE, deal(rules, tile_set(rules.name), seats, seed))
    for turn in range(MAX_COMMANDS):
        table.wait(random.randrange(2000), away={1: 20_000} if turn == 20 else None)
        if table.state.status.is_over:
            break
        seat = random.randrange(seats)
        if random.random() < 0.2:
            table.send(seat, random.choice([*legal(table.state, seat, table.now), Signal(0)]))
        elif suggestion := suggest(table.state, table.now):
            table.accept(*suggestion)
    return table


def in_order(view):
    """The server sorts two lists that the client keeps in the order of events."""
    return view | {name: sorted(view[name]) for name in ("spent", "lifted")}


def test_the_client_agrees_with_the_server_in_every_ruleset_and_level(new_page):
    page = open_workbench(new_page())
    changes_seen = set()

    # Not every deal of level 11 has a flip while there are tiles to discard.
    for seed, rules in enumerate([*RULESETS.values(), *[RULESETS["tabletop", 11]] * 3]):
        table = played(rules, seed)
        state = MAGIC_MAZE.begin(table.setup)
        start_and_log = msgspec.json.encode([MAGIC_MAZE.view(state, None, 0), table.log])
        steps, tiles = json.loads(page.evaluate(FOLD, start_and_log.decode()))

        for event, step in zip(table.log, steps, strict=True):
            state = MAGIC_MAZE.apply(state, event)
            view = MAGIC_MAZE.view(state, None, state.now) | {
                "legal": [legal(state, seat, state.now) for seat in range(state.seats)],
                "tiles": len(state.board.tiles),
            }
            assert in_order(step) == as_json(view), (rules.name, rules.level, event)
            changes_seen |= set(map(type, event.changes))
        assert tiles == as_json(state.board.tiles)

    assert changes_seen == set(get_args(Change))
