"""Who is in a lobby, a party or a match, and who may come in."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Final

from django.db.models import Max
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts.names import MAX_NAME_LENGTH, look_alike
from games.models import Match, Player, Seat
from lobbies.live import presence
from lobbies.models import Gathering, Lobby, Member, Party, Presence
from lobbies.tables.errors import LobbyError, NotAllowedError

# Long enough for a phone that locked while the host was talking.
GONE_FROM_PARTY_AFTER: Final = timedelta(minutes=10)
REMOVED: Final[dict[type[Gathering], str]] = {
    Lobby: gettext_noop("The host removed you from this lobby."),
    Party: gettext_noop("The host removed you from this party."),
}


def check_not_barred(gathering: Gathering, player: Player | None) -> None:
    if player and gathering.barred.filter(pk=player.pk).exists():
        raise NotAllowedError("removed", _(REMOVED[type(gathering)]))


def is_name_taken(names: Mapping[int, str], name: str, player: Player | None) -> bool:
    """`names` are by player id. A player's own does not count."""
    others = (other for pk, other in names.items() if not (player and pk == player.pk))
    return len(name) <= MAX_NAME_LENGTH and any(look_alike(name, other) for other in others)


def check_name(gathering: Gathering, name: str, player: Player | None) -> None:
    if is_name_taken(gathering.names(), name, player):
        raise LobbyError("name_taken", _("Somebody here has that name. Add a letter to it."))


def still_in(match: Match) -> list[Player]:
    """Its people who have not left."""
    seats = match.seats.exclude(player__in=match.departures.values("player"))
    return [seat.player for seat in seats.select_related("player") if seat.player]


def gone_since_last_match(lobby: Lobby) -> set[int]:
    """The ids of those who were here and are not. A program has a socket only while it plays."""
    if lobby.match_id is None:
        return set()
    now, seen = timezone.now(), presence.last_seen(lobby.all_topics)
    programs = Seat.objects.filter(match=lobby.match_id, by_token=True)
    gone = {player_id for player_id, until in seen.items() if until <= now}
    return gone and gone - set(programs.values_list("player", flat=True))


def present_members(party: Party) -> list[Member]:
    """All but those who were on the site and have long gone."""
    members = list(party.members.current().select_related("player"))
    visits = Presence.objects.filter(player__in=[each.player_id for each in members])
    seen = visits.values("player").annotate(until=Max(Coalesce("left_at", "worker__until")))
    since = timezone.now() - GONE_FROM_PARTY_AFTER
    gone = set(seen.filter(until__lt=since).values_list("player", flat=True))
    return [m for m in members if m.is_program or m.player_id not in gone or m.joined_at > since]


def is_at_table_of(match_id: str, player: Player) -> bool:
    """Whether they are in the lobby or the party that played this match."""
    return (
        Lobby.objects.filter(played__match=match_id).expecting(player).exists()
        or Party.objects.filter(tables__match=match_id).with_member(player).exists()
    )
