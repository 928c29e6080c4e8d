from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client

from games.accounts import notices
from games.models import Player

pytestmark = pytest.mark.django_db

LIVE = {"X-Live": "1"}


def test_a_notice_is_shown_once_as_text_and_only_to_its_player(client, ann):
    for _twice in range(2):
        notices.tell(ann, "Voided: %(reason)s", "/daily/", reason="<b>100% luck")
    assert "Voided" not in Client().get("/").text
    assert client.get("/rules/maze/").text.count("Voided: &lt;b&gt;100% luck") == 1
    assert "Voided" not in client.get("/").text
    assert "Voided" in client.get("/accounts/notices/").text


@pytest.mark.parametrize(
    "headers", [LIVE, {"Sec-Fetch-Dest": "image"}, {"Sec-Purpose": "prefetch"}]
)
def test_a_page_that_nobody_reads_uses_up_no_notice(client, ann, headers):
    notices.tell(ann, "100% news")
    client.get("/", headers=headers)
    assert "100% news" in client.get("/").text


def test_a_fetched_notice_is_kept_until_its_own_reader_has_seen_it(client, ann):
    notices.tell(ann, "News")
    seen, other = {"seen": [ann.notices.get().pk, "junk"]}, Client()
    other.force_login(Player.objects.create_guest())
    other.post("/accounts/notices/", seen)
    for _twice in range(2):
        assert "News" in client.get("/accounts/notices/", headers=LIVE).text
    client.post("/accounts/notices/", seen)
    assert "News" not in client.get("/accounts/notices/", headers=LIVE).text


def test_a_banned_players_session_reads_notices_until_the_password_changes(client, ann):
    Player.objects.update(is_active=False)
    notices.tell(ann, "First news")
    assert "First news" in client.get("/").text
    Player.objects.update(password="another")
    notices.tell(ann, "Second news")
    assert "Second news" not in client.get("/").text


def test_a_notice_that_has_run_out_is_not_shown_and_is_forgotten(client, ann):
    notices.tell(ann, "Stale", lasts=timedelta(0))
    notices.tell(ann, "Fresh")
    assert "Stale" not in client.get("/").text
    notices.forget_old()
    assert [str(notice) for notice in ann.notices.all()] == ["Fresh"]


def test_open_pages_hear_only_of_what_is_committed(ann, django_capture_on_commit_callbacks):
    heard = []

    def listen(player_id, **_signal):
        heard.append(player_id)

    notices.told.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        with transaction.atomic():
            notices.tell(ann, "Undone")
            transaction.set_rollback(True)
        notices.tell(ann, "Done")
        assert heard == []
    assert heard == [ann.pk]
