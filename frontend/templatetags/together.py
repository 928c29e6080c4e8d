"""What pages show of a player's table: the way back to it, and what comes after its match."""

from datetime import timedelta
from typing import Any, Final

from django import template
from django.db.models import Q
from django.utils import timezone

from frontend import difficulty
from frontend.forms.lobbies import SettingsForm
from frontend.templatetags.durations import clock
from games import kinds
from games.matches.access import current_player
from games.models import Match, Player, plain
from games.models.match import DIFFICULTY_CHOICES
from games.rules.engine import Status
from lobbies import leaving, rounds, seating
from lobbies.models import Departure, Lobby, Party, QueuePlace, QuickMatch
from lobbies.parties import standings

AN_EVENING: Final = timedelta(hours=4)

register = template.Library()


@register.simple_tag(takes_context=True)
def way_back(context: template.RequestContext) -> dict[str, Any]:
    """The queue, match or lobby that waits for this player, unless this page is its own."""
    request = context.request
    player = current_player(request)
    if player is None or "X-Live" in request.headers or not _may_be_expected(player):
        return {}
    place = QueuePlace.objects.filter(player=player).first()
    if place and place.is_current:
        return {"place": place}
    if match := _match_of(player):
        return {} if request.path.startswith(match.get_absolute_url()) else {"match": match}
    lobby = _lobby_of(player)
    if lobby is None or lobby.code in request.path or f"/{lobby.match_id}/" in request.path:
        return {}
    return {"lobby": lobby, "party": getattr(lobby, "party", None)}


def _may_be_expected(player: Player) -> bool:
    """Most players are not, and one plain query then spares every page the three that say where."""
    games = list(kinds.those(lambda kind: kind.pages.leads_back))
    recent = timezone.now() - AN_EVENING
    sql = f"""
        SELECT 1 FROM lobbies_queueplace WHERE player_id = %s AND match_id IS NULL
        UNION ALL SELECT 1 FROM lobbies_lobby WHERE changed_at > %s AND id IN (
            SELECT lobby_id FROM lobbies_lobbyseat WHERE player_id = %s
            UNION ALL SELECT lobby_id FROM lobbies_lobby_waiting WHERE player_id = %s
            UNION ALL SELECT id FROM lobbies_lobby WHERE host_id = %s)
        UNION ALL SELECT 1 FROM games_seat AS seat JOIN games_match ON games_match.id = match_id
            WHERE player_id = %s AND seat.status = 'playing'
            AND games_match.game IN {plain.among(games)}
        LIMIT 1"""
    return bool(plain.fetch(sql, [player.pk, recent, *[player.pk] * 4, *games]))


def _match_of(player: Player) -> Match | None:
    seated = Match.objects.filter(seats__player=player, seats__status=Status.PLAYING)
    left = Departure.objects.filter(player=player).values("match")
    worth_it = seated.filter(game__in=kinds.those(lambda kind: kind.pages.leads_back))
    return worth_it.exclude(pk__in=left).only("game").order_by("-created_at").first()


def _lobby_of(player: Player) -> Lobby | None:
    """Not one that was only ever a game with bots."""
    mine = Lobby.objects.expecting(player) | Lobby.objects.filter(host=player, party__isnull=False)
    recent = mine.filter(changed_at__gt=timezone.now() - AN_EVENING).select_related("party")
    has_company = Q(seats__player__lt=player) | Q(seats__player__gt=player)
    return recent.filter(has_company | Q(match=None)).order_by("-changed_at").first()


@register.simple_tag
def seat_to_ask_for(match: Match | None, viewer: Player) -> dict[str, Any]:
    """For a spectator of a lobby's match."""
    if match is None or not match.kind.lobby:
        return {}
    is_playing = any(seat.player_id == viewer.pk for seat in match.all_seats if seat.player_id)
    lobby = None if is_playing else Lobby.objects.filter(match=match).first()
    if lobby is None or (lobby.private and match.is_over):
        return {}
    is_seated = lobby.seats.exclude(player=None).filter(player=viewer.pk).exists()
    return {"is_seated": is_seated, "is_waiting": lobby.waiting.filter(pk=viewer.pk).exists()}


@register.simple_tag
def lobby_after(match: Match, viewer: Player) -> dict[str, Any]:
    """Only for its members, since its links hold the lobby's code."""
    if not (viewer.is_authenticated and match.kind.lobby):
        return {}
    lobby = (
        Lobby.objects.tables().filter(rounds__match=match).expecting(viewer).with_details().first()
    )
    if lobby is None:
        return {}
    gone = seating.gone_since_last_match(lobby) - {viewer.pk}
    is_latest, is_host = lobby.match == match, lobby.host_id == viewer.pk
    is_cleared = match.level and match.status == Status.WON and lobby.game == match.game
    return {
        "lobby": lobby,
        "is_latest": is_latest,
        "here": [player for player in lobby.people if player.pk not in gone],
        "gone": [player for player in lobby.people if player.pk in gone],
        "tally": rounds.tally(lobby.rounds.values("match")),
        "next_level": match.kind.ruleset(match.level + 1) if match.level and is_cleared else None,
        "form": SettingsForm(lobby) if is_host and is_latest else None,
    }


@register.simple_tag
def strangers_after(match: Match, viewer: Player) -> dict[str, Any]:
    quick = QuickMatch.objects.filter(match=match).first() if match.kind.lobby else None
    if quick is None or not any(seat.player == viewer for seat in match.all_seats):
        return {}
    people = leaving.people_of(match)
    staying = QueuePlace.objects.waiting().filter(stays_after=quick).select_related("player")
    return {
        "can_stay": viewer in people and len(people) > 1,
        "staying": [place.player for place in staying if place.player != viewer],
        "tally": rounds.tally(QuickMatch.objects.filter(table=quick.table).values("match")),
    }


@register.simple_tag
def party_after(match: Match, viewer: Player) -> Party | None:
    if not (viewer.is_authenticated and match.kind.lobby):
        return None
    mine = Party.objects.filter(lobby__rounds__match=match, lobby__seats__player=viewer)
    return mine.select_related("lobby").first()


@register.simple_tag
def my_party_match(party: Party, viewer: Player) -> Match | None:
    return party.running.filter(seats__player=viewer).only("pk").first()


@register.inclusion_tag("frontend/parties/_my_place.html")
def my_place(party: Party, viewer: Player) -> dict[str, Any]:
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


@register.inclusion_tag("frontend/lobbies/_difficulty.html", takes_context=True)
def difficulty_choice(context: template.RequestContext) -> dict[str, Any]:
    return {"choices": DIFFICULTY_CHOICES, "chosen": difficulty.chosen(context.request)}


@register.filter
def clock_of(ms: int | None) -> str:
    return "" if ms is None else clock(-(-ms // 1000))
