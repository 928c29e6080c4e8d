"""The Mazes and races that are recorded."""

from msgspec.structs import replace

from games import data
from games.bots.team import suggest
from games.modes import daily
from games.rules.commands import Act, Leave, Signal
from games.rules.grid import DIRECTIONS
from games.rules.maze.state import deal_race, deal_solo
from tests.games.released.takes import Take, desert, let_bots_play, run_out


def run(take, seat, gap_ms=300, steps=99):
    """Takes the shortest way through a Maze."""
    for _ in range(steps):
        take.wait(gap_ms)
        if take.state.runners[seat].status.is_over:
            return
        alone = replace(take.state, runners=(take.state.runners[seat],), seats=1, bots=frozenset())
        take.send(seat, suggest(alone, take.now)[1])


def stumble(take, seat):
    """Tries what the Maze refuses, and then steps anywhere until the steps run out."""
    for command in (Act("explore"), Act("north", origin=(0, 0)), Act("east", to=(0, 0)), Signal(1)):
        take.send(seat, command)
    while not take.state.runners[seat].status.is_over:
        take.wait(100)
        take.send(seat, Act(take.random.choice(DIRECTIONS)))


def mazes():
    layout = data.standard_layout()
    for game, setup in (("maze", deal_solo(layout, 1)), ("daily", daily.deal(2))):
        for ending in ("won", "out of steps", "left", "deserted"):
            take = Take(f"{game} {ending}", game, setup)
            take.wait(500, watched=False)
            take.send(0, Act("north"))
            run(take, 0, steps=99 if ending == "won" else 2)
            if ending == "out of steps":
                stumble(take, 0)
            elif ending == "left":
                take.send(0, Leave())
            elif ending == "deserted":
                desert(take)
            yield take.finish()

    take = Take("race won", "race", deal_race(layout, 3, 6, frozenset({5})))
    take.send(0, Act("north"))
    take.send(3, Leave())
    take.wait(3000)
    run(take, 1)
    run(take, 0)
    stumble(take, 2)
    take.send(2, Act("north"))
    let_bots_play(take, slots=150, slot_ms=400)  # and the fifth runner's time runs out
    yield take.finish()
    for name, away in (("race out of time", ()), ("race deserted", (0, 1))):
        take = Take(name, "race", deal_race(layout, 4, 2))
        take.wait(3000)
        run(take, 0, steps=3)
        take.go_away(*away)
        run_out(take)
        yield take.finish()
