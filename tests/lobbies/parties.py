"""A party's rounds, played without a server."""

import re

from django.core.cache import cache

from games.bots.team import suggest
from games.matches import log
from games.models import Match, Player
from games.rules.engine import EVERYBODY_HERE
from lobbies.models import Member, Party
from lobbies.parties import hosting, seating


def fresh(party):
    cache.clear()
    return Party.objects.get(pk=party.pk)


def start(party, **options):
    ids = hosting.start(party, party.host, **options)
    return fresh(party), [Match.objects.get(pk=each) for each in ids]


def player(name):
    return Player.objects.get(nickname=name)


def seat(name):
    return Member.objects.get(name=name).pk


def names_at(party):
    return [
        [member.shown_name for member in people] for people in seating.plan(fresh(party)).values()
    ]


def words_on(client, path):
    return " ".join(re.sub("<.*?>", "", client.get(path).text).split())


def play(match, step_ms=100, moves=1000, until=lambda _state: False):
    """As a bot would, in the order of the seats."""
    budget = iter(range(moves))

    def next_event(fold):
        state, now = fold.state, fold.state.now + step_ms
        if state.status == "countdown":
            return fold.engine.tick(state, fold.engine.due(state), EVERYBODY_HERE)
        move = next(budget, None) is not None and not until(state) and suggest(state, now)
        return fold.engine.decide(state, *move, now) if move else None

    log.advance(match, next_event)
