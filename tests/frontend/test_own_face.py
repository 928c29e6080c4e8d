"""A site's own name and texts, what it says that it stores, and what search engines may read."""

import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings as shipped
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from frontend import scenes
from frontend.middleware.robots import INDEXED
from frontend.templatetags.results import share_text
from games.accounts import site_profile, tidying
from games.models import Player, SiteProfile
from mazesite import environment
from tests.support.cast import OPEN_PAGES, make_cast
from tests.support.results import solved_maze

pytestmark = pytest.mark.django_db

NAME, ESCAPED = "Oak & <Elm>", "Oak &amp; &lt;Elm&gt;"
FORM = "/admin/games/siteprofile/"


def test_the_name_is_on_every_page_and_in_the_app(client, settings):
    settings.SITE_NAME = NAME
    _sessions, names = make_cast()
    pages = [client.get(path.format(**names)).text for path in [*OPEN_PAGES, "/players/host/"]]
    pages += [client.get("/offline/").text, render_to_string("500.html")]
    for page in (each for each in pages if "<title>" in each):
        assert re.search(f" {ESCAPED}( admin)?</title>", page)
        assert "Mazesite" not in page
        assert 'class="wordmark"' not in page
    assert f'content="host on {ESCAPED}. ' in pages[-3]
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert client.get("/previews/maze.png").content == scenes.preview("maze", NAME)


def test_a_preview_spells_the_name_or_none_but_never_another():
    names = ("Mazesite", "École", "Oak", "x" * environment.MAX_NAME_LENGTH, "迷宫")
    assert len({scenes.preview("maze", name) for name in names}) == len(names)


def test_the_name_is_in_mails_and_shared_results(client, settings, mailoutbox):
    settings.SITE_NAME = NAME
    ann = Player.objects.create_user("ann", "ann@example.org", "a password")
    client.post(reverse("password-reset"), {"email": ann.email})
    assert mailoutbox[0].subject == f"Your {NAME} password"
    assert f"for ann on {NAME}." in mailoutbox[0].body
    assert share_text(solved_maze(ann).seats.get()).startswith(f"{NAME} daily maze")


def test_a_name_is_one_short_line(monkeypatch):
    monkeypatch.setenv("MAZESITE_NAME", "Oak\nSchool")
    assert environment.site_name() == "Oak School"
    monkeypatch.setenv("MAZESITE_NAME", "x" * 61)
    with pytest.raises(ImproperlyConfigured, match="MAZESITE_NAME"):
        environment.site_name()


def test_a_hosts_texts_are_shown_as_text(client, admin_client):
    pages = {
        "announcement": "/",
        "contact": reverse("password-reset"),
        "about": "/about/",
        "house_rules": "/about/",
        "privacy": "/privacy/",
    }
    assert admin_client.post(FORM, {field: f"<b>{field}" for field in pages}).status_code == 302
    for field, path in pages.items():
        assert f"&lt;b&gt;{field}" in client.get(path).text
    admin_client.post(FORM, {"initial-announcement": "<b>announcement"})
    assert 'class="announcement"' not in client.get("/").text
    assert SiteProfile.load().about == "<b>about"  # which that page had not seen


def test_a_text_that_is_too_long_is_refused_and_kept_in_the_form(admin_client):
    page = admin_client.post(FORM, {"announcement": "x" * 301, "about": "Our club"}).text
    assert "at most 300 characters" in page
    assert "Our club" in page
    assert not SiteProfile.objects.exists()


def test_the_contact_comes_from_the_setting_until_the_admin_has_one(client, settings):
    settings.CONTACT = "Sam"
    assert "Whom to ask: Sam" in client.get("/about/").text
    SiteProfile.store(contact="Kim")
    assert "Whom to ask: Kim" in client.get("/privacy/").text


def test_a_page_makes_no_query_for_the_announcement(client):
    SiteProfile.store(announcement="Finals on Friday")
    site_profile.refresh()
    with CaptureQueriesContext(connection) as queries:
        assert "Finals on Friday" in client.get("/").text
    assert "siteprofile" not in str(queries.captured_queries)


@pytest.mark.parametrize("language", dict(shipped.LANGUAGES))
def test_privacy_follows_the_settings_in_each_language(client, settings, monkeypatch, language):
    settings.KEEP_GUESTS_DAYS, settings.KEEP_GUESTS_WITH_NO_RESULT_DAYS = 451, 452
    settings.KEEP_BACKUPS = 453
    monkeypatch.setattr("lobbies.upkeep.tidying.KEEP", timedelta(days=454))
    page = client.get("/privacy/", headers={"Accept-Language": language}).text
    assert re.findall(r"\b45\d\b", page.partition("<dl")[2]) == ["451", "452", "454", "453"]
    assert ("What is stored" in page) == (language == "en-gb")


def test_privacy_tells_of_no_mail_and_no_daily_backups(client, settings):
    settings.KEEP_BACKUPS = 0
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    page = client.get("/privacy/").text
    assert "sends no mail" in page
    assert "Daily copies" not in page


def test_a_wrong_password_is_forgotten_when_privacy_says(client):
    client.post("/accounts/login/", {"username": "ann", "password": "wrong"})
    tidying.delete_stale_rows()
    assert AccessAttempt.objects.update(attempt_time=timezone.now() - shipped.AXES_COOLOFF_TIME)
    tidying.delete_stale_rows()
    assert not AccessAttempt.objects.exists()


def is_indexed(answer):
    return "X-Robots-Tag" not in answer and 'content="noindex"' not in answer.text


def test_search_engines_get_the_general_pages(client):
    rules = client.get("/robots.txt").text.partition("User-agent: *\n")[2].splitlines()
    assert rules[-1] == "Disallow: /"
    for path in INDEXED:
        assert f"Allow: {path}$" in rules
        answer = client.get(path)
        assert (answer.status_code, is_indexed(answer)) == (200, True)


def test_and_none_with_a_name(client):
    _sessions, names = make_cast()
    for path in [*OPEN_PAGES, "/players/host/", "/api/v1/players/host/", "/parties/{party}/"]:
        answer = client.get(path.format(**names))
        assert not is_indexed(answer) or (path in INDEXED and ">host<" not in answer.text), path
    assert ">host<" in client.get("/").text
