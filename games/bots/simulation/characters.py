"""Scripted people, with whom to measure the bots. They err, hesitate and have plans of their own.

They are the yardstick: to change a figure, change the bots or the stacks, and never these.
"""

from random import Random
from typing import Final, NamedTuple

from games.bots.clock import Clock
from games.bots.errands import Errand, Errands
from games.bots.plan import whole_plan
from games.bots.traffic import Step, Traffic
from games.rules.commands import Act, Command, ReturnPawn, Signal
from games.rules.magic_maze.state import State
from games.rules.magic_maze.view import legal, visible

GLANCE_MS: Final = 1_000
# What they reckon that the team takes over an action, when they judge the clock.
ACTION_MS: Final = 1_800
# A plan of their own is for a goal at most this many squares away. They give it up after a time.
IDEA_SQUARES: Final = 12
IDEA_MS: Final = 5_000
IDEA_MS_PER_ACTION: Final = 3_000  # or as long as they may take over a move, if that is longer


class Character(NamedTuple):
    thinking_ms: tuple[int, int]  # from seeing a move to making it
    slips: float = 0  # the share of their moves that come out as some other legal one
    lapses: float = 0  # the chance that they look away after a move, until they are signalled
    lapse_ms: tuple[int, int] = (3_000, 8_000)
    ideas: float = 0  # the chance, at a glance, that they look for a plan of their own
    signals_after_ms: int | None = None  # of waiting for somebody else's move
    hesitates_ms: int = 0  # before each move of a lead but its first
    changes_mind: float = 0  # the chance that they swap a lead, once begun, for another
    understands: bool = True  # if not, they press anything, and only when signalled


_LEADER: Final = Character((1_000, 2_500), 0.05, 0.05, ideas=0.5, signals_after_ms=2_000)
CHARACTERS: Final = {
    "attentive": Character((1_000, 2_500), 0.05, 0.05, ideas=0.03, signals_after_ms=3_000),
    "leader": _LEADER,
    "hinter": _LEADER._replace(signals_after_ms=4_000, hesitates_ms=4_000),
    "slow": _LEADER._replace(thinking_ms=(4_000, 8_000)),
    "fickle": _LEADER._replace(changes_mind=0.5),
    "beginner": Character((2_000, 5_000), 0.15, 0.1, ideas=0.03),
    "distracted": Character((1_000, 2_500), 0.05, 0.4, (8_000, 25_000), ideas=0.03),
    "random": Character((500, 1_500), understands=False),
}


class _Idea(NamedTuple):
    errand: Errand
    opening: Act
    until: int
    distance: int  # at the last glance
    is_begun: bool = False
    is_passing: bool = False  # they will think of another goal for this hero


