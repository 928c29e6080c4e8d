"""How near a team is to escaping."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from games.rules.commands import COLOURS, Colour
from games.rules.grid import Point
from games.rules.magic_maze.arrival import is_exit_for, is_item_for
from games.rules.magic_maze.hands import actions_in_play
from games.rules.magic_maze.movement import destinations
from games.rules.magic_maze.state import State


@dataclass(frozen=True)
class Nearness:
    at_ms: int  # of the team's last action
    items_found: int
    exits_found: int
    exits_needed: int
    items_taken: int
    heroes_out: int
    actions_left: int | None  # at least; None if something that a hero needs is not on the board
    hourglasses_left: int


def nearness(state: State, at_ms: int) -> Nearness:
    items, exits = _found(state)
    costs = [_actions_left(state, hero, at) for hero, at in state.heroes.items() if at]
    return Nearness(
        at_ms=at_ms,
        items_found=items,
        exits_found=exits,
        exits_needed=_exits_needed(state),
        items_taken=len(state.taken),
        heroes_out=len(COLOURS) - len(costs),
        actions_left=None if None in costs else sum(filter(None, costs)),
        hourglasses_left=sum(each.at not in state.spent for each in state.board.all_of("time")),
    )


def is_all_found(state: State) -> bool:
    return _found(state) == (len(COLOURS), _exits_needed(state))


def _exits_needed(state: State) -> int:
    return 1 if state.rules.shared_exit else len(COLOURS)


def _found(state: State) -> tuple[int, int]:
    items = {each.colour for each in state.board.all_of("item")}.union(state.taken)
    exits = {each.colour for each in state.board.all_of("exit")}
    return len(items), min(len(exits), _exits_needed(state))


def _actions_left(state: State, hero: Colour, at: Point) -> int | None:
    """As though no other hero, gate or restriction were in the way."""
    board, gates = state.board, frozenset(gate.id for gate in state.board.gates)
    alone = replace(state, heroes={hero: at}, restrictions=(), lifted=gates)
    exits = [each.at for each in board.all_of("exit") if is_exit_for(state, hero, each)]
    if state.alarm or hero in state.loot:
        return _distance(alone, hero, at, exits)
    fleeing = replace(alone, alarm=state.rules.theft == "together")
    ways = [
        (_distance(alone, hero, at, [item.at]), _distance(fleeing, hero, item.at, exits))
        for item in board.all_of("item")
        if is_item_for(state, hero, item)
    ]
    return min((there + out for there, out in ways if there is not None and out), default=None)


def _distance(state: State, hero: Colour, start: Point, goals: Collection[Point]) -> int | None:
    every = actions_in_play(state.rules)
    on_foot = [action for action in every if action != "vortex"]
    queue, steps = [start] if goals else [], {start: 0}
    for at in queue:
        if at in goals:
            return steps[at]
        # Where a vortex works from any square, taking it later than at once gains nothing.
        actions = every if at == start or state.board.squares[at].kind == "vortex" else on_foot
        for to in (to for action in actions for to in destinations(state, hero, at, action)):
            if to not in steps:
                steps[to] = steps[at] + 1
                queue.append(to)
    return None
