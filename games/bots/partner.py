"""Magic Maze bots as team-mates: which of them acts, when they wait, and whom they signal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from games.bots.clock import Clock
from games.bots.errands import Errands
from games.bots.people import Nudge, People
from games.bots.plan import steps
from games.bots.traffic import Step, Traffic
from games.rules.commands import Act, Command, Refusal, ReturnPawn, Signal
from games.rules.engine import Event
from games.rules.magic_maze import signals, talk
from games.rules.magic_maze.changes import (
    ACTION_KINDS,
    Change,
    HeroLeft,
    HeroMoved,
    ItemTaken,
    Signalled,
    SquareSpent,
    TilePlaced,
)
from games.rules.magic_maze.state import State

TALK_WAIT_MS: Final = 10_000
# A person gets this long to see for themselves that it is up to them, and this long to answer.
SIGNAL_AFTER_MS: Final = 2_500
SIGNAL_AGAIN_MS: Final = 6_000
# What waiting for people is expected to add to the average action.
PEOPLE_LAG_MS: Final = 800


class Partners:
    """All the bots of a match in one time slot. `state` must hold no secrets."""

    def __init__(
        self, state: State, recent: Sequence[Event[Change]], now: int, slot_ms: int
    ) -> None:
        self._state, self._recent, self._now, self._slot_ms = state, recent, now, slot_ms
        self._seats = sorted(state.bots | state.covered)
        lag_ms = PEOPLE_LAG_MS if len(self._seats) < state.seats else 0
        self._errands = Errands(state)
        self._clock = Clock(self._errands, now, slot_ms + lag_ms)
        self._people = People(self._errands, self._clock, recent, now)

    def commands(self) -> list[tuple[int, Command]]:
        """At most one action between them, so that the pace is the team's whatever its size."""
        chosen: dict[int, Command] = {}
        nudge = self._people.nudge()
        if not self._must_wait(nudge):
            chosen.update(self._play(nudge))
        if (pawn := self._state.pawn) and pawn.seat in self._seats:
            chosen.setdefault(pawn.seat, ReturnPawn())
        return list(chosen.items())

    def _must_wait(self, nudge: Nudge | None) -> bool:
        state, now = self._state, self._now
        if talk.is_guarded(state, now) or self._has_acted_in_this_slot():
            return True
        if state.talk_since is None or not self._people.seats or nudge:
            return False
        return now < state.talk_since + TALK_WAIT_MS - self._slot_ms and not self._clock.urgent()

    def _has_acted_in_this_slot(self) -> bool:
        """Another worker may have been first, and the next action may be another seat's."""
        for event in reversed(self._recent):
            if event.at // self._slot_ms < self._now // self._slot_ms:
                break
            if event.seat in self._seats and event.kind in ACTION_KINDS:
                return True
        return False

    def _play(self, nudge: Nudge | None) -> Iterator[tuple[int, Command]]:
        if not self._people.seats:
            if action := self._first_held(steps(self._errands, self._clock), self._seats):
                yield action
            return
        plan = list(steps(self._errands, self._clock))
        if wishes := self._people.wishes([step.errand for step in plan]):
            plan = list(steps(self._errands, self._clock, wishes))
        if nudge and (answer := self._look_again(nudge, plan)):
            yield answer
            return
        urgent = self._clock.urgent()
        polite = (step if step.errand in urgent else self._politely(step) for step in plan)
        action = self._first_held(polite, self._seats)
        if action:
            yield action
        if plan and (signal := self._signal(plan[0], busy=action[0] if action else None)):
            yield signal

    def _look_again(self, nudge: Nudge, plan: Sequence[Step]) -> tuple[int, Act] | None:
        """The signalled bot tries every reading of the sender's last move, then drops its tact."""
        traffic = Traffic(self._errands)
        readings = [
            traffic.free_step([errand])
            for errand in self._people.second_thoughts(nudge.sender)
            if errand.explores or self._errands.distance(errand)
        ]
        safe = [step for step in readings if step and all(map(self._clock.allows, step.acts))]
        return self._first_held([*safe, *plan], [nudge.seat])

    def _politely(self, step: Step) -> Step:
        acts = tuple(act for act in step.acts if not self._people.would_mind(act, step.errand))
        return step._replace(acts=acts)

    def _first_held(self, plan: Iterable[Step], seats: Sequence[int]) -> tuple[int, Act] | None:
        for step in plan:
            for act in step.acts:
                if holders := [seat for seat in seats if act.action in self._state.hands[seat]]:
                    return min(holders, key=self._state.actions_made.__getitem__), act
        return None

    def _signal(self, step: Step, busy: int | None) -> tuple[int, Signal] | None:
        """To the person who holds the action that the team is waiting for, if one does."""
        needed = self._first_held([step], self._people.seats)
        if needed is None or self._first_held([step], self._seats):
            return None
        seat, act = needed
        if self._now < self._quiet_until(seat, act):
            return None
        for sender in self._seats:
            answer = signals.signal(self._state, sender, seat, self._now)
            if sender != busy and not isinstance(answer, Refusal):
                return sender, Signal(seat)
        return None

    def _quiet_until(self, seat: int, act: Act) -> int:
        until = self._state.starts_at + SIGNAL_AFTER_MS
        for event in self._recent:
            for change in event.changes:
                if isinstance(change, Signalled) and change.seat == seat:
                    until = max(until, event.at + SIGNAL_AGAIN_MS)
                elif event.seat == seat or _is_news(change, act):
                    until = max(until, event.at + SIGNAL_AFTER_MS)
        return until


def _is_news(change: Change, act: Act) -> bool:
    """Whether a change may be the reason why this action is now needed."""
    if isinstance(change, HeroMoved):
        return change.hero == act.hero
    return isinstance(change, TilePlaced | ItemTaken | HeroLeft | SquareSpent)
