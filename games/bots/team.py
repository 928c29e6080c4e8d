"""What the bots of a match do in one time slot: all that a room needs to know of them.

`suggest` is for whoever drives people's seats, such as a test that must win a match.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, Literal, NamedTuple

from games.bots import racer
from games.bots.clock import Clock
from games.bots.difficulty import Difficulty as Difficulty
from games.bots.errands import Errands
from games.bots.partner import Partners
from games.bots.plan import steps
from games.rules.commands import Act, Command
from games.rules.engine import Event, MatchState, Status
from games.rules.magic_maze import state as magic_maze
from games.rules.magic_maze import talk, view
from games.rules.maze import state as maze

Pace = Literal["relaxed", "normal", "fast"]

PACES: Final[tuple[Pace, ...]] = ("relaxed", "normal", "fast")
DIFFICULTIES: Final[tuple[Difficulty, ...]] = ("easy", "normal", "hard")
# How many of a match's last events its bots may look back on.
MEMORY: Final = 64


class Bots(NamedTuple):
    """How one engine's bots play."""

    slots_ms: Mapping[Pace, int]  # each bot seat makes at most one command in a slot
    plan: Callable[[Any, Sequence[Event[Any]], int, int, Difficulty], list[tuple[int, Command]]]

    def choose(
        self,
        state: MatchState,
        recent: Sequence[Event[Any]],
        now: int,
        pace: Pace,
        difficulty: Difficulty = "normal",
    ) -> list[tuple[int, Command]]:
        """The commands of the bots and stand-ins, by seat. `recent` has the oldest event first.

        Keeps nothing between calls, so any worker may ask, also after a restart.
        """
        if state.status is not Status.PLAYING or not (state.bots or state.covered):
            return []
        return self.plan(state, recent, now, self.slots_ms[pace], difficulty)


RACERS: Final = Bots(
    {"relaxed": 650, "normal": 400, "fast": 250},
    lambda state, _recent, now, slot, difficulty: racer.commands(state, now, slot, difficulty),
)
PARTNERS: Final = Bots(
    {"relaxed": 1600, "normal": 1000, "fast": 450},
    lambda state, recent, now, slot, difficulty: Partners(
        view.visible(state), recent, now, slot, difficulty
    ).commands(),
)
# For simulations, which have a state but no match whose kind they could ask.
_BY_STATE: Final[dict[type[MatchState], Bots]] = {maze.State: RACERS, magic_maze.State: PARTNERS}


def slot_ms(state: MatchState, pace: Pace) -> int:
    return _BY_STATE[type(state)].slots_ms[pace]


def choose(
    state: MatchState,
    recent: Sequence[Event[Any]],
    now: int,
    pace: Pace,
    difficulty: Difficulty = "normal",
) -> list[tuple[int, Command]]:
    return _BY_STATE[type(state)].choose(state, recent, now, pace, difficulty)


def suggest(state: MatchState, now: int) -> tuple[int, Act] | None:
    """The next good action and a seat that holds it, a person's if possible.

    None means "not yet": in a countdown, a pause or a talk window's first second, before a timed
    gate, or until the right solo card is turned.
    """
    if state.status is not Status.PLAYING:
        return None
    seats = [*state.people, *sorted(state.bots)]
    if isinstance(state, maze.State):
        seat = next(seat for seat in seats if state.runners[seat].status is Status.PLAYING)
        return seat, racer.ways(state, seat)[0]
    assert isinstance(state, magic_maze.State)
    errands = Errands(view.visible(state))
    step = next(steps(errands, Clock(errands, now, slot_ms(state, "normal"))), None)
    if step is None or talk.is_guarded(state, now) or state.paused_at is not None:
        return None
    act = step.acts[0]
    return next(((seat, act) for seat in seats if act.action in state.hands[seat]), None)
