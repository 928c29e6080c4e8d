"""Who is in a party, what they are called, and at which table they sit."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import Count, Max, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts import guests, limits
from games.accounts.names import MAX_NAME_LENGTH, look_alike
from games.accounts.notices import tell
from games.models import Match, Player, Seat
from lobbies import leaving, notices, protocol
from lobbies.errors import LobbyError, NotAllowedError
from lobbies.models import Lobby, LobbySeat, Party, Presence
from lobbies.models.party import MAX_PEOPLE
from lobbies.parties import made_up_names, teams

# Long enough for a phone that locked while the host was talking.
GONE_AFTER: Final = timedelta(minutes=10)


@contextmanager
def locked(party: Party) -> Iterator[Party]:
    """The party as it is now, saved afterwards."""
    with transaction.atomic():
        lobby = Lobby.objects.select_for_update().filter(pk=party.pk).first()
        if lobby is None:
            raise LobbyError("closed", _("This party is over."))
        yield lobby.party
        lobby.party.save()
        lobby.save()


def check_door(party: Party, player: Player | None, name: str) -> None:
    """Raises what would keep somebody out, before a guest is made for them."""
    names = dict(party.lobby.seats.values_list("player", "name"))
    if player and player.pk in names:
        return
    if player and player.pk == party.lobby.host_id:
        raise LobbyError("host", _("The host does not play."))
    if player and party.lobby.barred.filter(pk=player.pk).exists():
        raise NotAllowedError("removed", _("The host removed you from this party."))
    if party.is_locked:
        raise NotAllowedError("locked", _("The host has locked the door."))
    if len(names) >= MAX_PEOPLE:
        text = ngettext(
            "This party is full: it takes %(count)d person.",
            "This party is full: it takes %(count)d people.",
            MAX_PEOPLE,
        )
        raise LobbyError("full", text % {"count": MAX_PEOPLE})
    if not party.generates_names:
        _check_name(name, list(names.values()))


def _check_name(name: str, others: list[str]) -> None:
    if len(name) <= MAX_NAME_LENGTH and any(look_alike(name, other) for other in others):
        raise LobbyError("name_taken", _("Somebody here has that name. Add a letter to it."))


def join(party: Party, player: Player, *, by_token: bool = False) -> Match | None:
    """Gives the match that they play in now, having taken a bot's seat if they came late."""
    limits.spend("lobby_changes", player.pk)
    with locked(party) as party:
        check_door(party, player, player.name)
        seat, is_new = party.lobby.seats.get_or_create(
            player=player, defaults={"name": player.name, "ready": by_token}
        )
        if is_new and party.generates_names:
            make_up_name(seat)
        return party.running.filter(seats__player=player).first() or _take_over(party, seat)


def _take_over(party: Party, member: LobbySeat) -> Match | None:
    if member.player is None or party.latest.filter(match__seats__player=member.player).exists():
        return None
    tables = party.running.annotate(bots=Count("seats", Q(seats__is_bot=True)))
    for match in tables.filter(bots__gt=0).order_by("-bots", "created_at"):
        if leaving.take_over(match, member.player):
            member.table = party.latest.get(match=match).table
            member.save()
            return match
    return None


def call(member: LobbySeat, name: str) -> None:
    """An account keeps its own name at the table. A guest has no other."""
    member.name = name
    member.save(update_fields=["name"])
    if member.player and member.player.is_guest and member.player.nickname != name:
        member.player.nickname = name
        member.player.save(update_fields=["nickname"])


def make_up_name(member: LobbySeat) -> None:
    call(member, made_up_names.pick(member.lobby.seats.values_list("name", flat=True)))


def rename(party: Party, seat_id: int, typed: str) -> None:
    with locked(party) as party:
        member = _member(party, seat_id)
        if typed == member.name:
            return
        name = guests.clean_name(typed)
        _check_name(name, [seat.name for seat in party.lobby.seats.exclude(pk=seat_id)])
        call(member, name)
        notices.reach([member.player_id or 0], protocol.Changed())


