"""Every text that a player reads is marked, in each catalogue, translated, and fit to be filled."""

import re
from collections import Counter
from functools import cache

import pytest
from babel.messages import Message
from django.conf import settings
from django.utils.translation import to_locale

from mazesite import catalogues
from mazesite.static_files import PROJECT_ROOT
from tests.languages import unmarked

LOCALES = [to_locale(code) for code, _name in settings.LANGUAGES[1:]]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.?")
FIELD = re.compile(r"\{[\w:,]*\}")  # of `str.format`
MARKUP = re.compile(r"<[^>]*>|[<>\"]")  # a straight quote would end an attribute
NUMBER_WORDS = {"ar": (0, 1, 2)}  # the forms that may say "no", "one" or "two" with no figure

FINDERS = {".py": unmarked.in_python, ".js": unmarked.in_script}
# Their English is for programmers and operators.
NOT_FOR_PLAYERS = (
    *("mazesite/backups/", "mazesite/cli.py", "mazesite/environment.py", "mazesite/serving/"),
    *("mazesite/settings.py", "lobbies/live/metrics.py", "lobbies/live/database_threads.py"),
    *("games/api/cors.py", "games/api/errors.py", "games/api/parsers.py"),
    "games/results/backfill.py",  # an upgrade's progress
    "frontend/static/frontend/js/magic-maze/art/paths.js",  # SVG paths only look like words
)
NOT_TRANSLATED = {
    *("Office 97", "Invalid enum value", "Invalid enum value "),  # a format, and msgspec's words
    "Can moderate the gallery",  # Django stores the names of permissions
    *("Mazesite", "· Mazesite", "Magic Maze", "Bot ", "Former staff ", "Ada", "Bo"),  # names
    "Samsung Internet",  # a browser
    *("Escape", "LB", "RB", "LT", "RT", "Select", "Select, RT", "Start"),  # keys and buttons
    *("User-agent: ", "User-agent: *", "Allow: ", "Allow: /", "Disallow: /"),  # robots.txt
    *("Bearer ", "Send JSON in text frames.", "Too many sockets are open."),  # for programs
    *(
        "Ended then or later.",
        "Ended before then.",
        "The caller's own row, on whichever page it is.",
        "The filters that do not fit the game or each other, each with why.",
    ),
}

marked_texts = cache(catalogues.marked_texts)


def faults_of(message, locale, forms):
    english = message.id if message.pluralizable else [message.id]
    translations = message.string if message.pluralizable else [message.string]
    lacks_a_form = message.pluralizable and len(translations) != forms
    if message.fuzzy or lacks_a_form or not all(translations):
        yield "missing"
        return
    wanted = Counter(PLACEHOLDER.findall(english[-1]))
    for form, text in enumerate(translations):
        found = Counter(PLACEHOLDER.findall(text))
        may_lack = message.pluralizable and form in NUMBER_WORDS.get(locale, ())
        if found - wanted or (wanted - found).total() > may_lack:
            yield "placeholder"
        if set(FIELD.findall(text)) != set(FIELD.findall(english[-1])):
            yield "placeholder"
        if sorted(MARKUP.findall(text)) != sorted(MARKUP.findall(english[-1])):
            yield "markup"


def test_each_language_has_a_folder():
    assert sorted(LOCALES) == sorted(path.name for path in settings.CATALOGUES.glob("[a-z]*"))


@pytest.mark.parametrize("domain", catalogues.SUFFIXES)
@pytest.mark.parametrize("locale", LOCALES)
def test_a_catalogue_is_up_to_date_and_whole(locale, domain):
    catalogue = catalogues.read(locale, domain)
    held, marked = (
        {(each.context, each.id) for each in texts if each.id}
        for texts in (catalogue, marked_texts(domain))
    )
    assert held == marked, "Run `python -m mazesite.catalogues`."
    faults = [
        (fault, each.id)
        for each in catalogue
        for fault in faults_of(each, locale, catalogue.num_plurals)
        if each.id
    ]
    assert faults == []


def test_each_placeholder_is_one_that_its_filler_knows():
    """The scripts' `format` has only one form, and a plural's forms are all filled alike."""
    known = {"django": r"%(\(\w+\))?[sd%]", "djangojs": r"%\(\w+\)s"}
    for domain, form in known.items():
        for text in (each.id for each in marked_texts(domain) if each.id):
            found = PLACEHOLDER.findall("".join(text))
            assert all(re.fullmatch(form, each) for each in found), text


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Hi", "", "missing"),
        (("%(n)s step", "%(n)s steps"), ("%(n)s Schritt", ""), "missing"),
        (("%(n)s step", "%(n)s steps"), ("%(n)s Schritt",), "missing"),
        (("%(n)s step", "%(n)s steps"), ("%(n)s Schritt", "Schritte"), "placeholder"),
        ("Hi %(name)s", "Hallo %(Name)s", "placeholder"),
        ("Hi %(name)s", "Hallo %(name)", "placeholder"),
        ("Hi %(name)s", "Hallo %(name)d", "placeholder"),
        ("Hi %s", "Hallo %s %s", "placeholder"),
        ("Hi {name}", "Hallo {Name}", "placeholder"),
        ("Hi", "100 % hallo", "placeholder"),
        ("<b>Hi</b>", "<b>Hallo<b>", "markup"),
        ("Hi", '"Hallo"', "markup"),
    ],
)
def test_a_broken_translation_is_noticed(english, translation, fault):
    assert list(faults_of(Message(english, translation), "de", 2)) == [fault]


def test_no_text_for_players_is_left_unmarked():
    found = [
        (name, text)
        for domain in catalogues.SUFFIXES
        for name in catalogues.sources(domain)
        if not (catalogues.is_for_staff(name) or name.startswith(NOT_FOR_PLAYERS))
        for path in [PROJECT_ROOT / name]
        for text in FINDERS.get(path.suffix, unmarked.in_template)(path.read_text("utf-8"))
        if text not in NOT_TRANSLATED
    ]
    assert found == []


@pytest.mark.parametrize(
    ("find", "code", "text"),
    [
        (unmarked.in_template, '<p>{% translate "Hi" %} {{ name }} again</p>', "again"),
        (unmarked.in_template, '<a title="Go on">{{ name }}</a>', "Go on"),
        (unmarked.in_template, "{% block title %}Home{% endblock %}", "Home"),
        (unmarked.in_template, '{{ name|default:"Nobody" }}{{ it|default:_("Yes") }}', "Nobody"),
        (unmarked.in_script, 'say(gettext("Go!"), "Time is up.")', "Time is up."),
        (unmarked.in_script, 'tag.textContent = "away"', "away"),
        (unmarked.in_script, "say(`${name} has left.`)", "has left."),
        (unmarked.in_python, 'Refusal("blocked", "A wall is there.")', "A wall is there."),
        (unmarked.in_python, 'LobbyError("full", f"It takes {n}.", _("No room."))', "It takes "),
    ],
)
def test_an_unmarked_text_is_noticed(find, code, text):
    assert find(code) == [text]
