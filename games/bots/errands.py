"""The places that heroes have a reason to go to."""

from collections.abc import Callable, Iterable, Mapping
from typing import Final, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from games.bots.matching import Matching, cost, least_cost, matchings
from games.bots.survey import survey
from games.bots.terrain import FAR, NOWHERE, Squares, Terrain
from games.rules.commands import COLOURS, Colour
from games.rules.grid import Point, step
from games.rules.magic_maze.arrival import is_exit_for, is_item_for
from games.rules.magic_maze.board import Square
from games.rules.magic_maze.exploring import refuse_exploring
from games.rules.magic_maze.gates import shut_gates
from games.rules.magic_maze.geometry import mall_of
from games.rules.magic_maze.state import State
from games.rules.magic_maze.twists import used_exits_block_their_tiles

CAMERA_HERO: Final[Colour] = "yellow"
CRYSTAL_BALL_HERO: Final[Colour] = "purple"


class Errand(NamedTuple):
    """Take a hero to any one of some squares."""

    hero: Colour
    targets: Squares
    explores: bool = False  # on arrival
    on_foot: bool = False  # though a vortex would be quicker


T = TypeVar("T")


def _lasting(work_out: Callable[["Errands"], T]) -> T:
    """A property that does not depend on where the heroes stand, so it outlives their moves."""

    def recall(errands: "Errands") -> object:
        if work_out not in errands.lasting:
            errands.lasting[work_out] = work_out(errands)
        return errands.lasting[work_out]

    return cast(T, property(recall))