def remove(party: Party, seat_id: int) -> None:
    member = party.lobby.seats.filter(pk=seat_id).first()
    if member and (player := member.player):
        party.lobby.barred.add(player)
        leave(party, player, keeps_results=False)
        text = gettext_noop("The host has removed you from the party.")
        tell(player, text, lasts=notices.WHILE_IT_MATTERS)


def leave(party: Party, player: Player, *, keeps_results: bool = True) -> None:
    """A guest's name stays only in the party's own results."""
    with locked(party) as party:
        for member in party.lobby.seats.filter(player=player):
            if keeps_results and party.round:
                party.former_names[str(player.pk)] = member.name
            if player.nickname == member.name:
                call(member, "")
            member.delete()
    for match in party.running.filter(seats__player=player):
        leaving.leave(match, player)
    notices.reach([player.pk], protocol.Changed())


def _member(party: Party, seat_id: int) -> LobbySeat:
    member = party.lobby.seats.filter(pk=seat_id).first()
    if member is None:
        raise LobbyError("no_such_seat", _("They have left the party."))
    return member


def present(party: Party) -> list[LobbySeat]:
    """All but those who were on the site and have long gone."""
    seats = list(party.lobby.seats.select_related("player"))
    visits = Presence.objects.filter(player__in=[seat.player_id for seat in seats]).values("player")
    seen = visits.annotate(until=Max(Coalesce("left_at", "worker__until")))
    since = timezone.now() - GONE_AFTER
    gone = set(seen.filter(until__lt=since).values_list("player", flat=True))
    return [s for s in seats if s.ready or s.player_id not in gone or s.taken_at > since]


def tables(party: Party) -> dict[int, list[LobbySeat]]:
    """As the next round would seat them."""
    lobby, by_id = party.lobby, {seat.pk: seat for seat in present(party)}
    is_team_game = lobby.kind.verdict.is_shared
    wishes = {pk: seat.table if is_team_game else None for pk, seat in by_id.items()}
    size, most = _table_sizes(lobby, len(wishes))
    even = not (party.is_arranged and is_team_game)
    found = teams.split(wishes, size, most, even=even)
    return {number: [by_id[pk] for pk in people] for number, people in found.items()}


def _table_sizes(lobby: Lobby, people: int) -> tuple[int, int]:
    """What a table aims at, and the most that it takes."""
    assert lobby.kind.lobby
    size = lobby.kind.lobby.party_seats
    if not lobby.kind.verdict.is_shared and people <= size:
        return size, size
    # Each move goes to everybody at its table, so a crowd runs in small heats.
    return min(size, lobby.max_players), lobby.max_players


def keep_tables(party: Party) -> dict[int, list[LobbySeat]]:
    found = tables(party)
    if party.lobby.kind.verdict.is_shared:  # a race in between does not break the teams up
        for number, people in found.items():
            if moved := [seat.pk for seat in people if seat.table != number]:
                LobbySeat.objects.filter(pk__in=moved).update(table=number)
    return found


def shuffle(party: Party) -> None:
    with locked(party) as party:
        seats = list(party.lobby.seats.all())
        random.shuffle(seats)
        size, most = _table_sizes(party.lobby, len(seats))
        for number, people in teams.split(dict.fromkeys(s.pk for s in seats), size, most).items():
            LobbySeat.objects.filter(pk__in=people).update(table=number)
        party.is_arranged = False


def move(party: Party, seat_id: int, table: int) -> None:
    """To a full table, they change places with its last member."""
    with locked(party) as party:
        there = keep_tables(party).get(table, [])
        member = _member(party, seat_id)
        if not 0 < table <= MAX_PEOPLE or member in there:
            return
        if len(there) >= party.lobby.max_players:
            LobbySeat.objects.filter(pk=there[-1].pk).update(table=member.table)
        LobbySeat.objects.filter(pk=member.pk).update(table=table)
        party.is_arranged = True


def match_of(party: Party, player: Player | None) -> Match | None:
    """In the latest round."""
    seats = Seat.objects.filter(match__in=party.latest.values("match"), player=player)
    seat = seats.select_related("match").defer("match__setup").first() if player else None
    return seat.match if seat else None
