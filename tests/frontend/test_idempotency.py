"""Old pages and second taps."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from games.accounts import idempotency
from games.models import ApiToken, Match, Player
from games.models.request_limits import Receipt
from lobbies.models import Lobby
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

HERE, ELSEWHERE = "http://testserver", "http://elsewhere.invalid"
LOGIN = {"username": "ann", "password": PASSWORD}
SIGN_UP = {"username": "ben", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True, headers={"Origin": HERE})


@pytest.fixture
def ann():
    return Player.objects.create_user("ann", password=PASSWORD)


def form(browser, **fields):
    """What a form on a newly opened page would send."""
    page = browser.get("/accounts/login/").text
    return {"csrfmiddlewaretoken": re.search(r'token" value="(\w+)"', page)[1], **fields}


def with_answer_lost(browser, path, fields, **options):
    cookies = deepcopy(browser.cookies)
    answer = browser.post(path, fields, **options)
    browser.cookies = cookies
    return answer


def who(browser):
    return browser.get("/accounts/login/").context["user"]


def test_a_page_from_before_a_login_still_works(browser, ann):
    old_page = form(browser, game="mall")
    browser.post("/accounts/login/", form(browser, **LOGIN))
    assert browser.post("/lobbies/", old_page).status_code == 302
    assert Lobby.objects.get().host == ann


@pytest.mark.parametrize("origin", [ELSEWHERE, f"{HERE}:81", "https://testserver", "null", None])
def test_an_old_token_counts_only_from_the_sites_own_origin(origin, ann):
    browser = Client(enforce_csrf_checks=True)
    old_page = form(browser, game="mall")
    browser.post("/accounts/login/", form(browser, **LOGIN))
    headers = {"Origin": origin} if origin else {}
    assert browser.post("/lobbies/", old_page, headers=headers).status_code == 403
    assert not Lobby.objects.exists()


def test_a_request_with_no_token_is_refused(browser):
    form(browser)
    assert browser.post("/lobbies/", {"game": "mall"}).status_code == 403


def test_cleared_cookies_are_replaced_and_refused_ones_explained(browser):
    old_page = form(browser, game="mall")
    browser.cookies.clear()
    detour = with_answer_lost(browser, "/lobbies/", old_page)
    refusal = browser.post(f"/lobbies/{detour.url}", old_page)
    assert (detour.status_code, refusal.status_code) == (307, 403)
    assert "needs cookies" in refusal.text
    browser.cookies.clear()
    browser.post("/lobbies/", old_page, follow=True)
    assert Lobby.objects.get().host == who(browser)


@pytest.mark.parametrize("cookie_arrived", [False, True])
@pytest.mark.parametrize(
    ("path", "fields", "made"),
    [
        ("/lobbies/", {"game": "mall"}, Lobby),
        ("/play/", {"game": "mall"}, Match),
        ("/tutorial/", {}, Match),
        ("/accounts/signup/", SIGN_UP, Player),
    ],
)
def test_a_second_tap_gets_the_first_answer(browser, path, fields, made, cookie_arrived):
    sent = form(browser, **fields)
    first = browser.post(path, sent) if cookie_arrived else with_answer_lost(browser, path, sent)
    assert browser.post(path, sent)["Location"] == first.url
    assert (made.objects.count(), Session.objects.count()) == (1, 1)
    assert who(browser) == Player.objects.get()


def test_two_buttons_before_the_first_cookie_make_one_guest(browser):
    page = form(browser)
    with_answer_lost(browser, "/lobbies/", page | {"game": "mall"})
    browser.post("/lobbies/", page | {"game": "race", "name": "Anna"})
    assert [lobby.host.name for lobby in Lobby.objects.all()] == ["Anna", "Anna"]
    assert who(browser) == Player.objects.get()


def test_the_same_button_on_a_new_page_is_meant_anew(browser):
    page = form(browser, game="mall")
    for sent in (page, form(browser, game="mall"), page | {"idempotency_key": "after Back"}):
        browser.post("/lobbies/", sent)
    assert Lobby.objects.count() == 3


def test_another_file_from_the_same_page_is_no_repeat(browser):
    page = form(browser, game="mall")
    for content in (b"one", b"one", b"two"):
        browser.post("/lobbies/", page | {"file": SimpleUploadedFile("a.txt", content)})
    assert Lobby.objects.count() == 2


def test_logging_in_changing_the_password_and_deleting_are_each_safe_twice(browser, ann):
    new = "ride the escalator twice"
    change = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    for path, fields, goal, player in [
        ("/accounts/login/", LOGIN, "/", "ann"),
        ("/accounts/password/", change, "/accounts/", "ann"),
        ("/accounts/logout/", {}, "/", ""),
        ("/accounts/login/", LOGIN | {"password": new}, "/", "ann"),
        ("/accounts/delete/", {"password": new, "sure": "on", "whose": "ann"}, "/", ""),
    ]:
        sent = form(browser, **fields)
        with_answer_lost(browser, path, sent)
        assert (browser.post(path, sent)["Location"], who(browser).username) == (goal, player)


def test_a_reload_shows_the_one_token_again_but_not_after_a_logout(browser, ann):
    browser.force_login(ann)
    sent = form(browser, label="mine")
    key = browser.post("/accounts/tokens/", sent).context["key"]
    assert key in browser.post("/accounts/tokens/", sent).text
    assert ApiToken.objects.count() == 1
    assert key not in Receipt.objects.get().outcome
    cookies = deepcopy(browser.cookies)
    browser.post("/accounts/logout/", form(browser))
    assert browser.post("/accounts/tokens/", sent).status_code == 302
    browser.cookies = cookies
    assert browser.post("/accounts/tokens/", sent).status_code == 302


def test_another_site_cannot_replay_a_login(browser, ann):
    sent = form(browser, **LOGIN)
    browser.post("/accounts/login/", sent)
    answer = Client(enforce_csrf_checks=True).post("/accounts/login/", sent, HTTP_ORIGIN=ELSEWHERE)
    assert (answer.status_code, "sessionid" in answer.cookies) == (403, False)


def test_a_program_marks_its_repeats_with_a_key_of_its_own(client, ann):
    tokens = [ApiToken.objects.issue(player) for player in (ann, Player.objects.create_user("ben"))]

    def open_lobby(token, **headers):
        headers["Authorization"] = f"Token {token}"
        answer = client.post(
            "/api/v1/lobbies/", {"game": "mall"}, "application/json", headers=headers
        )
        return answer.json()["code"]

    key = {"Idempotency-Key": "1"}
    assert (
        open_lobby(tokens[0], **key) == open_lobby(tokens[0], **key) != open_lobby(tokens[1], **key)
    )
    assert open_lobby(tokens[0]) != open_lobby(tokens[0])


def test_a_refused_request_is_tried_anew(browser, settings):
    sent, limits = form(browser, game="mall"), settings.LIMITS
    settings.LIMITS = limits | {"signups": 0}
    assert browser.post("/lobbies/", sent).status_code == 429
    settings.LIMITS = limits
    assert browser.post("/lobbies/", sent).status_code == 302


def test_work_in_progress_is_awaited_and_dead_work_taken_over(monkeypatch):
    monkeypatch.setattr(idempotency, "PATIENCE_S", 0.5)
    hour = timedelta(hours=1)
    idempotency.run_once(b"secret", lambda: b"first", hour)
    Receipt.objects.update(outcome="")
    with pytest.raises(idempotency.StillWorkingError):
        idempotency.run_once(b"secret", lambda: b"second", hour)
    monkeypatch.setattr(idempotency, "PATIENCE_S", 20)
    Receipt.objects.update(until=timezone.now())
    assert idempotency.run_once(b"secret", lambda: b"third", hour) is None
    assert idempotency.run_once(b"secret", lambda: b"fourth", hour) == b"third"


def test_a_second_tap_that_tires_of_waiting_says_so(browser, monkeypatch):
    monkeypatch.setattr(idempotency, "PATIENCE_S", 0)
    answer = browser.post("/lobbies/", form(browser, game="mall"))
    assert (answer.status_code, "Still working" in answer.text) == (429, True)


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/"])
def test_a_refused_form_is_counted_but_not_kept(browser, settings, path):
    settings.LIMITS = settings.LIMITS | {"signups": 2, "logins": 2}
    sent = form(browser, username="x" * 10_000, password="wrong")
    assert [browser.post(path, sent).status_code for _ in range(3)] == [200, 200, 429]
    assert not Receipt.objects.exists()


def test_an_answer_too_large_to_keep_is_still_not_done_twice(browser, ann, monkeypatch):
    monkeypatch.setattr("frontend.middleware.idempotency.LARGEST_BYTES", 100)
    browser.force_login(ann)
    sent = form(browser, label="mine")
    assert [browser.post("/accounts/tokens/", sent).status_code for _ in range(2)] == [200, 204]
    assert ApiToken.objects.count() == 1
    assert len(Receipt.objects.get().outcome) < 1000
