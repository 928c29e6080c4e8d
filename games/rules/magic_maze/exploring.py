"""Growing the mall."""

from games.rules.commands import Colour, Refusal
from games.rules.engine import Ended, Ending, Status
from games.rules.grid import Point
from games.rules.magic_maze.board import lay
from games.rules.magic_maze.changes import StackChanged, TilePlaced
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.geometry import turns_to_meet
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _


def refuse_exploring(state: State, hero: Colour, at: Point, door: Point) -> Refusal | None:
    """Why the hero who is at `at` cannot explore at `door`. Reads nothing that is secret."""
    sees_far = state.far_sight is not None and state.far_sight.hero == hero
    square = state.board.squares.get(door)
    if square is None or square.door is None or square.door.way != "out":
        return Refusal("blocked", _("To explore, put a hero on a magnifying glass."))
    if door != at and not sees_far:
        return Refusal("blocked", _("The hero must stand on the door."))
    if door not in state.live_doors:
        return Refusal("blocked", _("There is nothing more to find beyond this door."))
    owner = square.door.colour if state.rules.door_colour == "hero" else None
    if owner and owner != hero and state.heroes[owner] is not None and not sees_far:
        return Refusal("blocked", _("Only the %s hero can explore here."), owner)
    return None


def explorable_doors(state: State, hero: Colour, at: Point) -> list[Point]:
    return [door for door in state.live_doors if not refuse_exploring(state, hero, at, door)]


def explore(draft: Draft, door: Point) -> None:
    """Lays a tile at a live door."""
    dealer = Dealer(draft.state)
    opening, tile = dealer.openings[door], dealer.draw(door)
    if tile is None:
        raise AssertionError("A live door always has a tile.")
    placed = lay(tile, opening.beyond, turns_to_meet(tile.in_side, opening.side))
    draft.add(TilePlaced(placed, door))
    restock(draft)


def describe_stack(state: State, dealer: Dealer) -> StackChanged:
    tile = dealer.next_tile() if state.rules.shows_next_tile else None
    return StackChanged(len(state.stack), dealer.live_doors(), lay(tile, (0, 0)) if tile else None)


def restock(draft: Draft) -> None:
    """Tells the players what a change to the stack means for the doors."""
    dealer = Dealer(draft.state)
    draft.add(describe_stack(draft.state, dealer))
    if dealer.is_dead_end():
        draft.add(Ended(Status.LOST, Ending.DEAD_END))
