"""Magic Maze matches on a board drawn in ASCII, for tests of the rules.

A drawing is one tile, or its north-west corner: what is left out is solid.

    Y  .  iy | t        Squares    .  floor       #  solid      Y O G P  heroes
    -                              i  item        x  exit       v  vortex     t  time square
    #  .  O+vo d                   c  camera      b  crystal ball             e  escalator end
                                   d  out door    in  in door   A+B  both on one square
                        Between    |  wall        |y timer wall _  low door
                                   :30  :y  :!    gate that opens by time, item or alarm
                        A line of dashes puts walls under the squares that start above them.

The letters y, o, g and p give a feature its colour.
"""

import re

from msgspec.structs import replace

from games.rules.commands import ACTIONS, COLOURS, Act
from games.rules.magic_maze.board import lay
from games.rules.magic_maze.deal import Setup, tiles_in_play
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.engine import engine_for
from games.rules.magic_maze.exploring import describe_stack
from games.rules.magic_maze.geometry import TILE_SIDE
from games.rules.magic_maze.play import restrictions_of
from games.rules.magic_maze.state import apply_change
from games.rules.magic_maze.tiles import Condition, Feature, Tile, TileSet
from tests.support.table import Table

COLOUR = {colour[0]: colour for colour in COLOURS}
KINDS = {
    "i": "item",
    "x": "exit",
    "v": "vortex",
    "t": "time",
    "c": "camera",
    "b": "crystal_ball",
    "d": "out",
}
ANNEX = (500, 500)


def _barrier(token, at):
    if token == "_":
        return Feature("low_door", at, side="east")
    if token[0] == "|":
        return Feature("timer_wall", at, COLOUR[token[1]], side="east")
    if token[1:].isdigit():
        opens = Condition(seconds=int(token[1:]))
    else:
        opens = Condition(item=COLOUR.get(token[1]), alarm=token[1] == "!")
    return Feature("gate", at, side="east", opens=opens)


def _read(drawing):
    """The plan, the features and the heroes of a drawing."""
    plan = [list("# # # #" if row % 2 == 0 else " " * 7) for row in range(2 * TILE_SIDE - 1)]
    features, heroes, escalator, columns, y = [], {}, [], [], -1
    for line in filter(str.strip, drawing.splitlines()):
        if set(line) <= {"-", " "}:
            for dash in re.finditer("-+", line):
                plan[2 * y + 1][2 * columns.index(dash.start())] = "-"
            continue
        y, columns = y + 1, []
        for found in re.finditer(r"\S+", line):
            token, x = found.group(), len(columns)
            if token == "|":
                plan[2 * y][2 * x - 1] = "|"
            elif token[0] in "|:_":
                features.append(_barrier(token, (x - 1, y)))
            else:
                columns.append(found.start())
                plan[2 * y][2 * x] = "#" if token == "#" else "."
                for part in token.split("+"):
                    if part.isupper():
                        heroes[COLOUR[part.lower()]] = (x, y)
                    elif part == "e":
                        escalator.append((x, y))
                    elif part == "in":
                        features.append(Feature("in", (x, y)))
                    elif part not in ".#":
                        features.append(Feature(KINDS[part[0]], (x, y), COLOUR.get(part[1:])))
    if escalator:
        features.append(Feature("escalator", escalator[0], to=escalator[1]))
    return tuple(map("".join, plan)), tuple(features), heroes


def tile(name, drawing, colour=None):
    plan, features, _ = _read(drawing)
    return Tile(id=name, colour=colour, plan=plan, features=features)


def _annex(tiles):
    """A far-off room with the items and exits that a test left out, so that it is no dead end."""
    drawn = {(feature.kind, feature.colour) for each in tiles for feature in each.features}
    features = tuple(
        Feature(kind, (x, y), colour)
        for y, kind in enumerate(("item", "exit"), start=1)
        for x, colour in enumerate(COLOURS)
        if (kind, colour) not in drawn and (kind, None) not in drawn
    )
    return replace(tile("annex", ". . . .\n" * 4), start=True, features=features)


class Mall(Table):
    """A match that has just started. Heroes who are not drawn wait in the annex."""

    def __init__(self, rules, drawing, *stack, hands=(ACTIONS,), alarm=False, **options):
        plan, features, heroes = _read(drawing)
        drawn = (Tile(id="start", start=True, plan=plan, features=features), *stack)
        tiles = tiles_in_play(TileSet(1, "Test", rules.name, drawn), rules)
        setup = Setup(
            seed=0,
            ruleset=rules.name,
            level=rules.level,
            start_tile=tiles[0],
            stack=tuple(tiles[1:]),
            heroes={},
            hands=hands,
            **options,
        )
        super().__init__(engine_for([rules]), setup)
        waiting = {hero: (ANNEX[0] + x, ANNEX[1]) for x, hero in enumerate(COLOURS)}
        state = self.state
        board = state.board.with_tile(lay(_annex(tiles), ANNEX))
        state = replace(state, board=board, heroes=waiting | heroes, alarm=alarm)
        state = apply_change(state, describe_stack(state, Dealer(state)), 0)
        self.state = replace(state, restrictions=restrictions_of(state))
        self.first = self.state
        self.wait(setup.countdown_ms)

    def _command(self, hero, action, to):
        holders = (seat for seat, hand in enumerate(self.state.hands) if action in hand)
        return next(holders, 0), Act(action, hero, self.at(hero), to)

    def act(self, hero, action, to=None):
        """Makes an action from the first seat that holds it."""
        return self.accept(*self._command(hero, action, to))

    def why_not(self, hero, action, to=None):
        """The message with which the board blocks an action."""
        refusal = self.refuse(*self._command(hero, action, to))
        assert refusal.code == "blocked", refusal
        return refusal.message()

    def at(self, hero):
        return self.state.heroes[hero]

    @property
    def seconds_left(self):
        return self.view()["remaining_ms"] / 1000

    @property
    def placed(self):
        """The names of the tiles that were explored, in order."""
        return [each.id for each in self.state.board.tiles if not each.start]

    def may_say(self, text="Go north!"):
        return self.engine.refuse_chat(self.state, text) is None
