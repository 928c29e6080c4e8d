"""What a party's host does with its rounds."""

from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import Any, Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts import limits
from games.accounts.notices import tell
from games.matches import dealing, log
from games.models import Match, Player
from games.rules.commands import CallOff, Hold
from lobbies import protocol
from lobbies.live import broadcasts
from lobbies.models import Asker, Party
from lobbies.parties import moderating, naming, seating
from lobbies.tables import access, starting
from lobbies.tables.errors import BadSettingError, LobbyError
from lobbies.tables.lock import check_host, locked, locked_by_host, open_new
from lobbies.tables.options import apply_options

# The settings that are no part of the game.
SWITCHES: Final = ("name", "is_locked", "has_chat", "generates_names")
# Every phone has a page to load before the start, and they all ask at once.
COUNTDOWN: Final = timedelta(seconds=5)
COUNTDOWN_FOR_EACH: Final = timedelta(milliseconds=40)


@transaction.atomic
def create(host: Player, options: Mapping[str, Any]) -> Party:
    switches = {name: options[name] for name in options.keys() & SWITCHES}
    party = open_new(Party(**switches), host, options)
    _check_game(party)
    return party


def configure(party: Party, host: Asker, options: Mapping[str, Any]) -> None:
    """Takes the game's settings, which hold from the next round, and the party's own switches."""
    with locked_by_host(party, host) as party:
        _apply(party, options)


def _apply(party: Party, options: Mapping[str, Any]) -> None:
    apply_options(party, options)
    _check_game(party)
    if options.get("generates_names", party.generates_names) != party.generates_names:
        naming.mask_all(party, options["generates_names"])
    for name in options.keys() & SWITCHES:
        setattr(party, name, options[name])
    if options.keys() & {"game", "level", "name", "generates_names", "is_locked"}:
        broadcasts.party_changed(party)


def _check_game(party: Party) -> None:
    if party.kind.is_daily:
        raise BadSettingError("game", _("A party cannot play the mall of the day."))


def start(
    party: Party,
    host: Asker,
    *,
    after: int | None = None,
    practice: bool = False,
    last_changes: Callable[[Party], Mapping[str, Any]] | None = None,
) -> list[str]:
    """Starts every table or none. If the round that follows `after` has begun, it only says so.

    `last_changes` is asked under the lock, and may refuse the settings that it finds there.
    """
    with locked_by_host(party, host) as party:
        if after in (None, party.round) and not party.running.exists():
            if last_changes:
                _apply(party, last_changes(party))
            _deal_round(party, practice)
        return [table.match_id for table in party.latest]


def _deal_round(party: Party, practice: bool) -> None:
    settings, tables = starting.take_settings(party), seating.save_plan(party)
    if not tables:
        raise LobbyError("too_few", _("Nobody has joined yet."))
    limits.spend("matches", party.host_id or party.code)
    if practice:  # no clock, and bots that show the way
        clock = None if party.has_custom_clock else settings.clock_seconds
        settings = settings._replace(difficulty="easy", bot_pace="relaxed", clock_seconds=clock)
    everybody = [member for people in tables.values() for member in people]
    for member in everybody:  # a guest may have taken another name elsewhere
        naming.set_guest_name(member.player, member.shown_name)
    starts_at = timezone.now() + COUNTDOWN + COUNTDOWN_FOR_EACH * len(everybody)
    seed = dealing.new_seed()
    for number, people in tables.items():
        match = starting.start(
            settings,
            [member.player for member in people],
            programs=[member.player_id for member in people if member.is_program],
            played=party.round,
            shared_seed=seed,
            starts_at=starts_at,
        )
        lineup = [member.pk for member in people] + [None] * (match.seats.count() - len(people))
        party.tables.create(
            match=match,
            season=party.season,
            day=party.day,
            round=party.round + 1,
            number=number,
            is_practice=practice,
            lineup=lineup,
        )
        broadcasts.send_to_players([m.player_id for m in people], protocol.NextMatch(match.id))
    party.round, party.is_paused = party.round + 1, False
    party.show_latest_round()


def pause(party: Party, host: Asker, on: bool) -> None:
    check_host(party, host)
    # One table at a time: holding one log's row while waiting for another could deadlock moves.
    changed = [log.append_command(match, 0, Hold(on)) for match in party.running]
    if any(changed) or not on:
        Party.objects.filter(pk=party.pk).update(is_paused=on)


def end_round(party: Party, host: Asker, number: int | None = None) -> None:
    """With its `number`, a late second press cannot end the next one."""
    check_host(party, host)
    if number in (None, party.round):
        _call_off(party.running)
        Party.objects.filter(pk=party.pk).update(is_paused=False)


def _call_off(matches: Iterable[Match]) -> None:
    """Not under the party's lock, since the end of a match takes another."""
    for match in matches:
        log.append_command(match, 0, CallOff())


def show(party: Party, host: Asker, what: str) -> None:
    """Puts the podium, the season or a replay on the big screen, or else the latest round."""
    with locked_by_host(party, host) as party:
        over = party.tables.exclude(match__in=party.running).filter(match=what).first()
        if over and party.running.exists():
            raise LobbyError(
                "running", _("A replay would show everyone the route. End the round first.")
            )
        party.shows_podium, party.shows_season = what == "podium", what == "season"
        party.shown_replay = over.match if over else None


def delete(party: Party, host: Asker) -> None:
    check_host(party, host)
    access.check_owner(party, host)
    erase(party)


def erase(party: Party) -> None:
    """With its chat and its guests' names. Its matches stay, as those of nameless guests."""
    with locked(party) as party:
        running, people = list(party.running), list(party.names())
        moderating.chat_lines(party).delete()
        for player in Player.objects.filter(pk__in=people).order_by("pk"):
            naming.set_guest_name(player, "")
            tell(player, gettext_noop("This party is over."), lasts=broadcasts.WHILE_IT_MATTERS)
        party.delete()
    _call_off(running)
    broadcasts.send_to_players(people, protocol.Changed())
