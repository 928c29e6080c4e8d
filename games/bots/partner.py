"""Magic Maze bots as team-mates: which of them acts, when they wait, and whom they signal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, takewhile
from typing import Final

from games.bots.clock import Clock
from games.bots.difficulty import Difficulty, initiative
from games.bots.errands import Errands
from games.bots.people import Nudge, People
from games.bots.plan import steps, whole_plan
from games.bots.traffic import Step, Traffic
from games.rules.commands import Act, Colour, Command, Refusal, ReturnPawn, Signal, TurnCard
from games.rules.engine import Event
from games.rules.magic_maze import signals, talk
from games.rules.magic_maze.changes import ACTION_KINDS, Change, HeroMoved, Signalled
from games.rules.magic_maze.state import State

HELP_WITHIN_SLOTS: Final = 2
TALK_WAIT_MS: Final = 10_000
# What waiting for people is expected to add to the average action.
PEOPLE_LAG_MS: Final = 800


class Partners:
    """All the bots of a match in one time slot. `state` must hold no secrets."""

    def __init__(
        self,
        state: State,
        recent: Sequence[Event[Change]],
        now: int,
        slot_ms: int,
        difficulty: Difficulty = "normal",
    ) -> None:
        self._state, self._recent, self._now, self._slot_ms = state, recent, now, slot_ms
        self._seats = sorted(state.bots | state.covered)
        has_people = len(self._seats) < state.seats
        self._initiative = initiative(difficulty if has_people else "easy", state)
        action_ms = slot_ms + PEOPLE_LAG_MS * has_people
        self._errands = Errands(state)
        self._clock = Clock(self._errands, now, action_ms, watched=self._initiative.heroes > 0)
        self._safe_clock = Clock(self._errands, now, action_ms)
        self._people = People(self._errands, self._clock, recent, now)

    def commands(self) -> list[tuple[int, Command]]:
        """At most one action between them, so that the pace is the team's whatever its size."""
        if self._state.paused_at is not None:
            return []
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
            elif self._state.rules.solo_cards:
                yield self._seats[0], TurnCard()
            return
        plan = self._plan()
        if nudge and (answer := self._look_again(nudge, plan)):
            yield answer
            return
        willing = self._willing(self._polite(plan))
        action = self._first_held(filterfalse(self._waits_at_fork, willing), self._seats)
        if action:
            yield action
        busy = action[0] if action else None
        if nudge and nudge.seat != busy and self._state.rules.signal == "ping":
            yield from self._pass_on(nudge, plan)
        elif (seat := self._awaited(willing)) is not None:
            yield from self._signal(seat, [each for each in self._seats if each != busy])

    def _plan(self) -> list[Step]:
        """The clock first, then the heroes whom people lead, then the bots' own ideas.

        A lead takes turns with the clock, until that is pressing.
        """
        plan = whole_plan(self._errands, self._clock)
        planned = [step.errand for step in plan]
        wishes = self._people.wishes(planned)
        if others := [wish for wish in wishes if wish not in planned]:
            plan = whole_plan(self._errands, self._clock, others)
        in_hand = [] if self._clock.is_pressing() else self._people.in_hand()
        due = [wish for wish in wishes if wish.hero in in_hand and self._is_due(wish.hero)]
        first = [*due, *self._clock.urgent(), *wishes]
        return sorted(plan, key=lambda step: [*first, step.errand].index(step.errand))

    def _is_due(self, hero: Colour) -> bool:
        """Whether this is the last slot in which to help with a led hero."""
        moved_at = self._people.leads[hero].moved_at
        return self._now // self._slot_ms - moved_at // self._slot_ms >= HELP_WITHIN_SLOTS

    def _polite(self, plan: Sequence[Step]) -> list[Step]:
        """Without what would undo a person's move, unless the match could not go on otherwise."""
        people, pressing = self._people, self._clock.urgent() if self._clock.is_pressing() else []
        polite = []
        for step in plan:
            is_pressing = step.errand in pressing
            acts = [a for a in step.acts if is_pressing or not people.would_mind(a, step.errand)]
            if acts:
                polite.append(Step(step.errand, tuple(acts)))
        return polite or [s for s in plan if s.acts[0].hero and people.have_let_go(s.acts[0].hero)]

    def _willing(self, plan: Sequence[Step]) -> list[Step]:
        """The steps for people's heroes, and as many of their own as the difficulty allows."""
        own = [step for step in plan if not self._people.is_leading(step.errand)]
        return [step for step in plan if step not in own[self._initiative.heroes :]]

    def _waits_at_fork(self, step: Step) -> bool:
        hero = step.errand.hero
        if hero not in self._people.leads or step.errand in self._clock.urgent():
            return False
        return not self._is_due(hero) and self._people.may_turn_off(step)

    def _look_again(self, nudge: Nudge, plan: Sequence[Step]) -> tuple[int, Act] | None:
        """The signalled bot tries the clock, the sender's lead, the plan, and a lead that ended."""
        traffic = Traffic(self._errands)
        thoughts = [
            errand
            for errand in self._people.second_thoughts(nudge.sender)
            if errand.explores or not self._errands.is_there(errand)
        ]
        readings = [traffic.free_step([errand]) for errand in thoughts]
        is_leading = thoughts and thoughts[0].hero in self._people.leads
        tries = [*readings, *plan] if is_leading else [*plan, *readings]
        tries.insert(0, traffic.free_step(self._safe_clock.urgent()))
        safe = (step for step in tries if step and all(map(self._clock.allows, step.acts)))
        return self._first_held(safe, [nudge.seat])

    def _first_held(self, plan: Iterable[Step], seats: Sequence[int]) -> tuple[int, Act] | None:
        for step in plan:
            for act in step.acts:
                if holders := [seat for seat in seats if act.action in self._state.hands[seat]]:
                    return min(holders, key=self._state.actions_made.__getitem__), act
        return None

    def _pass_on(self, nudge: Nudge, plan: Sequence[Step]) -> Iterator[tuple[int, Signal]]:
        """A pinged bot with no move shows who has the next one. A pawn is just returned."""
        others = [seat for seat in range(self._state.seats) if seat != nudge.seat]
        holder = self._first_held(plan, others)
        yield from self._signal(holder[0] if holder else nudge.sender, [nudge.seat])

    def _awaited(self, plan: Sequence[Step]) -> int | None:
        """A person who is due a signal: the team or the clock needs their move, or their lead."""
        if not plan:
            seat = min(self._people.seats, key=self._state.actions_made.__getitem__)
            is_stuck = not self._initiative.heroes and self._is_standstill()
        elif needed := self._first_held(plan[:1], self._people.seats):
            seat, act = needed
            is_urgent = plan[0].errand in self._clock.urgent()
            can_go_on = self._first_held(plan[:1] if is_urgent else plan, self._seats)
            is_stuck = not can_go_on and self._is_standstill(act.hero if is_urgent else None)
        else:
            return None
        return seat if is_stuck and not self._was_just_signalled(seat) else None

    def _signal(self, seat: int, senders: Sequence[int]) -> Iterator[tuple[int, Signal]]:
        for sender in senders:
            if not isinstance(signals.signal(self._state, sender, seat, self._now), Refusal):
                yield sender, Signal(seat)
                return

    def _is_standstill(self, hero: Colour | None = None) -> bool:
        """Whether a person has had the time to see that it is up to them, with any hero or one."""
        wait_ms = self._initiative.signal_after_ms
        for event in self._within(wait_ms):
            moved = [change.hero for change in event.changes if isinstance(change, HeroMoved)]
            if event.kind == "resumed" or (event.kind in ACTION_KINDS and hero in (None, *moved)):
                return False
        return self._now >= self._state.starts_at + wait_ms

    def _was_just_signalled(self, seat: int) -> bool:
        return any(
            isinstance(change, Signalled) and change.seat == seat
            for event in self._within(self._initiative.signal_again_ms)
            for change in event.changes
        )

    def _within(self, ms: float) -> Iterator[Event[Change]]:
        return takewhile(lambda event: self._now - event.at < ms, reversed(self._recent))
