"""Background refreshes may be answered after a login that was sent later."""

from copy import deepcopy

import pytest
from django.test import Client

from games.models import Player
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

LIVE = {"X-Live": "1"}


def same_browser(client):
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    return twin


def test_a_late_refresh_does_not_undo_the_cookies_of_a_login(client):
    Player.objects.create_user("ann", password=PASSWORD)
    client.force_login(Player.objects.create_guest())
    client.get("/lobbies/")
    before = same_browser(client)
    login = client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert login.status_code == 302
    assert set(same_browser(before).get("/lobbies/").cookies) == {"csrftoken", "sessionid"}
    assert not before.get("/lobbies/", headers=LIVE).cookies


def test_a_refresh_still_gives_a_cookie_that_is_missing(client):
    assert "csrftoken" in client.get("/lobbies/", headers=LIVE).cookies
