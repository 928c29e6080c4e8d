"""An upgraded site gets from its stored results what a new one keeps as it goes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches import endings
from games.models import Band, CountedPlayer, DayTotals, Match, ProgramWin, Standing
from games.results import days, standings
from games.results.backfill import after_migrating
from tests.support.results import account, end, finish, guest

pytestmark = pytest.mark.django_db


def stored():
    standings.prune()
    days.prune()
    return (
        set(Standing.objects.values_list("period", "board", "entrant", "score", "at", "match")),
        set(Band.objects.exclude(size=0).values_list("period", "board", "floor", "size")),
        set(ProgramWin.objects.values_list("player", "match", "entrant", "board", "score")),
        set(DayTotals.objects.values_list()),
        set(CountedPlayer.objects.values_list()),
        set(Match.objects.public_results().values_list("pk")),
    )


def forget_what_is_new():
    this_week = timezone.now().date().isoformat()
    for model in (Standing, Band):
        model.objects.filter(period__endswith="month").delete()
        model.objects.filter(period__lt=this_week).delete()
        model.objects.filter(board__endswith="programs=1").delete()
    for model in (ProgramWin, DayTotals, CountedPlayer):
        model.objects.all().delete()
    Match.objects.update(is_listed=False)


def test_migrating_fills_in_what_earlier_releases_did_not_keep():
    ann, bob, gil = account("ann"), account("bob"), guest("gil")
    for days_ago in (70, 40, 9, 1, 0):
        at = timezone.now() - timedelta(days=days_ago)
        finish(ann, time_ms=5000 + days_ago, at=at)
        finish(bob, by_token=True, at=at)
        finish(gil, status="abandoned", steps=0, at=at)
        finish(ann, gil, game="race", is_public=True, at=at)
        finish(ann, bob, None, game="mall", at=at)
    kept = stored()
    assert all(kept)
    forget_what_is_new()
    after_migrating()
    assert stored() == kept
    after_migrating()
    assert stored() == kept


def test_an_ending_that_waits_over_the_upgrade_is_entered_once():
    ann = account("ann")
    finish(ann, account("bob"), game="race")
    end(ann, game="race", by_token=True)
    forget_what_is_new()
    after_migrating()
    endings.announce()
    assert set(DayTotals.objects.values_list("matches", "players")) == {(2, 2)}
    assert set(Standing.objects.values_list("score", flat=True)) == {-1}
