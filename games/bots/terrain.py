"""How far it is, counted in actions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from games.rules.commands import Action
from games.rules.grid import Point

Squares = frozenset[Point]
Distances = dict[Point, int]
# For each square, each action with the squares that it can reach, the nearest first.
Lines = dict[Point, list[tuple[Action, tuple[Point, ...]]]]

NOWHERE: Final[Squares] = frozenset()
FAR: Final = 10_000
_DISTANCES_KEPT: Final = 48  # for each terrain
_ROUTES_KEPT: Final = 256


class Move(NamedTuple):
    action: Action
    to: Point
    crosses: tuple[Point, ...]  # ends with `to`


class Route(NamedTuple):
    distance: int
    moves: tuple[Move, ...]  # first moves that are equally good
    crossed: tuple[Point, ...]  # every square on the way that the first of them begins


@dataclass
class Terrain:
    """The board as one hero finds it. `solid` squares are those that other heroes close."""

    lines: Lines
    portals: tuple[Point, ...]  # one action away from everywhere
    shunned: Squares  # unused time squares that a hero can keep off
    _known: dict[tuple[Squares, Squares], Distances] = field(default_factory=dict)
    _routes: dict[tuple[Point, Squares, Squares], Route] = field(default_factory=dict)

    def moves(self, at: Point, solid: Squares) -> Iterator[Move]:
        for action, line in self.lines[at]:
            for length, to in enumerate(line, 1):
                if to in solid:
                    break
                yield Move(action, to, line[:length])
        for to in self.portals:
            if to != at and to not in solid:
                yield Move("vortex", to, (to,))

    def distances(self, targets: Squares, solid: Squares = NOWHERE) -> Distances:
        """The actions to the nearest target, from each square that has a way. Read only."""
        found = self._known.get((targets, solid))
        if found is None:
            if len(self._known) >= _DISTANCES_KEPT:
                self._known.clear()
            found = self._known[targets, solid] = self._spread(targets - solid, solid)
        return found

    def towards(self, at: Point, targets: Squares, solid: Squares) -> Iterator[Move]:
        """Each move that begins a shortest way."""
        distances = self.distances(targets, solid)
        left = distances.get(at, 0)
        for action, line in self.lines[at]:
            for length, to in enumerate(line, 1):
                if to in solid:
                    break
                if distances.get(to, FAR) < left:
                    yield Move(action, to, line[:length])
        for to in self.portals:
            if distances.get(to, FAR) < left:
                yield Move("vortex", to, (to,))

    def path(self, at: Point, targets: Squares, solid: Squares) -> list[Point]:
        """Every square crossed on one shortest way."""
        return list(self.route(at, targets, solid).crossed)

    def route(self, at: Point, targets: Squares, solid: Squares = NOWHERE) -> Route:
        """Searches anew only if somebody stands on the way that an empty mall would offer."""
        found = self._routes.get((at, targets, solid))
        if found is None:
            if solid and solid.isdisjoint((usual := self.route(at, targets)).crossed):
                free = tuple(move for move in usual.moves if self._is_free(move, targets, solid))
                found = Route(usual.distance, free, usual.crossed)
            else:
                found = self._follow(at, targets, solid)
            if len(self._routes) >= _ROUTES_KEPT:
                self._routes.clear()
            self._routes[at, targets, solid] = found
        return found

    def _is_free(self, move: Move, targets: Squares, solid: Squares) -> bool:
        return solid.isdisjoint(move.crosses + self.route(move.to, targets).crossed)

    def _follow(self, at: Point, targets: Squares, solid: Squares) -> Route:
        """With nobody in the way, the routes from each stop are kept too: they are asked next."""
        distances, stops, route = self.distances(targets, solid), [], None
        while route is None:
            if moves := tuple(self.towards(at, targets, solid)):
                stops.append((at, moves))
                at = moves[0].to
                route = None if solid else self._routes.get((at, targets, solid))
            else:
                route = Route(distances.get(at, FAR), (), (at,))
        for at, moves in reversed(stops):
            crossed = (at, *moves[0].crosses, *route.crossed[1:])
            route = Route(distances.get(at, FAR), moves, crossed)
            if not solid:
                self._routes[at, targets, solid] = route
        return route

    def wander(self, at: Point, solid: Squares) -> Iterator[tuple[Point, int, Move]]:
        """Where the hero could stop, the nearest first, with the distance and the first move."""
        seen = {at, *self.shunned}
        queue: list[tuple[Point, int, Move | None]] = [(at, 0, None)]
        for here, distance, first in queue:
            for move in self.moves(here, solid):
                if move.to not in seen:
                    seen.add(move.to)
                    place = (move.to, distance + 1, first or move)
                    queue.append(place)
                    yield place

    def _spread(self, targets: Squares, solid: Squares) -> Distances:
        """Searches backwards, which works because every line can be travelled both ways."""
        lines, shunned, portals = self.lines, self.shunned, self.portals
        found = dict.fromkeys(targets, 0)
        queue = list(found)
        for here in queue:
            distance = found[here] + 1
            if portals and here in portals:
                everywhere = dict.fromkeys(lines, distance)
                for at in solid | shunned:
                    everywhere.pop(at, None)
                everywhere.update(found)
                return everywhere
            for _, line in lines[here]:
                for to in line:
                    if to in found:
                        continue
                    if to in solid:
                        break
                    if to not in shunned:
                        found[to] = distance
                        queue.append(to)
        return found
