"""Recordings of what rules version 2 brought: Sprints, votes, pauses, seats and options."""

from games import data
from games.rules.commands import Act, AskWay, CallOff, Hold, Leave, TakeSeat, TurnCard, Vote
from games.rules.grid import DIRECTIONS
from games.rules.magic_maze.catalogue import MALL
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.pausing import MAX_PAUSE_MS
from games.rules.maze.fresh import deal_sprint
from games.rules.maze.state import deal_race
from tests.games.released.errands import flip, heist, visit
from tests.games.released.maze_plays import run
from tests.games.released.takes import Take, dealt, let_bots_play, run_out


def mazes():
    take = Take("sprint won", "sprint", deal_sprint(1))
    take.wait(0)
    take.send(0, AskWay())
    while not take.state.earlier_steps:
        take.send(0, Act(take.random.choice(DIRECTIONS)))
    run(take, 0, steps=200)
    yield take.finish()

    take = Take("race called off", "race", deal_race(data.standard_layout(), 5, 3, frozenset({2})))
    take.send(2, TakeSeat())
    take.wait(3000)
    run(take, 2, steps=3)
    take.send(0, CallOff())
    yield take.finish()


def daily_mall():
    take = Take("daily mall won", "daily_mall", deal(MALL, data.tile_set("mall"), 2, 13))
    heist(take)
    return take.finish()


def agree(take, motion):
    for seat in take.state.people:
        take.send(seat, Vote(motion))


def votes_and_seats():
    take = dealt("mall given up", "mall", 4, 10, bots=frozenset({3}))
    take.send(2, Leave())
    heist(take, moves=10)
    take.send(3, TakeSeat())
    let_bots_play(take, slots=5)
    take.send(0, Vote("give_up"))
    take.wait(15_000)
    take.send(1, Vote("pause"))
    take.wait(20_000)
    agree(take, "pause")
    take.do("chat", text="hello")
    take.send(0, Vote("resume"))
    take.send(1, Vote("resume", agree=False))
    take.wait(MAX_PAUSE_MS)
    heist(take, moves=10)
    agree(take, "give_up")
    yield take.finish()

    take = dealt("classic called off", "classic", 4, 11)
    take.send(0, Hold(True))
    take.wait(10_000)
    take.send(0, Vote("resume"))
    take.send(0, Hold(False))
    heist(take, moves=5)
    take.send(0, CallOff())
    yield take.finish()


def options():
    chosen = {"solo_cards": True, "free_talk": True, "twists": ["next_tile"]}
    take = dealt("tabletop with options", "tabletop", 1, 12, 1, options=chosen)
    for _ in range(20):
        heist(take, moves=1)
        take.send(0, TurnCard())
    run_out(take)
    yield take.finish()


def strand_purple(take):
    """The others leave by each other's exits."""
    if take.state.alarm:
        for hero, colour in (("yellow", "orange"), ("orange", "green"), ("green", "yellow")):
            visit(take, hero, [e.at for e in take.state.board.all_of("exit") if e.colour == colour])
    return take.state.alarm


def lost(level, errand, ending):
    for seed in range(40):
        take = dealt(f"tabletop {level} {ending}", "tabletop", 4, seed, level)
        heist(take, [errand])
        if take.state.ending == ending:
            return take.finish()
    raise AssertionError(f"No deal ended as: {ending}")


def plays():
    yield from mazes()
    yield daily_mall()
    yield from votes_and_seats()
    yield from options()
    yield lost(10, strand_purple, "no_exit")
    yield lost(11, flip, "collapsed")
