"""When the team should stop what it is doing and see to the time."""

from collections.abc import Hashable
from typing import Final

from games.bots.errands import Errand, Errands
from games.bots.terrain import FAR
from games.rules.commands import Act
from games.rules.magic_maze.arrival import left_after_time_square

# A flip is worth more the later it comes, so the team sets off with only this much in hand.
RESERVE_MS: Final = 8_000
RESERVE_ACTIONS: Final = 10
# A way this short is never left for later. Without such a floor, a hero who gained on the clock
# would turn back.
SHORT_WAY: Final = 10
# A bonus is worth the same at any time, and a camera is best dealt with before it matters.
LOOK_AHEAD_MS: Final = 80_000
TIMER_WALL_DETOUR: Final = 8
# Heroes in each other's way, and people's slips, make the rest longer than it looks.
CAUTION: Final = 1.3


class Clock:
    """`action_ms` is how long the team is expected to take over one action.

    Nothing is ever urgent on a clock that is not `watched`.
    """

    def __init__(self, errands: Errands, now: int, action_ms: int, *, watched: bool = True) -> None:
        self._errands, self._state = errands, errands.state
        self._now, self._action_ms, self._watched = now, action_ms, watched
        self._left = None if self._state.ends_at is None else self._state.ends_at - now
        self._urgent: list[Errand] | None = None

    def verdicts(self) -> Hashable:
        """All that a plan takes from the time. While it is the same, so is the plan."""
        chores = (tuple(self.urgent()), tuple(self.detours()), self.needs_new_time_square())
        return (*chores, self.is_pressing(), self._loses_at(self._now))

    def is_pressing(self) -> bool:
        """Whether what is urgent can no longer wait for a person's errand."""
        way = min(map(self._errands.distance, self.urgent()), default=None)
        return way is not None and self.is_below(RESERVE_MS + max(way, SHORT_WAY) * self._action_ms)

    def is_below(self, ms: float) -> bool:
        return self._left is not None and self._left <= ms

    def allows(self, act: Act) -> bool:
        """False for a stop that would lose the match, or lose time, or that cameras forbid."""
        if act.hero and act.to and self._errands.strands(act.hero, act.to):
            return False
        if act.to not in self._errands.unused("time"):
            return True
        return act.to not in self._errands.watched and not self._loses_at(self._now)

    def harmless(self) -> list[Errand]:
        return [errand for errand in self._errands.time_squares if not self._would_lose(errand)]

    def urgent(self) -> list[Errand]:
        """The ways to gain time, once one of them must be taken."""
        if self._urgent is None:
            self._urgent = self._ways_to_gain_time()
        return self._urgent

    def _ways_to_gain_time(self) -> list[Errand]:
        if self._left is None or not self._watched or not self._errands.unused("time"):
            return []
        errands = self._errands.time_squares
        if not errands:
            return self._errands.cameras if self._is_short_by(LOOK_AHEAD_MS) else []
        way = min(map(self._errands.distance, errands))
        set_off_ms = RESERVE_MS + (RESERVE_ACTIONS + max(way, SHORT_WAY)) * self._action_ms
        if self._state.rules.time_square == "bonus":
            set_off_ms = max(set_off_ms, LOOK_AHEAD_MS)
        if way == FAR or not self._is_short_by(set_off_ms):
            return []
        nearest = min(errands, key=self._errands.distance)
        return [] if self._would_lose(nearest) else self.harmless()

    def detours(self) -> list[Errand]:
        walls = [] if self._left is None else self._errands.timer_walls
        near = [wall for wall in walls if 0 < self._errands.distance(wall) <= TIMER_WALL_DETOUR]
        return near if near and not self._has_time_to_win() else []

    def needs_new_time_square(self) -> bool:
        """Whether only exploring can still save the match."""
        if self._left is None or self._errands.unused("time"):
            return False
        return FAR > self._errands.actions_to_win > CAUTION * self._left / self._action_ms

    def _would_lose(self, errand: Errand) -> bool:
        return self._loses_at(self._now + (self._errands.distance(errand) - 1) * self._action_ms)

    def _loses_at(self, moment: int) -> bool:
        if self._state.doomed == ():  # the mall would collapse
            return True
        left = left_after_time_square(self._state, moment)
        return left is not None and moment + left < (self._state.ends_at or 0)

    def _is_short_by(self, threshold_ms: int) -> bool:
        return self.is_below(threshold_ms) and not self._has_time_to_win()

    def _has_time_to_win(self) -> bool:
        needed_ms = self._errands.actions_to_win * self._action_ms * CAUTION + RESERVE_MS
        return self._left is None or needed_ms < self._left
