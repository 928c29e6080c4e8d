"""A lobby's shared screen, as the server draws it."""

import re

import pytest

from games.models import Player
from lobbies.lobby import actions
from lobbies.parties import hosting
from tests.lobbies.tables import lobby_of, run_out, seated


def screen_of(client, lobby):
    answer = client.get(f"/lobbies/{lobby.code}/screen/")
    assert answer.status_code == 200
    return answer.text.partition("<main")[2]


def show_in(html):
    return html.partition('id="tv-show"')[2].partition('id="tv-result"')[0]


def nobody_may_watch(_match, player):
    return player is not None


def test_it_needs_no_account_and_shows_the_way_in_and_who_has_joined(cast, client):
    lobby = lobby_of(cast, "ann ben", private=True)
    html = screen_of(client, lobby)
    assert re.findall(r'<bdi translate="no">(\w+)', html) == ["ann", "ben"]
    assert "data:image/svg+xml" in html
    assert f"<b>{lobby.code}</b>" in html
    assert Player.objects.count() == len(cast)
    typed = client.get(f"/lobbies/{lobby.code.lower()}/screen/")
    assert typed.url == f"/lobbies/{lobby.code}/screen/"


@pytest.mark.parametrize("game", ["mall", "tabletop", "race"])
def test_it_follows_the_lobby_and_leaves_a_match_alone_until_the_next(cast, client, game):
    lobby = lobby_of(cast, "ann ben", game=game)
    first = actions.start(lobby, cast["ann"])
    during = screen_of(client, lobby)
    assert f'data-match-id="{first.id}"' in show_in(during)

    actions.join(lobby, cast["cat"], ready=True)
    run_out(run_out(first))
    after = screen_of(client, lobby)
    assert show_in(after) == show_in(during)
    assert re.search(r'id="tv-result"[^>]*>\s*<h2>', after)

    second = actions.start(lobby, cast["ann"])
    assert f'data-match-id="{second.id}"' in show_in(screen_of(client, lobby))


def test_it_is_the_same_whoever_is_logged_in(cast, client):
    lobby = lobby_of(cast, "ann ben", game="race")
    run_out(run_out(actions.start(lobby, cast["ann"])))
    for_nobody = screen_of(client, lobby)
    client.force_login(cast["ann"])
    assert screen_of(client, lobby) == for_nobody


def test_it_shows_no_match_that_a_stranger_may_not_watch(cast, client, settings):
    lobby = lobby_of(cast, "ann ben")
    match = actions.start(lobby, cast["ann"])
    settings.MATCH_GUARDS = [f"{__name__}.nobody_may_watch"]
    client.force_login(cast["ann"])
    assert match.id not in screen_of(client, lobby)


def test_a_party_has_no_such_screen(cast, client):
    party = hosting.create(cast["ann"], {"game": "race"})
    assert client.get(f"/lobbies/{party.code}/screen/").status_code == 404


def test_a_device_that_becomes_the_screen_gives_up_its_seat_but_never_a_match(cast, client):
    def become_screen(name):
        client.force_login(cast[name])
        answer = client.post(f"/lobbies/{lobby.code}/do/", {"do": "screen"})
        assert answer.url == f"/lobbies/{lobby.code}/screen/"

    lobby = lobby_of(cast, "ann")
    become_screen("ann")
    assert seated(lobby) == []
    actions.join(lobby, cast["ben"], ready=False)
    actions.start(lobby, cast["ben"])  # as the host
    become_screen("ben")
    assert seated(lobby) == ["ben"]


def test_only_a_player_of_a_lobbys_match_is_offered_a_controller(cast, client):
    match = actions.start(lobby_of(cast, "ann ben"), cast["ann"])
    for name, is_offered in (("ben", True), ("cat", False)):
        client.force_login(cast[name])
        assert ("Controller for the TV" in client.get(match.get_absolute_url()).text) == is_offered
