"""The client's reducer and targets give what the server's view and `legal` do, at every step."""

import json
from random import Random
from typing import get_args

import msgspec

from games.bots import suggest
from games.data import tile_set
from games.rules.commands import Hold, Leave, Signal, TakeSeat, TurnCard, Vote
from games.rules.countdown import WAIT_MS
from games.rules.magic_maze import options
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.changes import Change, TilesDiscarded, TilesReturned
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.engine import engine_for
from games.rules.magic_maze.levels import FIRST_LEVELS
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
TWISTED = {"twists": ["other_colours", "collapse", "two_malls", "one_per_tile"]}
DEALS = [
    *[(rules, {}) for rules in RULESETS.values()],
    *[(FIRST_LEVELS[level - 1], {}) for level in (10, 13)],
    (RULESETS["tabletop", 7], TWISTED),
    (RULESETS["tabletop", 1], {"solo_cards": True, "free_talk": True}),
]
# Not every deal of level 11 has a flip while there are tiles to take away.
COLLAPSING = {TilesReturned: RULESETS["tabletop", 11], TilesDiscarded: FIRST_LEVELS[10]}


def interrupt(table, seats):
    """A vote that fails, a pause, a hold, and two seats that change hands."""
    for motion in ("pause", "resume"):
        for seat in range(seats):
            table.send(seat, Vote(motion))
        table.wait(1500)
    for on in (True, False):
        table.send(0, Hold(on))
    if seats > 2:
        table.send(0, Vote("give_up"))
        table.send(1, Vote("give_up", agree=False))
        table.send(seats - 1, TakeSeat())
        table.send(0, Leave())


def played(rules, chosen, seed):
    """Mostly a bot's choices, with stray moves, signals and an absence among them."""
    random, allowed = Random(seed), options.seats(rules, chosen)
    seats = random.choice(allowed[1:] or allowed)
    bots = frozenset(range(2, seats)[-1:])
    setup = deal(rules, tile_set(rules.name), seats, seed, bots=bots, options=chosen)
    table = Table(engine_for([rules]), msgspec.structs.replace(setup, wait_ms=WAIT_MS))
    for turn in range(MAX_COMMANDS):
        table.wait(random.randrange(2000), away={1: 20_000} if turn == 20 and seats > 1 else None)
        if table.state.status.is_over:
            break
        seat = random.randrange(seats)
        if turn == 30:
            interrupt(table, seats)
        elif random.random() < 0.2:
            stray = [*legal(table.state, seat, table.now), Signal(0), TurnCard()]
            table.send(seat, random.choice(stray))
        elif suggestion := suggest(table.state, table.now):
            table.accept(*suggestion)
    return table


def changes_in(table):
    return {type(change) for event in table.log for change in event.changes}


def tables():
    for seed, (rules, chosen) in enumerate(DEALS):
        yield played(rules, chosen, seed)
    for change, rules in COLLAPSING.items():
        tried = (played(rules, {}, seed) for seed in range(20))
        yield next(table for table in tried if change in changes_in(table))


def in_order(view):
    """The server sorts two lists that the client keeps in the order of events."""
    return view | {name: sorted(view[name]) for name in ("spent", "lifted")}


def test_the_client_agrees_with_the_server_in_every_ruleset_and_level(new_page):
    page = open_workbench(new_page())
    changes_seen = set()

    for table in tables():
        engine = table.engine
        state = engine.begin(table.setup)
        start_and_log = msgspec.json.encode([engine.view(state, None, 0), table.log])
        steps, tiles = json.loads(page.evaluate(FOLD, start_and_log.decode()))

        for event, step in zip(table.log, steps, strict=True):
            state = engine.apply(state, event)
            view = engine.view(state, None, state.now) | {
                "legal": [legal(state, seat, state.now) for seat in range(state.seats)],
                "tiles": len(state.board.tiles),
            }
            assert in_order(step) == as_json(view), (state.rules.name, state.rules.level, event)
        changes_seen |= changes_in(table)
        assert tiles == as_json(state.board.tiles)

    assert changes_seen == set(get_args(Change))
