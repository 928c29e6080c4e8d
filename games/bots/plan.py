"""What the team should do next, whoever holds the action."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from games.bots.clock import Clock
from games.bots.errands import Errand, Errands
from games.bots.traffic import Step, Traffic
from games.rules.commands import Act, Colour
from games.rules.grid import Point
from games.rules.magic_maze.geometry import mall_of
from games.rules.magic_maze.twists import used_exits_block_their_tiles

_PLANS_KEPT: Final = 8


class _Task(NamedTuple):
    """Errands of one importance, of which the nearest goes first."""

    errands: Sequence[Errand]
    one_is_enough: bool = False
    fixed: tuple[Colour, ...] = ()  # heroes who are in place, and must not be sent aside
    may_clear_way: bool = True


def whole_plan(errands: Errands, clock: Clock, wishes: Sequence[Errand] = ()) -> tuple[Step, ...]:
    """All the `steps`. While a table waits for a person they are worked out only once."""
    question = (*errands.heroes.values(), clock.verdicts(), *wishes)
    plans: dict[object, tuple[Step, ...]] = errands.lasting.setdefault(whole_plan, {})
    if question not in plans:
        if len(plans) >= _PLANS_KEPT:
            plans.clear()
        plans[question] = tuple(steps(errands, clock, wishes))
    return plans[question]


def steps(errands: Errands, clock: Clock, wishes: Sequence[Errand] = ()) -> Iterator[Step]:
    """The best step, then steps for other heroes that do not hinder those before them.

    `wishes` are what people seem to be doing. Only a pressing clock comes before them.
    """
    traffic = Traffic(errands)
    busy: set[Colour] = set()
    claimed: set[Point] = set()  # doors that somebody is already going to
    in_use: set[Point] = set()
    may_jump = True
    if far_sight := _far_sight(errands):
        yield far_sight
        busy.add(far_sight.errand.hero)
    for task in _tasks(errands, traffic, clock, wishes):
        while pending := _pending(task, errands, busy, claimed):
            step = traffic.free_step(pending)
            if step is None:
                if not busy and task.may_clear_way:
                    step = traffic.clearing_step(pending, task.fixed)
                if step is None:
                    break
                if all(map(clock.allows, step.acts)):
                    yield step
                # Any other move might undo the room that is being made.
                return
            acts = [
                act
                for act in filter(clock.allows, step.acts)
                if (act.to is None or in_use.isdisjoint(traffic.closed_by(act.to)))
                and (may_jump or act.action != "vortex")
            ]
            if acts:
                yield Step(step.errand, tuple(acts))
            path = traffic.route(step.errand).crossed
            busy.add(step.errand.hero)
            in_use.update(path)
            if errands.state.rules.malls_apart and len({*map(mall_of, path)}) > 1:
                may_jump = False  # or this hero might be left as the only one in their mall
            if step.errand.explores:
                claimed.add(path[-1])
            if task.one_is_enough:
                break


def _pending(task: _Task, errands: Errands, busy: set[Colour], claimed: set[Point]) -> list[Errand]:
    return [
        errand._replace(targets=errand.targets - claimed) if claimed else errand
        for errand in task.errands
        if errand.hero not in busy and (errand.explores or not errands.is_there(errand))
    ]


def _far_sight(errands: Errands) -> Step | None:
    """A crystal ball lays tiles near the start, since a compact mall is quick to leave."""
    state, sight = errands.state, errands.state.far_sight
    if sight is None or not state.live_doors or errands.all_found:
        return None
    at, door = errands.heroes[sight.hero], min(state.live_doors, key=errands.depth)
    return Step(Errand(sight.hero, frozenset([at])), (Act("explore", sight.hero, at, door),))


def _tasks(
    errands: Errands, traffic: Traffic, clock: Clock, wishes: Sequence[Errand]
) -> Iterator[_Task]:
    state = errands.state
    led = () if not wishes or clock.is_pressing() else [wish.hero for wish in wishes]
    yield _Task([each for each in clock.urgent() if each.hero not in led], one_is_enough=True)
    for wish in wishes:
        yield _Task([wish], may_clear_way=False)
    searching = not errands.all_found or (bool(state.live_doors) and clock.needs_new_time_square())
    chores = clock.detours() + (errands.doors + errands.crystal_balls if searching else [])
    if state.alarm:
        yield _Task(chores)
        if used_exits_block_their_tiles in state.rules.restrictions:
            yield from _take_places(errands.exits, errands, traffic)
        else:
            yield _Task(errands.exits)
    elif state.rules.theft == "together":
        # A hero who already waits on their item is the last to be sent exploring.
        waiting = [each.hero for each in errands.items if errands.is_there(each)]
        yield _Task([chore for chore in chores if chore.hero not in waiting])
        yield _Task([chore for chore in chores if chore.hero in waiting])
        if not searching:
            yield from _take_places(errands.items, errands, traffic)
    else:
        # The last item shuts the vortexes, so it waits until the others have used them.
        is_last = len(errands.empty_handed) == 1
        yield _Task(chores if is_last else chores + errands.items)
        if not searching:
            done = [each for each in errands.exits if each.hero not in errands.empty_handed]
            yield _Task([errands.waiting_place(way_out) for way_out in done])
            yield _Task(errands.items)


def _take_places(places: Sequence[Errand], errands: Errands, traffic: Traffic) -> Iterator[_Task]:
    """The deepest first, and before each, whoever its hero would shut in by standing there."""
    in_place: tuple[Colour, ...] = ()
    order = sorted(places, key=lambda each: -errands.depth(min(each.targets)))
    for done, errand in enumerate(order, 1):
        shut_in = [later for later in order[done:] if traffic.would_cut_off(errand, later)]
        yield _Task(shut_in, fixed=in_place)
        yield _Task([errand], fixed=in_place)
        if errands.is_there(errand):
            in_place += (errand.hero,)
