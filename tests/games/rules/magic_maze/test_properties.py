"""What must hold in every match, checked along seeded play of the built-in tile sets."""

from collections import deque
from copy import deepcopy
from functools import cache
from itertools import pairwise
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.data import tile_set
from games.rules.commands import ACTIONS, COLOURS, Act, Refusal, ReturnPawn, Signal, TurnCard
from games.rules.engine import Event
from games.rules.grid import DIRECTIONS, OFFSETS, is_direction, step
from games.rules.magic_maze.arrival import is_exit_for, is_item_for
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.changes import HeroMoved, TilePlaced
from games.rules.magic_maze.deal import Setup, deal
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.exploring import describe_stack, explorable_doors, explore
from games.rules.magic_maze.movement import destinations
from games.rules.magic_maze.state import apply_change
from games.rules.magic_maze.view import legal
from tests.support.table import Table

COMMANDS = 250
each_ruleset = pytest.mark.parametrize("key", RULESETS, ids=lambda key: f"{key[0]}{key[1] or ''}")
# All properties draw on the same few matches of each ruleset, which are played once.
seeds = st.integers(0, 1)
quickly = settings(derandomize=True, deadline=None, database=None, max_examples=4)


def errand(state, hero):
    """The actions that take a hero to the nearest thing worth doing, so that play gets far."""
    start = state.heroes[hero]
    is_goal = is_exit_for if state.alarm else is_item_for
    ways, queue = {start: []}, deque([start] if start else [])
    while queue:
        at = queue.popleft()
        if doors := explorable_doors(state, hero, at):
            return [*ways[at], Act("explore", hero, at, doors[0])]
        if is_goal(state, hero, state.board.squares[at]) and (at != start or not state.live_doors):
            return ways[at]
        for action in ACTIONS:
            for to in destinations(state, hero, at, action):
                if to not in ways:
                    ways[to] = [*ways[at], Act(action, hero, at, to)]
                    queue.append(to)
    return []


def whim(table, random):
    """Any command at all, more often wrong than right."""
    hero = random.choice(COLOURS)
    x, y = at = table.state.heroes[hero] or (0, 0)
    to = random.choice([None, (x + random.randint(-4, 4), y), (x, y + random.randint(-4, 4))])
    act = Act(random.choice(ACTIONS), hero, at, to)
    return random.choice([act] * 6 + [Signal(random.randrange(8)), ReturnPawn(), TurnCard()])


@cache
def played(key, seed):
    """A finished or well-advanced match, and the time and state before each command."""
    rules, random = RULESETS[key], Random(seed)
    seats = random.randint(rules.min_players, rules.max_players)
    clock_ms = 600_000 if seed else None
    table = Table(MAGIC_MAZE, deal(rules, tile_set(rules.name), seats, seed, clock_ms=clock_ms))
    moments, plan = [], []
    while len(moments) < COMMANDS and not table.state.status.is_over:
        table.wait(random.randrange(1_500))
        moments.append((table.now, table.state))
        plan = plan or errand(table.state, random.choice(COLOURS))
        command = plan.pop(0) if plan and random.random() < 0.85 else whim(table, random)
        action = getattr(command, "action", None)
        holders = [seat for seat, hand in enumerate(table.state.hands) if action in hand]
        answer = table.send(random.choice(holders or range(seats)), command)
        if isinstance(answer, Refusal) and answer.code == "stale":
            plan = []
    return table, moments


def open_edges(tile, origin, turns):
    """The (square, direction) pairs that a tile leaves open, read from its plan as a picture."""
    picture = [list("#" * 9), *(list(f"#{row}#") for row in tile.plan), list("#" * 9)]
    gaps = {(2, 0): (5, 0), (3, 2): (8, 5), (1, 3): (3, 8), (0, 1): (0, 3)}
    for door in tile.all_of("in") + tile.all_of("out"):
        x, y = gaps[door.at]
        picture[y][x] = " "
    for wall in tile.all_of("timer_wall"):
        (x, y), (dx, dy) = wall.at, OFFSETS[wall.side]
        picture[2 * y + 1 + dy][2 * x + 1 + dx] = "#"
    for _ in range(turns):
        picture = list(zip(*reversed(picture), strict=True))
    return {
        ((origin[0] + x, origin[1] + y), (dx, dy))
        for x in range(4)
        for y in range(4)
        for dx, dy in OFFSETS.values()
        if picture[2 * y + 1][2 * x + 1] + picture[2 * y + 1 + dy][2 * x + 1 + dx] == ". "
    }


