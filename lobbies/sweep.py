"""Housekeeping that no socket sets off. Every worker runs it, so each step is safe to repeat."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.accounts import moderation, upkeep
from games.matches import log, outages, resuming
from games.models import AccessChange, Match, Player, Seat, plain
from games.results import revisions, standings
from games.rules.engine import DESERTED_AFTER_MS, Attendance
from lobbies import actions, places, presence, seating
from lobbies.errors import LobbyError
from lobbies.live.bus import WORKER, bus
from lobbies.models import ChatLine, Departure, Lobby, LobbySeat, Party, Presence, Worker
from lobbies.parties import hosting
from lobbies.queue import idlers, line

BATCH: Final = 100
LOOK_AGAIN: Final = timedelta(seconds=60)
HOST_AWAY: Final = timedelta(seconds=20)
KEEP: Final = timedelta(days=1)
KEEP_PARTIES: Final = timedelta(days=14)


def sweep() -> None:
    now = timezone.now()
    for match in plain.select(Match, f"status = 'playing' AND sweep_at <= %s LIMIT {BATCH}", now):
        # Claiming it first keeps workers apart, and a match that fails from blocking the rest.
        claim = Match.objects.filter(pk=match.pk, sweep_at=match.sweep_at)
        if claim.update(sweep_at=now + LOOK_AGAIN):
            end_if_deserted(match, now)
    replace_absent_hosts(now)
    idlers.replace(now)
    moderation.lift_ended_bans()


def note_cut_off(match_ids: Collection[str]) -> list[str]:
    """Those of the matches that lost a player when a worker stopped."""
    id_at = {places.match(match_id): match_id for match_id in match_ids}
    found = presence.adopt_cut_off(WORKER, id_at.keys(), is_only_worker=not bus.is_shared)
    if cut_off := [id_at[place] for place in found]:
        outages.note(cut_off)
    return cut_off


def end_if_deserted(match: Match, now: datetime) -> None:
    seen = presence.last_seen([places.match(match.id)])
    if any(until > now for until in seen.values()):
        return  # somebody's room keeps its time
    last_seen = now if note_cut_off([match.id]) else max(seen.values(), default=match.created_at)
    if resuming.waits_for_its_players(match):
        return
    away_ms = (now - last_seen) // timedelta(milliseconds=1)
    nobody = Attendance({seat.index: away_ms for seat in match.seats.all()}, watched=False)
    fold = log.advance(match, lambda fold: fold.engine.tick(fold.state, fold.now(), nobody))
    if not fold.state.status.is_over:
        due = fold.engine.due(fold.state)
        deserted_at = last_seen + timedelta(milliseconds=DESERTED_AFTER_MS)
        next_look = deserted_at if due is None else match.created_at + timedelta(milliseconds=due)
        Match.objects.filter(pk=match.pk).update(sweep_at=next_look)


def replace_absent_hosts(now: datetime) -> None:
    """Hands a lobby to the first player who has been waiting in it while its host was away."""
    if not plain.fetch(
        "SELECT 1 FROM lobbies_presence JOIN lobbies_lobbyseat USING (player_id) "
        "WHERE left_at IS NULL LIMIT 1"
    ):
        return  # and the slow query is spared
    is_waiting = Exists(Presence.objects.filter(player=OuterRef("player")).current())
    settled = LobbySeat.objects.filter(is_waiting, taken_at__lt=now - HOST_AWAY)
    candidates = (
        Lobby.objects.tables()
        .filter(pk__in=settled.values("lobby"))
        .exclude(match__status="playing")
    )
    for lobby in candidates:
        seen = presence.last_seen(lobby.all_places)
        if lobby.host_id and seen.get(lobby.host_id, now) > now - HOST_AWAY:
            continue
        # A program has a socket only while it plays, and stays the host between its matches.
        by_token = Seat.objects.filter(
            match=lobby.match_id, player=lobby.host_id, by_token=True
        ).exists()
        if lobby.host_id and by_token and lobby.host_id not in presence.last_seen([lobby.place]):
            continue
        here = [player_id for player_id, until in seen.items() if until > now]
        if heir := settled.filter(lobby=lobby, player__in=here).first():
            _hand_over(lobby, heir)


def _hand_over(lobby: Lobby, heir: LobbySeat) -> None:
    try:
        with seating.locked(lobby) as current:
            if current.host_id == lobby.host_id and current.seats.filter(pk=heir.pk).exists():
                seating.set_host(current, heir)
    except LobbyError:
        pass  # closed meanwhile


def delete_stale_rows() -> None:
    """Deletes what nobody will come back to."""
    now = timezone.now()
    Presence.objects.filter(left_at__lt=now - KEEP).delete()
    Worker.objects.filter(until__lt=now - KEEP).delete()
    ChatLine.objects.filter(written_at__lt=now - KEEP).delete()
    AccessChange.objects.filter(at__lt=now - KEEP).delete()
    Departure.objects.filter(at__lt=now - KEEP).delete()
    line.forget_lapsed()
    upkeep.delete_stale_rows()
    standings.prune()
    revisions.rank_leftovers()
    Session.objects.filter(expire_date__lt=now).delete()
    for party in Party.objects.filter(lobby__changed_at__lt=now - KEEP_PARTIES):
        hosting.delete(party)
    for lobby in Lobby.objects.tables().filter(changed_at__lt=now - KEEP):
        if not presence.last_seen(lobby.all_places):
            actions.close(lobby)
    is_seated = Exists(LobbySeat.objects.filter(player=OuterRef("pk")))
    is_hosting = Exists(Lobby.objects.filter(host=OuterRef("pk")))
    upkeep.delete_idle_guests(Player.objects.filter(~is_seated, ~is_hosting))
