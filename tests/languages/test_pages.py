"""Which language a page comes in, and that it is then wholly in that one."""

import re
from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest
from django.test import Client
from django.utils import translation

from frontend.templatetags.durations import duration
from games.accounts import languages, moderation, relationships
from games.accounts.limits import LimitReachedError
from games.models import Player
from lobbies.lobby import actions
from lobbies.social.invitations import invite
from tests.support.audited_pages import IN_PLAY, PAGES, RESULT
from tests.support.cast import make_cast

pytestmark = pytest.mark.django_db

FOR_READERS = {"lang", "dir", "title", "alt", "placeholder", "content", "label", "aria-label"}
FOR_READERS |= {"aria-current", "data-confirm", "data-no-chat"}
DECIMAL_COMMA = r".*\d,\d.*"
NAMES = {
    *("Mazesite", "Magic", "Maze", "Kasper", "Lapp", "Sit", "Down", "English", "Deutsch"),
    "Cookie",  # Chinese writes it so
    *("Excel", "Pac", "Man", "micromouse", "xlsx", "ods", "Schema", "Shift", "Delete"),
    *("Old", "Town", "Arcade", "Four", "Colours", "Mall"),  # the titles of tile sets
    *("Bot", "Cy", "Dot", "Standard", "Grand", "Galleries", "Start", "Select", "testserver"),
}


def reader(language, player=None):
    client = Client(headers={"Accept-Language": language})
    if player:
        client.force_login(player)
    return client


def speaking(language):
    return translation.override(languages.prepared(language))


class Page(HTMLParser):
    """What people read on it, and what only the browser does."""

    def __init__(self, html):
        super().__init__()
        self.words, self.values = [], []
        self.feed(re.sub(r"<(script|kbd|code)\b.*?</\1>", "", html, flags=re.S))

    def handle_starttag(self, tag, attributes):
        self.values += [value for name, value in attributes if value and name not in FOR_READERS]

    def handle_data(self, text):
        self.words += re.findall(r"\b[a-z]{2,}\b|\b[A-Z][a-z]+\b", re.sub(r"http\S+", "", text))

    def values_like(self, pattern):
        return [value for value in self.values if re.fullmatch(pattern, value)]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        *[("es-MX,en;q=0.5", "es"), ("de-AT", "de"), ("ar-EG", "ar"), ("en-US,de;q=0.9", "en-gb")],
        *[("pt", "pt-br"), ("pt-PT", "pt-br"), ("zh-CN", "zh-hans"), ("zh-TW", "zh-hans")],
        *[("ja,fr;q=0.3", "fr"), ("ja", "en-gb"), ("", "en-gb"), ("../..;q=x", "en-gb")],
    ],
)
def test_the_browsers_language_decides_and_only_its_texts_are_loaded(asked, given):
    answer = reader(asked).get("/rules/maze/")
    direction = ' dir="rtl"' if given == "ar" else ""
    assert f'<html lang="{given}"{direction}>' in answer.text
    assert answer["Content-Language"] == given
    assert {"Accept-Language", "Cookie"} <= set(answer["Vary"].split(", "))
    loaded = re.findall(r'src="/language/\w+/([\w-]+)\.js"', answer.text)
    assert loaded == ([] if given == "en-gb" else [given])


def test_the_scripts_texts_follow_their_address_and_not_the_reader():
    address = re.search(r"/language/\S+\.js", reader("de").get("/").text)[0]
    answer = reader("fr").get(address)
    assert ('"north": "Norden"' in answer.text, '"nord"' in answer.text) == (True, False)
    assert "immutable" in answer["Cache-Control"]
    assert reader("de").get(address.replace("de.js", "xx.js")).status_code == 404


def test_the_switch_leads_back_overrides_the_browser_and_is_remembered():
    client, page = reader("fr"), "http://testserver/leaderboards/?game=sprint"
    answer = client.post("/language/", {"language": "de"}, headers={"Referer": page})
    assert answer.url == page
    assert answer.cookies["django_language"]["max-age"] == 365 * 24 * 3600
    for unknown in ("xx", "ja", ""):
        assert client.post("/language/", {"language": unknown}).status_code == 404
    foreign = client.post("/language/", {"language": "es"}, headers={"Origin": "http://other"})
    assert foreign.status_code == 403
    assert "Bestenlisten" in client.get(page).text
    assert '<html lang="en-gb"' in client.get("/admin/login/").text


