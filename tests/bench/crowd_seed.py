"""Fills a site for the benchmarks of crowds. Runs in its shell."""

import json
import secrets
from datetime import timedelta
from functools import partial

import msgspec
from django.db import transaction
from django.utils import timezone

from games import kinds
from games.matches import dealing, log
from games.models import Match, MatchEvent, Player, TileSet
from games.rules.commands import Act
from games.rules.engine import EVERYBODY_HERE
from lobbies.lobby import actions
from lobbies.models import Lobby
from tests.bench.seed import log_in

BACK = {"north": "south", "south": "north", "east": "west", "west": "east"}
MOVE_EVERY_MS = 500


def _person():
    return Player.objects.create_user(f"bench_{secrets.token_hex(6)}")


def _there_and_back(fold):
    """Two moves that can be repeated for ever, each with its seat."""
    views = [
        json.loads(msgspec.json.encode(fold.engine.view(fold.state, seat, 6000)))
        for seat in range(fold.state.seats)
    ]
    plain = [each["at"] for each in views[0]["tiles"][0]["squares"] if not each.get("kind")]
    legal = (act for view in views for act in view["legal"])
    there = next(act for act in legal if act["action"] in BACK and act["to"] in plain)
    back = there | {"action": BACK[there["action"]], "from": there["to"], "to": there["from"]}
    hands = list(enumerate(views[0]["hands"]))
    return [(next(s for s, hand in hands if act["action"] in hand), act) for act in (there, back)]


def match_under_way(people, moves, origin):
    """A public Mall match with no clock."""
    team, tiles = [_person() for _ in range(people)], TileSet.objects.get(slug="mall").current
    match = dealing.start(kinds.MALL, team, tiles, clock_ms=None, is_public=True)
    match.created_at -= timedelta(milliseconds=10_000 + moves * MOVE_EVERY_MS)
    sweep_at = timezone.now() + timedelta(minutes=10)
    Match.objects.filter(pk=match.pk).update(created_at=match.created_at, sweep_at=sweep_at)
    fold, rows = log.load(match), []

    def store(event, command_id=None):
        fold.accept(row := fold.propose(event, command_id))
        rows.append(MatchEvent(match=match, seq=fold.seq, body=row.body))

    store(fold.engine.tick(fold.state, 3000, EVERYBODY_HERE))
    cycle = _there_and_back(fold)
    for number in range(moves):
        seat, act = cycle[number % 2]
        now = 6000 + number * MOVE_EVERY_MS
        store(fold.engine.decide(fold.state, seat, msgspec.convert(act, Act), now), f"c{number}")
    MatchEvent.objects.bulk_create(rows)
    headers = [log_in(player, origin) for player in team]
    return {"id": match.id, "headers": headers, "acts": [act for _seat, act in cycle]}


@transaction.atomic
def matches_under_way(origin, count, people, moves):
    print(json.dumps([match_under_way(people, moves, origin) for _ in range(count)]))


@transaction.atomic
def matches_of_bots(_origin, count):
    tiles = TileSet.objects.get(slug="mall").current
    deal = partial(dealing.start, kinds.MALL, [None] * 4, tiles, is_public=True)
    print(json.dumps([deal().id for _ in range(count)]))


@transaction.atomic
def open_lobbies(origin, count):
    """Gives the last one's code, and the headers of somebody who is in none."""
    for _ in range(count):
        lobby = actions.create(_person(), {"game": "mall"})
        for _ in range(2):
            actions.join(lobby, _person(), ready=False)
    Lobby.objects.update(changed_at=timezone.now() + timedelta(hours=1))  # so they stay listed
    print(json.dumps([lobby.code, log_in(_person(), origin)]))
