"""The queries of the routes that every player takes. `test_stats_pages.py` has those of results."""

import pytest
from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match
from tests.support.results import account, solve

LIVE = {"X-Live": "1"}

# On a player's third round, when what all visitors share is cached.
MOST_QUERIES = {
    "home": 10,
    "home, refreshed": 0,
    "maze: page": 8,
    "maze: start": 8,
    "maze: result": 14,
    "sprint: page": 7,
    "sprint: start": 13,
    "sprint: result": 14,
    "lobby list": 8,
    "open a lobby": 9,
    "lobby": 13,
    "lobby, refreshed": 8,
    "leave a lobby": 14,
    "join the queue": 13,
    "queue": 4,
    "play with bots": 29,
    "match": 6,
}


def a_round_of_everything(client, gap_ms):
    counts = {}

    def ask(name, path, post=None, headers=None):
        method = client.get if post is None else client.post
        with CaptureQueriesContext(connection) as queries:
            answer = method(path, post, headers=headers)
        assert answer.status_code < 400, name
        counts[name] = sum("SAVEPOINT" not in query["sql"] for query in queries)
        return answer

    ask("home", "/")
    ask("home, refreshed", "/now/", headers=LIVE)
    for game in ("maze", "sprint"):
        ask(f"{game}: page", f"/{game}/")
        run = Match.objects.get(pk=ask(f"{game}: start", f"/{game}/", {}).json()["id"])
        ask(f"{game}: result", f"/matches/{solve(run, gap_ms).id}/result/")

    ask("lobby list", "/lobbies/")
    lobby = ask("open a lobby", "/lobbies/", {"game": "mall"}).url
    ask("lobby", lobby)
    ask("lobby, refreshed", lobby, headers=LIVE)
    ask("leave a lobby", f"{lobby}do/", {"do": "leave"}, LIVE)

    ask("join the queue", "/queue/", {"game": "mall"})
    ask("queue", "/queue/")
    match = ask("play with bots", "/play/", {"game": "classic", "bots": 3}).url
    ask("match", match)
    return counts


@pytest.mark.django_db
def test_the_hot_routes_stay_under_their_ceilings(client, monkeypatch):
    monkeypatch.setattr(LocMemCache, "get_backend_timeout", lambda *_: None)  # however slow this is
    client.force_login(account("ann"))
    # Each round is far quicker than the last, so that its runs are bests whatever was dealt.
    rounds = [a_round_of_everything(client, gap_ms) for gap_ms in (900, 400, 180)]
    assert rounds[-1].keys() == MOST_QUERIES.keys()
    assert {name: n for name, n in rounds[-1].items() if n > MOST_QUERIES[name]} == {}
