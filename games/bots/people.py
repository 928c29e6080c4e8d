"""What the people at the table seem to want, read from their last moves and signals."""

from bisect import bisect
from collections.abc import Sequence
from functools import cached_property, partial
from operator import attrgetter
from typing import Final, NamedTuple

from games.bots.clock import Clock
from games.bots.errands import Errand, Errands
from games.bots.intent import Intent
from games.bots.leads import NUDGE_MS, Lead, read_leads, takes_back
from games.bots.traffic import Step, Traffic
from games.rules.commands import Act, Colour
from games.rules.engine import Event
from games.rules.magic_maze.changes import ACTION_KINDS, Change, HeroMoved, Signalled

# A hero stays a person's until nobody has moved them for this long.
WISH_MS: Final = 15_000
# With nothing else left to do, a move that leads nowhere still stands for this long. Each repeat
# of it adds as much.
PATIENCE_MS: Final = 3_000
MAX_PATIENCE_MS: Final = WISH_MS
# For how long a hero waits where the person could turn off to another goal.
FORK_MS: Final = 3_500
_RECALL_MS: Final = 40_000


class Nudge(NamedTuple):
    sender: int
    seat: int


class People:
    def __init__(
        self, errands: Errands, clock: Clock, recent: Sequence[Event[Change]], now: int
    ) -> None:
        state = errands.state
        self._errands, self._recent, self._now = errands, recent, now
        self._traffic, self._intent = Traffic(errands), Intent(errands, clock)
        self.seats = [seat for seat in state.people if seat not in state.covered]
        self._read: dict[Colour, list[Errand]] = {}

    @cached_property
    def leads(self) -> dict[Colour, Lead]:
        """The heroes who are somebody's just now. The one that a person touched last is first."""
        leads = read_leads(self._lately(), self.seats)
        return {
            hero: lead
            for hero, lead in sorted(leads.items(), key=lambda pair: -pair[1].deeds[0].at)
            if self._errands.heroes.get(hero) == lead.move.to
            and self._now - lead.moved_at < WISH_MS
        }

    def wishes(self, planned: Sequence[Errand]) -> list[Errand]:
        """For each hero whom a person is leading, the likeliest reason: the plan's, if it fits."""
        wishes = []
        for hero, lead in self.leads.items():
            agreed = [each for each in planned if each.hero == hero and self._fits(lead, each)]
            doubts = partial(self._doubts, [deed.move for deed in lead.deeds])
            if not agreed:
                wishes += self._readings(hero)[:1]
            elif doubts(agreed[0]):
                wishes.append(min([*agreed, *self._readings(hero)[:1]], key=doubts))
            else:
                wishes.append(agreed[0])
        return wishes

    def would_mind(self, act: Act, errand: Errand) -> bool:
        """Whether this undoes a person's move, or takes their hero for some other end."""
        lead = self.leads.get(act.hero) if act.hero and act.action != "explore" else None
        if lead is None:
            return False
        if takes_back(act, lead.deeds[0].move):
            return True
        if errand.hero == act.hero and self._fits(lead, errand):
            return False
        readings = self._readings(lead.move.hero)
        is_taken_over = lead.move is not lead.deeds[0].move and not readings
        return not is_taken_over and not (errand.hero == act.hero and errand in readings)

    def have_let_go(self, hero: Colour) -> bool:
        """Whether a hero has stood long enough to be taken over, if nothing else can be done."""
        lead = self.leads[hero]
        repeats = sum(deed.move == lead.deeds[0].move for deed in lead.deeds)
        return self._now - lead.moved_at >= min(repeats * PATIENCE_MS, MAX_PATIENCE_MS)

    def may_turn_off(self, step: Step) -> bool:
        """Whether a led hero has just come to a fork, where the next move may be a person's."""
        hero, hands = step.errand.hero, self._errands.state.hands
        lead = self.leads.get(hero)
        if lead is None or self._now - lead.moved_at >= FORK_MS:
            return False
        for other in self._readings(hero):
            if self._intent.is_needed(other) and not self._errands.is_there(other):
                moves = self._traffic.route(other).moves
                shares_way = any(act.to == move.to for act in step.acts for move in moves)
                if not shares_way and any(m.action in hands[lead.deeds[0].seat] for m in moves):
                    return True
        return False

    def nudge(self) -> Nudge | None:
        """A person's signal that its recipient has not yet answered."""
        answered: set[int | None] = set(self.seats)
        for event in reversed(self._recent if self.seats else ()):
            if self._now - event.at >= NUDGE_MS:
                break
            for change in event.changes if event.seat in self.seats else ():
                if isinstance(change, Signalled) and change.seat not in answered:
                    return Nudge(change.sender, change.seat)
            if event.kind in ACTION_KINDS:
                answered.add(event.seat)
        return None

    def second_thoughts(self, sender: int) -> list[Errand]:
        """Everything that the sender of a signal might mean for the hero they last moved."""
        squares = self._errands.state.board.squares
        moves = [
            change
            for event in reversed(self._lately())
            if event.seat == sender
            for change in event.changes
            if isinstance(change, HeroMoved) and change.hero in self._errands.heroes
            if change.origin in squares and change.to in squares  # tiles may have gone since
        ]
        if not moves:
            return []
        lead = self.leads.get(moves[0].hero)
        own = [deed.move for deed in lead.deeds if deed.is_own] if lead else []
        return self._intent.readings(own or [m for m in moves if m.hero == moves[0].hero])

    def _lately(self) -> list[Event[Change]]:
        since = bisect(self._recent, self._now - _RECALL_MS, key=attrgetter("at"))
        return list(self._recent)[since:]

    def _readings(self, hero: Colour) -> list[Errand]:
        """The goals to which a led hero may still be on the way, the likeliest first."""
        if hero not in self._read:
            lead = self.leads[hero]
            goals = self._intent.readings([deed.move for deed in lead.deeds])
            self._read[hero] = [goal for goal in goals if self._intent.serves(goal, lead.move)]
        return self._read[hero]

    def _doubts(self, moves: Sequence[HeroMoved], errand: Errand) -> int:
        """How many of a person's earlier moves would be odd, if this is where they were going."""
        if len(moves) == 1:
            return 0
        end = self._traffic.route(errand).crossed[-1]
        return self._intent.unexplained(errand._replace(targets=frozenset([end])), moves)

    def _fits(self, lead: Lead, errand: Errand) -> bool:
        """Whether an errand carries on from a person's move, and from what has followed it."""
        for move in {lead.deeds[0].move, lead.move}:
            before = self._traffic.route(errand, move.origin)
            is_nearer = self._traffic.route(errand, move.to).distance < before.distance
            if not (is_nearer or any(move.to in slide.crosses for slide in before.moves)):
                return False
        return True
