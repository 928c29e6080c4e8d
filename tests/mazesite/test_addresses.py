"""Proxies, plain HTTP, and what stays out of logs."""

import logging

import httpx
import pytest
from django.test import Client

from games.models import Player
from mazesite import logs
from tests.support.client import PASSWORD, Socket
from tests.support.site import Site

PUBLIC = "http://maze.example.org"
IN_CLEAR = "This connection is not encrypted"


@pytest.mark.service
def test_forms_and_sockets_work_behind_a_proxy_that_does_not_pass_host(tmp_path):
    with (
        Site(tmp_path, MAZESITE_URL=PUBLIC) as site,
        httpx.Client(base_url=site.url, trust_env=False) as proxy,
    ):
        form = {"game": "race", "csrfmiddlewaretoken": proxy.get("/lobbies/").cookies["csrftoken"]}
        foreign = proxy.post("/lobbies/", data=form, headers={"Origin": "http://other.invalid"})
        assert foreign.status_code == 403
        lobby = proxy.post("/lobbies/", data=form, headers={"Origin": PUBLIC}).headers["Location"]
        cookie = {"Cookie": f"sessionid={proxy.cookies['sessionid']}"}
        url = f"{site.socket_url}/ws{lobby}"
        with Socket(url, origin=PUBLIC, additional_headers=cookie) as socket:
            assert socket.ask("chat", text="hello")["type"] == "chat"
    assert "This is plain HTTP" in site.log


@pytest.mark.django_db
def test_where_the_site_cannot_know_its_address_the_page_names_the_proxy():
    browser = Client(enforce_csrf_checks=True)
    refused = browser.post("/lobbies/", headers={"Origin": PUBLIC})
    assert refused.status_code == 403
    assert f"came from {PUBLIC}, but reached the site as http://testserver" in refused.text
    assert "Host header" in refused.text
    assert "Out of date" in browser.post("/lobbies/").text


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["/accounts/login/", "/accounts/signup/", "/admin/login/"])
def test_a_form_says_when_its_password_would_cross_a_network_in_clear(client, page):
    assert IN_CLEAR in client.get(page).text
    assert IN_CLEAR not in client.get(page, secure=True).text
    assert IN_CLEAR not in client.get(page, headers={"Host": "127.0.0.1:8000"}).text
    assert IN_CLEAR not in client.get("/accounts/reset/").text


@pytest.mark.django_db
def test_the_lock_out_counts_an_ipv6_household_as_one_address():
    def log_in(password, address):
        sent = {"username": "ann", "password": password}
        return Client().post("/accounts/login/", sent, REMOTE_ADDR=address).status_code

    Player.objects.create_user("ann", "", PASSWORD)
    for last in range(1, 11):
        log_in("wrong", f"2001:db8:0:1::{last}")
    assert log_in(PASSWORD, "2001:db8:0:1:ffff::1") == 429
    assert log_in(PASSWORD, "2001:db8:0:2::1") == 302


@pytest.mark.parametrize(
    ("path", "logged"),
    [
        ("/ws/lobbies/ABCDEF/", "/ws/lobbies/[hidden]/"),
        ("/lobbies/abc-def/do/", "/lobbies/[hidden]/do/"),
        ("/parties/ABCDEF/remote/the-key/", "/parties/[hidden]/remote/[hidden]/"),
    ],
)
def test_the_log_hides_codes_and_keys(path, logged):
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": (path,)})
    logs.Scrub().filter(record)
    assert record.getMessage() == f"Failed: {logged}"
