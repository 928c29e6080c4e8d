"""Who is in a party, and what they are called."""

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts import guests, limits
from games.accounts.notices import tell
from games.models import Match, Player, Seat
from lobbies import protocol
from lobbies.live import broadcasts
from lobbies.models import Asker, Member, Party
from lobbies.models.party import MAX_PEOPLE
from lobbies.parties import made_up_names
from lobbies.tables import leaving, people
from lobbies.tables.errors import LobbyError, NotAllowedError
from lobbies.tables.lock import check_host, locked, locked_by_host


def check_door(party: Party, player: Player | None, name: str) -> None:
    """Raises what would keep somebody out, before a guest is made for them."""
    names = party.names()
    if player and player.pk in names:
        return
    if party.is_hosted_by(player):
        raise LobbyError("host", _("The host does not play."))
    people.check_not_barred(party, player)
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
        people.check_name(party, name, player)


def join(party: Party, player: Player, *, by_token: bool = False) -> Match | None:
    """Gives the match that they play in now, having taken a bot's seat if they came late."""
    limits.spend("lobby_changes", player.pk)
    with locked(party) as party:
        check_door(party, player, player.name)
        member = party.members.current().filter(player=player).first()
        if member is None:
            party.members.filter(player=player).delete()  # from an earlier visit
            member = party.members.create(player=player, name=player.name, is_program=by_token)
            if party.generates_names:
                make_up_name(member)
        return party.running.filter(seats__player=player).first() or _take_over(party, member)


def _take_over(party: Party, member: Member) -> Match | None:
    if party.latest.filter(match__seats__player=member.player).exists():
        return None
    matches = party.running.annotate(bots=Count("seats", Q(seats__is_bot=True)))
    for match in matches.filter(bots__gt=0).order_by("-bots", "created_at"):
        if leaving.take_over(match, member.player, by_token=member.is_program):
            member.table = party.latest.get(match=match).number
            member.save()
            return match
    return None


def set_name(member: Member, name: str) -> None:
    """An account keeps its own name at the table. A guest has no other."""
    member.name = name
    member.save(update_fields=["name"])
    set_guest_name(member.player, name)


def set_guest_name(player: Player, name: str) -> None:
    if player.is_guest and player.nickname != name:
        player.nickname = name
        player.save(update_fields=["nickname"])


def make_up_name(member: Member) -> None:
    set_name(member, made_up_names.pick(member.party.names().values()))


def rename(party: Party, host: Asker, member_id: int, typed: str) -> None:
    with locked_by_host(party, host) as party:
        member = find(party, member_id)
        if typed == member.name:
            return
        name = guests.clean_name(typed)
        people.check_name(party, name, member.player)
        set_name(member, name)
        broadcasts.send_to_players([member.player_id], protocol.Changed())


def remove(party: Party, host: Asker, member_id: int) -> None:
    check_host(party, host)
    if member := party.members.current().filter(pk=member_id).first():
        party.barred.add(member.player)
        leave(party, member.player, keeps_results=False)
        text = gettext_noop("The host has removed you from the party.")
        tell(member.player, text, lasts=broadcasts.WHILE_IT_MATTERS)


def leave(party: Party, player: Player, *, keeps_results: bool = True) -> None:
    """A guest's name stays only in the party's own results."""
    with locked(party) as party:
        mine = party.members.filter(player=player)
        if mine.current().filter(name=player.nickname).exists():
            set_guest_name(player, "")
        if keeps_results and party.round:
            mine.current().update(left_at=timezone.now())
        else:
            mine.delete()
    for match in party.running.filter(seats__player=player):
        leaving.leave(match, player)
    broadcasts.send_to_players([player.pk], protocol.Changed())


def find(party: Party, member_id: int) -> Member:
    member = party.members.current().filter(pk=member_id).first()
    if member is None:
        raise LobbyError("no_such_seat", _("They have left the party."))
    return member


def match_of(party: Party, player: Player | None) -> Match | None:
    """In the latest round."""
    seats = Seat.objects.filter(match__in=party.latest.values("match"), player=player)
    seat = seats.select_related("match").defer("match__setup").first() if player else None
    return seat.match if seat else None
