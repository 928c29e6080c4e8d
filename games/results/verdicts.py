"""Decides which results are ranked, on which board, and with what score."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Final

from games import kinds
from games.kind_types import Kind
from games.models import Match, Player, Review, Seat
from games.models.match import Unranked
from games.results.boards import Result, entrant_of, narrowest_board, score_of
from games.rules.engine import Status
from games.rules.maze import effort

VERDICT_FIELDS: Final = ("unranked", "board", "score", "entrant")


def judge(match: Match, seats: Sequence[Seat]) -> None:
    """Sets the `VERDICT_FIELDS` of a finished match's seats. Does not save."""
    kind = kinds.named(match.game)
    for seat in seats:
        # A team shares its result. In a race, a loser must not be able to spoil the winner's.
        side = seats if kind.verdict.is_shared else [seat]
        seat.unranked = _fault(kind, match, seat, by_token=any(each.by_token for each in side))
        if not seat.unranked and _waits_for_a_moderator(match, seat):
            seat.unranked = Unranked.HELD
        seat.board, seat.score, seat.entrant = "", None, ""
        if seat.player and seat.is_win and not seat.unranked:
            seat.board = narrowest_board(match, len(seats)).key
            seat.score = score_of(match, seat.time_ms or 0)
            seat.unranked = _standing(seat.player)
    ranked = [seat for seat in seats if seat.board and not seat.unranked]
    for seat in ranked:
        seat.entrant = entrant_of(each.player_id for each in ranked if each.player_id)


def judge_and_save(match: Match, seats: Sequence[Seat]) -> None:
    judge(match, seats)
    for seat in seats:
        seat.save(update_fields=VERDICT_FIELDS)


def judge_and_save_all(matches: Iterable[Match]) -> None:
    """Their seats must be prefetched. Those that change alike, as at a sign-up, share a query."""
    alike = defaultdict(list)
    for match in matches:
        seats = list(match.seats.all())
        stored = [_verdict(seat) for seat in seats]
        judge(match, seats)
        for seat, before in zip(seats, stored, strict=True):
            if changes := _verdict(seat) - before:
                alike[changes].append(seat.pk)
    for changes, seat_ids in alike.items():
        Seat.objects.filter(pk__in=seat_ids).update(**dict(changes))


def _verdict(seat: Seat) -> frozenset[tuple[str, object]]:
    return frozenset((name, getattr(seat, name)) for name in VERDICT_FIELDS)


def ranked_result(seats: Sequence[Seat]) -> tuple[str, Result] | None:
    """A judged match's entrant and result, if it is ranked."""
    for seat in seats:
        if seat.entrant and seat.score is not None and seat.ended_at:
            return seat.entrant, Result(seat.score, seat.ended_at, seat.match_id, seat.board)
    return None


def is_fair(match: Match, seat: Seat, seats: Sequence[Seat]) -> bool:
    """Whether nothing keeps a result on a player's design off the boards, but for its map."""
    kind, excused = match.kind, {Unranked.WORKSHOP}
    if not kind.verdict.is_shared:  # anybody can study the maze; a mall's stack is a secret
        excused |= {Unranked.SEEN, Unranked.SHARED}
    by_token = any(each.by_token for each in (seats if kind.verdict.is_shared else [seat]))
    return excused.issuperset(_faults(kind, match, seat, by_token=by_token))


def _fault(kind: Kind, match: Match, seat: Seat, *, by_token: bool) -> str:
    if match.unranked == Unranked.OUTAGE and match.status != Status.WON:
        return Unranked.OUTAGE  # it is void, but by no admin
    return next(iter(_faults(kind, match, seat, by_token=by_token)), "")


def _faults(kind: Kind, match: Match, seat: Seat, *, by_token: bool) -> list[str]:
    is_rushed = seat.time_ms is not None and seat.time_ms < _least_ms(kind, seat)
    faults: dict[str, bool] = {
        Unranked.VOID: match.is_void,
        Unranked.TRIAL: match.is_draft or kind.boards is None,
        Unranked.WORKSHOP: match.is_on_a_players_design,
        Unranked.TOKEN: by_token,
        **{given: True for given in (seat.fault, match.unranked) if given},
        Unranked.CUSTOM_CLOCK: match.custom_clock,
        Unranked.TOO_FAST: is_rushed,
        Unranked.PRACTICE: match.is_practice or match.began_after_its_day,
    }
    return [str(fault) for fault, holds in faults.items() if holds]


def _least_ms(kind: Kind, seat: Seat) -> int:
    if seat.effort_ms is None:
        return kind.verdict.min_step_ms * seat.steps
    return effort.least_ms(seat.effort_ms, effort.TOO_FAST_BELOW)


def _waits_for_a_moderator(match: Match, seat: Seat) -> bool:
    """Only where something is at stake: a place on a board, or a rating."""
    if not (seat.player and seat.effort_ms and seat.time_ms and (seat.is_win or match.is_rated)):
        return False
    if seat.player.is_trusted or seat.time_ms >= effort.least_ms(seat.effort_ms, effort.HELD_BELOW):
        return False
    return not Review.objects.filter(seat=seat, is_accepted=True).exists()


def _standing(player: Player) -> str:
    """Why a fair win has to wait for its rank, if it does."""
    if not player.is_active:
        return Unranked.BANNED
    return Unranked.GUEST if player.is_guest else ""
