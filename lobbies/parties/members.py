"""Coming into a party and going out of it, by choice or by the host's."""

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import kinds
from games.accounts import limits
from games.accounts.notices import tell
from games.models import Match, Player, Seat
from lobbies import protocol
from lobbies.live import broadcasts
from lobbies.models import Asker, Member, Party
from lobbies.parties import naming
from lobbies.tables import access, leaving
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import locked, locked_by_host


def join(party: Party, player: Player, *, by_token: bool = False) -> Match | None:
    """Gives the match that they play in now, having taken a bot's seat if they came late.

    Whoever was here before gets their name and their points back.
    """
    limits.spend("lobby_changes", player.pk)
    with locked(party) as party:
        member = party.members.filter(player=player).first()
        access.check_may_join(party, player, "" if member else player.name)
        member = member or Member(party=party, player=player, name=player.name, is_program=by_token)
        if member.pk is None or member.left_at:
            seat(party, member)
        if match := match_of(party, player):
            return match if access.plays_in(match, player) else None
        return _take_over(party, member)


def seat(party: Party, member: Member) -> None:
    """Makes them a current member. Needs the party's lock."""
    member.left_at, member.joined_at = None, timezone.now()
    if party.generates_names and not member.alias:
        naming.mask(party, [member])
    member.save()
    naming.set_guest_name(member.player, member.shown_name)
    party.members.filter(claimant=member.player).update(claimant=None)


def open_to_latecomers(party: Party) -> QuerySet[Match]:
    """The tables with a bot's seat, those with the most first."""
    matches = party.running.annotate(bots=Count("seats", Q(seats__is_bot=True)))
    in_teams = Q(game__in=kinds.where(lambda kind: kind.verdict.is_shared))
    can_be_joined = in_teams | Q(starts_at__gt=timezone.now())
    return matches.filter(can_be_joined, bots__gt=0).order_by("-bots", "created_at")


def _take_over(party: Party, member: Member) -> Match | None:
    for match in open_to_latecomers(party):
        if taken := leaving.take_over(match, member.player, by_token=member.is_program):
            table = party.latest.get(match=match)
            table.lineup[taken.index], member.table = member.pk, table.number
            table.save(update_fields=["lineup"])
            member.save()
            return match
    return None


def leave(party: Party, player: Player, *, hide: bool = False) -> None:
    with locked(party) as party:
        if member := party.members.filter(player=player).first():
            member.is_hidden |= hide
            _unseat(member)
    _leave_match(party, player)


def remove(party: Party, host: Asker, member_id: int) -> None:
    """Shuts them out and hides their results, until the host lets them back in."""
    with locked_by_host(party, host) as party:
        member = find(party, member_id)
        party.barred.add(member.player)
        member.is_hidden, member.claimant = True, None
        _unseat(member)
        text = gettext_noop("The host has removed you from the party.")
        tell(member.player, text, party.get_absolute_url(), lasts=broadcasts.WHILE_IT_MATTERS)
    _leave_match(party, member.player)


def let_back_in(party: Party, host: Asker, member_id: int) -> None:
    """Undoes a removal, also through a locked door."""
    with locked_by_host(party, host) as party:
        member = find(party, member_id)
        if not party.barred.contains(member.player):
            return
        if problem := access.why_no_room(party):
            raise problem
        party.barred.remove(member.player)
        member.is_hidden = False
        if member.player.is_active:
            seat(party, member)
            text = gettext_noop("You are back in the party.")
            tell(member.player, text, party.get_absolute_url(), lasts=broadcasts.WHILE_IT_MATTERS)
        member.save()
        broadcasts.send_to_players([member.player_id], protocol.Changed())


def _unseat(member: Member) -> None:
    """A guest's name stays only in the party's own results."""
    if member.left_at is None and member.player.nickname == member.shown_name:
        naming.set_guest_name(member.player, "")
    member.left_at = member.left_at or timezone.now()
    member.save()
    broadcasts.send_to_players([member.player_id], protocol.Changed())


def _leave_match(party: Party, player: Player) -> None:
    """After the party's lock is let go, since the end of a match takes another."""
    for match in party.running.filter(seats__player=player):
        leaving.leave(match, player)


def find(party: Party, member_id: int) -> Member:
    """Anybody who was ever there."""
    member = party.members.filter(pk=member_id).first()
    if member is None:
        raise LobbyError("no_such_seat", _("They have left the party."))
    return member


def match_of(party: Party, player: Player | None) -> Match | None:
    """In the latest round."""
    seats = Seat.objects.filter(match__in=party.latest.values("match"), player=player)
    found = seats.select_related("match").defer("match__setup").first() if player else None
    return found.match if found else None
