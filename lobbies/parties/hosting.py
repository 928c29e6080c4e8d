"""What a party's host does with its rounds."""

from collections.abc import Mapping
from copy import copy
from datetime import timedelta
from typing import Any, Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import dealing
from games.models import Player, Seat
from games.rules.commands import CallOff, Hold
from lobbies import actions, leaving, notices, places, protocol, rounds
from lobbies.errors import BadSettingError, LobbyError
from lobbies.models import ChatLine, Lobby, Party, Round
from lobbies.options import apply_options
from lobbies.parties import members
from lobbies.parties.members import locked

SWITCHES: Final = ("is_locked", "has_chat", "generates_names")
# Every phone has a page to load before the start, and they all ask at once.
COUNTDOWN: Final = timedelta(seconds=5)
COUNTDOWN_FOR_EACH: Final = timedelta(milliseconds=40)


@transaction.atomic
def create(host: Player, options: Mapping[str, Any]) -> Party:
    lobby = actions.create(host, {**options, "private": True}, seated=False)
    _check_game(lobby)
    switches = {name: options[name] for name in options.keys() & SWITCHES}
    return Party.objects.create(lobby=lobby, **switches)


def configure(party: Party, options: Mapping[str, Any]) -> None:
    """Takes a lobby's settings, which hold from the next round, and the party's own switches."""
    with locked(party) as party:
        apply_options(party.lobby, {**options, "private": True})
        _check_game(party.lobby)
        if options.get("generates_names") and not party.generates_names:
            for member in party.lobby.seats.select_related("player"):
                members.make_up_name(member)
        for name in options.keys() & SWITCHES:
            setattr(party, name, options[name])
        if options.keys() & {"game", "level", "generates_names"}:
            notices.lobby_changed(party.lobby)


def _check_game(lobby: Lobby) -> None:
    if lobby.kind.is_daily:
        raise BadSettingError("game", _("A party cannot play the deal of the day."))


def start(party: Party, *, after: int | None = None, practice: bool = False) -> list[str]:
    """Starts every table or none. If the round that follows `after` has begun, it only says so."""
    with locked(party) as party:
        if after in (None, party.round) and not party.running.exists():
            _deal_round(party, practice)
        return [each.match_id for each in party.latest]


def _deal_round(party: Party, practice: bool) -> None:
    lobby = party.lobby
    apply_options(lobby, {})  # its tile set or layout may have been withdrawn
    tables = members.keep_tables(party)
    if not tables:
        raise LobbyError("too_few", _("Nobody has joined yet."))
    everybody = [member for people in tables.values() for member in people]
    for member in everybody:
        if member.player and member.player.is_guest and member.player.nickname != member.name:
            members.call(member, member.name)  # a guest may have taken another name elsewhere
    starts_at = timezone.now() + COUNTDOWN + COUNTDOWN_FOR_EACH * len(everybody)
    settings, seed, dealt = _eased(lobby) if practice else lobby, dealing.new_seed(), []
    for number, people in tables.items():
        lineup = [member.player for member in people]
        lineup += [None] * (lobby.min_players - len(lineup))
        match = rounds.deal(settings, lineup, party.round, seed, starts_at=starts_at)
        dealt.append(Round(match=match, table=number, number=party.round + 1, is_practice=practice))
        notices.reach([each.pk for each in lineup if each], protocol.NextMatch(match.id))
    for each in dealt:
        each.lobby = lobby
    Round.objects.bulk_create(dealt)
    programs = [member.player_id for member in everybody if member.ready]
    Seat.objects.filter(match__in=[r.match_id for r in dealt], player__in=programs).update(
        by_token=True
    )
    party.round, party.is_paused, party.shows_podium = party.round + 1, False, False
    party.shown_replay = lobby.deal = None


def _eased(lobby: Lobby) -> Lobby:
    """For a practice round: no clock, and bots that show the way."""
    eased = copy(lobby)
    eased.difficulty, eased.bot_pace = "easy", "relaxed"
    if lobby.has_custom_clock:
        eased.clock_seconds = None
    return eased


def pause(party: Party, on: bool) -> None:
    # One table at a time: holding one log's row while waiting for another could deadlock moves.
    changed = [leaving.impose(match, 0, Hold(on)) for match in party.running]
    if any(changed) or not on:
        Party.objects.filter(pk=party.pk).update(is_paused=on)


def end_round(party: Party, number: int | None = None) -> None:
    """With its `number`, a late second press cannot end the next one."""
    if number in (None, party.round):
        for match in party.running:
            leaving.impose(match, 0, CallOff())
        Party.objects.filter(pk=party.pk).update(is_paused=False)


def show(party: Party, what: str) -> None:
    """Puts the podium or a match's replay on the big screen, or else the latest round."""
    with locked(party) as party:
        over = party.lobby.rounds.exclude(match__in=party.running).filter(match=what).first()
        if over and party.running.exists():
            raise LobbyError("running", _("A replay would give the way away. End the round first."))
        party.shows_podium, party.shown_replay = what == "podium", over.match if over else None


def delete(party: Party) -> None:
    """With its chat and its guests' names. Its matches stay, as those of nameless guests."""
    end_round(party)
    with transaction.atomic():
        played = party.lobby.rounds.values_list("match", flat=True)
        ChatLine.objects.filter(place__in=[places.match(each) for each in played]).delete()
        for member in party.lobby.seats.filter(player__is_guest=True).select_related("player"):
            members.call(member, "")
        actions.close(party.lobby)
