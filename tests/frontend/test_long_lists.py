"""What a player can have many of has a cap, and is shown a page at a time."""

import pytest
from django.utils import timezone

from games.designs.layouts import LAYOUTS
from games.models import Player
from games.models.relationship import Block, Follow
from lobbies.lobby import actions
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
    with django_assert_max_num_queries(20):
        assert "other499" in client.get("/accounts/friends/?page=25").text


def test_mutes(client, me, crowd):
    Mute.objects.bulk_create(Mute(listener=me, speaker=other) for other in crowd)
    answer = client.post("/accounts/muted/", {"mute": "bob"})
    assert (answer.status_code, Mute.objects.count()) == (409, 500)
    assert "other499" not in client.get("/accounts/muted/").text
    assert "other499" in client.get("/accounts/muted/?page=10").text


def test_a_lobby_offers_the_first_friends_and_leads_to_the_rest(client, me, crowd):
    Follow.objects.bulk_create(Follow(player=me, other=other) for other in crowd[:30])
    Player.objects.filter(username="other029").update(seen_at=timezone.now())
    page = client.get(actions.create(me, {"game": "mall"}).get_absolute_url()).text
    assert [each.name for each in crowd[:30] if each.name not in page] == [
        each.name for each in crowd[19:29]
    ]
    assert "People I follow" in page
    assert client.get("/accounts/friends/").text.count("/invite/") == 30


def test_designs(client, me):
    oldest, *_others = [LAYOUTS.create_own(LAYOUTS.begin("empty"), me) for _ in range(25)]
    assert oldest.editor_url not in client.get("/workshop/mine/").text
    assert oldest.editor_url in client.get("/workshop/mine/?page=2").text


def test_a_download_makes_no_query_for_each_design(client, me, django_assert_max_num_queries):
    for _ in range(20):
        LAYOUTS.create_own(LAYOUTS.begin("empty"), me)
    with django_assert_max_num_queries(20):
        assert len(client.get("/accounts/data/history.json").json()["designs"]) == 20
