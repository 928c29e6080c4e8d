from datetime import UTC, datetime

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from games.accounts import moderation
from games.models import Player, Record, Standing
from games.results import revisions
from tests.support.client import PASSWORD
from tests.support.results import finish

pytestmark = pytest.mark.django_db

LOGIN = {"username": "ann", "password": PASSWORD}
END = datetime(2999, 3, 1, 12, 30, tzinfo=UTC)
TOLD = "until 1 Mar 2999, 12:30 p.m. UTC. Reason: Spam"


@pytest.fixture
def ann():
    return Player.objects.create_user("ann", password=PASSWORD)


def superuser(name):
    return Player.objects.create_superuser(name, password=PASSWORD)


def test_a_ban_is_explained_at_each_login_but_only_to_the_owner(client, ann):
    moderation.rename(ann, "ann2", "Rude")
    moderation.ban(ann, "Spam", END)
    login = LOGIN | {"username": "ann2"}
    assert "Spam" not in client.post("/accounts/login/", login | {"password": "guess"}).text
    first, second = (client.post("/accounts/login/", login).text for _ in "12")
    assert (first.count(TOLD), second.count(TOLD)) == (1, 1)
    assert ("name to ann2. Reason: Rude" in first, "Rude" in second) == (True, False)
    assert TOLD in client.post("/api/v1/token/", login).json()["fields"]["password"][0]


def test_a_banned_guest_reads_why_on_their_next_page(client):
    client.force_login(guest := Player.objects.create_guest())
    moderation.ban(guest, "Spam")
    assert "for good. Reason: Spam" in client.get("/rules/maze/").text


def test_a_ban_ends_by_itself_and_unread_word_of_it_goes(client, ann):
    moderation.ban(ann, "Spam", END)
    moderation.lift_ended_bans()
    assert not Player.objects.get().is_active
    Player.objects.update(banned_until=timezone.now())
    page = client.post("/accounts/login/", LOGIN, follow=True)
    assert page.context["user"] == ann
    assert ("Your ban is over" in page.text, "Spam" in page.text) == (True, False)


def test_a_rename_keeps_the_rules_for_names(ann):
    Player.objects.create_user("bob")
    for name in ("B0B", "a b", ""):
        with pytest.raises(ValidationError):
            moderation.rename(ann, name, "Rude")
    assert (ann.name, ann.notices.count()) == ("ann", 0)
    guest = Player.objects.create_guest("Rude Name")
    moderation.rename(guest, "Kind Name", "Rude")
    assert Player.objects.get(pk=guest.pk).name == "Kind Name"


def test_the_last_superuser_stays(client):
    first, second = superuser("first"), superuser("second")
    moderation.ban(second, "Away")
    with pytest.raises(ValidationError, match="last superuser"):
        moderation.ban(first, "Away")
    client.force_login(first)
    delete = {"password": PASSWORD, "sure": "on", "whose": "first"}
    assert "last superuser" in client.post("/accounts/delete/", delete).text
    moderation.lift_ban(second)
    client.post("/accounts/delete/", delete)
    assert Player.objects.get() == second


def test_a_deleted_staff_accounts_log_entries_stay(ann):
    staff, reader = superuser("staff"), Client()
    LogEntry.objects.log_actions(staff.pk, [ann], CHANGE, "Banned for spam")
    Player.objects.filter(pk=staff.pk).delete()
    reader.force_login(superuser("boss"))
    history = reader.get(f"/admin/games/player/{ann.pk}/history/").text
    assert "Banned for spam" in history
    assert f"Former staff {staff.pk}" in history


def test_a_ban_that_was_cut_off_is_finished_later_and_so_is_its_end(ann, monkeypatch):
    for time_ms in (9000, 8000, 7000, 6000, 5000):
        finish(ann, time_ms=time_ms)

    def ranked():
        best = Standing.objects.order_by("score").first()
        return ann.seats.exclude(entrant="").count(), best and best.match.time_ms

    def one_turn_only(items):
        return [items[-2:]] if items else []

    moderation.ban(ann, "Spam")
    with monkeypatch.context() as crash:
        crash.setattr(revisions, "in_short_batches", one_turn_only)
        revisions.rank_by_ban(ann.pk)
    assert ranked() == (3, None)
    moderation.lift_ban(ann)
    revisions.rank_leftovers()
    assert ranked() == (5, 5000)
    moderation.ban(ann, "Spam")
    revisions.rank_leftovers()
    assert (ranked(), Record.objects.exists()) == ((0, None), False)
