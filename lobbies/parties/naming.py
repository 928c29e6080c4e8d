"""What a party's members are called: their own name, and a made-up one that masks it."""

from collections.abc import Iterable

from games.models import Player
from lobbies.models import Member, Party
from lobbies.parties import made_up_names


def set_guest_name(player: Player, name: str) -> None:
    """An account keeps its own name at the table. A guest has no other."""
    if player.is_guest and player.nickname != name:
        player.nickname = name
        player.save(update_fields=["nickname"])


def save(member: Member) -> None:
    """After a change of name."""
    member.save()
    if member.left_at is None:
        set_guest_name(member.player, member.shown_name)


def mask(party: Party, members: Iterable[Member]) -> None:
    """Gives each an alias that nobody in the party has. Does not save."""
    taken = {name for pair in party.members.values_list("name", "alias") for name in pair}
    for member in members:
        member.alias = made_up_names.pick(taken)
        taken.add(member.alias)
        if member.name == member.player.username and member.player.is_guest:  # they gave none
            member.name = member.alias


def mask_all(party: Party, on: bool) -> None:
    """Also those who have left, who are still in the results."""
    members = list(party.members.select_related("player").order_by("player"))
    for member in members:
        member.alias = ""
    if on:
        mask(party, members)
    for member in members:
        save(member)
