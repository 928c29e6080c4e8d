"""The mall that falls apart: each flip sends two laid tiles back under the stack.

The boxed game has the players choose them. Here the rules choose as a team would, and show it.
"""

from collections.abc import Collection
from itertools import combinations
from typing import Final

from games.rules.engine import Ended, Ending, Status
from games.rules.magic_maze.arrival import is_exit_for
from games.rules.magic_maze.board import Board, PlacedTile
from games.rules.magic_maze.changes import DoomedChanged, TilesReturned
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.exploring import restock
from games.rules.magic_maze.state import State

TILES_PER_FLIP: Final = 2
NEEDED: Final = 10  # what an item or an exit is worth, in hourglasses


def collapse_on_flip(draft: Draft) -> None:
    if draft.used_time_square:
        doomed = draft.state.doomed
        # The hero who flipped may have just stepped onto a tile that was shown.
        if not doomed or not {tile.id for tile in _loose(draft.state)}.issuperset(doomed):
            doomed = choose(draft.state)
        if not doomed:
            draft.add(Ended(Status.LOST, Ending.COLLAPSED))
            return
        draft.add(TilesReturned(doomed))
        restock(draft)
    if not draft.state.status.is_over and (chosen := choose(draft.state)) != draft.state.doomed:
        draft.add(DoomedChanged(chosen))


def choose(state: State) -> tuple[str, ...]:
    """The tiles that would be missed least, the newest among equals. None, if no pair may go."""
    loose = _loose(state)[::-1]
    value = {tile.id: _value(state, tile) for tile in loose}
    pairs = sorted(combinations(loose, TILES_PER_FLIP), key=lambda p: sum(value[t.id] for t in p))
    pair = next((pair for pair in pairs if _stays_joined(state.board, pair)), ())
    return tuple(sorted(tile.id for tile in pair))


def _loose(state: State) -> list[PlacedTile]:
    board = state.board
    held = {board.tile_at[at].id for at in (*state.heroes.values(), *state.spent) if at}
    return [tile for tile in board.tiles if not tile.start and tile.id not in held]


def _value(state: State, tile: PlacedTile) -> int:
    inside = [hero for hero, at in state.heroes.items() if at]
    value = 0
    for square in tile.squares:
        if square.kind == "time":
            value += 1
        elif square.kind == "item":
            value += 0 if state.alarm else NEEDED
        elif square.kind == "exit":
            value += NEEDED * any(is_exit_for(state, hero, square) for hero in inside)
    return value


def _stays_joined(board: Board, gone: Collection[PlacedTile]) -> bool:
    starts = (tile.origin for tile in board.tiles if tile.start)
    joined = board.joined_to(starts, avoiding=[tile.origin for tile in gone])
    return len(joined) == len(board.tiles) - len(gone)
