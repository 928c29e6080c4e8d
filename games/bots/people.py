"""What the people at the table seem to want, read from their last moves and signals."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import takewhile
from operator import attrgetter
from typing import Final, NamedTuple

from games.bots.clock import LOOK_AHEAD_MS, Clock
from games.bots.errands import Errand, Errands
from games.bots.leads import NUDGE_MS, Lead, read_leads
from games.bots.terrain import FAR, NOWHERE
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
# A goal that the team does not need just now counts as this many actions further away.
FAR_FETCHED: Final = 6
DEEDS_WEIGHED: Final = 3
_RECALL_MS: Final = 40_000


class Nudge(NamedTuple):
    sender: int
    seat: int


class People:
    def __init__(
        self, errands: Errands, clock: Clock, recent: Sequence[Event[Change]], now: int
    ) -> None:
        state = errands.state
        self._errands, self._clock, self._recent, self._now = errands, clock, recent, now
        self._traffic = Traffic(errands)
        self.seats = [seat for seat in state.people if seat not in state.covered]
        self._read: dict[Colour, list[Errand]] = {}

    @cached_property
    def leads(self) -> dict[Colour, Lead]:
        """The heroes who are somebody's just now. The one that a person touched last is first."""
        since = bisect(self._recent, self._now - _RECALL_MS, key=attrgetter("at"))
        leads = read_leads(list(self._recent)[since:], self.seats)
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
            wishes += (agreed or self._readings(hero))[:1]
        return wishes

    def would_mind(self, act: Act, errand: Errand) -> bool:
        """Whether this takes a hero from a person, for some other end than theirs."""
        lead = self.leads.get(act.hero) if act.hero and act.action != "explore" else None
        return lead is not None and not (errand.hero == act.hero and self._fits(lead, errand))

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
            if self._is_needed(other) and 0 < self._errands.distance(other) < FAR:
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
        for hero, lead in self.leads.items():
            if lead.deeds[0].seat == sender:
                return self._explaining(hero, lead.deeds[0].move)
        return []

    def _readings(self, hero: Colour) -> list[Errand]:
        """The goals to which a led hero may still be on the way, the likeliest first."""
        if hero not in self._read:
            lead = self.leads[hero]
            goals = self._explaining(hero, lead.deeds[0].move)
            self._read[hero] = [goal for goal in goals if self._serves(goal, lead.move)]
        return self._read[hero]

    def _explaining(self, hero: Colour, move: HeroMoved) -> list[Errand]:
        """The goals that would explain a move. Those that also explain the ones before go first."""
        distance, ranked = self._errands.distance, []
        earlier = [deed.move for deed in self.leads[hero].deeds[1:DEEDS_WEIGHED]]
        for goal in self._goals(hero):
            if self._serves(goal, move):
                # Somebody who walks past a vortex is not dragged back to it.
                meant = goal._replace(on_foot=distance(goal, move.to) > distance(goal, move.origin))
                way, is_needed = distance(meant), self._is_needed(goal)
                if is_needed or way <= FAR_FETCHED:
                    explained = len(list(takewhile(partial(self._serves, goal), earlier)))
                    ranked.append(((-explained, way + FAR_FETCHED * (not is_needed)), meant))
        return [goal for _, goal in sorted(ranked, key=lambda pair: pair[0])]

    def _fits(self, lead: Lead, errand: Errand) -> bool:
        """Whether an errand carries on from a person's move, and from what has followed it."""
        route = self._traffic.route
        for move in {lead.deeds[0].move, lead.move}:
            gain = route(errand, move.origin).distance - route(errand, move.to).distance
            if gain < 0 or (gain == 0 and not self._serves(errand, move)):
                return False
        return True

    def _serves(self, errand: Errand, move: HeroMoved) -> bool:
        """Whether a move left fewer squares or actions to a goal, or was part of a slide there."""
        errands = self._errands
        squares = errands.floor(errand.hero).distances(errand.targets)
        if squares.get(move.to, FAR) < squares.get(move.origin, FAR):
            return True
        gain = errands.distance(errand, move.origin) - errands.distance(errand, move.to)
        if gain or not errands.state.rules.slides:
            return gain > 0
        begun = errands.terrain(errand.hero, errand.on_foot).towards(
            move.origin, errand.targets, NOWHERE
        )
        return any(move.to in slide.crosses for slide in begun)

    def _goals(self, hero: Colour) -> Iterator[Errand]:
        errands = self._errands
        kinds = errands.any_items + errands.doors + errands.crystal_balls + errands.cameras
        kinds += errands.timer_walls + self._clock.harmless()
        if errands.state.alarm or hero not in errands.empty_handed:
            kinds += errands.any_exits
        for errand in kinds:
            if errand.hero == hero:
                yield from (
                    Errand(hero, frozenset([at]), errand.explores) for at in sorted(errand.targets)
                )

    def _is_needed(self, goal: Errand) -> bool:
        errands = self._errands
        kind = errands.state.board.squares[min(goal.targets)].kind
        if goal.explores or kind == "crystal_ball":
            return not errands.all_found
        if kind == "item":
            return errands.all_found or len(errands.empty_handed) > 1
        if kind == "exit":
            return errands.all_found
        return self._clock.is_below(LOOK_AHEAD_MS)
