"""Wherever people meet a program, they can tell."""

import re

import pytest

from games.accounts import exports
from games.models import ApiToken, Player
from lobbies.parties import export
from tests.lobbies.parties import fresh, play, start
from tests.support.results import account


def marked_on(client, path):
    marks = r'>(\w+)</bdi>(?:(?!<bdi).)*?<span class="tag">program<'
    return set(re.findall(marks, client.get(path).text, re.DOTALL))


def join_by_token(client, path):
    token = ApiToken.objects.issue(account("solver"))
    return client.post(f"/api/v1{path}join/", headers={"Authorization": f"Token {token}"})


@pytest.mark.django_db
def test_in_a_lobby(client):
    lobby = client.post("/lobbies/", {"game": "mall"}).url
    seats = join_by_token(client, lobby).json()["seats"]
    assert [seat["program"] for seat in seats] == [False, True]
    assert marked_on(client, lobby) == {"solver"}


def test_at_a_party_before_during_and_after_a_round(client, party_of):
    party = party_of(["Ann", "Ben"], "race")
    join_by_token(client, f"/parties/{party.code}/")
    client.force_login(party.host)
    pages = [f"/parties/{party.code}/{page}/" for page in ("screen", "controls")]
    seen = [marked_on(client, page) for page in pages]
    party, [race] = start(fresh(party))
    seen += [marked_on(client, page) for page in pages]
    play(race)
    seen += [marked_on(client, page) for page in pages]
    assert seen == [{"solver"}] * 6


def test_in_a_partys_api_and_in_downloads(client, party_of):
    party = party_of(["Ann"], "race")
    join_by_token(client, f"/parties/{party.code}/")
    party, [race] = start(fresh(party))
    play(race)
    told = client.get(f"/api/v1/parties/{party.code}/").json()
    assert told["programs"] == ["solver"]
    for rows in ("standings", "overall", "season_overall"):
        assert [name for row in told[rows] for name in row["programs"]] == ["solver"]
    marks = {row[1]: row[-1] for row in export.as_table(party)}
    assert marks == {"Name": "program", "Ann": None, "solver": "program"}
    client.force_login(party.host)
    assert client.get(f"/parties/{party.code}/results/").text.count('"tag">program<') == 2
    history = exports.as_table(Player.objects.get(username="solver"))
    assert [row[-1] for row in history] == ["program", True]


@pytest.mark.service
def test_in_a_match_from_the_moment_that_a_token_opens_its_socket(site):
    host, late = site.sign_up(), site.sign_up()
    match = host.start_match([late], game="mall")
    with host.socket(match) as watching:
        assert [each["program"] for each in watching.first["players"]] == [True, False]
        with late.socket(match):
            players = watching.expect(type="players")["players"]
    assert [each["program"] for each in players] == [True, True]
