"""Runs inside a site's shell: makes logged-in players and real Mall matches for them."""

import json
import secrets

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from frontend.guests import BACKEND
from games import kinds
from games.bots import suggest
from games.matches import dealing, log
from games.models import MazeLayout, Player, TileSet
from games.rules.engine import EVERYBODY_HERE


def log_in(player, origin):
    """The headers of this player's browser. Passwords are left out: hashing 4,000 takes minutes."""
    session = SessionStore()
    session.update(
        {
            SESSION_KEY: str(player.pk),
            BACKEND_SESSION_KEY: BACKEND,
            HASH_SESSION_KEY: player.get_session_auth_hash(),
        }
    )
    session.create()
    return {"Cookie": f"sessionid={session.session_key}", "Origin": origin}


@transaction.atomic
def seed(origin, count, people, bots):
    tile_set = TileSet.objects.get(slug="mall").current
    teams = [
        [Player.objects.create_user(f"bench_{secrets.token_hex(6)}") for _ in range(people)]
        for _ in range(count)
    ]
    headers = [[log_in(player, origin) for player in team] for team in teams]
    ids = [dealing.start(kinds.MALL, team + [None] * bots, tile_set).id for team in teams]
    print(json.dumps([{"id": id, "headers": each} for id, each in zip(ids, headers, strict=True)]))


@transaction.atomic
def seed_results(count):
    """Fills the leaderboard with Maze runs that were won at a person's speed."""

    def next_event(fold):
        state, now = fold.state, fold.state.now + 100 + secrets.randbelow(300)
        if state.started_at is None:
            return fold.engine.tick(state, now, EVERYBODY_HERE)
        step = suggest(state, now)
        return step and fold.engine.decide(state, *step, now)

    layout = MazeLayout.objects.get(slug="standard").current
    for number in range(count):
        log.advance(
            dealing.start_alone(kinds.MAZE, Player.objects.create_user(f"solver{number}"), layout),
            next_event,
        )
