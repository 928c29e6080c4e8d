"""The goals that would explain what a person has done with a hero."""

from collections.abc import Iterator, Sequence
from typing import Final

from games.bots.clock import LOOK_AHEAD_MS, Clock
from games.bots.errands import Errand, Errands
from games.bots.leads import takes_back
from games.bots.terrain import FAR, NOWHERE, Squares
from games.rules.commands import Act, Colour
from games.rules.magic_maze.changes import HeroMoved

# A goal that the team does not need just now must be this near, in actions, and counts as that
# much further away.
FAR_FETCHED: Final = 6
MOVES_WEIGHED: Final = 4
# An earlier flip gains little, so it is an unlikely aim and a costly guess.
FLIP_WANTED_MS: Final = 50_000


class Intent:
    def __init__(self, errands: Errands, clock: Clock) -> None:
        self._errands, self._clock = errands, clock

    def readings(self, moves: Sequence[HeroMoved], left: Squares = NOWHERE) -> list[Errand]:
        """The goals of the latest move, which is first. Those that explain the most moves lead."""
        ranked = []
        for goal in self._goals(moves[0].hero):
            if self.serves(goal, moves[0]):
                meant = goal._replace(on_foot=self._doubles_back(goal, moves[0]))
                way, is_needed = self._errands.distance(meant), self.is_needed(goal)
                if way < FAR and (is_needed or way <= FAR_FETCHED):
                    rank = (self.doubts(goal, moves, left), way + FAR_FETCHED * (not is_needed))
                    ranked.append((rank, meant))
        return [goal for _, goal in sorted(ranked, key=lambda pair: pair[0])]

    def doubts(self, goal: Errand, moves: Sequence[HeroMoved], left: Squares) -> int:
        """How much would be odd, if this is where they were going. They have been to `left`."""
        earlier = sum(not self.serves(goal, move) for move in moves[1:MOVES_WEIGHED])
        return earlier + (not self.is_quickest(goal, moves[0])) + (goal.targets <= left)

    def serves(self, goal: Errand, move: HeroMoved) -> bool:
        """Whether a move left fewer squares or actions to a goal, or was part of a slide there."""
        errands = self._errands
        squares = errands.floor(goal.hero).distances(goal.targets)
        if squares.get(move.to, FAR) < squares.get(move.origin, FAR):
            return True
        terrain = errands.terrain(goal.hero, goal.on_foot)
        actions = terrain.distances(goal.targets)
        gain = actions.get(move.origin, FAR) - actions.get(move.to, FAR)
        if gain or not errands.state.rules.slides:
            return gain > 0
        return any(
            move.to in m.crosses for m in terrain.towards(move.origin, goal.targets, NOWHERE)
        )

    def is_quickest(self, goal: Errand, move: HeroMoved) -> bool:
        """Whether a move began a quickest way. A key makes a slide one square at a time."""
        terrain = self._errands.terrain(goal.hero, goal.on_foot)
        ways = terrain.towards(move.origin, goal.targets, NOWHERE)
        return any(move.to in (way.to, way.crosses[0]) for way in ways)

    def is_needed(self, goal: Errand) -> bool:
        errands = self._errands
        kind = errands.state.board.squares[min(goal.targets)].kind
        if goal.explores or kind == "crystal_ball":
            return not errands.all_found
        if kind == "item":
            return errands.all_found or len(errands.empty_handed) > 1
        if kind == "exit":
            return errands.all_found
        flips = kind == "time" and errands.state.rules.time_square == "flip"
        return self._clock.is_below(FLIP_WANTED_MS if flips else LOOK_AHEAD_MS)

    def _doubles_back(self, goal: Errand, move: HeroMoved) -> bool:
        """Somebody who walks past a vortex is not dragged back to it."""
        ways = self._errands.terrain(goal.hero).towards(move.to, goal.targets, NOWHERE)
        return any(takes_back(Act(way.action, goal.hero, move.to, way.to), move) for way in ways)

    def _goals(self, hero: Colour) -> Iterator[Errand]:
        errands = self._errands
        kinds = errands.any_items + errands.doors + errands.crystal_balls + errands.cameras
        kinds += errands.timer_walls + self._clock.harmless()
        if errands.state.alarm or hero not in errands.empty_handed:
            kinds += errands.any_exits
        for errand in kinds:
            if errand.hero == hero:
                for at in sorted(errand.targets):
                    yield Errand(hero, frozenset([at]), errand.explores)
