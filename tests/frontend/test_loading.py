"""A page is small on the line, and names the files of the matches that it leads to."""

import gzip
import re

import pytest

pytestmark = pytest.mark.django_db


def static_files(page):
    return set(re.findall(r'(?:href|src)="/static/\w+/([^"]+)"', page.text))


def match_pages(client):
    return client.get("/maze/"), client.post("/tutorial/", follow=True)


def test_a_page_travels_compressed(client):
    page = client.get("/", headers={"Accept-Encoding": "gzip"})
    assert "Play maze games together" in gzip.decompress(page.content).decode()


def test_the_home_page_fetches_both_games_ahead(client):
    home = client.get("/")
    for page in match_pages(client):
        assert static_files(page) <= static_files(home)
