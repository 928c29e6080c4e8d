"""Lobbies, parties and the queue speak in everyday words, and not in those of the rules."""

import re

import pytest

from mazesite import catalogues
from tests.languages.test_catalogues import marked_texts

JARGON = re.compile(r"(?<!%\()\b(deal|hand|seat|pace|flip|twist|layout|ticket)(s|ed)?\b", re.I)
FOR_PLAYERS = re.compile(r"/(lobbies|parties|queue)/|^lobbies/(lobby|tables/access)|/pages/")


@pytest.mark.parametrize("domain", catalogues.SUFFIXES)
def test_no_term_of_the_rules_is_on_a_page_where_people_meet(domain):
    texts = [
        str(message.id)
        for message in marked_texts(domain)
        if any(FOR_PLAYERS.search(place) for place, _line in message.locations)
    ]
    assert texts
    assert [text for text in texts if JARGON.search(text)] == []
