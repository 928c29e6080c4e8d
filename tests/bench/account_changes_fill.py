"""Players with long histories, for `account_changes`."""

import random
from datetime import timedelta

from django.db import transaction
from django.test import Client
from django.utils import timezone

from games.models import Match, Seat, TileSet
from games.results import boards, records, standings, totals, verdicts
from tests.support.client import PASSWORD
from tests.support.results import account, guest, standard_layout


def session_of(player):
    client = Client()
    client.force_login(player)
    return client.session.session_key


@transaction.atomic
def with_wins(count, game, *lineup):
    """Gives the session of the first in the lineup."""
    chance, now = random.Random(count), timezone.now()
    designs = {
        "maze": {"layout": standard_layout(), "par": 10},
        "mall": {"tile_set": TileSet.objects.get(slug="mall").current},
    }
    matches, seats = [], []
    for age in range(count, 0, -1):
        at = now - timedelta(minutes=age)
        won = {"game": game, "status": "won", "time_ms": chance.randint(3000, 9000)}
        match = Match(created_at=at, starts_at=at, ended_at=at, **won, **designs[game])
        won |= {"match": match, "ended_at": at, "par": match.par, "steps": 10}
        own = [Seat(index=index, player=each, **won) for index, each in enumerate(lineup)]
        verdicts.judge(match, own)
        matches.append(match)
        seats += own
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)
    totals.recount(lineup[0].pk, game)
    if entrant := seats[0].entrant:
        standings.rebuild(game, entrant)
        records.add(boards.Result(s.score, s.ended_at, s.match_id, s.board) for s in seats)
    return session_of(lineup[0])


def seed():
    """Runs in the site's shell, and gives each player's session."""
    return {
        "newcomer": with_wins(2000, "maze", guest("newcomer")),
        "returning": with_wins(200, "maze", guest("returning")),
        "veteran": with_wins(20_000, "maze", account("veteran", password=PASSWORD)),
        "teamer": with_wins(1000, "mall", account("teamer", password=PASSWORD), account("mate")),
        "cheat": with_wins(2000, "maze", account("cheat")),
        "boss": session_of(account("boss", is_staff=True, is_superuser=True)),
    }
