"""What the people at the table seem to want, read from their last moves and signals."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final, NamedTuple

from games.bots.clock import Clock
from games.bots.errands import Errand, Errands
from games.bots.guesses import MAX_GUESSES, Guesses
from games.bots.intent import Intent
from games.bots.leads import NUDGE_MS, WISH_MS, Lead, read_leads, takes_back
from games.bots.traffic import Step, Traffic
from games.rules.commands import Act, Colour
from games.rules.engine import Event
from games.rules.magic_maze.changes import ACTION_KINDS, Change, HeroMoved, Signalled

# With nothing else left to do, a move that leads nowhere still stands for this long. Each repeat
# of it adds as much.
PATIENCE_MS: Final = 3_000
MAX_PATIENCE_MS: Final = WISH_MS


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

    @cached_property
    def leads(self) -> dict[Colour, Lead]:
        """The heroes who are somebody's just now. The one that a person touched last is first."""
        read = read_leads(self._recent, self.seats)
        leads = sorted(read.items(), key=lambda pair: -pair[1].deeds[0].at)
        return {
            hero: lead
            for hero, lead in leads
            if self._errands.heroes.get(hero) == lead.move.to
            and self._now - lead.moved_at < WISH_MS
            and (not lead.found or self._is_worth_another_guess(lead))
        }

    def _is_worth_another_guess(self, lead: Lead) -> bool:
        """A person who has done nothing since may have meant another door."""
        deed = lead.deeds[0]
        if not deed.is_own or len(lead.found) >= MAX_GUESSES:
            return False
        later = (event for event in self._recent if event.at > deed.at)
        return not any(event.seat == deed.seat and event.kind in ACTION_KINDS for event in later)

    @cached_property
    def _guesses(self) -> dict[Colour, Guesses]:
        table = (self._errands, self._intent, self._recent, self._now)
        return {hero: Guesses(lead, *table) for hero, lead in self.leads.items()}

    def wishes(self, planned: Sequence[Errand]) -> list[Errand]:
        """For each hero whom a person is leading, the likeliest reason."""
        plans = {errand.hero: errand for errand in planned}
        best = (guesses.best(plans.get(hero)) for hero, guesses in self._guesses.items())
        return [wish for wish in best if wish]

    def in_hand(self) -> list[Colour]:
        """The hero whom each person touched last."""
        earliest_first = reversed(self.leads.items())
        return list({lead.deeds[0].seat: hero for hero, lead in earliest_first}.values())

    def is_leading(self, errand: Errand) -> bool:
        """Whether an errand carries on from what a person did with its hero."""
        guesses = self._guesses.get(errand.hero)
        return bool(guesses and (guesses.fits(errand) or errand in guesses.goals))

    def would_mind(self, act: Act, errand: Errand) -> bool:
        """Whether this undoes a person's move, or takes their hero for some other end."""
        lead = self.leads.get(act.hero) if act.hero and act.action != "explore" else None
        if lead is None:
            return False
        if takes_back(act, lead.deeds[0].move):
            return True
        if errand.hero == act.hero and self.is_leading(errand):
            return False
        return lead.move is lead.deeds[0].move or bool(self._guesses[lead.move.hero].goals)

    def have_let_go(self, hero: Colour) -> bool:
        """Whether a hero has stood long enough to be taken over, if nothing else can be done."""
        lead = self.leads[hero]
        repeats = sum(deed.move == lead.deeds[0].move for deed in lead.deeds)
        return self._now - lead.moved_at >= min(repeats * PATIENCE_MS, MAX_PATIENCE_MS)

    def may_turn_off(self, step: Step) -> bool:
        """Whether a led hero is at a fork, where the next move may be a person's."""
        hero, hands = step.errand.hero, self._errands.state.hands
        hand = hands[self.leads[hero].deeds[0].seat]
        for other in self._guesses[hero].goals:
            if self._intent.is_needed(other) and not self._errands.is_there(other):
                moves = self._traffic.route(other).moves
                shares_way = any(act.to == move.to for act in step.acts for move in moves)
                if not shares_way and any(move.action in hand for move in moves):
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
            answered.add(event.seat)
        return None

    def second_thoughts(self, sender: int) -> list[Errand]:
        """Everything that the sender of a signal might mean for the hero they last moved."""
        squares = self._errands.state.board.squares
        moves = [
            change
            for event in reversed(self._recent)
            if event.seat == sender
            for change in event.changes
            if isinstance(change, HeroMoved) and change.hero in self._errands.heroes
            if change.origin in squares and change.to in squares  # tiles may have gone since
        ]
        if not moves:
            return []
        hero = moves[0].hero
        moves = [move for move in moves if move.hero == hero]
        if (lead := self.leads.get(hero)) is None:
            return self._intent.readings(moves)
        own = [deed.move for deed in lead.deeds if deed.is_own]
        readings = self._intent.readings(own or moves, lead.left)
        return sorted(readings, key=self._guesses[hero].is_declined)
