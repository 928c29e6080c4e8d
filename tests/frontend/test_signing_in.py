"""Authenticator apps, the list of sessions, and the door of a site for members."""

import io
from base64 import b32decode

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django_otp.oath import totp
from django_otp.plugins.otp_static.models import StaticToken

from games.accounts import authenticators, browsers, tidying
from games.models import ApiToken, InvitationLink, Login, Player
from lobbies.models import PartyTable
from lobbies.parties import hosting, members, site_access
from tests.support.cast import make_cast
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

ANNA = {"username": "anna", "password": PASSWORD}
CODE = "/accounts/login/code/"


@pytest.fixture
def anna():
    return Player.objects.create_user(**ANNA)


def is_in(client):
    return client.get("/accounts/").status_code == 200


def logged_in(browser="Firefox/140"):
    client = Client(headers={"User-Agent": browser})
    client.post("/accounts/login/", ANNA)
    return client


def add_app(client, path="/accounts/authenticator/"):
    key = b32decode(client.get(path).context["secret"])
    assert "codes" not in client.post(path, ANNA | {"code": "wrong"}).context
    code = f"{totp(key):06}"
    return code, client.post(path, ANNA | {"code": code}).context["codes"]


def test_adding_an_app_takes_the_password_if_there_is_one(anna, client):
    def try_to_add(**fields):
        key = b32decode(client.get("/accounts/authenticator/").context["secret"])
        client.post("/accounts/authenticator/", {"code": f"{totp(key):06}", **fields})
        return authenticators.has_one(anna)

    client.force_login(anna)
    assert not try_to_add()
    assert not try_to_add(password="a guess")
    anna.set_unusable_password()
    anna.save()
    client.force_login(anna)
    assert try_to_add()


def test_adding_an_app_revokes_the_tokens_that_were_made_without_it(anna):
    token = ApiToken.objects.issue(anna)
    add_app(logged_in())
    assert ApiToken.objects.find(token) is None


def test_what_is_stored_of_a_recovery_code_does_not_log_in(anna, settings):
    settings.OTP_STATIC_THROTTLE_FACTOR = 0
    _used, spare = add_app(logged_in())
    stored = StaticToken.objects.values_list("token", flat=True)
    assert [authenticators.accepts(anna, each) for each in stored] == [False] * 10
    assert authenticators.accepts(anna, spare[0].replace("-", " "))


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_a_password_alone_neither_logs_in_nor_merges_a_guest(anna, client, path):
    Player.objects.update(is_staff=True)
    _used, spare = add_app(logged_in())
    client.post("/maze/")
    assert client.post(path, ANNA).url == CODE
    assert not is_in(client)
    assert Player.objects.filter(is_guest=True).exists()
    client.post(CODE, {"code": spare[0].upper()})
    assert is_in(client)
    assert not Player.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_a_code_works_once(anna, client, kind):
    used, spare = add_app(logged_in())
    assert client.post("/api/v1/token/", ANNA | {"code": spare[0]}).status_code == 200
    again = used if kind == "app" else spare[0]
    assert client.post("/api/v1/token/", ANNA | {"code": again}).status_code == 400


def test_a_new_password_ends_a_waiting_login_and_keeps_the_app(anna, client):
    _used, spare = add_app(logged_in())
    waiting = logged_in()
    anna.refresh_from_db()
    anna.set_password(PASSWORD)
    anna.save()
    waiting.post(CODE, {"code": spare[0]})
    assert not is_in(waiting)
    assert not is_in(logged_in())


def test_staff_of_a_public_site_must_add_an_app_and_can_be_rescued(anna, client, settings):
    earlier = logged_in()
    Player.objects.update(is_staff=True)
    settings.SITE_URL = "https://testserver"
    assert earlier.get("/admin/").url == "/accounts/authenticator/"
    assert client.post("/api/v1/token/", ANNA).status_code == 400
    assert client.post("/admin/login/", ANNA).url == CODE
    assert not is_in(client)
    add_app(client, CODE)
    assert client.get("/admin/").status_code == 200
    assert not is_in(earlier)
    call_command("removeauthenticator", "anna", stdout=io.StringIO())
    assert "secret" in logged_in().get(CODE).context