@each_ruleset
@quickly
@given(seeds)
def test_no_hero_ever_crosses_a_wall(key, seed):
    table, _ = played(key, seed)
    tiles = {tile.id: tile for tile in table.setup.stack}
    edges = set()
    for start in MAGIC_MAZE.begin(table.setup).board.tiles:
        edges |= open_edges(table.setup.start_tile, start.origin, 0)
    crossed = 0
    for change in (change for event in table.log for change in event.changes):
        if isinstance(change, TilePlaced):
            edges |= open_edges(tiles[change.tile.id], change.tile.origin, change.tile.turns)
        elif isinstance(change, HeroMoved) and is_direction(change.action):
            (dx, dy), at = OFFSETS[change.action], change.origin
            while at != change.to:
                assert (at, (dx, dy)) in edges
                at = (at[0] + dx, at[1] + dy)
                assert (at, (-dx, -dy)) in edges
                crossed += 1
    assert crossed > 20


@each_ruleset
@quickly
@given(seeds)
def test_the_log_read_back_from_json_gives_the_live_state(key, seed):
    table, _ = played(key, seed)
    state = MAGIC_MAZE.begin(msgspec.json.decode(msgspec.json.encode(table.setup), type=Setup))
    log = msgspec.json.encode(table.log)
    for event in msgspec.json.decode(log, type=list[Event[MAGIC_MAZE.change_type]]):
        state = MAGIC_MAZE.apply(state, event)
    assert state == table.state
    assert all(earlier.at <= later.at for earlier, later in pairwise(table.log))


def candidates(state):
    """A generous superset of the sensible actions, each in the form that `legal` uses."""
    special = [at for at, s in state.board.squares.items() if s.kind or s.door or s.escalator]
    for hero, at in state.heroes.items():
        if at is None:
            continue
        for way in DIRECTIONS:
            to = at
            while to in state.board.squares:
                yield Act(way, hero, at, to := step(to, way))
        for to in special:
            yield Act("explore", hero, at, None if to == at else to)
            yield from (Act(action, hero, at, to) for action in ("escalator", "vortex"))


@each_ruleset
@quickly
@given(seeds, st.randoms(use_true_random=True))
def test_legal_is_exactly_what_decide_accepts_and_deciding_changes_nothing(key, seed, random):
    for now, state in random.sample(played(key, seed)[1], 3):
        seat = random.randrange(state.seats)
        mutable = (state.heroes, state.signalled_at, state.board.squares, state.board.barriers)
        before = deepcopy(mutable)
        answers = {act: MAGIC_MAZE.decide(state, seat, act, now) for act in candidates(state)}
        accepted = {act for act, answer in answers.items() if not isinstance(answer, Refusal)}
        assert accepted == set(legal(state, seat, now))
        assert mutable == before


@each_ruleset
@quickly
@given(seeds, st.randoms(use_true_random=True))
def test_the_view_never_depends_on_the_order_of_the_stack(key, seed, random):
    for now, state in random.sample(played(key, seed)[1][:100], 5):
        shown = (
            [tile.id for tile in state.stack].index(state.next_tile.id) + 1
            if state.next_tile
            else 0
        )
        hidden = state.stack[shown:]
        other = replace(state, stack=(*state.stack[:shown], *random.sample(hidden, len(hidden))))
        other = apply_change(other, describe_stack(other, Dealer(other)), now)
        assert MAGIC_MAZE.view(other, 0, now) == MAGIC_MAZE.view(state, 0, now)


@each_ruleset
@settings(quickly, max_examples=8)
@given(st.integers(0, 2**63), st.randoms(use_true_random=True))
def test_no_order_of_exploring_leaves_a_built_in_deal_hopeless(key, seed, random):
    rules = RULESETS[key]
    state = MAGIC_MAZE.begin(deal(rules, tile_set(rules.name), 4, seed))
    draft = Draft(state, 0, Act("explore"), 0)
    while draft.state.live_doors:
        explore(draft, random.choice(draft.state.live_doors))
    state = draft.state
    assert state.ending is None
    for hero in COLOURS:
        assert any(is_item_for(state, hero, square) for square in state.board.squares.values())
        assert any(is_exit_for(state, hero, square) for square in state.board.squares.values())
