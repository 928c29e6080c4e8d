import codecs
import csv
import re
from io import BytesIO

import pytest
from openpyxl import load_workbook

from games.models import ApiToken, Player
from games.models.rating import RatingChange
from games.results import history, ratings
from lobbies.lobby import actions
from tests.support.client import PASSWORD
from tests.support.results import account, finish, guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann(client):
    player = account("ann", password=PASSWORD, email="ann@example.org")
    client.force_login(player)
    return player


@pytest.mark.parametrize("path", ["data/", "data/history.json", "tokens/", "delete/"])
def test_a_visitor_is_sent_to_log_in(client, path):
    assert client.get(f"/accounts/{path}").url.startswith("/accounts/login/")


def test_the_json_download_has_my_matches_and_nobody_elses_address(client, ann):
    bob = account("bob", email="bob@example.org")
    finish(bob)
    ours = finish(bob, ann, game="mall")
    response = client.get("/accounts/data/history.json")
    assert response["Content-Disposition"].startswith("attachment")
    assert response.json()["account"]["email"] == "ann@example.org"
    [match] = response.json()["matches"]
    assert (match["match"], match["time_ms"], match["players"]) == (ours.id, 5000, ["bob", "ann"])
    assert "bob@" not in response.text


@pytest.mark.parametrize("name", ["+SUM", "-2+3", "@cmd"])
def test_no_cell_of_the_csv_download_can_run_as_a_formula(client, ann, name):
    finish(account(name), ann, game="mall")
    [row] = csv.DictReader(
        client.get("/accounts/data/history.csv").content.decode("utf-8-sig").splitlines()
    )
    assert (row["players"], row["time_ms"]) == (f"'{name} / ann", "5000")


def test_a_token_is_shown_once_and_only_its_owner_can_revoke_it(client, ann):
    made = client.post("/accounts/tokens/", {"label": "My bot"})
    key = re.search(r'id="key" value="(\w+)"', made.text)[1]
    listed = client.get("/accounts/tokens/").text
    assert "My bot" in listed
    assert key not in listed
    bobs = ApiToken.objects.issue(account("bob"))
    for each in (key, bobs):
        client.post(f"/accounts/tokens/{ApiToken.objects.find(each).pk}/revoke/")
    assert ApiToken.objects.find(key) is None
    assert ApiToken.objects.find(bobs)


def test_deleting_takes_the_password_and_leaves_team_mates_their_match_and_lobby(client, ann):
    bob = account("bob")
    finish(ann)
    ours = finish(ann, bob, game="mall")
    lobby = actions.create(ann, {"game": "mall"})
    actions.join(lobby, bob, ready=False)
    sure = {"sure": "on", "whose": "ann"}
    refused = client.post("/accounts/delete/", sure | {"password": "wrong"})
    assert "That is not your password." in refused.text

    assert client.post("/accounts/delete/", sure | {"password": PASSWORD}).url == "/"
    assert list(Player.objects.all()) == [bob]
    lobby.refresh_from_db()
    assert lobby.host == bob
    assert [seat.match for seat in history.finished_seats(bob)] == [ours]
    for path in ("/players/bob/", "/leaderboards/?game=mall", f"/api/v1/matches/{ours.id}/"):
        page = client.get(path).text
        assert "Former player" in page
        assert not re.search(r"\bann\b", page)
    assert client.get("/api/v1/leaderboards/maze/").json()["count"] == 0


def test_a_guest_can_download_and_delete_too(client):
    client.force_login(gil := guest("gil"))
    finish(gil)
    assert len(client.get("/accounts/data/history.json").json()["matches"]) == 1
    client.post("/accounts/delete/", {"sure": "on", "whose": "gil"})
    assert not Player.objects.exists()


def test_the_download_has_my_ratings(client, ann):
    RatingChange.objects.create(player=ann, match=finish(ann), before=1500, mu=12, sigma=-1)
    [entry] = client.get("/accounts/data/history.json").json()["ratings"]
    assert entry["rating"] == ratings.START_MU + 12


def test_a_name_with_accents_opens_right_in_excel(client, db):
    zoe = Player.objects.create_guest("Zoë Müller")
    finish(zoe)
    client.force_login(zoe)
    content = client.get("/accounts/data/history.csv").content
    assert content.startswith(codecs.BOM_UTF8)
    assert "Zoë Müller" in content.decode()
    workbook = load_workbook(BytesIO(client.get("/accounts/data/history.xlsx").content))
    row = dict(zip(*workbook.active.values, strict=True))
    assert (row["players"], row["steps"]) == ("Zoë Müller", zoe.seats.get().steps)