class Errands:
    """Every errand in one state, by its purpose. Says nothing of which matters most."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.survey = survey(state.board)
        self.heroes: dict[Colour, Point] = {h: at for h, at in state.heroes.items() if at}
        progress = (state.taken, state.alarm, state.spent, state.lifted, state.live_doors)
        self.lasting = self.survey.notes((*progress, state.far_sight, *self.heroes))

    def terrain(self, hero: Colour, on_foot: bool = False) -> Terrain:
        found: Terrain | None = self.lasting.get((hero, on_foot))
        if found is None:
            found = self.survey.terrain(self.state, hero, on_foot=on_foot)
            self.lasting[hero, on_foot] = found
        return found

    def floor(self, hero: Colour) -> Terrain:
        found: Terrain | None = self.lasting.get((hero, "floor"))
        if found is None:
            found = self.lasting[hero, "floor"] = self.survey.floor(self.state, hero)
        return found

    def distance(self, errand: Errand, origin: Point | None = None) -> int:
        """In actions, as though no other hero were in the way."""
        distances = self.terrain(errand.hero, errand.on_foot).distances(errand.targets)
        return distances.get(origin or self.heroes[errand.hero], FAR)

    def is_there(self, errand: Errand) -> bool:
        return self.heroes[errand.hero] in errand.targets

    def depth(self, at: Point) -> int:
        """The actions on foot from a start tile to the tile that holds a square."""
        return self._depths[self.state.board.tile_at[at].origin]

    @_lasting
    def _depths(self) -> dict[Point, int]:
        tiles = self.state.board.tiles
        starts = frozenset(square.at for t in tiles if t.start for square in t.squares)
        distances = self.terrain(COLOURS[0], on_foot=True).distances(starts)
        return {t.origin: min(distances.get(s.at, FAR) for s in t.squares) for t in tiles}

    @property
    def items(self) -> list[Errand]:
        """One for each hero who needs an item, if it is found. No two are for the same item."""
        if not (self.state.rules.other_colours and self.all_found and self.empty_handed):
            return self.any_items
        best, _ = min(self._thefts, key=lambda theft: cost(theft[0], self._way) + theft[1])
        return [Errand(*each) for each in best.items()]

    @property
    def exits(self) -> list[Errand]:
        if not (self.state.rules.other_colours and self.state.alarm and self._escapes):
            return self.any_exits
        best = min(self._escapes, key=lambda escape: cost(escape, self._way))
        return [Errand(*each) for each in best.items()]

    @_lasting
    def any_items(self) -> list[Errand]:
        """All that a hero could take and get out with, whatever that leaves for the others."""
        state, exits = self.state, {errand.hero: errand.targets for errand in self.any_exits}

        def will_do(hero: Colour, item: Square) -> bool:
            malls = {*map(mall_of, exits.get(hero, ()))} if state.rules.malls_apart else ()
            return is_item_for(state, hero, item) and (not malls or mall_of(item.at) in malls)

        return _where_found(
            Errand(hero, frozenset(s.at for s in self.survey.all_of("item") if will_do(hero, s)))
            for hero in self.empty_handed
        )

    @_lasting
    def any_exits(self) -> list[Errand]:
        squares = self.survey.all_of("exit")
        return _where_found(
            Errand(hero, frozenset(s.at for s in squares if is_exit_for(self.state, hero, s)))
            for hero in self.heroes
        )

    @_lasting
    def empty_handed(self) -> list[Colour]:
        return [
            hero for hero in self.heroes if self.state.rules.wants[hero] not in self.state.taken
        ]

    @_lasting
    def all_found(self) -> bool:
        if len(self.any_items) < len(self.empty_handed) or len(self.any_exits) < len(self.heroes):
            return False
        return not self.state.rules.other_colours or bool(self._thefts)

    @_lasting
    def doors(self) -> list[Errand]:
        state, doors = self.state, self.state.live_doors
        return _where_found(
            Errand(h, frozenset(d for d in doors if not refuse_exploring(state, h, d, d)), True)
            for h in self.heroes
        )

    @_lasting
    def crystal_balls(self) -> list[Errand]:
        wanted = self.state.live_doors and not self.state.far_sight
        return self._visits(CRYSTAL_BALL_HERO, self.unused("crystal_ball")) if wanted else []

    @_lasting
    def cameras(self) -> list[Errand]:
        return self._visits(CAMERA_HERO, self.unused("camera"))

    @_lasting
    def watched(self) -> Squares:
        """The time squares on which cameras forbid a stop."""
        restrictions = self.state.restrictions
        return frozenset(at for each in restrictions if each.passable for at in each.squares)

    @_lasting
    def time_squares(self) -> list[Errand]:
        squares = self.unused("time") - self.watched
        return _where_found(Errand(hero, squares) for hero in self.heroes)

    @_lasting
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

    @property
    def actions_to_win(self) -> int:
        """An estimate that has no hero in another's way, and no vortex after an item."""
        if not self.all_found:
            return FAR
        items = self.items
        loot = {errand.hero: min(errand.targets) for errand in items}
        return sum(map(self.distance, items)) + self._way_out(self.heroes | loot)

    def strands(self, hero: Colour, at: Point) -> bool:
        """Whether a stop here would take a hero out, and leave another with no way to an exit."""
        state = self.state
        if not (state.alarm and state.rules.exits_close and self.all_found):
            return False
        if not is_exit_for(state, hero, state.board.squares[at]):
            return False
        tile, shuts = (
            state.board.tile_at[at],
            used_exits_block_their_tiles in state.rules.restrictions,
        )
        shut = frozenset(each.at for each in tile.squares) if shuts and not tile.start else NOWHERE

        def way(other: Colour, exits: Squares) -> int:
            distances = self.terrain(other).distances(exits, shut)
            return 0 if other == hero else distances.get(self.heroes[other], FAR)

        return least_cost([each for each in self._escapes if at in each[hero]], way) >= FAR

    @_lasting
    def _thefts(self) -> list[tuple[Matching, int]]:
        """Each way to share the items out, with the actions from there to the exits."""
        squares = self.state.board.squares
        choices = {
            hero: [
                found
                for colour in COLOURS
                if (found := frozenset(at for at in targets if squares[at].colour == colour))
            ]
            for hero, targets, *_ in self.any_items
        }
        return [
            (theft, self._way_out(self.heroes | {h: min(at) for h, at in theft.items()}))
            for theft in (matchings(choices) if self._escapes else ())
        ]

    @_lasting
    def _escapes(self) -> list[Matching]:
        """Each way to share the exits out."""
        exits = {errand.hero: errand.targets for errand in self.any_exits}
        if len(exits) < len(self.heroes):
            return []
        if not self.state.rules.other_colours:
            return [exits]
        return [*matchings({h: [frozenset([at]) for at in sorted(e)] for h, e in exits.items()})]

    @_lasting
    def _after_alarm(self) -> dict[Colour, Terrain]:
        gates = {gate.id for gate in self.state.board.gates}
        then = replace(self.state, alarm=True, lifted=self.state.lifted | gates)
        return {hero: self.survey.terrain(then, hero) for hero in self.heroes}

    def _way(self, hero: Colour, targets: Squares) -> int:
        return self.distance(Errand(hero, targets))

    def _way_out(self, places: Mapping[Colour, Point]) -> int:
        terrains = self._after_alarm
        return least_cost(
            self._escapes, lambda h, to: terrains[h].distances(to).get(places[h], FAR)
        )

    def unused(self, kind: str) -> Squares:
        found: Squares | None = self.lasting.get(kind)
        if found is None:
            found = frozenset(square.at for square in self.survey.all_of(kind)) - self.state.spent
            self.lasting[kind] = found
        return found

    def _visits(self, hero: Colour, squares: Squares) -> list[Errand]:
        return [Errand(hero, squares)] if squares and hero in self.heroes else []


def _where_found(errands: Iterable[Errand]) -> list[Errand]:
    return [errand for errand in errands if errand.targets]
