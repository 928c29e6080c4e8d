"""At which table each member of a party sits."""

import random

from lobbies.models import Asker, Member, Party
from lobbies.models.party import MAX_PEOPLE
from lobbies.parties import members, teams
from lobbies.tables.lock import locked_by_host
from lobbies.tables.people import present_members


def plan(party: Party) -> dict[int, list[Member]]:
    """By table number, as the next round would seat them."""
    by_id = {member.pk: member for member in present_members(party)}
    is_team_game = party.kind.verdict.is_shared
    wishes = {pk: member.table if is_team_game else None for pk, member in by_id.items()}
    size, most = _table_sizes(party, len(wishes))
    found = teams.split(wishes, size, most, even=not (party.is_arranged and is_team_game))
    return {number: [by_id[pk] for pk in people] for number, people in found.items()}


def _table_sizes(party: Party, people: int) -> tuple[int, int]:
    """What a table aims at, and the most that it takes."""
    assert party.kind.lobby
    size = party.kind.lobby.party_seats
    if not party.kind.verdict.is_shared and people <= size:
        return size, size
    # Each move goes to everybody at its table, so a crowd runs in small heats.
    return min(size, party.max_players), party.max_players


def save_plan(party: Party) -> dict[int, list[Member]]:
    found = plan(party)
    if party.kind.verdict.is_shared:  # a race in between does not break the teams up
        for number, people in found.items():
            if moved := [member.pk for member in people if member.table != number]:
                party.members.filter(pk__in=moved).update(table=number)
    return found


def shuffle(party: Party, host: Asker) -> None:
    with locked_by_host(party, host) as party:
        ids = list(party.members.current().values_list("pk", flat=True))
        random.shuffle(ids)
        size, most = _table_sizes(party, len(ids))
        for number, people in teams.split(dict.fromkeys(ids), size, most).items():
            party.members.filter(pk__in=people).update(table=number)
        party.is_arranged = False


def move(party: Party, host: Asker, member_id: int, table: int) -> None:
    """To a full table, they swap with its last member."""
    with locked_by_host(party, host) as party:
        there = save_plan(party).get(table, [])
        member = members.find(party, member_id)
        if member.left_at or not 0 < table <= MAX_PEOPLE or member in there:
            return
        if len(there) >= party.max_players:
            party.members.filter(pk=there[-1].pk).update(table=member.table)
        party.members.filter(pk=member.pk).update(table=table)
        party.is_arranged = True
