from types import SimpleNamespace

import pytest

from games.matches import endings
from games.models import Player
from games.rules.engine import Outcome, SeatOutcome, Status
from lobbies.lobby import actions
from tests.support.results import finish

pytestmark = pytest.mark.django_db


def play(player, level, status, time_ms, **options):
    match = actions.quick_start(player, {"game": "tabletop", "level": level, **options}, 0)
    state = SimpleNamespace(status=Status(status), ending=None, now=time_ms or 0)
    went = SeatOutcome(state.status, time_ms, steps=1)
    endings.store(match.id, state, Outcome(state.now, False, (went,)))
    return match


def test_any_win_clears_a_level_but_only_the_standard_clock_sets_its_best(client):
    ann = Player.objects.create_user("ann")
    client.force_login(ann)
    play(ann, 1, "won", 150_000)
    play(ann, 1, "won", 125_300)
    play(ann, 2, "won", 90_000, clock_seconds=None)
    play(ann, 3, "lost", None)
    finish(ann, game="tabletop", level=3, tile_set=None)  # a designer's draft
    page = client.get("/campaign/")
    shown = [(level.cleared, level.best_ms) for level in page.context["levels"][:3]]
    assert shown == [(True, 125_300), (True, None), (False, None)]
    assert page.context["next_up"].rules.level == 3
    assert page.context["chosen"].name == "The Big Swap"
    assert "2:05.3" in client.get("/campaign/?level=1").text


@pytest.mark.parametrize(
    ("level", "time_ms", "options", "stars"),
    [
        (1, 180_000, {}, 3),
        (1, 180_001, {}, 2),
        (1, 300_001, {}, 1),
        (17, 300_000, {}, 3),
        (1, 60_000, {"clock_seconds": None}, 1),
    ],
)
def test_a_faster_escape_earns_more_stars(client, level, time_ms, options, stars):
    ann = Player.objects.create_user("ann")
    client.force_login(ann)
    play(ann, level, "won", time_ms, **options)
    assert client.get("/campaign/").context["stars"] == stars


def test_the_map_names_every_level_and_plays_the_one_that_is_chosen(client):
    for asked, level in (("12", 12), ("99", 1), ("x", 1)):
        page = client.get("/campaign/", {"level": asked})
        assert f'name="level" value="{level}"' in page.text
    assert len({level.name for level in page.context["levels"]}) == 17
    assert page.text.count("button primary") == 1


def test_a_win_offers_its_host_the_next_level_with_its_new_rule(client):
    ann = Player.objects.create_user("ann")
    result = f"/matches/{play(ann, 2, 'won', 90_000).id}/result/"
    assert "/lobbies/" not in client.get(result).text
    client.force_login(ann)
    page = client.get(result)
    assert "everyone swaps actions" in page.text
    assert 'value="next_level:3"' in page.text
    lobby = page.context["lobby"]
    form = {"do": "next_level:3", "after": lobby.match_id}
    started = client.post(f"/lobbies/{lobby.code}/do/", form)
    assert client.get(started.url).context["match"].level == 3
