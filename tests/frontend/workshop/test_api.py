import pytest
from django.test import Client

from games.models import ApiToken, Match
from tests.frontend.workshop.making import GRID
from tests.support.results import account, solve


def program(name):
    key = ApiToken.objects.issue(account(name), "test")
    client = Client(headers={"Authorization": f"Token {key}"})
    return lambda path, **body: client.post(f"/api/v1/{path}", body, "application/json")


def test_a_program_drafts_wins_and_publishes(client):
    ann, bob = program("Ann"), program("Bob")
    made = ann("layouts/", title="Snake", grid=GRID, step_limit=12, start=[3, 1])
    assert made.status_code == 201
    slug = made.json()["slug"]
    refused = ann(f"layouts/{slug}/publish/")
    assert (refused.status_code, refused.json()["code"]) == (409, "not_cleared")
    assert client.get(f"/api/v1/layouts/{slug}/").status_code == 404
    assert bob("matches/", game="maze", layout=slug).status_code == 400
    trial = solve(Match.objects.get(pk=ann("matches/", game="maze", layout=slug).json()["id"]))
    assert (trial.is_draft, trial.par) == (True, 4)
    assert bob(f"layouts/{slug}/publish/").status_code == 404
    assert [ann(f"layouts/{slug}/publish/").status_code for _ in "12"] == [200, 200]
    shown = client.get(f"/api/v1/layouts/{slug}/").json()
    assert (shown["maker"], shown["version"], shown["start"]) == ("Ann", 1, [3, 1])
    assert bob("matches/", game="maze", layout=slug).status_code == 201


@pytest.mark.parametrize(
    "wrong",
    [{"grid": [*GRID, "111111"]}, {"grid": ["3" * 5] * 5}, {"title": "\x07"}, {"start": [1]}],
)
def test_a_malformed_layout_is_refused(wrong):
    answer = program("Ann")("layouts/", **{"title": "Snake", "grid": GRID} | wrong)
    assert (answer.status_code, list(answer.json()["fields"])) == (400, list(wrong))


def test_a_draft_with_problems_is_kept_but_not_played():
    ann = program("Ann")
    slug = ann("layouts/", title="No goal", grid=["0" * 5] * 5).json()["slug"]
    assert "no goal" in ann("matches/", game="maze", layout=slug).json()["fields"]["layout"][0]


def test_a_bad_item_of_a_list_is_told_as_any_bad_field_is():
    answer = program("Ann")("layouts/", title="Snake", grid=GRID, start=["left", 1])
    assert answer.json()["fields"] == {"start": ["A valid integer is required."]}
