"""A page names the files that it needs, and those of the matches that it leads to."""

import re

import pytest
from django.contrib.staticfiles import finders

pytestmark = pytest.mark.django_db


def static_files(page):
    return set(re.findall(r'(?:href|src)="/static/\w+/([^"]+)"', page.text))


def match_pages(client):
    return client.get("/maze/"), client.post("/tutorial/", follow=True)


def test_a_page_names_the_imports_of_imports(client):
    named = static_files(client.get("/maze/"))
    assert {"frontend/js/maze/live-match.js", "frontend/js/live/server-clock.js"} <= named
    assert not any("magic-maze" in name for name in named)


def test_a_page_names_only_files_that_exist_and_none_that_hold_only_types(client):
    for page in match_pages(client):
        named = static_files(page)
        assert all(map(finders.find, named))
        assert not any(name.endswith("types.js") for name in named)


def test_the_home_page_fetches_both_games_ahead(client):
    home = client.get("/")
    ahead = re.search(r'name="fetch-ahead"[^>]* content="([^"]+)"', home.text)[1].split()
    for page in match_pages(client):
        assert static_files(page) - {*ahead, *static_files(home)} == set()
