"""What somebody is to a lobby, a party or a match, and what they may do there.

Pages ask before they show a button, and actions, chat and sockets ask again, so they agree.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts import relationships
from games.accounts.names import MAX_NAME_LENGTH, look_alike
from games.models import Match, Player
from games.models.match import Unranked
from lobbies.models import Asker, Lobby, Party
from lobbies.models.party import MAX_PEOPLE
from lobbies.tables.errors import LobbyError, NotAllowedError

REMOVED: Final = {
    Lobby: gettext_noop("The host removed you from this lobby."),
    Party: gettext_noop("The host removed you from this party."),
}


class Role(Enum):
    VISITOR = auto()
    WAITING = auto()  # for a seat in a lobby
    SEATED = auto()
    REMOVED = auto()

    @property
    def is_in(self) -> bool:
        return self in (Role.WAITING, Role.SEATED)


def gathering_of(match_id: str) -> Lobby | Party | None:
    return (
        Lobby.objects.filter(played__match=match_id).first()
        or Party.objects.filter(tables__match=match_id).first()
    )


def role_of(gathering: Lobby | Party, player: Player | None) -> Role:
    if player is None:
        return Role.VISITOR
    if isinstance(gathering, Party):
        if gathering.members.current().filter(player=player).exists():
            return Role.SEATED
    elif gathering.seats.filter(player=player).exists():
        return Role.SEATED
    elif gathering.waiting.contains(player):
        return Role.WAITING
    return Role.REMOVED if player.pk in removed_from(gathering) else Role.VISITOR


def owns(party: Party, asker: Asker) -> bool:
    """Only the first host deletes a party, chooses its co-hosts and has its remote.

    If that account is gone, the co-hosts do.
    """
    is_cohost = isinstance(asker, Player) and party.host_id not in (None, asker.pk)
    return not is_cohost and party.is_hosted_by(asker)


def check_owner(party: Party, asker: Asker) -> None:
    if not owns(party, asker):
        raise NotAllowedError("not_host", _("Only the host can do that."))


def removed_from(gathering: Lobby | Party) -> list[int]:
    """Player ids."""
    ids = gathering.barred.values_list("pk", flat=True)
    if isinstance(gathering, Lobby):
        ids = ids.union(gathering.sent_out.values_list("pk", flat=True))
    return list(ids)


def plays_in(match: Match | None, player: Player | None) -> bool:
    """The match is on, and they have a seat in it that they have not given up."""
    if match is None or player is None or match.is_over:
        return False
    seats = match.seats.filter(player=player)
    return seats.exclude(player__in=match.departures.values("player")).exists()


def why_not_join(gathering: Lobby | Party, player: Player | None) -> LobbyError | None:
    """What keeps somebody out, whatever their name. A full lobby lets them wait."""
    if player and gathering.barred.contains(player):
        return NotAllowedError("removed", _(REMOVED[type(gathering)]))
    if role_of(gathering, player).is_in:
        return None
    if isinstance(gathering, Party):
        return _why_not_join_party(gathering, player)
    if player and not gathering.private:
        people = {*gathering.names(), *gathering.waiting.values_list("pk", flat=True)}
        if people & relationships.cut_off_from(player.pk):  # nobody is told of a block
            return NotAllowedError("unavailable", _("You cannot join this lobby. Try another one."))
    return None


def _why_not_join_party(party: Party, player: Player | None) -> LobbyError | None:
    if party.is_hosted_by(player):
        return LobbyError("host", _("The host does not play."))
    if party.is_locked:
        return NotAllowedError("locked", _("The host has locked the door. Ask them to let you in."))
    return why_no_room(party)


def why_no_room(party: Party) -> LobbyError | None:
    if party.members.current().count() < MAX_PEOPLE:
        return None
    text = ngettext(
        "This party is full: it takes %(count)d person.",
        "This party is full: it takes %(count)d people.",
        MAX_PEOPLE,
    )
    return LobbyError("full", text % {"count": MAX_PEOPLE})


def check_may_join(gathering: Lobby | Party, player: Player | None, name: str) -> None:
    if problem := why_not_join(gathering, player):
        raise problem
    check_name(gathering, name, player)


def is_name_taken(names: Mapping[int, str], name: str, player: Player | None) -> bool:
    """`names` are by player id. A player's own does not count."""
    others = (other for pk, other in names.items() if not (player and pk == player.pk))
    return len(name) <= MAX_NAME_LENGTH and any(look_alike(name, other) for other in others)


def check_name(gathering: Lobby | Party, name: str, player: Player | None) -> None:
    if isinstance(gathering, Party):  # whoever has left is still in its results
        names = dict(gathering.members.values_list("player", "name"))
    else:
        names = gathering.names() | {each.pk: each.name for each in gathering.waiting.all()}
    if name and is_name_taken(names, name, player):
        raise LobbyError("name_taken", _("Somebody here has that name already."))


class ChatCircle(NamedTuple):
    """Who may read and write in a chat, by player id."""

    only: list[int] | None = None  # None: any player who may be at the lobby or the match
    without: list[int] | tuple[()] = ()

    def includes(self, player: Player | None) -> bool:
        if player is None:  # or logging out would undo a removal or a ban
            return False
        return player.pk not in self.without and (self.only is None or player.pk in self.only)


def chat_circle(gathering: Lobby | Party) -> ChatCircle:
    if isinstance(gathering, Lobby):
        return ChatCircle(without=removed_from(gathering))
    members = gathering.members.current().values_list("player", flat=True)
    cohosts = gathering.cohosts.values_list("pk", flat=True)
    return ChatCircle(only=[*members, *cohosts, *filter(None, [gathering.host_id])])


def match_chat_circle(match_id: str, gathering: Lobby | Party | None) -> ChatCircle:
    """`gathering` is the match's. A party's chat ends with the party."""
    if gathering:
        return chat_circle(gathering)
    of_a_party = Match.objects.finished().filter(unranked__in=[Unranked.SHARED, Unranked.SEEN])
    return ChatCircle(only=[] if of_a_party.filter(pk=match_id).exists() else None)
