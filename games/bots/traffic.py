"""The next action of an errand, where heroes may be in each other's way.

Bots remember no plan, so each answer must lead to a state whose answer is nearer the end. In
order of preference: a shorter free way; fewer heroes in the way; one of them nearer to a place
aside; somebody nearer to making room for that.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Final, NamedTuple

from games.bots.errands import Errand, Errands
from games.bots.terrain import FAR, NOWHERE, Move, Route, Squares
from games.rules.commands import Act, Colour
from games.rules.grid import Point
from games.rules.magic_maze.geometry import mall_of
from games.rules.magic_maze.twists import one_hero_to_a_tile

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
        return list(self.route(errand).crossed)

    def route(self, errand: Errand, origin: Point | None = None) -> Route:
        """Round the other heroes, from where the errand's own stands or from `origin`."""
        return self._route(
            errand, {**self._heroes, errand.hero: origin} if origin else self._heroes
        )

    def would_cut_off(self, errand: Errand, other: Errand) -> bool:
        """Whether one errand's hero, once there, would leave no way for the other."""
        hero, at = errand.hero, self._heroes[errand.hero]
        place = at if at in errand.targets else min(errand.targets)
        return self._distance(other, {hero: place, other.hero: self._heroes[other.hero]}) == FAR

    def free_step(self, errands: Sequence[Errand]) -> Step | None:
        """For the nearest errand that has nobody in its way."""
        best, shortest, moves = None, FAR, tuple[Move, ...]()
        for bound, index in sorted((self._errands.distance(e), i) for i, e in enumerate(errands)):
            if bound < shortest and (route := self.route(errands[index])).distance < shortest:
                best, shortest, moves = errands[index], route.distance, route.moves
        if best is None:
            return None
        hero, at = best.hero, self._heroes[best.hero]
        if shortest == 0:
            return Step(best, (Act("explore", hero, at),))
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
        lone = next((errand for errand in errands if self._barred(errand.hero)), None)
        return lone and self._relieve(lone, fixed)

    def _relieve(self, errand: Errand, fixed: Collection[Colour]) -> Step | None:
        """Brings company to a hero who may not leave a mall empty, if possible one who belongs."""
        mall = mall_of(self._heroes[errand.hero])
        vortexes = [v for v in self._errands.survey.all_of("vortex") if mall_of(v.at) == mall]
        crossings = [
            Errand(hero, frozenset(vortex.at for vortex in vortexes if vortex.colour == hero))
            for hero in self._heroes
            if hero != errand.hero and hero not in fixed
        ]
        at_home = [each.hero for each in self._errands.items if mall_of(min(each.targets)) == mall]
        crossings = [each for each in crossings if each.hero in at_home] or crossings
        step = self.free_step(crossings) or self.clearing_step(crossings, fixed)
        return step and step._replace(errand=errand)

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
            places = self._errands.terrain(hero).wander(
                self._heroes[hero], self._solid(self._heroes, hero)
            )
            for to, _, move in islice(places, ROOM_TRIES):
                then = {**self._heroes, hero: to}
                if self._distance(errand, then, blockers) < FAR and any(
                    self._ways_aside(errand, blockers, then)
                ):
                    return self._clearing(errand, hero, move)
        return None

    def _ways_aside(self, errand: Errand, blockers: Blockers, heroes: Places) -> Iterator[_Aside]:
        way = self._route(errand, heroes, blockers).crossed
        in_the_way = NOWHERE.union(*map(self.closed_by, way))
        # Whoever backed away through the tile of an exit would be shut in behind it.
        trap = self.closed_by(way[-1]) if self._whole_tiles and self._state.alarm else NOWHERE
        for hero in blockers:
            solid = self._solid(heroes, hero) | (NOWHERE if heroes[hero] in trap else trap)
            places = self._errands.terrain(hero).wander(heroes[hero], solid)
            for to, distance, move in places:
                if to not in in_the_way:
                    yield _Aside(distance, hero, move)
                    break

    def _clearing(self, errand: Errand, hero: Colour, move: Move) -> Step:
        return Step(errand, (Act(move.action, hero, self._heroes[hero], move.to),))

    def _distance(self, errand: Errand, heroes: Places, ignoring: Blockers = ()) -> int:
        return self._route(errand, heroes, ignoring).distance

    def _route(self, errand: Errand, heroes: Places, ignoring: Blockers = ()) -> Route:
        solid = self._solid(heroes, errand.hero, ignoring)
        at = heroes[errand.hero]
        # A short cut through the other mall might leave somebody there who then cannot move on.
        stays = self._state.rules.malls_apart and (
            self._errands.distance(errand._replace(on_foot=True), at) < FAR
        )
        terrain = self._errands.terrain(errand.hero, errand.on_foot or stays)
        return terrain.route(at, errand.targets, solid)

    def _solid(self, heroes: Places, mover: Colour, ignoring: Blockers = ()) -> Squares:
        if not self._state.rules.heroes_block:
            return NOWHERE
        others = [at for hero, at in heroes.items() if hero != mover and hero not in ignoring]
        if self._whole_tiles:
            return self._barred(mover).union(*map(self.closed_by, others))
        return self._barred(mover).union(others)

    def _barred(self, hero: Colour) -> Squares:
        """The vortexes in the other mall, for the only hero in this one."""
        for rule in self._state.restrictions if self._state.rules.malls_apart else ():
            if rule.passable and rule.heroes == (hero,):
                return frozenset(rule.squares)
        return NOWHERE
