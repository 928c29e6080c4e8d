import math
import re
import unicodedata

import pytest
from django.db.models import F
from django.test import Client

from games.accounts import names
from games.models import Player, Tally
from games.results import revisions
from tests.support.client import PASSWORD
from tests.support.results import finish

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "ride the escalator twice"


def sign_up(client, name="ann", path="/accounts/signup/", **more):
    return client.post(
        path, {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    )


def log_in(client, name="ann", password=PASSWORD, **more):
    return client.post("/accounts/login/", {"username": name, "password": password}, **more)


def who(client):
    return client.get("/").context["user"].username


def test_signing_up_needs_no_email_and_logs_in(client):
    assert sign_up(client, path="/accounts/signup/?next=/lobbies/").url == "/lobbies/"
    assert who(client) == "ann"


def test_signing_up_never_leads_to_another_site(client):
    assert sign_up(client, path="/accounts/signup/?next=//elsewhere.invalid/").url == "/"


def test_a_refused_name_keeps_the_form_and_the_guest(client):
    sign_up(Client())
    client.post("/maze/")
    guest = who(client)
    response = sign_up(client, "ANN", email="a@example.org")
    assert "looks like it" in response.text
    assert 'value="a@example.org"' in response.text
    assert who(client) == response.context["user"].username == guest


def test_a_guest_who_signs_up_keeps_their_history(client):
    match_id = client.post("/maze/").json()["id"]
    sign_up(client)
    player = Player.objects.get()
    assert (who(client), player.is_guest) == ("ann", False)
    assert player.seats.get().match_id == match_id


def test_looking_at_pages_makes_no_guest(client):
    for path in ("/", "/maze/", "/lobbies/", "/campaign/"):
        assert client.get(path).status_code == 200
    assert not Player.objects.exists()


def test_logging_out_takes_a_post_and_logging_in_takes_any_case(client):
    sign_up(client)
    assert client.get("/accounts/logout/").status_code == 200
    assert who(client) == "ann"
    client.post("/accounts/logout/")
    assert who(client) == ""
    log_in(client, "Ann")
    assert who(client) == "ann"


def test_changing_the_password_logs_other_devices_out(client):
    sign_up(client)
    phone = Client()
    log_in(phone)
    change = {
        "old_password": PASSWORD,
        "new_password1": NEW_PASSWORD,
        "new_password2": NEW_PASSWORD,
    }
    client.post("/accounts/password/", change)
    assert (who(client), who(phone)) == ("ann", "")


def test_the_email_address_changes_only_with_the_password(client):
    sign_up(client)
    client.post("/accounts/", {"email": "a@example.org", "password": "wrong"})
    assert Player.objects.get().email == ""
    client.post("/accounts/", {"email": "a@example.org", "password": PASSWORD})
    assert Player.objects.get().email == "a@example.org"


def test_a_reset_link_names_the_configured_site_and_works_once(client, mailoutbox, settings):
    sign_up(Client(), email="ann@example.org")
    settings.SITE_URL = "https://maze.example.org"
    client.post("/accounts/reset/", {"email": "ann@example.org"})
    [path] = re.findall(r"https://maze\.example\.org(/\S+)", mailoutbox[0].body)
    client.post(
        client.get(path).url, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    )
    log_in(client, password=NEW_PASSWORD)
    assert who(client) == "ann"
    assert "has been used" in Client().get(path, follow=True).text


def test_ten_wrong_passwords_lock_one_name_at_one_address_in_pages_and_api(client):
    for name in ("ann", "ben"):
        sign_up(Client(), name)
    for spelling in ["ann", "ANN"] * 5:
        log_in(client, spelling, "wrong")
    page = log_in(client)
    assert (page.status_code, page["Retry-After"]) == (429, "900")
    api = client.post("/api/v1/token/", {"username": "ann", "password": PASSWORD})
    assert (api.status_code, api.json()["code"]) == (429, "locked_out")
    assert log_in(Client(), "ben").status_code == 302
    assert log_in(Client(), REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_class_behind_one_address_signs_up_and_one_of_them_starts_120_runs(client):
    assert {sign_up(Client(), f"pupil{number}").status_code for number in range(40)} == {302}
    assert {client.post("/maze/").status_code for _ in range(120)} == {201}


@pytest.mark.parametrize(
    ("limit", "path", "body"),
    [
        ("matches", "/maze/", {}),
        ("matches", "/api/v1/matches/", {"game": "maze"}),
        ("lobbies", "/lobbies/", {"game": "mall"}),
        ("lobbies", "/play/", {"game": "mall"}),
        ("lobbies", "/api/v1/lobbies/", {"game": "mall"}),
        ("logins", "/accounts/login/", {"username": "x", "password": "y"}),
        ("logins", "/api/v1/token/", {"username": "x", "password": "y"}),
        ("logins", "/accounts/", {"password": "y"}),
        ("logins", "/accounts/password/", {"old_password": "y"}),
        ("resets", "/accounts/reset/", {"email": "a@example.org"}),
    ],
)
def test_past_a_limit_the_refusal_says_when_to_try_again(client, settings, limit, path, body):
    sign_up(client)
    settings.LIMITS = settings.LIMITS | {limit: 1}
    assert client.post(path, body).status_code != 429
    refusal = client.post(path, body)
    assert refusal.status_code == 429
    wait_s = int(refusal["Retry-After"])
    wait = f"{math.ceil(wait_s / 60)} minutes" if wait_s > 60 else f"{wait_s} s"
    assert f"Try again in {wait}" in refusal.text


def test_a_weak_password_is_faulted_in_its_own_field(client):
    answer = sign_up(client, password1="12345", password2="12345")
    assert list(answer.context["form"].errors) == ["password1"]


def test_guests_and_accounts_share_the_limit_on_sign_ups(settings):
    settings.LIMITS = settings.LIMITS | {"signups": 1}
    sign_up(Client())
    api = Client().post("/api/v1/accounts/", {"username": "cat", "password": PASSWORD})
    assert {api.status_code, sign_up(Client(), "ben").status_code} == {429}
    assert Client().post("/maze/").status_code == 429
    assert Player.objects.count() == 1


def test_a_guests_name_is_checked_as_it_would_be_stored(client):
    page = client.post("/lobbies/", {"game": "mall", "name": "\ufdfa" * 40})  # each is 18 letters
    assert "at most 40 characters" in page.text
    assert not Player.objects.exists()


def test_a_guest_who_logs_in_brings_their_lobby_and_their_wins(client):
    sign_up(Client())
    lobby_page = client.post("/lobbies/", {"game": "mall", "name": "Annie"}).url
    won = finish(Player.objects.get(is_guest=True))
    log_in(client, password="wrong")
    assert Player.objects.count() == 2
    log_in(client)
    [row] = client.get("/api/v1/leaderboards/maze/").json()["results"]
    assert (row["players"], row["match"]) == (["ann"], won.id)
    lobby = client.get(f"/api/v1{lobby_page}").json()
    assert (lobby["host"], [seat["name"] for seat in lobby["seats"]]) == ("ann", ["ann"])
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("page", "goal"),
    [
        ("/leaderboards/?game=mall&period=week", "/leaderboards/?game=mall&period=week"),
        ("/accounts/signup/?next=/daily/", "/daily/"),
        ("/accounts/reset/", "/"),
        ("/accounts/logout/", "/"),
    ],
)
def test_the_link_to_log_in_leads_back_but_never_to_another_entrance(client, page, goal):
    sign_up(Client())
    link = re.search(r'href="([^"]+)">Log in', client.get(page).text)[1]
    assert client.post(link, {"username": "ann", "password": PASSWORD}).url == goal


@pytest.mark.parametrize("path", ["/accounts/tokens/1/revoke/", "/lobbies/ABCDEF/invite/"])
def test_a_button_pressed_after_a_logout_leads_through_the_login_to_a_page(client, path):
    sign_up(Client())
    login = {"username": "ann", "password": PASSWORD}
    assert client.post(client.post(path).url, login, follow=True).status_code == 200


def test_a_name_field_takes_the_direction_of_its_text(client):
    assert re.search(r'name="username"[^>]* dir="auto"', client.get("/accounts/signup/").text)


def test_a_class_of_200_who_play_sign_up_and_mistype_leave_room_for_the_next(settings):
    def pupil(number):
        client, name = Client(), f"pupil{number}"
        answers = [
            client.post("/maze/"),
            sign_up(client, name, password2="slip"),
            sign_up(client, name),
        ]
        answers += [client.post("/accounts/logout/"), client.post("/maze/")]
        answers += [
            log_in(client, name, word) for word in ("slip", "slip", "slip", "slip", PASSWORD)
        ]
        answers.append(client.post("/accounts/reset/", {"email": "a@example.org"}))
        assert max(answer.status_code for answer in answers) < 400

    pupil(1)
    Tally.objects.filter(key__endswith=":127.0.0.1").update(count=F("count") * 200)
    pupil(201)


def test_no_field_normalises_a_huge_text(client, monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: normalize(form, lengths.append(len(text)) or text),
    )
    fields = ["username", "name", "player", "mute", "email", "label", "password", "password1"]
    sent = dict.fromkeys(fields, "\ufdfa" * 20_000) | {"game": "mall", "do": "follow"}
    entrances = ["/accounts/signup/", "/accounts/login/", "/admin/login/", "/accounts/reset/"]
    for path in [*entrances, "/api/v1/accounts/", "/api/v1/token/", "/lobbies/"]:
        assert client.post(path, sent).status_code in (200, 400), path
    sign_up(client)
    for path in ["/accounts/", "/accounts/tokens/", "/accounts/muted/", "/accounts/friends/"]:
        assert client.post(path, sent).status_code < 500, path
    assert client.get(f"/players/{sent['name']}/").status_code == 404
    assert 0 < max(lengths) <= names.LONGEST_READ


def test_a_sign_up_ranks_the_best_wins_first_and_leaves_the_rest_for_later(client, monkeypatch):
    monkeypatch.setattr("frontend.views.accounts.RANKING_PATIENCE_S", 0)
    client.force_login(guest := Player.objects.create_guest())
    for time_ms in (9000, 8000, 7000, 6000, 5000):
        finish(guest, time_ms=time_ms)
    sign_up(client)
    ranked = guest.seats.exclude(entrant="")
    assert set(ranked.values_list("time_ms", flat=True)) == {5000, 6000}
    revisions.rank_leftovers()
    assert ranked.count() == 5
