"""What pages show of a player's table: the way back to it, and what comes after its match."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from frontend.forms.lobbies import SettingsForm
from frontend.middleware.fetches import is_fetch
from games.matches.access import current_player
from games.models import Match, Player
from games.rules.engine import Status
from lobbies.models import Lobby, Party, QueueTicket, QuickMatch
from lobbies.parties import standings
from lobbies.tables import people, series, whereabouts


def way_back(request: HttpRequest) -> dict[str, Any]:
    """A context processor. Lazy, since only whole pages show it."""
    return {"way_back": SimpleLazyObject(lambda: _way_back(request))}


def _way_back(request: HttpRequest) -> dict[str, Any]:
    """What waits for this player, unless this page is its own."""
    player, path = current_player(request), request.path
    match whereabouts.expected_at(player) if player and not is_fetch(request) else None:
        case QueueTicket() as ticket:
            return {"ticket": ticket}
        case Match() as match if not path.startswith(match.get_absolute_url()):
            return {"match": match}
        case Lobby() as lobby if lobby.code not in path and f"/{lobby.match_id}/" not in path:
            return {"lobby": lobby}
        case Party() as party if party.code not in path:
            return {"party": party}
    return {}


def seat_to_ask_for(match: Match, viewer: Player | None) -> dict[str, Any]:
    """For a spectator of a lobby's match."""
    if not match.kind.lobby or (viewer and any(s.player == viewer for s in match.seats.all())):
        return {}
    lobby = Lobby.objects.filter(match=match).first()
    if lobby is None or (lobby.private and match.is_over):
        return {}
    return {
        "is_seated": viewer and lobby.seats.filter(player=viewer).exists(),
        "is_waiting": viewer and lobby.waiting.filter(pk=viewer.pk).exists(),
    }


def after_match(match: Match, viewer: Player | None) -> dict[str, Any]:
    """The context of `lobbies/_after_match.html`. Only a member gets a link that holds a code."""
    if viewer and match.kind.lobby:
        for find in (_strangers_after, _party_after, _lobby_after):
            if found := find(match, viewer):
                return found
    return {"wish": seat_to_ask_for(match, viewer)}


def _strangers_after(match: Match, viewer: Player) -> dict[str, Any] | None:
    quick = QuickMatch.objects.filter(match=match, match__seats__player=viewer).first()
    if quick is None:
        return None
    stayed = people.still_in(match)
    staying = QueueTicket.objects.waiting().filter(stays_after=quick).select_related("player")
    strangers = {
        "can_stay": viewer in stayed and len(stayed) > 1,
        "staying": [ticket.player for ticket in staying if ticket.player != viewer],
        "series": series.of(QuickMatch.objects.filter(series=quick.series).values("match")),
    }
    return {"strangers": strangers}


def _party_after(match: Match, viewer: Player) -> dict[str, Any] | None:
    party = Party.objects.filter(tables__match=match).with_member(viewer).first()
    if party is None:
        return None
    next_match = party.running.filter(seats__player=viewer).only("pk").first()
    return {"party": party, "next": next_match, "my_place": my_place(party, viewer)}


def _lobby_after(match: Match, viewer: Player) -> dict[str, Any] | None:
    lobby = Lobby.objects.filter(played__match=match).expecting(viewer).with_details().first()
    if lobby is None:
        return None
    gone = people.gone_since_last_match(lobby) - {viewer.pk}
    is_cleared = match.level and match.status == Status.WON and lobby.game == match.game
    may_start = lobby.match == match and lobby.is_hosted_by(viewer)
    table = {
        "lobby": lobby,
        "here": [player for player in lobby.people if player.pk not in gone],
        "gone": [player for player in lobby.people if player.pk in gone],
        "series": series.of(lobby.played.values("match")),
        "next_level": match.kind.ruleset(match.level + 1) if match.level and is_cleared else None,
        "form": SettingsForm(lobby) if may_start else None,
    }
    return {"table": table}


def my_place(party: Party, viewer: Player) -> dict[str, Any]:
    """Between rounds."""
    if not party.round or party.running.exists():
        return {}
    results = standings.of_all_rounds(party)
    latest, overall = results[-1], standings.overall(results)
    return {
        "latest": latest,
        "in_round": next((row for row in latest.rows if viewer.pk in row.people), None),
        "overall": overall,
        "in_all": next((row for row in overall if viewer.pk in row.people), None),
    }
