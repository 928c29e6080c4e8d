"""The next action of an errand, where heroes may be in each other's way.

Bots remember no plan, so each answer must lead to a state whose answer is nearer the end. In
order of preference: a shorter free way; fewer heroes in the way; one of them nearer to a place
aside; somebody nearer to making room for that.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Final, NamedTuple

from games.bots.errands import Errand, Errands
from games.bots.terrain import FAR, NOWHERE, Move, Squares, Terrain
from games.rules.commands import Act, Colour
from games.rules.grid import Point
from games.rules.magic_maze.levels import one_hero_to_a_tile

# How many places a hero tries when making room. It bounds the time that a jam can take.
ROOM_TRIES: Final = 48

Places = Mapping[Colour, Point]
Blockers = tuple[Colour, ...]


class Step(NamedTuple):
    errand: Errand
    acts: tuple[Act, ...]  # equally good, and all on one hero


class _Aside(NamedTuple):
    distance: int
    hero: Colour
    move: Move


class Traffic:
    def __init__(self, errands: Errands) -> None:
        self._errands, self._state, self._heroes = errands, errands.state, errands.heroes
        self._whole_tiles = one_hero_to_a_tile in self._state.rules.restrictions

    def closed_by(self, at: Point) -> Squares:
        """The squares that a hero who stands here closes to the others."""
        if not self._state.rules.heroes_block:
            return NOWHERE
        if self._whole_tiles and not (tile := self._state.board.tile_at[at]).start:
            return frozenset(square.at for square in tile.squares)
        return frozenset([at])

    def path(self, errand: Errand) -> list[Point]:
        return self._path(errand, self._heroes, ())

    def would_cut_off(self, errand: Errand, other: Errand) -> bool:
        """Whether one errand's hero, once there, would leave no way for the other."""
        hero, at = errand.hero, self._heroes[errand.hero]
        place = at if at in errand.targets else min(errand.targets)
        return self._distance(other, {hero: place, other.hero: self._heroes[other.hero]}) == FAR

    def free_step(self, errands: Sequence[Errand]) -> Step | None:
        """For the nearest errand that has nobody in its way."""
        best, shortest = None, FAR
        bounds = [self._errands.distance(errand) for errand in errands]
        for bound, errand in sorted(zip(bounds, errands, strict=True), key=lambda pair: pair[0]):
            if bound < shortest and (distance := self._distance(errand, self._heroes)) < shortest:
                best, shortest = errand, distance
        if best is None:
            return None
        hero, at = best.hero, self._heroes[best.hero]
        if shortest == 0:
            return Step(best, (Act("explore", hero, at),))
        moves = self._terrain(hero).towards(at, best.targets, self._solid(self._heroes, [hero]))
        return Step(best, tuple(Act(move.action, hero, at, move.to) for move in moves))

    def clearing_step(self, errands: Sequence[Errand], fixed: Collection[Colour]) -> Step | None:
        """Towards a free way for one of the errands. `fixed` heroes stay where they are."""
        errands = [errand for errand in errands if self._errands.distance(errand) < FAR]
        movable = [hero for hero in self._heroes if hero not in fixed]
        for count in range(1, len(movable)):
            jams = [
                (errand, blockers)
                for errand in errands
                for blockers in combinations([h for h in movable if h != errand.hero], count)
                if self._distance(errand, self._heroes, blockers) < FAR
            ]
            if jams:
                return self._step_aside(jams) or self._make_room(jams, movable)
        return None

    def _step_aside(self, jams: Sequence[tuple[Errand, Blockers]]) -> Step | None:
        options = [(way, jam[0]) for jam in jams for way in self._ways_aside(*jam, self._heroes)]
        if not options:
            return None
        way, errand = min(options, key=lambda option: option[0].distance)
        return self._clearing(errand, way.hero, way.move)

    def _make_room(
        self, jams: Sequence[tuple[Errand, Blockers]], movable: Sequence[Colour]
    ) -> Step | None:
        """Mostly this backs the errand's own hero out of a corridor."""
        tries = [(errand.hero, errand, blockers) for errand, blockers in jams]
        tries += [(hero, *jams[0]) for hero in movable if hero != jams[0][0].hero]
        for hero, errand, blockers in tries:
            places = self._terrain(hero).wander(
                self._heroes[hero], self._solid(self._heroes, [hero])
            )
            for to, _, move in islice(places, ROOM_TRIES):
                then = {**self._heroes, hero: to}
                if self._distance(errand, then, blockers) < FAR and any(
                    self._ways_aside(errand, blockers, then)
                ):
                    return self._clearing(errand, hero, move)
        return None

    def _ways_aside(self, errand: Errand, blockers: Blockers, heroes: Places) -> Iterator[_Aside]:
        in_the_way = NOWHERE.union(*map(self.closed_by, self._path(errand, heroes, blockers)))
        for hero in blockers:
            places = self._terrain(hero).wander(heroes[hero], self._solid(heroes, [hero]))
            for to, distance, move in places:
                if to not in in_the_way:
                    yield _Aside(distance, hero, move)
                    break

    def _clearing(self, errand: Errand, hero: Colour, move: Move) -> Step:
        return Step(errand, (Act(move.action, hero, self._heroes[hero], move.to),))

    def _distance(self, errand: Errand, heroes: Places, ignoring: Blockers = ()) -> int:
        solid = self._solid(heroes, (errand.hero, *ignoring))
        distances = self._terrain(errand.hero).distances(errand.targets, solid)
        return distances.get(heroes[errand.hero], FAR)

    def _path(self, errand: Errand, heroes: Places, ignoring: Blockers) -> list[Point]:
        solid = self._solid(heroes, (errand.hero, *ignoring))
        return self._terrain(errand.hero).path(heroes[errand.hero], errand.targets, solid)

    def _solid(self, heroes: Places, ignoring: Collection[Colour]) -> Squares:
        return NOWHERE.union(*(self.closed_by(at) for h, at in heroes.items() if h not in ignoring))

    def _terrain(self, hero: Colour) -> Terrain:
        return self._errands.survey.terrain(self._state, hero)
