"""Lobbies and presence, set up without a server."""

import pytest
from django.utils import timezone

from games.matches import log
from games.rules.engine import Attendance
from lobbies.live import presence
from lobbies.lobby import actions
from lobbies.models import Presence, topics
from lobbies.tables.errors import LobbyError
from lobbies.tables.people import GONE_AFTER


def lobby_of(cast, names, ready=True, **options):
    host, *others = (cast[name] for name in names.split())
    lobby = actions.create(host, {"game": "mall", **options})
    for player in others:
        actions.join(lobby, player, ready=ready)
    return lobby


def seated(lobby):
    return [seat.player.username if seat.player else "bot" for seat in lobby.seats.all()]


def lineup(match):
    return [seat.player.username if seat.player else "bot" for seat in match.seats.all()]


def refusal(action, *args, **options):
    with pytest.raises(LobbyError) as caught:
        action(*args, **options)
    return caught.value.code


def connect(match, *players, here=True):
    """Or notes that they went away a while ago."""
    topic = topics.match(match.id)
    presence.update("worker", {(topic, each.pk): here for each in players})
    if not here:
        went = timezone.now() - GONE_AFTER
        Presence.objects.filter(topic=topic, player__in=players).update(left_at=went)


def run_out(match):
    """Ends a match as its clock would, with everybody watching."""
    everybody = Attendance({}, watched=True)
    log.advance(match, lambda fold: fold.engine.tick(fold.state, 10**7, everybody))
    match.refresh_from_db()
    return match


def told(player):
    return [str(notice) for notice in player.notices.all()]
