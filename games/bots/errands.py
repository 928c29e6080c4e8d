"""The places that heroes have a reason to go to."""

from collections.abc import Iterable
from functools import cached_property
from typing import Final, NamedTuple

from msgspec.structs import replace

from games.bots.terrain import FAR, Squares, survey
from games.rules.commands import COLOURS, Colour
from games.rules.grid import Point, step
from games.rules.magic_maze.arrival import is_exit_for, is_item_for
from games.rules.magic_maze.exploring import refuse_exploring
from games.rules.magic_maze.gates import shut_gates
from games.rules.magic_maze.state import State

CAMERA_HERO: Final[Colour] = "yellow"
CRYSTAL_BALL_HERO: Final[Colour] = "purple"


class Errand(NamedTuple):
    """Take a hero to any one of some squares."""

    hero: Colour
    targets: Squares
    explores: bool = False  # on arrival


class Errands:
    """Every errand in one state, by its purpose. Says nothing of which matters most."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.survey = survey(state.board)
        self.heroes: dict[Colour, Point] = {h: at for h, at in state.heroes.items() if at}

    def distance(self, errand: Errand, origin: Point | None = None) -> int:
        """In actions, as though no other hero were in the way."""
        distances = self.survey.terrain(self.state, errand.hero).distances(errand.targets)
        return distances.get(origin or self.heroes[errand.hero], FAR)

    def is_there(self, errand: Errand) -> bool:
        return self.heroes[errand.hero] in errand.targets

    def depth(self, at: Point) -> int:
        """The actions on foot from a start tile to the tile that holds a square."""
        board = self.state.board
        starts = frozenset(square.at for t in board.tiles if t.start for square in t.squares)
        distances = self.survey.terrain(self.state, COLOURS[0], on_foot=True).distances(starts)
        return min(distances.get(square.at, FAR) for square in board.tile_at[at].squares)

    @cached_property
    def items(self) -> list[Errand]:
        state, squares = self.state, self.survey.all_of("item")
        return _where_found(
            Errand(hero, frozenset(s.at for s in squares if is_item_for(state, hero, s)))
            for hero in self.empty_handed
        )

    @cached_property
    def exits(self) -> list[Errand]:
        squares = self.survey.all_of("exit")
        return _where_found(
            Errand(hero, frozenset(s.at for s in squares if is_exit_for(self.state, hero, s)))
            for hero in self.heroes
        )

    @cached_property
    def empty_handed(self) -> list[Colour]:
        return [
            hero for hero in self.heroes if self.state.rules.wants[hero] not in self.state.taken
        ]

    @property
    def all_found(self) -> bool:
        return len(self.items) == len(self.empty_handed) and len(self.exits) == len(self.heroes)

    @property
    def doors(self) -> list[Errand]:
        state, doors = self.state, self.state.live_doors
        return _where_found(
            Errand(h, frozenset(d for d in doors if not refuse_exploring(state, h, d, d)), True)
            for h in self.heroes
        )

    @property
    def crystal_balls(self) -> list[Errand]:
        wanted = self.state.live_doors and not self.state.far_sight
        return self._visits(CRYSTAL_BALL_HERO, self.unused("crystal_ball")) if wanted else []

    @property
    def cameras(self) -> list[Errand]:
        return self._visits(CAMERA_HERO, self.unused("camera"))

    @property
    def watched(self) -> Squares:
        """The time squares on which cameras forbid a stop."""
        restrictions = self.state.restrictions
        return frozenset(at for each in restrictions if each.passable for at in each.squares)

    @property
    def time_squares(self) -> list[Errand]:
        squares = self.unused("time") - self.watched
        return _where_found(Errand(hero, squares) for hero in self.heroes)

    @property
    def timer_walls(self) -> list[Errand]:
        board = self.state.board
        return [
            errand
            for (at, _), wall in board.barriers.items()
            if wall.kind == "timer_wall" and wall.id not in self.state.lifted
            if wall.colour and at in board.squares
            for errand in self._visits(wall.colour, frozenset([at]))
        ]

    def waiting_place(self, way_out: Errand) -> Errand:
        """An exit, or the gate before it while that is shut."""
        if self.distance(way_out) < FAR:
            return way_out
        board = self.state.board
        tiles = {board.tile_at[at].origin for at in way_out.targets}
        gates = [gate for gate in shut_gates(self.state) if board.tile_at[gate.at].origin in tiles]
        sides = frozenset(at for gate in gates for at in (gate.at, step(gate.at, gate.side)))
        return Errand(way_out.hero, sides)

    @cached_property
    def actions_to_win(self) -> int:
        """An estimate that has no hero in another's way, and no vortex after an item."""
        if not self.all_found:
            return FAR
        gates = {gate.id for gate in self.state.board.gates}
        escape = Errands(replace(self.state, alarm=True, lifted=self.state.lifted | gates))
        loot = {errand.hero: min(errand.targets) for errand in self.items}
        return sum(map(self.distance, self.items)) + sum(
            escape.distance(errand, loot.get(errand.hero)) for errand in self.exits
        )

    def unused(self, kind: str) -> Squares:
        return frozenset(square.at for square in self.survey.all_of(kind)) - self.state.spent

    def _visits(self, hero: Colour, squares: Squares) -> list[Errand]:
        return [Errand(hero, squares)] if squares and hero in self.heroes else []


def _where_found(errands: Iterable[Errand]) -> list[Errand]:
    return [errand for errand in errands if errand.targets]
