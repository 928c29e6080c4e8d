"""Simulated scripts and people, judged by the real rules.

The people are a model, as effort is: no real player has been measured.
"""

from collections import Counter
from functools import cache
from random import Random

import pytest

from games import kinds
from games.models import Match, Player, Seat
from games.results import verdicts
from games.rules.commands import Act
from games.rules.grid import step
from games.rules.maze import effort, fresh
from games.rules.maze.state import deal_solo
from tests.support.play import shortest_way
from tests.support.results import standard_layout
from tests.support.table import Table

pytestmark = pytest.mark.django_db


@cache
def deals():
    """Half on the standard layout and half fresh, each with its way and its steps' efforts."""
    layout, found = standard_layout().value, []
    for seed in range(40):
        setup = deal_solo(layout, seed) if seed % 2 else fresh.deal(seed)
        way = shortest_way({"grid": setup.layout.grid, "position": setup.start})
        walk = [setup.start]
        for direction in way:
            walk.append(step(walk[-1], direction))
        found.append((setup, way, effort.of_each_step(walk)))
    return found


def flat(random, efforts):
    return [random.uniform(1, 200)] * len(efforts)


def jittered(random, efforts):
    mean = random.uniform(10, 200)
    return [mean * random.uniform(0.3, 1.7) for _ in efforts]


def with_a_first_pause(random, efforts):
    return [random.uniform(300, 1500), *(ms / 2 for ms in jittered(random, efforts[1:]))]


def on_keys(random, efforts):
    """At effort on the whole. A run's tempo varies by 6 %, and each step by 20 % more."""
    tempo = random.lognormvariate(0, 0.06)
    return [ms * tempo * random.lognormvariate(0, 0.2) for ms in efforts]


def by_finger(random, efforts):
    """A finger that is always ahead, so that only the page's timers hold the smiley back."""
    return [ms + random.uniform(0, 16) for ms in efforts]


def steady(random):
    round_trip_ms = random.uniform(0, 300)
    return lambda: round_trip_ms / 2


def in_bunches(random):
    """One packet in five is held up, and all that follow wait behind it."""
    one_way = steady(random)
    return lambda: one_way() + random.expovariate(1 / 200) * (random.random() < 0.2)


def play(random, player, line):
    """Gives the verdict, and the time's share of the effort."""
    setup, way, efforts = random.choice(deals())
    one_way, table = line(random), Table(kinds.MAZE.rules().engine, setup)
    table.wait(0)
    sent_at = one_way()  # the first ping travels with the start, and may be the only one back
    round_trip_ms = int(sent_at + one_way())
    for direction, gap_ms in zip(way, player(random, efforts), strict=True):
        sent_at += gap_ms
        table.wait(max(0, int(sent_at + one_way()) - table.now))
        table.accept(0, Act(direction), round_trip_ms)
    [went] = table.outcome.seats
    figures = {name: getattr(went, name) for name in ("status", "time_ms", "steps", "effort_ms")}
    seat = Seat(pk=1, player=Player(pk=1), **figures)
    verdicts.judge(Match(game="maze", is_fresh=True, par=setup.par), [seat])
    return seat.unranked, went.time_ms / sum(efforts)


@pytest.mark.parametrize("script", [flat, jittered, with_a_first_pause])
def test_no_script_under_70_percent_of_effort_is_ranked_unreviewed(script):
    random = Random(1)
    runs = [play(random, script, steady) for _ in range(300)]
    for verdict, share in runs:
        assert verdict == ("too_fast" if share < 0.5 else "held" if share < 0.7 else ""), share
    assert {verdict for verdict, _share in runs} == {"too_fast", "held", ""}


@pytest.mark.parametrize("runs", [1500, pytest.param(30_000, marks=pytest.mark.long)])
@pytest.mark.parametrize(
    ("person", "line"), [(on_keys, steady), (by_finger, steady), (on_keys, in_bunches)]
)
def test_fewer_than_1_in_1000_of_quick_peoples_runs_are_held(person, line, runs):
    random = Random(1)
    found = Counter(play(random, person, line)[0] for _ in range(runs))
    print(f"Held: {found['held']} of {runs}")
    assert found["too_fast"] == 0
    assert found["held"] < runs / 1000, found