class Person:
    """Call `wake` when the time is `wakes_at`, and `watch` after every move at the table.

    A lead is a plan of their own whose first move they have made. It is followed if its hero gets
    to that very square in time, and without a detour if no bot ever moved the hero away from it.
    Of a lead that they swap for another, only the other counts.
    """

    def __init__(self, character: Character, seat: int, seed: int) -> None:
        self.seat, self.wakes_at = seat, 0
        self.leads = self.followed = self.without_detour = self.signalled = 0
        self._character, self._random = character, Random(f"person {seed}")
        self._intended: Command | None = None
        self._idea: _Idea | None = None
        self._has_strayed = self._objects = self._is_called = False
        self._awaited: tuple[Act | None, int] = (None, 0)  # and since when

    def watch(self, state: State, seat: int, command: Command, now: int) -> None:
        if command == Signal(self.seat):
            self.signalled += 1
            self._is_called = True
            if self._intended is None:
                self.wakes_at = min(self.wakes_at, now + GLANCE_MS // 2)
        elif isinstance(command, Act):
            awaited = self._awaited[0]
            if isinstance(self._intended, Signal) and awaited and awaited.hero == command.hero:
                self._intended, self.wakes_at = None, now + GLANCE_MS  # no need for it now
            if self._idea:
                self._keep_track(self._idea, Errands(visible(state)), seat, command, now)

    def wake(self, state: State, now: int) -> Command | None:
        character, random = self._character, self._random
        has_pawn = state.pawn is not None and state.pawn.seat == self.seat
        if has_pawn and isinstance(self._intended, Signal):  # there is only the one
            self.wakes_at = now + GLANCE_MS // 2
            return ReturnPawn()
        command, self._intended = self._intended, None
        if command:
            lapses = isinstance(command, Act) and random.random() < character.lapses
            self.wakes_at = now + (random.randint(*character.lapse_ms) if lapses else 1)
            slips = isinstance(command, Act) and random.random() < character.slips
            return (self._anything(state, now) or command) if slips else command
        if character.understands:
            self._intended = self._glance(Errands(visible(state)), now)
        elif self._is_called:
            self._intended = self._anything(state, now)
        if not self._intended and has_pawn:
            self._intended = ReturnPawn()
        self._is_called = False
        thinking_ms = random.randint(*character.thinking_ms) if self._intended else GLANCE_MS
        self.wakes_at = now + thinking_ms
        return None

    def _anything(self, state: State, now: int) -> Act | None:
        acts = legal(visible(state), self.seat, now)
        return self._random.choice(acts) if acts else None

    def _glance(self, errands: Errands, now: int) -> Command | None:
        clock, hand = Clock(errands, now, ACTION_MS), errands.state.hands[self.seat]
        if self._idea and (not self._idea.is_begun or now > self._idea.until):
            self._drop_idea(followed=False)
        plan = whole_plan(errands, clock)
        if idea := self._new_idea(errands, clock, plan, now):
            self._idea, self._has_strayed = idea, False
            return idea.opening
        if self._idea:  # they have eyes for little else
            plan = whole_plan(errands, clock, [self._idea.errand])[:1]
        mine = next((act for step in plan for act in step.acts if act.action in hand), None)
        if mine and self._idea and self._character.hesitates_ms:
            return mine if self._has_waited(mine, now) >= self._character.hesitates_ms else None
        return mine or (self._hurry(errands.state, plan[0].acts[0], now) if plan else None)

    def _hurry(self, state: State, awaited: Act, now: int) -> Signal | None:
        """Signals the holder of a move that is overdue, or that would put a lead right again."""
        patience_ms = self._character.signals_after_ms
        waited_ms = self._has_waited(awaited, now)
        if patience_ms is None or not (self._objects or waited_ms >= patience_ms):
            return None
        self._awaited, self._objects = (awaited, now), False
        holders = [seat for seat, hand in enumerate(state.hands) if awaited.action in hand]
        return Signal(holders[0]) if holders else None

    def _has_waited(self, awaited: Act, now: int) -> int:
        if awaited != self._awaited[0]:
            self._awaited = (awaited, now)
        return now - self._awaited[1]

    def _new_idea(
        self, errands: Errands, clock: Clock, plan: tuple[Step, ...], now: int
    ) -> _Idea | None:
        character, random, old = self._character, self._random, self._idea
        if old and old.is_passing:
            others = [
                idea
                for idea in self._ideas(errands, (), now)
                if idea.errand.hero == old.errand.hero and idea.errand != old.errand
            ]
            return random.choice(others) if others else None
        if old or random.random() >= character.ideas or clock.urgent():
            return None
        ideas = self._ideas(errands, plan, now)
        is_passing = bool(character.changes_mind) and random.random() < character.changes_mind
        return random.choice(ideas)._replace(is_passing=is_passing) if ideas else None

    def _ideas(self, errands: Errands, plan: tuple[Step, ...], now: int) -> list[_Idea]:
        """The doors and items that the team needs, but not where the plan would take their hero."""
        state, traffic, ideas = errands.state, Traffic(errands), []
        slowest_ms = self._character.thinking_ms[1] + self._character.hesitates_ms
        planned = {step.errand.hero: traffic.path(step.errand)[-1] for step in plan}
        items = errands.items if len(errands.empty_handed) > 1 else []
        for goals in () if errands.all_found else errands.doors + items:
            hero, at = goals.hero, errands.heroes[goals.hero]
            squares = errands.floor(hero).distances(frozenset([at]))
            for goal in sorted(each for each in goals.targets if each != planned.get(hero)):
                if squares.get(goal, IDEA_SQUARES + 1) > IDEA_SQUARES:
                    continue
                errand = goals._replace(targets=frozenset([goal]))
                distance, moves, _ = traffic.route(errand)
                until = now + IDEA_MS + distance * max(IDEA_MS_PER_ACTION, slowest_ms)
                ideas += [
                    _Idea(errand, Act(move.action, hero, at, move.to), until, distance)
                    for move in moves
                    if distance > 1 and move.action in state.hands[self.seat]
                ][:1]
        return ideas

    def _keep_track(self, idea: _Idea, errands: Errands, seat: int, act: Act, now: int) -> None:
        errand = idea.errand
        if not idea.is_begun and (seat, act) != (self.seat, idea.opening):
            return
        is_moot = errand.explores and errand.targets.isdisjoint(errands.state.live_doors)
        if is_moot or errand.hero not in errands.heroes:
            self._drop_idea(followed=False)
            return
        distance = errands.distance(errand)
        if seat != self.seat and distance > idea.distance:
            self._has_strayed = self._objects = True
        self._idea = idea._replace(distance=distance, is_begun=True)
        if distance == 0:
            self._drop_idea(followed=now <= idea.until)

    def _drop_idea(self, *, followed: bool) -> None:
        self.leads += bool(self._idea and self._idea.is_begun)
        self.followed += followed
        self.without_detour += followed and not self._has_strayed
        self._idea, self._has_strayed, self._objects = None, False, False
