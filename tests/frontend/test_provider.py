"""OpenID Connect, against a real provider on loopback."""

import socket

import pytest
import requests
from django.test import Client
from oidc_provider_mock import run_server_in_thread

from frontend.views import openid_connect
from games.models import Identity, Match, Player

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore::DeprecationWarning")]

START = "/accounts/login/provider/"


@pytest.fixture(autouse=True)
def provider(settings, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    with run_server_in_thread() as server:
        settings.OIDC_ISSUER = f"http://localhost:{server.server_port}"
        settings.OIDC_CLIENT_ID = settings.OIDC_CLIENT_SECRET = settings.OIDC_NAME = "School"
        claims = {"preferred_username": "anna", "email": "anna@example.org"}
        requests.put(f"{settings.OIDC_ISSUER}/users/7", json=claims, timeout=30)
        yield


def way_back(client, **answer):
    there = client.get(START).url
    sent = requests.post(there, data=answer or {"sub": "7"}, allow_redirects=False, timeout=30)
    return sent.headers["Location"]


def test_a_guests_games_come_along_and_the_account_is_found_again(client):
    client.post("/maze/")
    client.get(way_back(client))
    assert Match.objects.get().seats.get().player.username == "anna"
    other = Client()
    other.get(way_back(other))
    page = other.get("/accounts/")
    assert page.context["user"] == Player.objects.get()
    assert "Change password" not in page.text


def test_an_equal_name_and_address_take_over_nothing(client):
    anna = Player.objects.create_user("anna", "anna@example.org")
    client.get(way_back(client))
    assert client.get("/accounts/").context["user"] == Identity.objects.get().player != anna


def test_it_is_no_way_round_an_invitation_or_an_app(client, settings):
    settings.ACCESS = "invite"
    client.get(way_back(client))
    assert not Player.objects.exists()
    staff = Player.objects.create_user("anna", is_staff=True)
    Identity.objects.create(player=staff, issuer=settings.OIDC_ISSUER, subject="7")
    back = way_back(client)
    settings.SITE_URL = "https://testserver"
    assert client.get(back).url == "/accounts/login/code/"


def test_a_refusal_a_wrong_code_and_another_browsers_answer_log_nobody_in(client):
    refused = way_back(client, action="deny")
    assert "School did not log you in" in client.get(refused, follow=True).text
    for back in [way_back(client).replace("code=", "code=x"), way_back(Client())]:
        assert "School did not log you in" in client.get(back, follow=True).text
    assert not Player.objects.exists()


@pytest.mark.parametrize("hangs", [True, False])
def test_a_provider_that_hangs_or_is_down_gets_a_clear_message(
    client, settings, monkeypatch, hangs
):
    back = way_back(client)
    monkeypatch.setattr(openid_connect, "PROVIDER_PATIENCE_S", 0.1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if hangs:
            silent.listen()
        settings.OIDC_ISSUER = f"http://127.0.0.1:{silent.getsockname()[1]}"
        for path in (START, back):
            assert "School did not log you in" in client.get(path, follow=True).text
