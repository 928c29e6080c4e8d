"""Whatever changes a cached page changes its version."""

import pytest

from games.models import MazeLayout
from games.results import revisions
from tests.support.results import account, finish, guest, standard_layout

pytestmark = pytest.mark.django_db

BOARDS = ["/leaderboards/?game=mall", "/records/?game=mall", "/api/v1/leaderboards/mall/"]
PAGES = [*BOARDS, "/players/ann/"]


def shown(client, text, pages=PAGES):
    return {text in client.get(page).text for page in pages}


@pytest.mark.parametrize("make", [account, guest])
def test_a_team_mates_new_name_and_their_deletion_show_at_once(client, make):
    finish(account("ann"), mate := make("bobby"), game="mall")
    assert shown(client, "bobby") == {True}
    mate.username = "robert"
    mate.save()
    assert shown(client, "robert") == {True}
    mate.delete()
    assert shown(client, "Former player") == {True}


def test_a_void_and_a_restore_show_at_once(client):
    match = finish(account("ann"), game="mall")
    pages = [*BOARDS, "/api/v1/players/ann/"]
    assert shown(client, match.id, pages) == {True}
    revisions.void(match, "Scripted")
    assert shown(client, match.id, pages) == {False}
    revisions.restore(match)
    assert shown(client, match.id, pages) == {True}


def test_a_layouts_new_title_shows_at_once(client):
    mine = MazeLayout.objects.create(slug="mine", title="Hedges")
    finish(account("ann"), layout=mine.publish(standard_layout().value))
    assert "Hedges" in client.get("/players/ann/").text
    mine.title = "Bushes"
    mine.save_change("title")
    assert "Bushes" in client.get("/players/ann/").text


def test_viewers_who_share_a_cached_board_each_see_their_own_row_marked(client):
    runs = {player: finish(player) for player in map(account, ("ann", "bob"))}
    for player, match in runs.items():
        client.force_login(player)
        [_before, marked] = client.get("/leaderboards/").text.split('class="mine"')
        assert match.id in marked.partition("</tr>")[0]
    client.logout()
    assert 'class="mine"' not in client.get("/leaderboards/").text
