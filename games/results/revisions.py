"""Writes down how a match ended, and revises the leaderboards when a verdict changes."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any, Final

from django.db import connection, transaction

from games.models import Game, Match, Player, Record, Seat
from games.models.match import TEAM_GAMES, Unranked
from games.results import records, standings, totals
from games.results.boards import Period, Result
from games.results.verdicts import VERDICT_FIELDS, judge
from games.rules.engine import MatchState, Outcome, Status

LOCK_ID: Final = 0x6D617A65
OUTCOME_FIELDS: Final = ("status", "time_ms", "steps", "place", "ended_at")
COPIED_FIELDS: Final = ("game", "level", "par", "with_bots")  # from a match to its seats


def lock() -> None:
    """Makes writers of results take turns, until the transaction ends. SQLite's already do.

    One lock for all: a batch ends several matches, so a lock for each board could deadlock.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK_ID])


def record(match_id: str, state: MatchState, outcome: Outcome) -> None:
    """Runs once for a match, in the transaction that stores its last event."""
    lock()
    seats = list(
        Seat.objects.filter(match=match_id).select_related("match", "player").defer("match__setup")
    )
    match = seats[0].match
    match.status, match.ending = state.status, state.ending or ""
    match.ended_at = match.created_at + timedelta(milliseconds=state.now)
    match.time_ms, match.with_bots = outcome.time_ms, outcome.with_bots
    match.save(update_fields=["status", "ending", "ended_at", "time_ms", "with_bots"])

    only_glanced_at = (
        match.game == Game.MAZE and match.status == Status.ABANDONED and not outcome.seats[0].steps
    )
    # Most lessons stop at their last goal, and would fill a newcomer's history as abandoned.
    counts = match.game != Game.TUTORIAL and not only_glanced_at
    for seat, went in zip(seats, outcome.seats, strict=True):
        seat.status, seat.time_ms, seat.steps = went.status, went.time_ms, went.steps
        seat.place, seat.ended_at = went.place, match.ended_at if counts else None
        for name in COPIED_FIELDS:
            setattr(seat, name, getattr(match, name))
    judge(match, seats)
    for seat in seats:
        seat.save(update_fields=OUTCOME_FIELDS + COPIED_FIELDS + VERDICT_FIELDS)
    if counts:
        totals.count(match, seats)
    if ranked := _ranked(seats):
        improved = standings.add(*ranked)
        if any(standing.period == Period.ALL for standing in improved):
            records.add([ranked[1]])


def void(match: Match, reason: str) -> None:
    """Takes a match off the leaderboards and records. It stays in histories, with the reason."""
    _set_void(match, is_void=True, reason=reason[:200])


def restore(match: Match) -> None:
    _set_void(match, is_void=False, reason="")


@transaction.atomic
def _set_void(match: Match, *, is_void: bool, reason: str) -> None:
    lock()
    match.is_void, match.void_reason = is_void, reason
    match.save(update_fields=["is_void", "void_reason"])
    _judge_again([match.pk])


@transaction.atomic
def rank_wins_as_guest(player: Player) -> None:
    """Ranks what a guest won. Call it once the sign-up is committed, or the locks could cross."""
    lock()
    _judge_again(player.seats.filter(unranked=Unranked.GUEST).values("match"))


def withdraw_player(instance: Player, **_signal: Any) -> None:
    """Runs before any player is deleted. Their rows go, or pass to the rest of their team."""
    lock()
    if instance.is_guest:
        return
    ranked = instance.seats.exclude(entrant="").order_by()
    entered = set(ranked.values_list("game", "entrant"))
    shared = list(ranked.filter(game__in=TEAM_GAMES).values_list("match", flat=True))
    held = set(Record.objects.filter(match__in=ranked.values("match")).values_list("match"))
    instance.seats.update(player=None, board="", score=None, entrant="")
    _judge_again(shared)
    for game, entrant in entered:
        standings.rebuild(game, entrant)
    for (match_id,) in held:
        if not Seat.objects.filter(match=match_id).exclude(entrant="").exists():
            records.withdraw(match_id)


def _ranked(seats: Sequence[Seat]) -> tuple[str, Result] | None:
    """A match's ranked result and its entrant, if it has one."""
    for seat in seats:
        if seat.entrant and seat.score is not None and seat.ended_at:
            return seat.entrant, Result(seat.score, seat.ended_at, seat.match_id, seat.board)
    return None


def _judge_again(match_ids: Iterable[Any]) -> None:
    entrants, gained, lost = set(), [], []
    for match in Match.objects.finished().filter(pk__in=match_ids).defer("setup").with_seats():
        seats = list(match.seats.all())
        before = _ranked(seats)
        judge(match, seats)
        for seat in seats:
            seat.save(update_fields=VERDICT_FIELDS)
        after = _ranked(seats)
        entrants |= {(match.game, ranked[0]) for ranked in (before, after) if ranked}
        if after:
            gained.append(after[1])
        elif before:
            lost.append(match.pk)
    for game, entrant in entrants:
        standings.rebuild(game, entrant)
    for match_id in lost:
        records.withdraw(match_id)
    records.add(gained)
