"""Where a hero can go: on foot, by escalator and by vortex. Reads nothing that is secret."""

from collections.abc import Iterator

from games.rules.commands import Act, Action, Colour, Refusal
from games.rules.grid import Direction, Point, is_direction, step
from games.rules.magic_maze.geometry import mall_of
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _


def destination(state: State, hero: Colour, at: Point, act: Act) -> Point | Refusal:
    """Where an action other than exploring takes the hero who is at `at`, or why it cannot."""
    to: Point | Refusal
    if is_direction(act.action):
        to = _walk(state, hero, at, act.action, act.to or step(at, act.action))
    elif act.action == "escalator":
        to = _ride(state, at, act.to)
    else:
        to = _teleport(state, hero, at, act.to)
    if isinstance(to, Refusal):
        return to
    return refuse_square(state, hero, to, stopping=True) or to


def destinations(state: State, hero: Colour, at: Point, action: Action) -> list[Point]:
    """Every square to which one action could take the hero from `at`."""
    reached: list[Point] = []
    if is_direction(action):
        reached = [to for to in _line(state, hero, at, action) if not isinstance(to, Refusal)]
    elif action == "escalator" and (far_end := state.board.squares[at].escalator):
        reached = [far_end]
    elif action == "vortex" and not isinstance(vortexes := _vortexes(state, hero, at), Refusal):
        reached = vortexes
    return [to for to in reached if not refuse_square(state, hero, to, stopping=True)]


def refuse_square(state: State, hero: Colour, at: Point, *, stopping: bool) -> Refusal | None:
    if state.rules.heroes_block:
        for other, position in state.heroes.items():
            if position == at and other != hero:
                return Refusal("blocked", _("The %s hero is in the way."), other)
    for restriction in state.restrictions:
        applies = stopping or not restriction.passable
        if applies and hero in restriction.heroes and at in restriction.squares:
            return Refusal("blocked", restriction.reason)
    return None


def cross_edge(state: State, hero: Colour, at: Point, direction: Direction) -> Point | Refusal:
    """The square beyond an edge, if no wall or barrier stops this hero. Ignores other heroes."""
    to = state.board.neighbour(at, direction)
    if to is None:
        if at in state.live_doors and direction in state.board.squares[at].open:
            return Refusal("blocked", _("Explore this door first."))
        return Refusal("blocked", _("A wall is in the way."))
    if barrier := state.board.barriers.get((at, direction)):
        if barrier.kind == "gate" and barrier.id not in state.lifted:
            return Refusal("blocked", _("The security gate is shut."))
        if barrier.kind == "low_door" and barrier.colour != hero:
            return Refusal("blocked", _("Only the %s hero fits through."), barrier.colour)
    return to


def _line(state: State, hero: Colour, at: Point, way: Direction) -> Iterator[Point | Refusal]:
    """The squares that the hero can cross in one move, and last what ends the move."""
    while True:
        to = cross_edge(state, hero, at, way)
        if not isinstance(to, Refusal):
            to = refuse_square(state, hero, to, stopping=False) or to
        yield to
        if isinstance(to, Refusal):
            return
        if not state.rules.slides:
            yield Refusal("blocked", _("Move one square at a time."))
            return
        at = to


def _walk(state: State, hero: Colour, at: Point, way: Direction, to: Point) -> Point | Refusal:
    dx, dy = step((0, 0), way)
    length = (to[0] - at[0]) * dx + (to[1] - at[1]) * dy
    if length < 1 or to != (at[0] + dx * length, at[1] + dy * length):
        return Refusal("blocked", _("Heroes only move in straight lines."))
    for found in _line(state, hero, at, way):
        if found == to:
            break
    return found


def _ride(state: State, at: Point, to: Point | None) -> Point | Refusal:
    far_end = state.board.squares[at].escalator
    if far_end is None:
        return Refusal("blocked", _("The hero is not on an escalator."))
    if to is not None and to != far_end:
        return Refusal("blocked", _("The escalator does not go there."))
    return far_end


def _vortexes(state: State, hero: Colour, at: Point) -> list[Point] | Refusal:
    rules, square = state.rules, state.board.squares[at]
    if state.alarm and not rules.vortex_after_alarm:
        return Refusal("blocked", _("The alarm has shut the vortexes down."))
    if rules.vortex_from != "anywhere" and square.kind != "vortex":
        return Refusal("blocked", _("The hero is not on a vortex."))
    if rules.vortex_from == "own" and square.colour != hero:
        return Refusal("blocked", _("A hero can only use vortexes of their own colour."))
    colour = square.colour if rules.vortex_from == "any" else hero
    vortexes = state.board.all_of("vortex")
    if rules.malls_apart:
        vortexes = [vortex for vortex in vortexes if mall_of(vortex.at) != mall_of(at)]
    return [vortex.at for vortex in vortexes if vortex.colour == colour and vortex.at != at]


def _teleport(state: State, hero: Colour, at: Point, to: Point | None) -> Point | Refusal:
    vortexes = _vortexes(state, hero, at)
    if isinstance(vortexes, Refusal):
        return vortexes
    if not vortexes:
        return Refusal("blocked", _("No other vortex of this colour has been found."))
    if to is None:
        return vortexes[0] if len(vortexes) == 1 else Refusal("malformed", _("Choose a vortex."))
    if state.rules.malls_apart and mall_of(to) == mall_of(at):
        return Refusal("blocked", _("Here a vortex only leads to the other mall."))
    return to if to in vortexes else Refusal("blocked", _("That is not a vortex of this colour."))