def test_removing_an_app_takes_a_code(anna):
    client = logged_in()
    _used, spare = add_app(client)
    client.get("/accounts/authenticator/")
    assert not is_in(logged_in())
    client.post("/accounts/authenticator/", {"code": spare[0]})
    assert is_in(logged_in())


def test_an_account_lists_its_sessions_and_ends_the_others(anna):
    here, there = logged_in("Firefox/140"), logged_in("Safari/605")

    def listed():
        return {each.browser for each in here.get("/accounts/sessions/").context["logins"]}

    assert listed() == {"Firefox", "Safari"}
    here.post("/accounts/sessions/")
    assert listed() == {"Firefox"}
    assert not is_in(there)


def test_a_browser_is_forgotten_once_it_has_logged_out(anna):
    logged_in("Firefox/140")
    logged_in("Safari/605").post("/accounts/logout/")
    tidying.delete_stale_rows()
    assert Login.objects.get().browser == "Firefox"


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        ("(Windows NT 10.0; Win64; x64) Chrome/140.0 Safari/537.36 Edg/140.0", "Edge · Windows"),
        ("(Linux; Android 10; K) Chrome/140.0 Mobile Safari/537.36", "Chrome · Android"),
        ("(iPhone; CPU iPhone OS 18_6 like Mac OS X) Mobile/15E148 Safari/604", "Safari · iPhone"),
        ("curl/8.14", ""),
    ],
)
def test_a_device_has_a_short_name(user_agent, name):
    assert browsers.describe(user_agent) == name


def test_a_new_password_by_mail_still_needs_a_code(anna, client):
    add_app(logged_in())
    anna.refresh_from_db()
    uid, token = urlsafe_base64_encode(b"%d" % anna.pk), default_token_generator.make_token(anna)
    form, new = client.get(f"/accounts/reset/{uid}/{token}/").url, PASSWORD + "!"
    client.post(form, {"new_password1": new, "new_password2": new})
    assert client.post("/accounts/login/", ANNA | {"password": new}).url == CODE
    assert not is_in(client)


@pytest.mark.parametrize("change", [{}, {"is_revoked": True}, {"expires_at": timezone.now()}])
def test_an_invitation_works_until_it_expires_or_is_revoked(client, settings, change):
    settings.ACCESS = "invite"
    link = InvitationLink.objects.create(label="Class 7")
    assert client.get(f"/accounts/join/{link.key}/").url == "/accounts/signup/"
    InvitationLink.objects.update(label="Changed", **change)
    client.post("/accounts/signup/", ANNA | {"password1": PASSWORD, "password2": PASSWORD})
    assert is_in(client) == (not change)


def test_an_admin_is_shown_an_invitations_link(client):
    client.force_login(Player.objects.create_superuser("anna"))
    link = InvitationLink.objects.create(label="Class 7")
    assert f"/accounts/join/{link.key}/" in client.get("/admin/games/invitationlink/").text


def test_a_guest_gets_into_the_matches_of_their_own_party_alone(settings):
    _sessions, names = make_cast()
    settings.ACCESS = "invite"
    guest, stranger = (Player.objects.create_guest() for _ in "12")
    party = hosting.create(Player.objects.get(username="spectator"), {"game": "mall"})
    members.join(party, guest)
    PartyTable.objects.create(party=party, match_id=names["won"], round=1, number=1)
    for path in ["/matches/{}/", "/ws/matches/{}/", "/api/v1/matches/{}/events/"]:
        assert site_access.admits(guest, path.format(names["won"]))
        assert not site_access.admits(stranger, path.format(names["won"]))
        assert not site_access.admits(guest, path.format(names["match"]))
    assert not site_access.admits(guest, f"/matches/{names['won']}/challenge/")
