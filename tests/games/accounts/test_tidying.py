from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games.accounts import tidying
from games.models import Match, MatchEvent, Player
from games.models.batching import in_short_batches
from tests.support.results import account, finish, guest, solved_maze

pytestmark = pytest.mark.django_db


def test_an_idle_guest_goes_with_all_that_is_nobody_elses(settings):
    ann, idle, also_idle, active = account("ann"), guest("a"), guest("b"), guest("c")
    for player in (ann, idle, active):
        Client().force_login(player)
    solved_maze(idle)
    finish(idle, also_idle, None, game="mall")
    kept = {finish(ann), finish(idle, ann, game="mall"), finish(idle, active, game="race")}
    long_ago = timezone.now() - timedelta(days=40)
    Player.objects.update(date_joined=long_ago, last_login=long_ago)
    Match.objects.update(created_at=long_ago)
    kept.add(finish(active))

    settings.KEEP_GUESTS_DAYS = 41
    tidying.delete_idle_guests(Player.objects.all())
    assert (Player.objects.count(), Match.objects.count(), Session.objects.count()) == (4, 6, 3)
    settings.KEEP_GUESTS_DAYS = 39
    tidying.delete_idle_guests(Player.objects.all())
    assert (set(Player.objects.all()), set(Match.objects.all())) == ({ann, active}, kept)
    assert not MatchEvent.objects.exists()
    owners = {int(each.get_decoded()["_auth_user_id"]) for each in Session.objects.all()}
    assert owners == {ann.pk, active.pk}


@pytest.mark.parametrize(("days", "kept"), [(29, 2), (31, 1), (364, 1), (366, 0)])
def test_a_result_keeps_a_guest_for_a_year_after_their_last_visit(days, kept):
    finish(guest("played"))
    guest("looked")
    long_ago = timezone.now() - timedelta(days=1000)
    Match.objects.update(created_at=long_ago)
    Player.objects.update(date_joined=long_ago, last_login=timezone.now() - timedelta(days=days))
    tidying.delete_idle_guests(Player.objects.all())
    assert (Player.objects.count(), Match.objects.count()) == (kept, min(kept, 1))


def test_a_guest_who_keeps_coming_back_is_neither_logged_out_nor_deleted(client, monkeypatch):
    finish(gil := guest("gil"))
    client.force_login(gil)
    start = timezone.now()
    for days in (300, 600, 900):
        monkeypatch.setattr(timezone, "now", lambda days=days: start + timedelta(days=days))
        tidying.delete_idle_guests(Player.objects.all())
        page = client.get("/accounts/data/")
        assert (page.status_code, page.cookies["sessionid"]["max-age"]) == (200, 365 * 24 * 3600)
        assert "sessionid" not in client.get("/accounts/data/").cookies  # once a day is enough


@pytest.mark.parametrize(("item_s", "settles_at"), [(1 / 1024, 30), (1, 2), (0, 500)])
def test_turns_cover_everything_in_batches_that_fit_the_work(item_s, settles_at, monkeypatch):
    done, sizes = [], []
    monkeypatch.setattr("games.models.batching.time.monotonic", lambda: len(done) * item_s)
    for batch in in_short_batches(range(2000)):
        done += batch
        sizes.append(len(batch))
    assert (done, max(sizes)) == (list(range(2000)), settles_at)
