"""Decides which results are ranked, on which board, and with what score."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final

from games.models import Game, Match, Seat
from games.models.match import Unranked
from games.results.boards import NS_PER_MS, Board, entrant_of

MIN_STEP_MS: Final = 40
VERDICT_FIELDS: Final = ("unranked", "board", "score", "entrant")


def judge(match: Match, seats: Sequence[Seat]) -> None:
    """Sets the `VERDICT_FIELDS` of a finished match's seats. Does not save."""
    for seat in seats:
        # A team shares its result. In a race, a loser must not be able to spoil the winner's.
        side = [seat] if match.is_maze else seats
        seat.unranked = _fault(match, seat, by_token=any(each.by_token for each in side))
        seat.board, seat.score, seat.entrant = "", None, ""
        if seat.player and seat.is_win and not seat.unranked:
            seat.board, seat.score = _board(match, len(seats)).key, _score(match, seat)
            seat.unranked = Unranked.GUEST if seat.player.is_guest else ""
    ranked = [seat for seat in seats if seat.board and not seat.unranked]
    for seat in ranked:
        seat.entrant = entrant_of(each.player_id for each in ranked if each.player_id)


def _fault(match: Match, seat: Seat, *, by_token: bool) -> str:
    is_published = bool(match.layout_id or match.tile_set_id or match.day)
    is_rushed = seat.time_ms is not None and seat.time_ms < MIN_STEP_MS * seat.steps
    faults = {
        Unranked.VOID: match.is_void,
        Unranked.TRIAL: not is_published,
        Unranked.TOKEN: by_token,
        Unranked.CUSTOM_CLOCK: match.custom_clock,
        Unranked.TOO_FAST: match.is_maze and is_rushed,
        Unranked.PRACTICE: match.is_practice or _began_after_its_day(match),
    }
    return next((fault.value for fault, holds in faults.items() if holds), "")


def _began_after_its_day(match: Match) -> bool:
    """At midnight a daily maze becomes public, also to whoever holds an attempt unopened."""
    if match.day is None or match.ended_at is None:
        return False
    return (match.ended_at - timedelta(milliseconds=match.time_ms or 0)).date() > match.day


def _board(match: Match, seats: int) -> Board:
    if match.day:
        return Board(match.game, day=match.day.toordinal())
    if match.game == Game.RACE:
        return Board(match.game, bots=int(match.with_bots))
    if match.game == Game.MAZE:
        return Board(match.game, match.layout_id or 0, par=match.par or 0)
    return Board(
        match.game,
        match.tile_set_id or 0,
        level=match.level or 0,
        players=0 if match.game == Game.CLASSIC else seats,
        bots=int(match.with_bots),
    )


def _score(match: Match, seat: Seat) -> int:
    """A Maze is scored by its time for each step of par, so that a short start gains nothing."""
    assert seat.time_ms is not None
    return seat.time_ms * NS_PER_MS // match.par if match.par else seat.time_ms
