"""A guest who has lost their browser gets their name and points back, if the host agrees."""

from django.utils.translation import gettext as _

from games.accounts import limits
from games.accounts.names import look_alike
from games.models import Player, Seat
from lobbies import protocol
from lobbies.live import broadcasts
from lobbies.models import Asker, Departure, Member, Party
from lobbies.parties import members, naming
from lobbies.tables import access
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import locked, locked_by_host


def claimable(party: Party, player: Player | None, name: str) -> Member | None:
    """The guest of this name, if a newcomer may say that it is them. An account logs in instead."""
    if not name or (player and _is_known(party, player)):
        return None
    guests = party.members.filter(player__is_guest=True, player__is_active=True)
    guests = guests.exclude(player__in=party.barred.all())
    named = (m for m in guests if look_alike(name, m.name) or look_alike(name, m.shown_name))
    return next(named, None)


def _is_known(party: Party, player: Player) -> bool:
    is_member = party.members.filter(player=player).exists()
    return is_member or party.is_hosted_by(player) or party.barred.contains(player)


def check_claimable(party: Party, player: Player | None, name: str) -> Member:
    if member := claimable(party, player, name):
        return member
    raise LobbyError("no_such_seat", _("No guest in this party has that name."))


def ask(party: Party, player: Player, name: str) -> None:
    """Also at a locked door. Without a name, it takes the question back."""
    limits.spend("lobby_changes", player.pk)
    with locked(party) as party:
        party.members.filter(claimant=player).update(claimant=None)
        if name:
            party.members.filter(pk=check_claimable(party, player, name).pk).update(claimant=player)


def answer(party: Party, host: Asker, *claimant_ids: int, agree: bool) -> None:
    with locked_by_host(party, host) as party:
        for member in party.members.filter(claimant__in=claimant_ids):
            _answer(party, member, agree)


def _answer(party: Party, member: Member, agree: bool) -> None:
    assert member.claimant
    before, claimant, member.claimant = member.player, member.claimant, None
    if agree and claimant.is_active and not _is_known(party, claimant):
        if member.left_at and (problem := access.why_no_room(party)):
            raise problem
        Seat.objects.filter(match__in=party.running, player=before).update(player=claimant)
        Departure.objects.filter(match__in=party.running, player=before).update(player=claimant)
        naming.set_guest_name(before, "")
        member.player = claimant
        members.seat(party, member)
    member.save()
    broadcasts.send_to_players([before.pk, claimant.pk], protocol.Changed())
