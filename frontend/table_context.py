"""What pages show of a player's table: the way back to it, and what comes after its match."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from frontend import invites
from frontend.forms.lobbies import SettingsForm
from frontend.middleware.fetches import is_fetch
from games.accounts import relationships
from games.matches.access import current_player
from games.models import Match, Player
from games.rules.engine import Status
from lobbies.lobby import roll_call
from lobbies.models import Lobby, Member, Party, PartyTable, QueueTicket, QuickMatch
from lobbies.parties import members
from lobbies.parties.standings import Row, Standings
from lobbies.queue import tickets
from lobbies.tables import access, people, series, whereabouts


def way_back(request: HttpRequest) -> dict[str, Any]:
    """A context processor. Lazy, since only whole pages show it."""
    return {"way_back": SimpleLazyObject(lambda: _way_back(request))}


def _way_back(request: HttpRequest) -> dict[str, Any]:
    """What waits for this player, unless this page is its own."""
    player, path = current_player(request), request.path
    match whereabouts.expected_at(player) if player and not is_fetch(request) else None:
        case QueueTicket() as ticket:
            return {"ticket": ticket}
        case Match() as match if path != match.get_absolute_url():
            return {"match": match}
        case QuickMatch() as quick if path != quick.match.get_absolute_url():
            return {"strangers": quick.match}
        case Lobby() as lobby if lobby.code not in path and path != f"/matches/{lobby.match_id}/":
            return {"lobby": lobby}
        case Party() as party if party.code not in path:
            return {"party": party}
    return {}


class Wish(NamedTuple):
    """A spectator's way into the lobby of the match that they watch."""

    lobby: Lobby
    role: access.Role


def seat_to_ask_for(request: HttpRequest, match: Match) -> Wish | None:
    viewer = current_player(request)
    has_seat = viewer and any(seat.player_id == viewer.pk for seat in match.seats.all())
    if not match.kind.lobby or (has_seat and not match.is_over):
        return None
    lobby = Lobby.objects.filter(played__match=match).first()
    if lobby is None or not invites.holds_one(request, lobby, match.id):
        return None
    return (
        None if access.why_not_join(lobby, viewer) else Wish(lobby, access.role_of(lobby, viewer))
    )


def after_match(request: HttpRequest, match: Match) -> dict[str, Any]:
    """The context of `lobbies/_after_match.html`. Only a member gets a link that holds a code."""
    viewer = current_player(request)
    if viewer and match.kind.lobby:
        for find in (_strangers_after, _party_after, _lobby_after):
            if found := find(match, viewer):
                return found
    return {"wish": seat_to_ask_for(request, match)}


def _strangers_after(match: Match, viewer: Player) -> dict[str, Any] | None:
    quick = QuickMatch.objects.filter(match=match, match__seats__player=viewer).first()
    if quick is None:
        return None
    stayed = {player.pk for player in people.still_in(match)}
    stayed -= relationships.cut_off_from(viewer.pk)
    strangers = {
        "can_stay": viewer.pk in stayed and len(stayed) > 1,
        "staying": tickets.staying_with(viewer, quick),
        "series": series.of(QuickMatch.objects.filter(series=quick.series).values("match")),
    }
    return {"strangers": strangers}


def _party_after(match: Match, viewer: Player) -> dict[str, Any] | None:
    mine = Member.objects.current().filter(player=viewer, party__tables__match=match)
    member = mine.select_related("party").first()
    if member is None:
        return None
    party, latest = member.party, members.match_of(member.party, viewer)
    return {
        "party": party,
        "next": latest if access.plays_in(latest, viewer) else None,
        "my_place": my_place(member, party.tables.get(match=match)),
    }


def _lobby_after(match: Match, viewer: Player) -> dict[str, Any] | None:
    lobby = Lobby.objects.filter(played__match=match).expecting(viewer).with_details().first()
    if lobby is None:
        return None
    is_cleared = match.level and match.status == Status.WON and lobby.game == match.game
    next_level = match.kind.ruleset(match.level + 1) if match.level and is_cleared else None
    may_start = lobby.match == match and lobby.is_hosted_by(viewer)

    def all_fit(level: int | None) -> bool:
        return len(lobby.people) <= match.kind.seats_at(level, {})[-1]

    table = {
        "lobby": lobby,
        "roll_call": roll_call.take(lobby, lobby.seats.all(), viewer),
        "is_waiting": viewer not in lobby.people,
        "plays_now": access.plays_in(lobby.match, viewer),
        "series": series.of(lobby.played.values("match")),
        "next_level": next_level if next_level and all_fit(next_level.level) else None,
        "can_repeat": match.status == Status.LOST
        and match.kind.deal_again
        and all_fit(match.level),
        "form": SettingsForm(lobby) if may_start else None,
    }
    return {"table": table}


def my_place(member: Member, played: PartyTable | None) -> dict[str, Any]:
    """In that table's round once it is over, on its day and in its season."""
    party = member.party
    standings = Standings(party, played.season if played else None)
    day = played.day if played else party.day
    is_scored = played and played.round in standings.scored_rounds
    result = standings.of_round(played.round) if played and is_scored else None
    overall = standings.overall(day)
    season = standings.of_season() if standings.days.keys() - {day} else []

    def mine(rows: Sequence[Row]) -> Row | None:
        return next((row for row in rows if member.pk in row.people), None)

    return {
        "round": result,
        "in_round": result and mine(result.rows),
        "overall": overall,
        "in_all": mine(overall),
        "season": season,
        "in_season": mine(season),
    }
