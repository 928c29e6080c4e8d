"""A party that meets again: its days, its seasons and its co-hosts."""

from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts import relationships
from games.accounts.names import LONGEST_READ, caseless_key
from games.accounts.notices import tell
from games.models import Player
from lobbies.live import broadcasts
from lobbies.models import Asker, Party
from lobbies.tables import access
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import locked_by_host

MAX_COHOSTS: Final = 10


def open_day(party: Party, host: Asker, *, new_season: bool = False) -> None:
    """The door opens, and the day's points start from nothing.

    A day or a season in which nothing was played is used again, so a second press adds none.
    """
    with locked_by_host(party, host) as party:
        if party.running.exists():
            raise LobbyError("running", _("End the round first."))
        if new_season and party.tables.filter(season=party.season).exists():
            party.season, party.day = party.season + 1, 1
        elif party.today.exists():
            party.day += 1
        party.is_locked = False
        party.show_latest_round()
        party.members.update(claimant=None)
        broadcasts.party_changed(party)


def add_cohost(party: Party, owner: Asker, username: str) -> None:
    with locked_by_host(party, owner) as party:
        access.check_owner(party, owner)
        accounts = Player.objects.filter(is_guest=False, is_active=True)
        if party.host_id:  # nobody is told of a block
            accounts = accounts.exclude(pk__in=relationships.cut_off_from(party.host_id))
        cohost = accounts.filter(sound_key=caseless_key(username[:LONGEST_READ])).first()
        if cohost is None:
            raise LobbyError("no_such_player", _("We cannot find an account with that name."))
        if party.is_hosted_by(cohost):
            return
        if access.role_of(party, cohost) is not access.Role.VISITOR:
            raise LobbyError("member", _("A player in this party cannot also host it."))
        if party.cohosts.count() >= MAX_COHOSTS:
            raise LobbyError("full", _("This party has no room for another co-host."))
        party.cohosts.add(cohost)
        text = gettext_noop("You are now a co-host of “%(party)s”.")
        tell(cohost, text, party.get_absolute_url(), sender=party.host, party=party.title)


def remove_cohost(party: Party, asker: Asker, player_id: int) -> None:
    """A co-host may step down, but not remove another."""
    with locked_by_host(party, asker) as party:
        if not (isinstance(asker, Player) and asker.pk == player_id):
            access.check_owner(party, asker)
        party.cohosts.remove(player_id)
