"""Where a person is taking one hero. A move may fit several goals, so bots try them in turn."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

from games.bots.errands import Errand, Errands
from games.bots.intent import Intent
from games.bots.leads import Lead, Stop, reaction_times
from games.bots.traffic import Traffic
from games.rules.engine import Event
from games.rules.magic_maze.changes import Change

# A guess is given up once it has waited for its person's move this long, and this many times as
# long as they mostly take.
DOUBT_MS: Final = 5_500
DOUBT_FACTOR: Final = 1.4
USUAL_MS: Final = 6_000  # for somebody who has not shown their speed yet
MAX_GUESSES: Final = 3


class Guesses:
    def __init__(
        self,
        lead: Lead,
        errands: Errands,
        intent: Intent,
        recent: Sequence[Event[Change]],
        now: int,
    ) -> None:
        self._lead, self._errands, self._intent, self._recent = lead, errands, intent, recent
        self._traffic = Traffic(errands)
        self._stops = (*lead.stops, Stop(lead.move.to, now - lead.moved_at))
        self._hand = {*errands.state.hands[lead.deeds[0].seat]}

    @cached_property
    def goals(self) -> list[Errand]:
        """Those to which the hero may still be on the way, the likeliest first."""
        lead, intent, tile_at = self._lead, self._intent, self._errands.state.board.tile_at
        readings = intent.readings(lead.evidence, lead.left)
        known = [goal for goal in readings if tile_at[min(goal.targets)].id not in lead.found]
        ahead = [goal for goal in known if intent.serves(goal, lead.move)]
        if not (lead.found or any(map(self.is_declined, known[:MAX_GUESSES]))):
            return ahead
        untried = [
            goal
            for goal in dict.fromkeys(ahead + known)
            if intent.is_needed(goal) and intent.is_quickest(goal, lead.deeds[0].move)
            if not self.is_declined(goal)
        ]
        return untried or ahead

    def best(self, planned: Errand | None) -> Errand | None:
        """What the bots had planned for the hero, unless another goal explains more."""
        other = self.goals[0] if self.goals else None
        if planned is None or not self.fits(planned):
            return other
        if other is None:
            return planned
        if self._lead.found or self.is_declined(planned):
            return other
        return min(planned, other, key=self._doubts)

    def fits(self, errand: Errand) -> bool:
        """Whether an errand carries on from a person's move, and from what has followed it."""
        for move in {self._lead.deeds[0].move, self._lead.move}:
            before = self._traffic.route(errand, move.origin)
            is_nearer = self._traffic.route(errand, move.to).distance < before.distance
            if not (is_nearer or any(move.to in slide.crosses for slide in before.moves)):
                return False
        return True

    def is_declined(self, goal: Errand) -> bool:
        """Whether the person let their move towards a goal be, or called the hero away from it."""
        for at, ms, was_signalled in self._stops:
            if was_signalled and at in goal.targets:
                return True
            if was_signalled or (ms >= DOUBT_MS and ms >= DOUBT_FACTOR * self._usual_ms):
                actions = {move.action for move in self._traffic.route(goal, at).moves}
                if (actions or {"explore"}) <= self._hand:
                    return True
        return False

    @cached_property
    def _usual_ms(self) -> int:
        times = sorted(reaction_times(self._recent, self._lead.deeds[0].seat))
        return times[len(times) * 2 // 3] if times else USUAL_MS

    def _doubts(self, errand: Errand) -> int:
        end = self._traffic.route(errand).crossed[-1]
        goal = errand._replace(targets=frozenset([end]))
        return self._intent.doubts(goal, self._lead.evidence, self._lead.left)
