"""The Magic Maze matches and lessons that are recorded, and the file of all recorded matches."""

from msgspec.structs import replace

from games import data
from games.modes import tutorial
from games.rules.commands import COLOURS, Leave, Signal
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.deal import deal
from tests.games.released import later_plays, write
from tests.games.released.errands import (
    bump,
    disable_a_camera,
    explore_everything,
    flip,
    gaze,
    heist,
    signal,
    try_a_barrier,
    try_a_restriction,
    try_another_exit,
    unspent,
    visit,
    vortex_after_the_alarm,
)
from tests.games.released.maze_plays import mazes
from tests.games.released.takes import Take, dealt, desert, let_bots_play, run_out
from tests.games.released.twists import TWISTS, changes, together


def won(game, seats, shows, level=None, ball_tiles=2, how="won"):
    """The first deal that is won, and that shows what it is meant to."""
    errands = [
        signal,
        bump,
        try_a_restriction,
        disable_a_camera,
        lambda take: gaze(take, ball_tiles),
        lambda take: try_a_barrier(take, "low_door"),
        lambda take: try_a_barrier(take, "gate"),
        lambda take: take.state.doomed != () and flip(take),
        explore_everything,
        vortex_after_the_alarm,
        try_another_exit,
    ]
    name = f"{game} {level} {how}" if level else f"{game} {how}"
    for seed in range(100 * (level or 0), 100 * (level or 0) + 40):
        take = dealt(name, game, seats, seed, level)
        heist(take, errands)
        if take.state.status == "won" and shows(play := take.finish()):
            return play
    raise AssertionError(f"No deal gave: {name}")


def magic_mazes():
    yield won("classic", 4, lambda play: changes(play, "clock_set"))
    yield won("mall", 5, lambda play: together(play, "barrier_lifted", "clock_set"))
    for level, shows in TWISTS.items():
        yield won("tabletop", 3 + level % 3, shows, level)
    walk_off = ("hero_moved", "far_sight_changed", "square_spent")
    yield won("tabletop", 2, lambda play: together(play, *walk_off), 5, 1, "won on half a ball")
    for (game, level), rules in RULESETS.items():
        seats = min(max(rules.min_players, (1, 2, 6, 7, 8)[(level or 1) % 5]), rules.max_players)
        name = f"{game} {level} out of time" if level else f"{game} out of time"
        take = dealt(name, game, seats, level or 0, level)
        heist(take, [flip, lambda take: gaze(take, 1), explore_everything], moves=25, noise=0.6)
        run_out(take)
        yield take.finish()

    for game, level in (("classic", None), ("mall", None), ("tabletop", 9)):
        take = dealt(f"{game} with a stand-in", game, 4, 7, level, bots=frozenset({3}))
        heist(take, moves=5)
        take.send(take.state.signallers[0], Signal(1 if take.state.signallers[0] != 1 else 2))
        take.go_away(1, 2)
        for ms in (1, 19_998, 1):
            take.wait(ms)
        let_bots_play(take, slots=15)
        take.go_away()
        heist(take, moves=500 if game == "classic" else 10)
        take.go_away(0, 1, 2)
        run_out(take)
        yield take.finish()

    take = dealt("mall left", "mall", 2, 8, bots=frozenset({1}), clock_ms=600_000)
    heist(take, moves=10)
    take.send(0, Leave())
    yield take.finish()
    take = dealt("tabletop deserted with no clock", "tabletop", 2, 9, 3, clock_ms=None)
    heist(take, [lambda take: visit(take, "green", unspent(take.state, "time"))], moves=20)
    desert(take)
    yield take.finish()
    yield from dead_ends()


def dead_ends():
    """A whole stack of the built-in tiles never leads to one."""
    setup = deal(RULESETS["classic", None], data.tile_set("classic"), 4, 1)
    for name, tiles in (("at once", 0), ("after a tile", 1)):
        take = Take(f"dead end {name}", "classic", replace(setup, stack=setup.stack[:tiles]))
        heist(take, [explore_everything])
        yield take.finish()


def lessons():
    for number, lesson in tutorial.LESSONS.items():
        take = Take(f"lesson {number}", "tutorial", tutorial.setup_of(lesson), number)
        take.wait(0)
        goals = [each.goal for each in lesson.steps]
        if "explored" in goals:
            explore_everything(take)
        if "time-square" in goals:
            assert visit(take, "orange", unspent(take.state, "time"))
        for hero in (hero for hero in COLOURS if f"{hero}-item" in goals):
            items = [each.at for each in take.state.board.all_of("item") if each.colour == hero]
            assert visit(take, hero, items)
        if "escaped" in goals:
            heist(take)
        elif number % 2:
            take.send(0, Leave())
        else:
            desert(take)
        yield take.finish()


def record(folder):
    write(folder / "plays.json.xz", [*mazes(), *lessons(), *magic_mazes(), *later_plays.plays()])
