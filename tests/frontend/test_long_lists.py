"""Blocks and mutes have a cap, and are shown a page at a time."""

import pytest

from games.models import Player
from games.models.relationship import Block
from lobbies.models import Mute
from tests.support.results import account

pytestmark = pytest.mark.django_db


@pytest.fixture
def me(client):
    client.force_login(player := account("ann"))
    account("bob")
    return player


@pytest.fixture
def crowd():
    names = [f"other{number:03}" for number in range(500)]
    return Player.objects.bulk_create(Player(username=n, sound_key=n, sight_key=n) for n in names)


def test_blocks(client, me, crowd, django_assert_max_num_queries):
    Block.objects.bulk_create(Block(player=me, other=other) for other in crowd)
    page = client.post("/accounts/friends/", {"do": "block", "player": "bob"}, follow=True)
    assert ("is full" in page.text, Block.objects.count()) == (True, 500)
    assert list(page.context["blocked"]) == crowd[:20]
    with django_assert_max_num_queries(60):
        assert "other499" in client.get("/accounts/friends/?page=25").text


def test_mutes(client, me, crowd):
    Mute.objects.bulk_create(Mute(listener=me, speaker=other) for other in crowd)
    answer = client.post("/accounts/muted/", {"mute": "bob"})
    assert (answer.status_code, Mute.objects.count()) == (409, 500)
    assert "other499" not in client.get("/accounts/muted/").text
    assert "other499" in client.get("/accounts/muted/?page=10").text
