"""What happens where a hero stops."""

from typing import Final

from games.rules.commands import COLOURS, Colour
from games.rules.engine import Ended, Ending, Status
from games.rules.grid import DIRECTIONS, Point
from games.rules.magic_maze.board import Square
from games.rules.magic_maze.changes import (
    AlarmSounded,
    BarrierLifted,
    ClockSet,
    HeroLeft,
    ItemTaken,
    SquareSpent,
)
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.state import State
from games.rules.magic_maze.talk import open_talk

TIME_BONUS_MS: Final = 120_000
TIMER_WALL_MS: Final = 30_000


def arrive(draft: Draft, hero: Colour, at: Point) -> None:
    square = draft.state.board.squares[at]
    if square.kind == "time" and at not in draft.state.spent:
        _use_time_square(draft, at)
    elif square.kind == "item" and not draft.state.alarm:
        _take_items(draft)
    if draft.state.board.barriers:
        _use_timer_walls(draft, hero, at)
    if draft.state.alarm:
        _let_heroes_out(draft)


def suits(rules: Ruleset, hero: Colour, colour: Colour | None) -> bool:
    """Whether an item or an exit of this colour is for the hero."""
    return colour != hero if rules.other_colours else colour == rules.wants[hero]


def is_item_for(state: State, hero: Colour, square: Square) -> bool:
    return square.kind == "item" and suits(state.rules, hero, square.colour)


def is_exit_for(state: State, hero: Colour, square: Square) -> bool:
    if square.kind != "exit" or square.at in state.spent:
        return False
    return state.rules.shared_exit or suits(state.rules, hero, square.colour)


def left_after_time_square(state: State, now: int) -> int | None:
    """What the clock would show if a hero stopped on a time square now."""
    if state.ends_at is None or state.clock_ms is None:
        return None
    left = state.ends_at - now
    if state.rules.time_square == "bonus":
        return left + TIME_BONUS_MS
    return max(0, state.clock_ms - left)


def _use_time_square(draft: Draft, at: Point) -> None:
    draft.used_time_square = True
    draft.add(SquareSpent(at))
    if (left := left_after_time_square(draft.state, draft.now)) is not None:
        draft.add(ClockSet(draft.now + left))
    open_talk(draft)


def _use_timer_walls(draft: Draft, hero: Colour, at: Point) -> None:
    for side in DIRECTIONS:
        state = draft.state
        wall = state.board.barriers.get((at, side))
        if (
            wall
            and (wall.kind, wall.colour) == ("timer_wall", hero)
            and wall.id not in state.lifted
        ):
            draft.add(BarrierLifted(wall.id))
            if state.ends_at is not None:
                draft.add(ClockSet(state.ends_at + TIMER_WALL_MS))


def _take_items(draft: Draft) -> None:
    state = draft.state
    squares = {hero: state.board.squares[at] for hero, at in state.heroes.items() if at}
    ready = {
        square.colour: hero
        for hero, square in squares.items()
        if square.colour and is_item_for(state, hero, square)
    }
    if state.rules.theft == "together" and len(ready) < len(COLOURS):
        return
    for colour, hero in ready.items():
        if colour not in state.taken:
            draft.add(ItemTaken(hero, colour))
    if len(draft.state.taken) == len(COLOURS):
        draft.add(AlarmSounded())


def _let_heroes_out(draft: Draft) -> None:
    """Looks at all four, since a hero may be waiting on an exit when the alarm opens it."""
    state = draft.state
    for hero, at in state.heroes.items():
        if at is not None and is_exit_for(state, hero, state.board.squares[at]):
            draft.add(HeroLeft(hero))
            if state.rules.exits_close:
                draft.add(SquareSpent(at))
    if not any(draft.state.heroes.values()):
        draft.add(Ended(Status.WON, Ending.ESCAPED))