def test_every_page_has_the_switch_no_english_left_and_the_same_links_and_figures():
    """English goes first, so whatever is cached for it would show in the others."""
    sessions, names = make_cast()
    visits = [(role, path) for role in ("anonymous", "player", "host") for path in PAGES[role]]
    for role, path in [*visits, ("host", IN_PLAY), ("host", RESULT), ("host", "/")]:
        if path.startswith(("/admin/", "/api/")):
            continue
        pages = []
        for language in ("en", "de", "zh"):
            client = reader(language)
            client.cookies["sessionid"] = sessions[role]
            html = client.get(path.format(**names), follow=True).text
            assert 'action="/language/"' in html or path in (RESULT, "/offline/"), path
            pages.append(Page(html))
        english, german, chinese = pages
        assert set(chinese.words) - NAMES - set(sessions) == set(), path
        assert english.values_like(r"/[a-z/-]*") == german.values_like(r"/[a-z/-]*"), path
        assert len(english.values_like(DECIMAL_COMMA)) == len(german.values_like(DECIMAL_COMMA)), (
            path
        )


def test_the_api_keeps_its_codes_and_fields():
    english, german = (
        reader(language).post("/api/v1/accounts/", {"username": "a b"}, "application/json").json()
        for language in ("en", "de")
    )
    assert english["code"] == german["code"] == "invalid"
    assert english["fields"].keys() == german["fields"].keys() == {"username", "password"}
    assert english["message"] != german["message"]
    assert all(texts != german["fields"][name] for name, texts in english["fields"].items())

    code = actions.create(Player.objects.create_user("ann"), {"game": "mall"}).code
    for path in (f"lobbies/{code}/", "players/ann/", "leaderboards/maze/", "stats/", "tile-sets/"):
        english, german = (reader(each).get(f"/api/v1/{path}").json() for each in ("en", "de"))
        assert english == german


def test_a_notice_is_in_its_readers_language_and_not_its_senders():
    ann, ben = map(Player.objects.create_user, ("ann", "ben"))
    relationships.follow(ann, ben)
    with speaking("fr"):
        invite(actions.create(ann, {"game": "mall"}), ann, ben)
        moderation.ban(ben, "Spam", datetime(2100, 3, 1, 14, 5, tzinfo=UTC))
        moderation.lift_ban(ben)
    assert (
        "ann lädt dich zu einer Partie ein: Passage."
        in reader("de", ben).get("/accounts/notices/").text
    )
    assert "\u2068ann\u2069" in reader("ar", ben).get("/accounts/notices/").text
    with speaking("fr"):
        moderation.ban(ben, "Spam", datetime(2100, 3, 1, 14, 5, tzinfo=UTC))
    with speaking("de"):
        assert "1. März 2100 14:05" in str(ben.notices.last())


def test_mail_is_in_the_language_of_whoever_asks_for_it(mailoutbox):
    Player.objects.create_user("ann", "ann@example.org", "a password")
    reader("de").post("/accounts/reset/", {"email": "ann@example.org"})
    [mail] = mailoutbox
    assert ("Passwort" in mail.subject, "Passwort" in mail.body) == (True, True)


def test_plurals_numbers_and_dates_are_local():
    with speaking("ar"):
        waits = [str(LimitReachedError(60 * minutes)) for minutes in (2, 5, 11)]
        assert duration(4210).startswith("4.21")
    assert [text.split("بعد ")[1] for text in waits] == ["دقيقتين.", "5 دقائق.", "11 دقيقة."]
    with speaking("de"):
        assert (duration(4210).split(), duration(125_300)) == (["4,21", "s"], "2:05,3")
    assert re.search(r"(tag|Mittwoch), \d+\. \w+ 20\d\d", reader("de").get("/daily/").text)


@pytest.mark.parametrize("language", ["es", "fr", "de", "pt-br", "zh-hans", "ar"])
@pytest.mark.parametrize(
    "sent",
    [
        {"username": "", "password1": "1234", "password2": "1234", "email": "nobody"},
        {"username": "x" * 200, "password1": "password", "password2": "other"},
        {"username": "a\0b", "password1": "", "password2": ""},
    ],
)
def test_what_django_says_of_a_form_is_translated_too(language, sent):
    def errors(in_language):
        page = reader(in_language).post("/accounts/signup/", sent).text
        return set(re.findall(r"<li>(.*?)</li>", page))

    english = errors("en")
    assert len(english) > 1
    assert errors(language) & english == set()
