"""Everybody gets their whole countdown, and nobody waits for long."""

import pytest

from games.matches import log
from games.rules.engine import EVERYBODY_HERE, Attendance
from lobbies.lobby import actions
from lobbies.tables import starting
from tests.lobbies.tables import lobby_of

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("game", ["race", "mall"])]

ONE_IS_LOADING = Attendance({1: 0}, watched=True)


def started(cast, game):
    return log.load(actions.start(lobby_of(cast, "ann ben", game=game), cast["ann"]))


def tick(fold, now, attendance):
    """The kinds of the events that are owed by now, with their times."""
    owed = []
    while event := fold.engine.tick(fold.state, now, attendance):
        fold.take(fold.propose(event).body)
        owed.append((event.kind, event.at))
    return owed


def clock_ms(fold):
    view = fold.engine.view(fold.state, 0, fold.state.now)
    return view["ends_at"] - view["starts_at"]


def test_the_countdown_begins_when_the_last_page_has_loaded(cast, game):
    fold = started(cast, game)
    whole_clock = clock_ms(fold)
    assert tick(fold, 4000, ONE_IS_LOADING) == []
    assert tick(fold, 4200, EVERYBODY_HERE) == [("countdown_began", 4200)]
    assert tick(fold, 7199, ONE_IS_LOADING) == tick(fold, 7199, EVERYBODY_HERE) == []
    assert tick(fold, 7200, EVERYBODY_HERE) == [("started", 7200)]
    assert clock_ms(fold) == whole_clock


def test_a_page_that_never_loads_holds_the_others_up_for_five_seconds(cast, game):
    fold = started(cast, game)
    assert tick(fold, 7999, ONE_IS_LOADING) == []
    assert tick(fold, 8000, ONE_IS_LOADING) == [("started", 8000)]


def test_a_program_can_rely_on_the_start_that_it_was_first_told(cast, game):
    settings = starting.take_settings(lobby_of(cast, "ann ben", game=game))
    match = starting.start(settings, [cast["ann"], cast["ben"]], programs=[cast["ben"].pk])
    fold = log.load(match)
    assert tick(fold, 100, EVERYBODY_HERE) == []
    assert tick(fold, 3000, ONE_IS_LOADING) == [("started", 3000)]
