"""What the people at the table seem to want, read from their last moves and signals."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from games.bots.clock import Clock
from games.bots.errands import Errand, Errands
from games.rules.commands import Act, Colour
from games.rules.engine import Event
from games.rules.magic_maze.changes import ACTION_KINDS, Change, HeroMoved, Signalled

# For how long a move that is not followed up still says where its hero is going.
WISH_MS: Final = 10_000
# For how long a move that makes no sense is left standing. Each repeat of it adds as much.
PATIENCE_MS: Final = 3_000
MAX_PATIENCE_MS: Final = 15_000
# For how long a signal asks for an answer.
NUDGE_MS: Final = 2_500


class _Deed(NamedTuple):
    at: int
    seat: int
    move: HeroMoved


class Nudge(NamedTuple):
    sender: int
    seat: int


class People:
    def __init__(
        self, errands: Errands, clock: Clock, recent: Sequence[Event[Change]], now: int
    ) -> None:
        state = errands.state
        self._errands, self._clock, self._recent, self._now = errands, clock, recent, now
        self.seats = [seat for seat in state.people if seat not in state.covered]
        self._deeds = [
            _Deed(event.at, event.seat, change)
            for event in (recent if self.seats else ())
            if event.seat is not None and event.seat in self.seats
            for change in event.changes
            if isinstance(change, HeroMoved) and change.hero in errands.heroes
        ]
        self._last = {deed.move.hero: deed for deed in self._deeds}

    def wishes(self, planned: Sequence[Errand]) -> list[Errand]:
        """For each hero whom a person is leading, the likeliest reason: the plan's, if it fits."""
        wishes = []
        for deed in self._last.values():
            if self._now - deed.at < WISH_MS:
                agreed = [errand for errand in planned if self._serves(deed, errand)]
                wishes += (agreed or self._readings(deed))[:1]
        return wishes

    def would_mind(self, act: Act, errand: Errand) -> bool:
        """Whether this takes a hero back from where a person has only just put them."""
        deed = self._last.get(act.hero) if act.hero else None
        if deed is None or act.action == "explore" or act.origin != deed.move.to:
            return False
        if self._serves(deed, errand):
            return False
        repeats = sum(other.move == deed.move for other in self._deeds)
        return self._now - deed.at < min(repeats * PATIENCE_MS, MAX_PATIENCE_MS)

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
        for deed in reversed(self._deeds):
            if deed.seat == sender and self._now - deed.at < WISH_MS:
                return self._readings(deed)
        return []

    def _readings(self, deed: _Deed) -> list[Errand]:
        """The goals that would explain a move, the nearest first."""
        fitting = [goal for goal in self._goals(deed.move.hero) if self._serves(deed, goal)]
        return sorted(fitting, key=self._errands.distance)

    def _serves(self, deed: _Deed, errand: Errand) -> bool:
        """Whether a move brought its hero nearer to a goal, and they have not turned back."""
        distance, move = self._errands.distance, deed.move
        return errand.hero == move.hero and (
            distance(errand) <= distance(errand, move.to) < distance(errand, move.origin)
        )

    def _goals(self, hero: Colour) -> Iterator[Errand]:
        errands, state = self._errands, self._errands.state
        kinds = errands.items + errands.cameras + errands.timer_walls + self._clock.harmless()
        if not errands.all_found:
            kinds += errands.doors + errands.crystal_balls
        if state.alarm or hero not in errands.empty_handed:
            kinds += errands.exits
        for errand in kinds:
            if errand.hero == hero:
                yield from (
                    errand._replace(targets=frozenset([at])) for at in sorted(errand.targets)
                )
