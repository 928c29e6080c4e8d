"""`mazesite` with one more kind of game: a ladder, climbed by going north.

docs/contributing.md goes through this file.
"""

from msgspec import Struct
from msgspec.structs import replace

from games import kinds
from games.kind_types import Boards, Kind, Pages, Rules
from games.rules import engine
from games.rules.commands import Act, Refusal
from games.rules.engine import Ended, Ending, Event, Outcome, SeatOutcome, Status
from mazesite.cli import main


class Setup(Struct):
    bots: frozenset[int] = frozenset()
    countdown_ms: int = 0
    clock_ms: int | None = None


class State(engine.MatchState, frozen=True, kw_only=True):
    rung: int = 0


class Climbed(engine.Fact, frozen=True, tag="climbed"):
    rung: int


def apply(state, event):
    climbed, *ended = event.changes
    status = Status.WON if ended else state.status
    return replace(state, now=event.at, rung=climbed.rung, status=status)


def ladder(rungs):
    def decide(state, seat, command, now):
        if refusal := engine.refuse_unless_playing(state):
            return refusal
        if not isinstance(command, Act) or command.action != "north":
            return Refusal("blocked", "The only way is up.")
        top = [Ended(Status.WON, Ending.GOAL)] * (state.rung + 1 == rungs)
        return Event("moved", now, seat, (Climbed(state.rung + 1), *top))

    return engine.Engine(
        setup_type=Setup,
        change_type=Climbed | Ended,
        begin=lambda setup: State(status=Status.PLAYING, seats=1, bots=setup.bots),
        decide=decide,
        apply=apply,
        tick=lambda _state, _now, _attendance: None,
        due=lambda _state: None,
        refuse_chat=lambda _state, _text: None,
        view=lambda state, _seat, _now: {"status": state.status, "to_go": rungs - state.rung},
        outcome=lambda s: Outcome(s.now, False, (SeatOutcome(s.status, s.now, s.rung),)),
    )


LADDER = Kind(
    name="ladder",
    label="Ladder",
    versions={1: Rules(ladder(rungs=2)), 2: Rules(ladder(rungs=3))},
    deal=lambda _order: Setup(),
    starts_alone=True,
    boards=Boards(about="The fastest climbs."),
    pages=Pages(
        play="frontend/match_maze.html",
        script="ladder/play.js",
        replay="frontend/stats/replay.html",
        replay_script="ladder/replay.js",
    ),
)

if __name__ == "__main__":
    kinds.register(LADDER)
    main()
